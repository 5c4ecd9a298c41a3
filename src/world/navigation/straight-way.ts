import { length } from '../../math/scalar.ts';
import { GridStepper } from '../map/grid-stepper.ts';
import { cellAt, cellOf, type Point } from '../map/level.ts';
import { BODY_RADIUS, type Body, STEP_HEIGHT } from '../physics/body.ts';
import type { Navigator } from './navigator.ts';

/** A short cut keeps this far from corners. */
const CLEARANCE = BODY_RADIUS + 0.05;

const stepper = new GridStepper();

/**
 * Whether a body can cut straight across to a point, over ground that holds no surprise. It tries the line of
 * the body's middle, and one along each of its sides.
 */
export function isStraightWay(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  body: Body,
  to: Point,
): boolean {
  const { terrain } = navigator;
  const own = cellOf(terrain.level, body);
  const east = to.x - body.x;
  const south = to.y - body.y;
  const scale = CLEARANCE / (length(east, south) || 1);
  let highestFloor = body.floorZ;
  let lowestCeiling = body.ceilingZ;
  for (const side of [0, -scale, scale]) {
    let before = own;
    let floor = body.floorZ;
    for (
      stepper.start(body.x - south * side, body.y + east * side, east, south);
      stepper.entry < 1;
      stepper.step()
    ) {
      const cell = cellAt(terrain.level, stepper.cellX, stepper.cellY);
      const { walls, door, hurts, isExit } = terrain.tileOf(cell);
      if (walls || terrain.posts.has(cell) || Math.abs(terrain.floorOf(cell) - floor) > STEP_HEIGHT) {
        return false;
      }
      if (cell === own) continue;
      if (hurts > 0 || isExit || teleports.has(cell) || terrain.stops.has(cell)) return false;
      if (door && !terrain.doors.isPassable(stepper.cellX, stepper.cellY)) return false;
      if (!navigator.isOpen(cell) || !navigator.canStepNow(before, cell)) return false;
      before = cell;
      floor = terrain.floorOf(cell);
      highestFloor = Math.max(highestFloor, floor);
      lowestCeiling = Math.min(lowestCeiling, terrain.ceilingOf(cell));
    }
  }
  // A body that is over two cells at once must fit between the floor of one and the ceiling of the other.
  return highestFloor + body.height <= lowestCeiling;
}
