import { doorRunsEastWest } from '../../world/map/doors.ts';
import { EAST, GridStepper, NORTH, SOUTH, WEST } from '../../world/map/grid-stepper.ts';
import { cellAt } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { LIGHT_STEP, Sector } from './sector.ts';
import { clearanceOf, DIAGONALS, EDGES, MIDDLES, placeAlong, type Side } from './sides.ts';
import { BLOCK, type Skyline, skylineOf } from './skyline.ts';

const SHORT_OF_EDGE = 1e-6;

/**
 * Casts a ray across the map, as seen from above, and stops wherever something may stand in its way: where
 * it passes from one sector into a different one, and at a door. It knows nothing of the screen, so drawing,
 * shadows and the map all use it. Like the stepper inside it, it leaves each stop in its fields.
 */
export class SectorRay {
  // Fields that will hold fractions start as 0.5, here and in the classes round it, so that the engine lays
  // them out as such from the first, and need not compile their users twice.
  /** In lengths of the direction vector. */
  distance = 0.5;
  /** The sector before the stop, and the one after it. At a door they are alike. */
  near: Sector;
  far: Sector;
  /** The plane in the near sector's cell that the ray has met. */
  side: Side = EDGES[0];
  isAtDoor = false;
  /** The way on is solid up to the sill, and again from the lintel to the eaves. */
  sill = 0.5;
  lintel = 0.5;
  eaves = 0.5;
  /** Where on the plane, from 0 at the left to 1 at the right. */
  along = 0.5;
  private readonly stepper = new GridStepper();
  /** The same ray on the skyline's coarser grid, and the distance from which it is worth asking again. */
  private readonly blocks = new GridStepper();
  private nextBlock = 0.5;
  private readonly skyline: Skyline;
  private x = 0.5;
  private y = 0.5;
  private directionX = 0.5;
  private directionY = 0.5;
  /** The distance to the door or diagonal that is still to come in this cell, and its plane. */
  private toMiddle = Infinity;
  private middle: Side = EDGES[0];
  private hasLeftMap = false;
  /** The line that `passOver` has given. */
  private lineZ = 0.5;
  private lineSlope = 0.5;

  constructor(
    private readonly terrain: Terrain,
    private readonly forLight = false,
  ) {
    this.skyline = skylineOf(terrain);
    this.near = new Sector(terrain, forLight);
    this.far = new Sector(terrain, forLight);
  }

  /** Afterwards, `far` is the sector that the ray starts in. */
  start(x: number, y: number, directionX: number, directionY: number): void {
    this.x = x;
    this.y = y;
    this.directionX = directionX;
    this.directionY = directionY;
    this.distance = this.nextBlock = 0;
    this.hasLeftMap = false;
    this.lineZ = -Infinity;
    this.stepper.start(x, y, directionX, directionY);
    this.enter(cellAt(this.terrain.level, this.stepper.cellX, this.stepper.cellY));
    this.far.entry = 0;
  }

  /**
   * From here on, the ray need not stop for what lies wholly under a line that starts at height `z` and rises
   * by `slope`. Most of a wide landscape is hidden behind its nearer parts, and costs little this way.
   */
  passOver(z: number, slope: number): void {
    this.lineZ = z - (this.forLight ? LIGHT_STEP / 2 : 1e-6);
    this.lineSlope = slope;
  }

  /** Goes on to the next stop, and says whether there is one before `limit`. */
  next(limit: number): boolean {
    if (this.hasLeftMap) return false;
    if (this.toMiddle !== Infinity) return this.toMiddle < limit && this.crossMiddle();
    const { stepper, far } = this;
    const { level } = this.terrain;
    let cellX: number;
    let cellY: number;
    let cell = far.cell;
    let isUnder = this.isUnderLine(cell);
    let isPassingOver = false;
    for (;;) {
      cellX = stepper.cellX;
      cellY = stepper.cellY;
      stepper.step();
      if (stepper.entry >= limit) break;
      cell = cellAt(level, stepper.cellX, stepper.cellY);
      isUnder &&= this.isUnderLine(cell);
      if (isUnder) {
        isPassingOver = true;
        if (stepper.entry >= this.nextBlock) cell = this.skipBlocks(limit, cell);
        far.entry = stepper.entry;
      } else if (isPassingOver || !this.isLike(far, cell)) break;
      far.cell = cell;
    }
    if (isPassingOver) far.load(far.cell);
    if (stepper.entry >= limit) return false;
    this.stopAt(stepper.entry, EDGES[stepper.facing], cellX, cellY);
    this.hasLeftMap = cell < 0;
    if (cell >= 0) this.enter(cell);
    else this.far.loadOutside(far.isWall || far.isPane ? far.floor : this.terrain.roofOf(far.cell));
    return this.measureOpening();
  }

  /** Moves the stepper on from `cell` over the blocks that are wholly under the line, and returns its new cell. */
  private skipBlocks(limit: number, cell: number): number {
    const { blocks, stepper, skyline, lineZ, lineSlope } = this;
    if (this.nextBlock === 0) {
      blocks.start(this.x / BLOCK, this.y / BLOCK, this.directionX / BLOCK, this.directionY / BLOCK);
    }
    while (blocks.exit <= stepper.entry) blocks.step();
    while (
      blocks.entry < limit &&
      skyline.peakOf(blocks.cellX, blocks.cellY) <
        lineZ + lineSlope * (lineSlope < 0 ? blocks.exit : blocks.entry)
    ) {
      blocks.step();
    }
    this.nextBlock = blocks.exit;
    // It lands just short of the first block that may show, so that it steps into that as into any cell.
    const landing = Math.min(limit, blocks.entry) - SHORT_OF_EDGE;
    if (landing <= stepper.exit) return cell;
    stepper.skipTo(landing);
    return cellAt(this.terrain.level, stepper.cellX, stepper.cellY);
  }

  /** Of the stepper's cell. */
  private isUnderLine(cell: number): boolean {
    const { heights, tiles, cells } = this.terrain;
    if (heights === undefined || cell < 0) return false;
    const { stepper, lineSlope } = this;
    const line = this.lineZ + lineSlope * (lineSlope < 0 ? stepper.exit : stepper.entry);
    if (heights.bottoms[cell] >= line) return false;
    const { walls, door, ceiling } = tiles[cells[cell]];
    if (walls === undefined && door === undefined && ceiling.isSky) return true;
    return heights.roofs[cell] < line && heights.tops[cell] < line;
  }

  /** Most cells are shaped like the one before, so a whole room is crossed with no stop. */
  private isLike(sector: Sector, cell: number): boolean {
    if (cell < 0 || sector.cell < 0) return cell === sector.cell;
    const { heights, tiles, cells, level } = this.terrain;
    const tile = tiles[cells[cell]];
    if (!sector.isPlain) return false;
    if (tile !== sector.tile) {
      if (tile.walls !== undefined || tile.door !== undefined) return false;
      if (tile.ceiling.isSky !== sector.tile.ceiling.isSky) return false;
    }
    if (heights === undefined) return true;
    if (heights.bottoms[cell] !== sector.floor) return false;
    if (
      sector.roof !== Infinity &&
      (heights.tops[cell] !== sector.ceiling || heights.roofs[cell] !== sector.roof)
    ) {
      return false;
    }
    // Light rounds the heights that have moved, so it cannot take those as they are.
    return !this.forLight || heights === level.heights || !this.terrain.changedAt.has(cell);
  }

  private stopAt(distance: number, side: Side, cellX: number, cellY: number): void {
    const { near } = this;
    this.near = this.far;
    this.far = near;
    this.distance = distance;
    this.far.entry = distance;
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
    return this.measureOpening();
  }

  /** A wall or a roof meets any ceiling beside it, however low its own top is, so a room has no slits. */
  private measureOpening(): true {
    const { near, far } = this;
    const ceiling = near.ceiling === Infinity ? -Infinity : near.ceiling;
    this.sill = far.isWall ? Math.max(far.floor, ceiling) : far.floor;
    this.lintel =
      far.ceiling === Infinity ? Infinity : Math.min(far.ceiling, near.isWall ? near.floor : near.roof);
    this.eaves = Math.max(far.roof, ceiling);
    return true;
  }
}
