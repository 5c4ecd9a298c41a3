import { GridStepper } from '../../world/map/grid-stepper.ts';
import { cellAt, centreOf, type Light, type Point } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { Sector } from '../cast/sector.ts';
import { SIDE_COUNT, type Side } from '../cast/sides.ts';
import { skylineOf } from '../cast/skyline.ts';
import { Baker, type Deck, LONGEST_SHADOW } from './baker.ts';
import { Lamps } from './lamps.ts';

/** Light is measured on a lattice of this many steps across a cell. Further off, it has two steps, then one. */
export const FINE_STEPS = 4;
/** Up a face, it is measured on level lines, or courses, this far apart. */
export const COURSE_HEIGHT = 0.5;
/** Having seen this many cells, it starts afresh, so that a long walk on a huge map needs no more memory. */
const MOST_CELLS = 100_000;
const LATTICES = 3;
const DECK_SLOTS = 3 * LATTICES;

/** What has been worked out for one cell. */
interface Baked {
  readonly lights: readonly Light[];
  readonly lowestCourse: number;
  readonly patches: (Float32Array | undefined)[];
}

/** A circle on the map. */
export interface Area extends Point {
  readonly radius: number;
}

/**
 * The coloured light on a terrain, shared by all who look at it. Each surface of each cell has its own patch,
 * so that no light seeps through a wall. A patch is worked out when first seen, so that a huge map opens at
 * once, and is forgotten when something changes that could shade it.
 */
export class Lightmap {
  /** False if the light is the same everywhere. */
  readonly varies: boolean;
  /** True if it is the same at every height. */
  readonly isFlat: boolean;
  /** Nothing on the map is higher. */
  summit: number;
  /** For each cell whose change has changed the light, the revision at which it last did, and where. */
  readonly relit = new Map<number, { readonly revision: number; readonly areas: readonly Area[] }>();
  private readonly baker: Baker;
  private lamps: Lamps;
  private revision = -1;
  /** For each cell, its place in `baked`, or 0. */
  private readonly places: Int32Array;
  private readonly baked: (Baked | undefined)[] = [undefined];
  /** How each cell that has changed last looked to light. */
  private readonly shapes = new Map<number, string>();
  private readonly sector: Sector;

  constructor(private readonly terrain: Terrain) {
    this.baker = new Baker(terrain);
    this.isFlat = this.baker.isFlat;
    this.varies = terrain.lights.length > 0 || terrain.level.sun !== undefined;
    this.places = new Int32Array(this.varies ? terrain.cells.length : 0);
    this.lamps = new Lamps(terrain.lights);
    this.summit = skylineOf(terrain).summit;
    this.sector = new Sector(terrain, true);
  }

  deck(cell: number, deck: Deck, steps: number): Float32Array {
    const { patches, lights } = this.baked[this.places[cell]] ?? this.begin(cell);
    const slot = LATTICES * deck + (steps >> 1);
    return (patches[slot] ??= this.baker.bakeDeck(cell, deck, steps, lights, this.summit));
  }

  /** Course 0 is at height 0. */
  course(cell: number, side: Side, course: number, steps: number): Float32Array {
    const { patches, lights, lowestCourse } = this.baked[this.places[cell]] ?? this.begin(cell);
    const above = Math.max(0, course - lowestCourse);
    const slot = DECK_SLOTS + LATTICES * (above * SIDE_COUNT + side.index) + (steps >> 1);
    const height = (lowestCourse + above) * COURSE_HEIGHT;
    return (patches[slot] ??= this.baker.bakeCourse(cell, side, height, steps, lights, this.summit));
  }

  private begin(cell: number): Baked {
    if (this.baked.length > MOST_CELLS) {
      this.baked.length = 1;
      this.places.fill(0);
    }
    const { x, y } = centreOf(cell, this.terrain.width);
    const lights = this.lamps.lighting(x, y).map((light) => this.baker.place(light));
    const lowestCourse = Math.floor(this.sector.load(cell, false).floor / COURSE_HEIGHT);
    const baked = { lights, lowestCourse, patches: [] };
    this.places[cell] ||= this.baked.length;
    return (this.baked[this.places[cell]] = baked);
  }

  /** Forgets the light that changes to the terrain have made wrong. */
  catchUp(): void {
    const { terrain, sector } = this;
    if (this.revision === terrain.revision) return;
    // The baker's rays pass over the skyline, so that must be up to date too.
    this.summit = Math.max(this.summit, skylineOf(terrain).summit);
    const oldLights = this.lamps.lights;
    if (terrain.lights !== oldLights) this.lamps = new Lamps(terrain.lights);
    for (const [cell, revision] of terrain.changedAt) {
      if (revision <= this.revision) continue;
      const { floor, top, roof, tile } = sector.load(cell);
      this.summit = Math.max(this.summit, floor, top);
      const shape = [floor, top, roof, tile.door && sector.openness()].join();
      if (!this.varies || (shape === this.shapes.get(cell) && terrain.lights === oldLights)) continue;
      this.shapes.set(cell, shape);
      const areas = this.areasShadedBy(centreOf(cell, terrain.width));
      this.relit.set(cell, { revision, areas });
      for (const area of areas) this.forget(area);
    }
    this.revision = terrain.revision;
  }

  /** Its neighbours, all that the lights which reach it do, and the line of its shadow in the sun. */
  private areasShadedBy({ x, y }: Point): Area[] {
    const areas: Area[] = [{ x, y, radius: 1 }, ...this.lamps.reaching(x, y)];
    const { toSun } = this.baker;
    if (toSun === undefined) return areas;
    const stepper = new GridStepper();
    for (stepper.start(x, y, -toSun.x, -toSun.y); stepper.entry <= LONGEST_SHADOW; stepper.step()) {
      areas.push({ x: stepper.cellX + 0.5, y: stepper.cellY + 0.5, radius: 1 });
    }
    return areas;
  }

  private forget({ x, y, radius }: Area): void {
    for (let cellY = Math.floor(y - radius); cellY <= y + radius; cellY++) {
      for (let cellX = Math.floor(x - radius); cellX <= x + radius; cellX++) {
        const cell = cellAt(this.terrain.level, cellX, cellY);
        if (cell >= 0) this.baked[this.places[cell]] = undefined;
      }
    }
  }
}

const lightmaps = new WeakMap<Terrain, Lightmap>();

/** Up to date with the terrain as it is now. */
export function lightmapOf(terrain: Terrain): Lightmap {
  const lightmap = lightmaps.get(terrain) ?? new Lightmap(terrain);
  lightmaps.set(terrain, lightmap);
  lightmap.catchUp();
  return lightmap;
}
