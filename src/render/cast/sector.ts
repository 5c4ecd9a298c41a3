import type { Tile } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';

/** The map stands on a plinth of this depth, for a camera that has flown out of it. */
const OUTSIDE_FLOOR = -1;
/** To light, a floor or ceiling that has moved does so in steps of this size. */
const LIGHT_STEP = 0.25;

/**
 * What stands on one cell, or on half of a diagonal one, from the ground up: solid up to `floor`, air up to
 * `ceiling`, solid again up to `roof`, then sky. A wall is a sector whose floor is its top.
 */
export class Sector {
  /** -1 outside the map. */
  cell = -1;
  tile: Tile;
  floor = 0.5;
  /** Both are Infinity under the sky. */
  ceiling = 0.5;
  roof = 0.5;
  /** How high a door or a see-through wall in it reaches. */
  top = 0.5;
  isWall = false;
  /** It is the inside of a see-through wall. */
  isPane = false;

  /**
   * A sector `forLight` sees doors as wide open or shut, and moving floors in steps, so that light need not
   * be worked out again on every tick.
   */
  constructor(
    private readonly terrain: Terrain,
    private readonly forLight: boolean,
  ) {
    this.tile = terrain.tiles[0];
  }

  /** `inWall` says which half of a diagonal cell is meant. */
  load(cell: number, inWall = true): this {
    const { heights, level } = this.terrain;
    const tile = this.terrain.tileOf(cell);
    this.cell = cell;
    this.tile = tile;
    this.floor = heights === undefined ? 0 : this.settle(heights.bottoms, level.heights?.bottoms, 0);
    this.top = heights === undefined ? 1 : this.settle(heights.tops, level.heights?.tops, 1);
    const roof = heights === undefined ? 1 : heights.roofs[cell];
    const isFilled = tile.walls !== undefined && inWall;
    const sunk = tile.door !== undefined && tile.isSecret ? this.openness() : 1;
    this.isPane = tile.isSeeThrough && (isFilled || sunk < 1);
    this.isWall = !tile.isSeeThrough && (isFilled || sunk === 0);
    const isOpen = this.isWall || tile.ceiling.isSky;
    this.ceiling = isOpen ? Infinity : this.top;
    this.roof = isOpen ? Infinity : Math.max(roof, this.top);
    if (this.isWall) this.floor = roof;
    // A secret door fills its cell, and opens by sinking into the floor.
    else if (sunk < 1 && !this.isPane) this.floor += (1 - sunk) * (this.top - this.floor);
    return this;
  }

  /** Beyond the edge there is nothing, but for a wall that is `wallHeight` high along the edge itself. */
  loadOutside(wallHeight?: number): this {
    this.cell = -1;
    this.tile = this.terrain.tiles[0];
    this.floor = wallHeight ?? OUTSIDE_FLOOR;
    this.top = this.floor;
    this.ceiling = this.roof = Infinity;
    this.isWall = wallHeight !== undefined;
    this.isPane = false;
    return this;
  }

  /** Of its door, from 0 to 1. */
  openness(): number {
    const { doors, width } = this.terrain;
    const openness = doors.openness(this.cell % width, Math.floor(this.cell / width));
    return this.forLight ? Math.round(openness) : openness;
  }

  /** Whether all of the heights from `low` to `high` are in the air. */
  isClear(low: number, high: number): boolean {
    return low >= this.floor && (high <= this.ceiling || low >= this.roof);
  }

  private settle(now: Float32Array, declared: Float32Array | undefined, flat: number): number {
    const height = now[this.cell];
    if (!this.forLight || height === (declared === undefined ? flat : declared[this.cell])) return height;
    return Math.round(height / LIGHT_STEP) * LIGHT_STEP;
  }
}
