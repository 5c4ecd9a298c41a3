import { blueOf, greenOf, redOf } from '../../image/color.ts';
import { Lighting } from '../../image/sampler.ts';
import { cellAt, centreOf, type Light, type Point3 } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { type Camera, stagger } from '../cast/camera.ts';
import type { Face } from '../cast/face.ts';
import { EDGES } from '../cast/sides.ts';
import { type Deck, FLAT_Z, FLOOR, ROOF } from './baker.ts';
import { strengthOf } from './lamps.ts';
import { COURSE_HEIGHT, FINE_STEPS, type Lightmap } from './lightmap.ts';
import { Shadows } from './shadows.ts';

/** A cell needs the lattice of four steps if it is this many samples wide, and that of two if this many. */
const FINE_SAMPLES = 28;
const MEDIUM_SAMPLES = 13;
/** Far off, only one course in this many is used. */
const FAR_COURSES = 2;
/** Keeps a point on the far edge of a patch inside its last square. */
const EDGE = 0.9999;

/** Where there are heights, the foot of a face is darker, up to this height. That is what makes a stair read. */
const FOOT_HEIGHT = 0.25;
const FOOT_SHADE = 0.3;

/** A place on a floor, ceiling or roof. */
export class Spot {
  cell = 0;
  deck: Deck = FLOOR;
  /** In the cell, from 0 to 1. */
  across = 0.5;
  down = 0.5;
  z = 0.5;
  /** From the camera. */
  distance = 0.5;
  /** Multiplies the light there. */
  shade = 0.5;
}

/**
 * The light in one frame: the lightmap, shade, fog, and the flashes of the moment. It is asked thousands of times,
 * so it answers `into` a Lighting that the caller keeps.
 */
export class Illumination {
  readonly varies: boolean;
  /** True if a face has the same light all the way down. */
  readonly isFlat: boolean;
  private readonly ambient: Lighting;
  private readonly fog: number;
  private readonly northShade: number;
  private readonly footShade: number;
  private readonly fineWithin: number;
  private readonly mediumWithin: number;
  private readonly shadows: Shadows;
  /** For each flash, whether it reaches the cells that have asked. */
  private readonly reached: Map<number, boolean>[];
  private readonly spot = new Spot();

  constructor(
    private readonly terrain: Terrain,
    private readonly lightmap: Lightmap,
    private readonly camera: Camera,
    private readonly flashes: readonly Light[],
  ) {
    const { ambient, fog, shade } = terrain.level;
    this.varies = lightmap.varies;
    this.isFlat = lightmap.isFlat;
    this.ambient = new Lighting(redOf(ambient) / 255, greenOf(ambient) / 255, blueOf(ambient) / 255);
    this.fog = fog;
    this.northShade = shade;
    // A scene with no lights and no shade asks for its textures as they are.
    this.footShade = this.isFlat ? 0 : this.varies ? FOOT_SHADE : FOOT_SHADE * Math.max(0, 1 - shade);
    this.fineWithin = this.isFlat ? Infinity : camera.focal / FINE_SAMPLES;
    this.mediumWithin = this.isFlat ? Infinity : camera.focal / MEDIUM_SAMPLES;
    this.shadows = new Shadows(terrain);
    this.reached = flashes.map(() => new Map());
  }

  onDeck(spot: Spot, into: Lighting): Lighting {
    const { cell, deck, distance } = spot;
    const brightness = spot.shade * (1 / (1 + this.fog * distance));
    if (!this.varies || cell < 0 || (this.isFlat && deck === ROOF)) {
      return dim(this.ambient, brightness, into);
    }
    const steps = this.stepsAt(distance);
    const patch = this.lightmap.deck(cell, this.isFlat ? FLOOR : deck, steps);
    const column = inside(spot.across) * steps;
    const row = inside(spot.down) * steps;
    const upper = 3 * ((row | 0) * (steps + 1) + (column | 0));
    blend(patch, upper, patch, upper + 3 * (steps + 1), column - (column | 0), row - (row | 0), into);
    if (this.flashes.length > 0) this.addFlashes(spot, into);
    return dim(into, brightness, into);
  }

  /** At the sample in column `x` and row `y`. */
  onFace(face: Face, x: number, y: number, into: Lighting): Lighting {
    const { cell, side, along, distance } = face;
    const { spot, northShade } = this;
    const z = this.heightAt(face, x, y);
    const lowness = Math.min(1, Math.max(0, 1 - (z - face.foot) / FOOT_HEIGHT));
    // North and south faces are in shade, and diagonal ones half so.
    const shade = side.normalY === 0 ? 1 : side.normalX === 0 ? northShade : (1 + northShade) / 2;
    spot.cell = cell;
    spot.deck = FLOOR;
    spot.across = side.leftX + (side.rightX - side.leftX) * along;
    spot.down = side.leftY + (side.rightY - side.leftY) * along;
    spot.z = z;
    spot.distance = distance;
    spot.shade = shade * (1 - this.footShade * lowness);
    // On a flat map, a wall is lit as the floor at its foot is.
    if (!this.varies || cell < 0 || (this.isFlat && EDGES[side.facing] === side)) {
      return this.onDeck(spot, into);
    }

    const steps = this.stepsAt(distance);
    const place = inside(along) * steps;
    const every = this.isFar(distance) ? FAR_COURSES : 1;
    const courses = this.isFlat ? 0 : z / (every * COURSE_HEIGHT);
    const course = Math.floor(courses) | 0;
    const below = this.lightmap.course(cell, side, every * course, steps);
    const above = course === courses ? below : this.lightmap.course(cell, side, every * (course + 1), steps);
    blend(below, 3 * (place | 0), above, 3 * (place | 0), place - (place | 0), courses - course, into);
    if (this.flashes.length > 0) this.addFlashes(spot, into);
    return dim(into, spot.shade * (1 / (1 + this.fog * distance)), into);
  }

  /** The first row below `y` at which a face's light changes its slope, or the row after its last. */
  nextBend(face: Face, x: number, y: number): number {
    const z = this.heightAt(face, x, y);
    const footTop = face.foot + FOOT_HEIGHT;
    if (z <= footTop) return face.bottom;
    const spacing = COURSE_HEIGHT * (this.isFar(face.distance) ? FAR_COURSES : 1);
    const bend = this.varies ? Math.max(footTop, Math.floor(z / spacing) * spacing) : footTop;
    return Math.min(face.bottom, y + Math.ceil(((z - bend) * this.camera.focal) / face.distance)) | 0;
  }

  /** A sprite is lit as the ground that it stands on. */
  onSprite(foot: Point3, distance: number): Lighting {
    const { terrain } = this;
    const { x, y, z } = foot;
    const cell = cellAt(terrain.level, Math.floor(x), Math.floor(y));
    const isCovered = terrain.tileOf(cell).walls !== undefined || terrain.ceilingOf(cell) !== Infinity;
    const deck = isCovered && z >= terrain.roofOf(cell) ? ROOF : FLOOR;
    const [across, down] = [x - Math.floor(x), y - Math.floor(y)];
    return this.onDeck(
      Object.assign(this.spot, { cell, deck, across, down, z, distance, shade: 1 }),
      new Lighting(),
    );
  }

  /** Whether something is so far off that light hardly changes across one of its cells. */
  isFar(distance: number): boolean {
    return distance >= this.mediumWithin;
  }

  private stepsAt(distance: number): number {
    return distance < this.fineWithin ? FINE_STEPS : distance < this.mediumWithin ? 2 : 1;
  }

  private heightAt({ distance }: Face, x: number, y: number): number {
    const { camera } = this;
    return camera.z + ((camera.horizon - y - stagger(x)) * distance) / camera.focal;
  }

  private addFlashes({ cell, across, down, z }: Spot, into: Lighting): void {
    const { flashes } = this;
    const { width } = this.terrain;
    const point = {
      x: (cell % width) + across,
      y: Math.floor(cell / width) + down,
      z: this.isFlat ? FLAT_Z : z,
    };
    for (let i = 0; i < flashes.length; i++) {
      const strength = strengthOf(flashes[i], point) / 255;
      if (strength === 0 || !this.reaches(i, cell)) continue;
      into.red += redOf(flashes[i].color) * strength;
      into.green += greenOf(flashes[i].color) * strength;
      into.blue += blueOf(flashes[i].color) * strength;
    }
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

function inside(share: number): number {
  return share < 0 ? 0 : share > EDGE ? EDGE : share;
}

function dim({ red, green, blue }: Lighting, brightness: number, into: Lighting): Lighting {
  into.red = red * brightness;
  into.green = green * brightness;
  into.blue = blue * brightness;
  return into;
}

/** Between four points: two neighbours at `at` in one line of a lattice, and two at `nextAt` in the next. */
function blend(
  line: Float32Array,
  at: number,
  next: Float32Array,
  nextAt: number,
  along: number,
  between: number,
  into: Lighting,
): void {
  into.red = lerp(lerp(line[at], line[at + 3], along), lerp(next[nextAt], next[nextAt + 3], along), between);
  into.green = lerp(
    lerp(line[at + 1], line[at + 4], along),
    lerp(next[nextAt + 1], next[nextAt + 4], along),
    between,
  );
  into.blue = lerp(
    lerp(line[at + 2], line[at + 5], along),
    lerp(next[nextAt + 2], next[nextAt + 5], along),
    between,
  );
}

function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
