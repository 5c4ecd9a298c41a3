import { doorRunsEastWest } from '../../world/map/doors.ts';
import { EAST, GridStepper, NORTH, SOUTH, WEST } from '../../world/map/grid-stepper.ts';
import { cellAt } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { Sector } from './sector.ts';
import { clearanceOf, DIAGONALS, EDGES, MIDDLES, placeAlong, type Side } from './sides.ts';

/**
 * Casts a ray across the map, as seen from above, and stops wherever something may stand in its way: where
 * it passes from one sector into a different one, and at a door. It knows nothing of the screen, so drawing,
 * shadows and the map all use it. Like the stepper inside it, it leaves each stop in its fields.
 */
export class SectorRay {
  /** In lengths of the direction vector. */
  distance = 0.5;
  /** The sector before the stop, and the one after it. At a door they are alike. */
  near: Sector;
  far: Sector;
  /** The plane in the near sector's cell that the ray has met. */
  side: Side = EDGES[0];
  isAtDoor = false;
  /** Where on the plane, from 0 at the left to 1 at the right. */
  along = 0.5;
  private readonly stepper = new GridStepper();
  private x = 0.5;
  private y = 0.5;
  private directionX = 0.5;
  private directionY = 0.5;
  /** The distance to the door or diagonal that is still to come in this cell, and its plane. */
  private toMiddle = Infinity;
  private middle: Side = EDGES[0];
  private hasLeftMap = false;

  constructor(
    private readonly terrain: Terrain,
    private readonly forLight = false,
  ) {
    this.near = new Sector(terrain, forLight);
    this.far = new Sector(terrain, forLight);
  }

  /** The height up to which the way on is solid. A wall meets any ceiling beside it. */
  get sill(): number {
    const { near, far } = this;
    return far.isWall && near.ceiling !== Infinity ? Math.max(far.floor, near.ceiling) : far.floor;
  }

  /** The height from which the way on is solid again, up to the far roof. */
  get lintel(): number {
    const { near, far } = this;
    return near.isWall && far.ceiling !== Infinity ? Math.min(far.ceiling, near.floor) : far.ceiling;
  }

  /** Afterwards, `far` is the sector that the ray starts in. */
  start(x: number, y: number, directionX: number, directionY: number): void {
    this.x = x;
    this.y = y;
    this.directionX = directionX;
    this.directionY = directionY;
    this.distance = 0;
    this.hasLeftMap = false;
    this.stepper.start(x, y, directionX, directionY);
    this.enter(cellAt(this.terrain.level, this.stepper.cellX, this.stepper.cellY));
  }

  /** Goes on to the next stop, and says whether there is one before `limit`. */
  next(limit: number): boolean {
    if (this.hasLeftMap) return false;
    if (this.toMiddle !== Infinity) return this.toMiddle < limit && this.crossMiddle();
    const { stepper, far } = this;
    const { level, cells, tiles, heights } = this.terrain;
    // Light rounds the heights that have moved, so it cannot compare them as they are.
    const isExact = !this.forLight || heights === level.heights;
    const isPlain = isExact && far.cell >= 0 && far.tile.walls === undefined && far.tile.door === undefined;
    for (;;) {
      const { cellX, cellY } = stepper;
      stepper.step();
      if (stepper.entry >= limit) return false;
      const cell = cellAt(level, stepper.cellX, stepper.cellY);
      if (cell < 0 && far.cell < 0) continue;
      if (cell >= 0 && isPlain) {
        // Most cells are shaped like the one before. A flat room is crossed without leaving this loop.
        const tile = tiles[cells[cell]];
        const isAlike =
          (tile === far.tile ||
            (tile.walls === undefined &&
              tile.door === undefined &&
              tile.ceiling.isSky === far.tile.ceiling.isSky)) &&
          (heights === undefined ||
            (heights.bottoms[cell] === far.floor &&
              (far.roof === Infinity ||
                (heights.tops[cell] === far.ceiling && heights.roofs[cell] === far.roof))));
        if (isAlike) {
          far.cell = cell;
          continue;
        }
      }
      this.stopAt(stepper.entry, EDGES[stepper.facing], cellX, cellY);
      this.hasLeftMap = cell < 0;
      if (cell >= 0) this.enter(cell);
      else this.far.loadOutside(far.isWall || far.isPane ? far.floor : this.terrain.roofOf(far.cell));
      return true;
    }
  }

  private stopAt(distance: number, side: Side, cellX: number, cellY: number): void {
    const { near } = this;
    this.near = this.far;
    this.far = near;
    this.distance = distance;
    this.side = side;
    this.isAtDoor = false;
    this.along = this.placeOn(side, distance, cellX, cellY);
  }

  private placeOn(side: Side, distance: number, cellX: number, cellY: number): number {
    return placeAlong(
      side,
      this.x + distance * this.directionX - cellX,
      this.y + distance * this.directionY - cellY,
    );
  }

  private enter(cell: number): void {
    const { far, stepper } = this;
    this.toMiddle = Infinity;
    if (cell < 0) {
      far.loadOutside();
      return;
    }
    const { diagonal, door, isSecret } = this.terrain.tileOf(cell);
    if (diagonal === undefined) {
      far.load(cell);
      if (door !== undefined && !isSecret) this.findDoor();
      return;
    }
    const side = DIAGONALS[diagonal];
    const clearance = clearanceOf(side, this.x - stepper.cellX, this.y - stepper.cellY);
    const closing = -(this.directionX * side.normalX + this.directionY * side.normalY);
    const crossing = clearance / closing;
    if (crossing > stepper.entry && crossing < stepper.exit) {
      this.toMiddle = crossing;
      this.middle = side;
    }
    const halfway = (stepper.entry + Math.min(this.toMiddle, stepper.exit)) / 2;
    far.load(cell, clearance < closing * halfway);
  }

  /** A door is a thin panel across the middle of its cell, which slides east or south to open. */
  private findDoor(): void {
    const { x, y, directionX, directionY } = this;
    const { cellX, cellY } = this.stepper;
    const eastWest = doorRunsEastWest(this.terrain.level, cellX, cellY);
    const distance = eastWest ? (cellY + 0.5 - y) / directionY : (cellX + 0.5 - x) / directionX;
    const along = eastWest ? x + distance * directionX - cellX : y + distance * directionY - cellY;
    if (distance > 0 && along >= this.far.openness() && along <= 1) {
      this.toMiddle = distance;
      this.middle = MIDDLES[eastWest ? (directionY > 0 ? SOUTH : NORTH) : directionX > 0 ? EAST : WEST];
    }
  }

  private crossMiddle(): true {
    this.stopAt(this.toMiddle, this.middle, this.stepper.cellX, this.stepper.cellY);
    this.toMiddle = Infinity;
    const { near } = this;
    this.isAtDoor = near.tile.diagonal === undefined;
    this.far.load(near.cell, !near.isWall && !near.isPane);
    return true;
  }
}
