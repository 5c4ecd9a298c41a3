import type { Tile } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';

/** The map stands on a plinth of this depth, for a camera that has flown out of it. */
const OUTSIDE_FLOOR = -1;
/** To light, a floor or ceiling that has moved does so in steps of this size. */
export const LIGHT_STEP = 0.25;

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
  /** How far the secret door in it has sunk. */
  sunk = 0.5;
  /** The distance along the ray at which it begins. */
  entry = 0.5;
  /** It has no wall or door of any kind. */
  isPlain = false;
  /** Outside the map there is none, unless a flat one can be seen out of. */
  hasFloor = true;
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
    const { heights, level, tiles, cells } = this.terrain;
    const tile = tiles[cells[cell]];
    this.cell = cell;
    this.tile = tile;
    this.floor = heights === undefined ? 0 : heights.bottoms[cell];
    this.top = heights === undefined ? 1 : heights.tops[cell];
    if (this.forLight && heights !== level.heights) this.roundWhatHasMoved();
    const roof = heights === undefined ? 1 : heights.roofs[cell];
    this.ceiling = tile.ceiling.isSky ? Infinity : this.top;
    this.roof = Math.max(roof, this.ceiling);
    this.isPlain = tile.walls === undefined && tile.door === undefined;
    this.isWall = this.isPane = false;
    this.sunk = 0;
    this.hasFloor = true;
    if (this.isPlain) return this;

    // A secret door fills its cell, and opens by sinking into the floor.
    const openness = tile.door !== undefined && tile.isSecret ? this.openness() : 1;
    if (openness < 1) this.sunk = openness * (this.top - this.floor);
    const isFilled = tile.walls !== undefined && inWall;
    if (tile.isSeeThrough) this.isPane = isFilled || openness < 1;
    else if (isFilled || openness === 0) {
      this.isWall = true;
      this.floor = roof;
      this.ceiling = this.roof = Infinity;
    } else if (openness < 1) this.floor = this.top - this.sunk;
    return this;
  }

  /** Beyond the edge there is nothing, but for a wall that is `wallHeight` high along the edge itself. */
  loadOutside(wallHeight?: number): this {
    this.cell = -1;
    this.tile = this.terrain.tiles[0];
    this.floor = wallHeight ?? OUTSIDE_FLOOR;
    this.top = this.floor;
    this.sunk = 0;
    this.ceiling = this.roof = Infinity;
    this.hasFloor = wallHeight === 0 && this.terrain.heights === undefined;
    this.isWall = wallHeight !== undefined;
    this.isPane = this.isPlain = false;
    return this;
  }

  /** Of its door, from 0 to 1. */
  openness(): number {
    const { doors, width } = this.terrain;
    const openness = doors.openness(this.cell % width, Math.floor(this.cell / width));
    return this.forLight ? Math.round(openness) : openness;
  }

  /** Whether all the way from one height to another is in the air. */
  isClear(from: number, to: number): boolean {
    const low = Math.min(from, to);
    return low >= this.floor && (Math.max(from, to) <= this.ceiling || low >= this.roof);
  }

  private roundWhatHasMoved(): void {
    const { cell, floor, top } = this;
    const declared = this.terrain.level.heights;
    if (floor !== (declared ? declared.bottoms[cell] : 0)) {
      this.floor = Math.round(floor / LIGHT_STEP) * LIGHT_STEP;
    }
    if (top !== (declared ? declared.tops[cell] : 1)) this.top = Math.round(top / LIGHT_STEP) * LIGHT_STEP;
  }
}
