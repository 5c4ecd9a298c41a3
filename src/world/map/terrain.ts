import { Doors } from './doors.ts';
import { cellAt, cellOf, type Heights, type Level, type Light, type Tile } from './level.ts';
import type { Material } from './material.ts';
import { cellsWhere } from './regions.ts';
import type { Surface } from './trigger.ts';

/**
 * The map as it stands now: a level's cells, with what play has done to their doors, heights, materials and
 * lights. It shares the level's arrays unless the level has some way to change them.
 */
export class Terrain {
  readonly width: number;
  readonly doors: Doors;
  readonly hasSigns: boolean;
  readonly cells: Uint8Array | Uint16Array;
  readonly tiles: Tile[];
  /** Undefined if the map is flat, and stays so. */
  readonly heights: Heights | undefined;
  /** A new array whenever a light changes. */
  lights: readonly Light[];
  /** Cells with a solid thing in the middle. */
  readonly posts = new Set<number>();
  /** For each cell of a lift, the heights at which its floor stops. */
  readonly stops = new Map<number, readonly number[]>();
  /** Grows with every change that can be seen. */
  revision = 0;
  /** For each cell that has changed, the revision at which it last did. */
  readonly changedAt = new Map<number, number>();
  /** Grows whenever a way may have opened or closed to enemies. */
  layoutRevision = 0;

  constructor(readonly level: Level) {
    const effects = new Set(level.triggers.flatMap((trigger) => trigger.effects.map(({ kind }) => kind)));
    const liftCells = cellsWhere(level, (tile) => tile.elevator !== undefined);
    this.width = level.width;
    this.doors = new Doors(level);
    this.hasSigns = level.tiles.some((tile) => tile.sign !== undefined);
    this.cells = effects.has('paint') ? Uint16Array.from(level.cells) : level.cells;
    this.tiles = [...level.tiles];
    this.heights = liftCells.length > 0 || effects.has('move') ? copyOfHeights(level) : level.heights;
    this.lights = level.lights;
    for (const thing of level.things) {
      if (thing.kind.isSolid && !thing.kind.isHidden) this.posts.add(cellOf(level, thing));
    }
    for (const cell of liftCells) {
      this.stops.set(cell, [this.floorOf(cell), Math.fround(this.tileOf(cell).elevator ?? 0)]);
    }
  }

  tileOf(cell: number): Tile {
    return this.tiles[cell >= 0 && cell < this.cells.length ? this.cells[cell] : 0];
  }

  tileAt(x: number, y: number): Tile {
    return this.tileOf(cellAt(this.level, x, y));
  }

  floorOf(cell: number): number {
    return this.heights === undefined ? 0 : this.heights.bottoms[cell];
  }

  /** Infinity under the sky. */
  ceilingOf(cell: number): number {
    if (this.tileOf(cell).ceiling.isSky) return Infinity;
    return this.heights === undefined ? 1 : this.heights.tops[cell];
  }

  roofOf(cell: number): number {
    return this.heights === undefined ? 1 : this.heights.roofs[cell];
  }

  noteChange(cell: number): void {
    this.changedAt.set(cell, ++this.revision);
  }

  paint(cell: number, surface: Surface, material: Material): void {
    const old = this.tileOf(cell);
    const faces = [material, material, material, material];
    const wall = old.walls ? { walls: faces } : old.door ? { door: material } : { sides: faces };
    const tile: Tile = { ...old, ...(surface === 'wall' ? wall : { [surface]: material }) };
    const known = this.tiles.findIndex((other) => areAlike(other, tile));
    this.cells[cell] = known >= 0 ? known : this.tiles.push(tile) - 1;
    this.noteChange(cell);
  }

  relight(cells: readonly number[], color: number): void {
    const changed = new Set(cells);
    this.lights = this.lights.map((light) =>
      changed.has(cellOf(this.level, light)) ? { ...light, color } : light,
    );
    for (const cell of cells) this.noteChange(cell);
  }
}

function copyOfHeights({ heights, cells }: Level): Heights {
  const copy = (values: Float32Array | undefined, flat: number): Float32Array =>
    values?.slice() ?? new Float32Array(cells.length).fill(flat);
  return { bottoms: copy(heights?.bottoms, 0), tops: copy(heights?.tops, 1), roofs: copy(heights?.roofs, 1) };
}

function areAlike(a: Tile, b: Tile): boolean {
  return (Object.keys(a) as (keyof Tile)[]).every((key) =>
    key === 'walls' || key === 'sides'
      ? a[key] === b[key] || a[key]?.every((face, i) => face === b[key]?.[i])
      : a[key] === b[key],
  );
}
