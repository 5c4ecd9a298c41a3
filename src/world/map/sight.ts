import { doorRunsEastWest } from './doors.ts';
import { GridStepper } from './grid-stepper.ts';
import { cellAt, depthInDiagonal, type Point3, type Tile } from './level.ts';
import type { Terrain } from './terrain.ts';

const stepper = new GridStepper();

/** The first cell that stops a straight line between two points: -1 for the outside, undefined for none. */
export function obstacleBetween(terrain: Terrain, from: Point3, to: Point3): number | undefined {
  const { level, heights } = terrain;
  const rise = to.z - from.z;
  for (stepper.start(from.x, from.y, to.x - from.x, to.y - from.y); stepper.entry < 1; stepper.step()) {
    const cell = cellAt(level, stepper.cellX, stepper.cellY);
    if (cell < 0) return cell;
    const tile = terrain.tileOf(cell);
    const exit = Math.min(1, stepper.exit);
    const low = from.z + rise * (rise > 0 ? stepper.entry : exit);
    const high = from.z + rise * (rise > 0 ? exit : stepper.entry);
    if (heights !== undefined) {
      const isOverRoof = low > heights.roofs[cell] && low > heights.bottoms[cell];
      if (isOverRoof && isOutdoors(terrain, from, to)) continue;
      if (low < heights.bottoms[cell] || high > terrain.ceilingOf(cell)) return cell;
    }
    if (tile.isBars) continue;
    if (tile.walls !== undefined && crossesWall(tile, from, to, exit)) return cell;
    if (tile.door !== undefined && crossesDoor(terrain, tile, from, to)) return cell;
  }
  return undefined;
}

export function isClear(terrain: Terrain, from: Point3, to: Point3): boolean {
  return obstacleBetween(terrain, from, to) === undefined;
}

/** Whether something that flies would be stopped at this point. A door fills its cell until it is passable. */
export function isSolidAt(terrain: Terrain, { x, y, z }: Point3): boolean {
  const cellX = Math.floor(x);
  const cellY = Math.floor(y);
  const cell = cellAt(terrain.level, cellX, cellY);
  if (cell < 0 || z < terrain.floorOf(cell)) return true;
  const tile = terrain.tileOf(cell);
  if (terrain.heights !== undefined && z > terrain.roofOf(cell)) return false;
  if (z > terrain.ceilingOf(cell)) return true;
  if (tile.isBars) return false;
  if (tile.diagonal) return depthInDiagonal(tile.diagonal, x - cellX, y - cellY) > 0;
  return tile.walls !== undefined || (tile.door !== undefined && !terrain.doors.isPassable(cellX, cellY));
}

/** Whether the line has sky over it as it comes into the stepper's cell. Indoors, nothing can be seen over. */
function isOutdoors(terrain: Terrain, from: Point3, to: Point3): boolean {
  const before = Math.max(0, stepper.entry - 1e-6);
  const x = Math.floor(from.x + (to.x - from.x) * before);
  const y = Math.floor(from.y + (to.y - from.y) * before);
  const cell = y * terrain.width + x;
  return terrain.ceilingOf(cell) === Infinity || from.z + (to.z - from.z) * before > terrain.roofOf(cell);
}

function crossesWall({ diagonal }: Tile, from: Point3, to: Point3, exit: number): boolean {
  if (diagonal === undefined) return true;
  const depthAt = (share: number): number =>
    depthInDiagonal(
      diagonal,
      from.x + (to.x - from.x) * share - stepper.cellX,
      from.y + (to.y - from.y) * share - stepper.cellY,
    );
  return depthAt(stepper.entry) > 0 || depthAt(exit) > 0;
}

/** A door is a thin panel across the middle of its cell, which slides east or south to open. */
function crossesDoor({ level, doors }: Terrain, tile: Tile, from: Point3, to: Point3): boolean {
  const { cellX, cellY } = stepper;
  if (tile.isSecret) return !doors.isPassable(cellX, cellY);
  const east = to.x - from.x;
  const south = to.y - from.y;
  const runsEastWest = doorRunsEastWest(level, cellX, cellY);
  const share = runsEastWest ? (cellY + 0.5 - from.y) / south : (cellX + 0.5 - from.x) / east;
  const along = runsEastWest ? from.x + share * east - cellX : from.y + share * south - cellY;
  return share > 0 && share < 1 && along - doors.openness(cellX, cellY) >= 0 && along <= 1;
}
