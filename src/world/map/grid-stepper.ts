/** The way a ray goes into a cell, which is also its index into `Tile.walls`. */
export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;

/** Stands in for the infinite distance between grid lines that a ray runs along. */
const NEVER = 1e30;

/**
 * The DDA (digital differential analyser): visits the cells along a ray, in order. It knows the distance to
 * the next grid line of each kind, and always steps across the nearer.
 *
 * Distances are in lengths of the direction vector. For a camera ray that is the distance straight ahead,
 * so there is no fisheye.
 */
export class GridStepper {
  cellX = 0;
  cellY = 0;
  /** Where the ray came into this cell, and which way it was going. Meaningless in the first cell. */
  entry = 0;
  facing = NORTH;
  private stepX = 0;
  private stepY = 0;
  // Starting as fractions tells V8 to store these as doubles. `start` sets them.
  private toColumnLine = 0.5;
  private toRowLine = 0.5;
  private perColumn = 0.5;
  private perRow = 0.5;

  /** Where the ray leaves this cell. */
  get exit(): number {
    return this.toColumnLine < this.toRowLine ? this.toColumnLine : this.toRowLine;
  }

  start(x: number, y: number, directionX: number, directionY: number): void {
    this.cellX = Math.floor(x) | 0;
    this.cellY = Math.floor(y) | 0;
    this.entry = 0;
    this.stepX = directionX < 0 ? -1 : 1;
    this.stepY = directionY < 0 ? -1 : 1;
    this.perColumn = Math.min(NEVER, Math.abs(1 / directionX));
    this.perRow = Math.min(NEVER, Math.abs(1 / directionY));
    this.toColumnLine = (directionX < 0 ? x - this.cellX : this.cellX + 1 - x) * this.perColumn;
    this.toRowLine = (directionY < 0 ? y - this.cellY : this.cellY + 1 - y) * this.perRow;
  }

  /** Goes straight to the cell that the ray is in at a distance further on. */
  skipTo(distance: number): void {
    const columns = Math.ceil((distance - this.toColumnLine) / this.perColumn);
    const rows = Math.ceil((distance - this.toRowLine) / this.perRow);
    this.cellX += (columns * this.stepX) | 0;
    this.cellY += (rows * this.stepY) | 0;
    this.toColumnLine += columns * this.perColumn;
    this.toRowLine += rows * this.perRow;
    this.entry = distance;
  }

  step(): void {
    if (this.toColumnLine < this.toRowLine) {
      this.entry = this.toColumnLine;
      this.toColumnLine += this.perColumn;
      this.cellX += this.stepX;
      this.facing = this.stepX > 0 ? EAST : WEST;
    } else {
      this.entry = this.toRowLine;
      this.toRowLine += this.perRow;
      this.cellY += this.stepY;
      this.facing = this.stepY > 0 ? SOUTH : NORTH;
    }
  }
}
