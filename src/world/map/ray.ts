import { type Doors, doorRunsEastWest } from './doors.ts';
import { type Level, type Point, type Tile, tileAt } from './level.ts';

/** The way a ray was going when it hit, which is also its index into `Tile.walls`. */
export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;

/** Finds what a ray hits first. The result is left in the fields, so that casting allocates nothing. */
export class Ray {
  /** In lengths of the direction vector. For a camera ray that is the perpendicular distance: no fisheye. */
  distance = 0;
  cellX = 0;
  cellY = 0;
  facing = NORTH;
  /** Where on the face, from 0 at the viewer's left to 1 at their right. */
  u = 0;
  tile: Tile;

  /** Without `doors`, rays pass through doors. */
  constructor(
    private readonly level: Level,
    private readonly doors?: Doors,
  ) {
    this.tile = level.tiles[0];
  }

  /** DDA: steps from grid line to grid line, always to the nearer. Says if it hit within `limit`. */
  cast(from: Point, directionX: number, directionY: number, limit = Infinity): boolean {
    const { level } = this;
    const stepX = directionX < 0 ? -1 : 1;
    const stepY = directionY < 0 ? -1 : 1;
    const perColumn = Math.min(1e30, Math.abs(1 / directionX));
    const perRow = Math.min(1e30, Math.abs(1 / directionY));
    let cellX = Math.floor(from.x) | 0;
    let cellY = Math.floor(from.y) | 0;
    let toColumn = (stepX < 0 ? from.x - cellX : cellX + 1 - from.x) * perColumn;
    let toRow = (stepY < 0 ? from.y - cellY : cellY + 1 - from.y) * perRow;
    let tile = tileAt(level, cellX, cellY);

    for (;;) {
      if (tile.door !== undefined && this.hitsDoor(from, directionX, directionY, cellX, cellY)) break;
      const crossesColumn = toColumn < toRow;
      const distance = crossesColumn ? toColumn : toRow;
      if (distance >= limit) return false;
      if (crossesColumn) {
        cellX += stepX;
        toColumn += perColumn;
      } else {
        cellY += stepY;
        toRow += perRow;
      }
      tile = tileAt(level, cellX, cellY);
      if (tile.walls !== undefined) {
        const along = crossesColumn
          ? from.y + distance * directionY - cellY
          : from.x + distance * directionX - cellX;
        this.distance = distance;
        this.facing = crossesColumn ? (stepX > 0 ? EAST : WEST) : stepY > 0 ? SOUTH : NORTH;
        this.u = this.facing === NORTH || this.facing === EAST ? along : 1 - along;
        break;
      }
    }
    this.cellX = cellX;
    this.cellY = cellY;
    this.tile = tile;
    return this.distance < limit;
  }

  isClear(from: Point, to: Point): boolean {
    return !this.cast(from, to.x - from.x, to.y - from.y, 1);
  }

  /** A door is a thin panel across the middle of its cell, which slides east or south to open. */
  private hitsDoor(
    from: Point,
    directionX: number,
    directionY: number,
    cellX: number,
    cellY: number,
  ): boolean {
    if (this.doors === undefined) return false;
    const eastWest = doorRunsEastWest(this.level, cellX, cellY);
    const distance = eastWest ? (cellY + 0.5 - from.y) / directionY : (cellX + 0.5 - from.x) / directionX;
    const along = eastWest ? from.x + distance * directionX - cellX : from.y + distance * directionY - cellY;
    const onPanel = along - this.doors.openness(cellX, cellY);
    if (!(distance > 0 && onPanel >= 0 && along <= 1)) return false;
    this.distance = distance;
    this.facing = eastWest ? (directionY > 0 ? SOUTH : NORTH) : directionX > 0 ? EAST : WEST;
    this.u = this.facing === NORTH || this.facing === EAST ? onPanel : 1 - onPanel;
    return true;
  }
}
