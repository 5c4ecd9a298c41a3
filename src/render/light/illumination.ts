import { blueOf, greenOf, redOf } from '../../image/color.ts';
import type { Lighting } from '../../image/sampler.ts';
import { clamp } from '../../math/scalar.ts';
import { cellOf, centreOf, type Light, type Point3 } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import type { Camera } from '../cast/camera.ts';
import type { Face } from '../cast/column.ts';
import { EDGES } from '../cast/sides.ts';
import { type Deck, FLAT_Z, FLOOR, ROOF } from './baker.ts';
import { strengthOf } from './lamps.ts';
import { COURSE_HEIGHT, FINE_STEPS, type Lightmap } from './lightmap.ts';
import { Shadows } from './shadows.ts';

/** Where a cell is fewer samples wide than this, a coarse lattice lights it as well as a fine one. */
const FINE_SAMPLES = 8;
/** Keeps a point on the far edge of a patch inside its last square. */
const EDGE = 0.9999;

/**
 * The light in one frame: the lightmap, fog, and the flashes of the moment. `shade` multiplies a result, and
 * distances are from the camera.
 */
export class Illumination {
  readonly varies: boolean;
  readonly isFlat: boolean;
  private readonly ambient: Lighting;
  private readonly fog: number;
  private readonly fineWithin: number;
  private readonly shadows: Shadows;
  /** For each flash, whether it reaches the cells that have asked. */
  private readonly reached: Map<number, boolean>[];

  constructor(
    private readonly terrain: Terrain,
    private readonly lightmap: Lightmap,
    camera: Camera,
    private readonly flashes: readonly Light[],
  ) {
    const { ambient, fog } = terrain.level;
    this.varies = lightmap.varies;
    this.isFlat = lightmap.isFlat;
    this.ambient = { red: redOf(ambient) / 255, green: greenOf(ambient) / 255, blue: blueOf(ambient) / 255 };
    this.fog = fog;
    this.fineWithin = this.isFlat ? Infinity : camera.focal / FINE_SAMPLES;
    this.shadows = new Shadows(terrain);
    this.reached = flashes.map(() => new Map());
  }

  /** On a floor, ceiling or roof at height `z`. `across` and `down` are the place in the cell, from 0 to 1. */
  onDeck(
    cell: number,
    deck: Deck,
    across: number,
    down: number,
    z: number,
    distance: number,
    shade: number,
  ): Lighting {
    const brightness = shade * this.fogAt(distance);
    if (!this.varies || cell < 0 || (this.isFlat && deck === ROOF)) return dimmed(this.ambient, brightness);
    const steps = distance < this.fineWithin ? FINE_STEPS : 1;
    const patch = this.lightmap.deck(cell, this.isFlat ? FLOOR : deck, steps);
    const column = clamp(across, 0, EDGE) * steps;
    const row = clamp(down, 0, EDGE) * steps;
    const upper = 3 * ((row | 0) * (steps + 1) + (column | 0));
    const lower = upper + 3 * (steps + 1);
    const light = blend(patch, upper, patch, lower, column - (column | 0), row - (row | 0), brightness);
    return this.flashes.length === 0 ? light : this.addFlashes(light, cell, across, down, z, brightness);
  }

  onFace({ cell, side, along, distance }: Face, z: number, shade: number): Lighting {
    const brightness = shade * this.fogAt(distance);
    if (!this.varies || cell < 0) return dimmed(this.ambient, brightness);
    const across = side.leftX + (side.rightX - side.leftX) * along;
    const down = side.leftY + (side.rightY - side.leftY) * along;
    // On a flat map, a wall is lit as the floor at its foot is.
    if (this.isFlat && EDGES[side.facing] === side) {
      return this.onDeck(cell, FLOOR, across, down, z, distance, shade);
    }
    const steps = distance < this.fineWithin ? FINE_STEPS : 1;
    const place = clamp(along, 0, EDGE) * steps;
    const courses = this.isFlat ? 0 : z / COURSE_HEIGHT;
    const course = Math.floor(courses);
    const below = this.lightmap.course(cell, side, course, steps);
    const above = course === courses ? below : this.lightmap.course(cell, side, course + 1, steps);
    const at = 3 * (place | 0);
    const light = blend(below, at, above, at, place - (place | 0), courses - course, brightness);
    return this.flashes.length === 0 ? light : this.addFlashes(light, cell, across, down, z, brightness);
  }

  /** A sprite is lit as the ground that it stands on. */
  onSprite(foot: Point3, distance: number): Lighting {
    const { terrain } = this;
    const { x, y, z } = foot;
    const cell = cellOf(terrain.level, foot);
    if (!(cell >= 0 && cell < terrain.cells.length)) return dimmed(this.ambient, this.fogAt(distance));
    const isCovered = terrain.tileOf(cell).walls !== undefined || terrain.ceilingOf(cell) !== Infinity;
    const deck = isCovered && z >= terrain.roofOf(cell) ? ROOF : FLOOR;
    return this.onDeck(cell, deck, x - Math.floor(x), y - Math.floor(y), z, distance, 1);
  }

  private fogAt(distance: number): number {
    return 1 / (1 + this.fog * distance);
  }

  private addFlashes(
    light: Lighting,
    cell: number,
    across: number,
    down: number,
    z: number,
    brightness: number,
  ): Lighting {
    const { flashes, terrain } = this;
    const centre = centreOf(cell, terrain.width);
    const point = { x: centre.x - 0.5 + across, y: centre.y - 0.5 + down, z: this.isFlat ? FLAT_Z : z };
    let { red, green, blue } = light;
    for (let i = 0; i < flashes.length; i++) {
      const strength = (strengthOf(flashes[i], point) * brightness) / 255;
      if (strength === 0 || !this.reaches(i, cell)) continue;
      red += redOf(flashes[i].color) * strength;
      green += greenOf(flashes[i].color) * strength;
      blue += blueOf(flashes[i].color) * strength;
    }
    return { red, green, blue };
  }

  /** A flash is too brief for anyone to study its shadows, so it lights a cell wholly or not at all. */
  private reaches(flash: number, cell: number): boolean {
    const known = this.reached[flash].get(cell);
    if (known !== undefined) return known;
    const { terrain } = this;
    const z = Math.min(terrain.floorOf(cell) + FLAT_Z, terrain.ceilingOf(cell));
    const isClear = this.shadows.isClear(this.flashes[flash], { ...centreOf(cell, terrain.width), z });
    this.reached[flash].set(cell, isClear);
    return isClear;
  }
}

function dimmed({ red, green, blue }: Lighting, brightness: number): Lighting {
  return { red: red * brightness, green: green * brightness, blue: blue * brightness };
}

/** Between four points: two neighbours at `at` in one line of a lattice, and two at `nextAt` in the next. */
function blend(
  line: Float32Array,
  at: number,
  next: Float32Array,
  nextAt: number,
  along: number,
  between: number,
  brightness: number,
): Lighting {
  return {
    red: bilinear(line[at], line[at + 3], next[nextAt], next[nextAt + 3], along, between) * brightness,
    green:
      bilinear(line[at + 1], line[at + 4], next[nextAt + 1], next[nextAt + 4], along, between) * brightness,
    blue:
      bilinear(line[at + 2], line[at + 5], next[nextAt + 2], next[nextAt + 5], along, between) * brightness,
  };
}

function bilinear(a: number, b: number, c: number, d: number, along: number, between: number): number {
  const first = a + (b - a) * along;
  return first + (c + (d - c) * along - first) * between;
}
