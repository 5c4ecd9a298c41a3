import type { CameraPose } from '../../app/screens/game/free-camera.ts';
import { clamp, length } from '../../math/scalar.ts';
import { turnBetween, wrapDegrees } from '../../math/trig.ts';
import { STEEPEST_PITCH } from '../../world/actors/player.ts';
import { bearing } from '../../world/bot/steering.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Waypoint } from '../syntax/steps.ts';

/** A leg with no time of its own goes at whichever of these takes longer. */
const CELLS_PER_SECOND = 2.5;
const DEGREES_PER_SECOND = 45;

interface Knot extends CameraPose {
  /** From the knot before. */
  readonly ticks: number;
}

/**
 * The camera's pose on each tick of a path: a cubic Hermite spline through the waypoints, which starts and
 * ends at rest. A waypoint that takes no time is a cut, and comes with `isCut`.
 */
export function* fly(
  start: CameraPose,
  waypoints: readonly Waypoint[],
): Generator<{ pose: CameraPose; isCut: boolean }> {
  const knots = knotsOf(start, waypoints);
  for (let leg = 1; leg < knots.length; leg++) {
    const { ticks } = knots[leg];
    if (ticks === 0) yield { pose: poseAt(knots, leg, 1), isCut: true };
    for (let tick = 1; tick <= ticks; tick++) yield { pose: poseAt(knots, leg, tick / ticks), isCut: false };
  }
}

function knotsOf(start: CameraPose, waypoints: readonly Waypoint[]): Knot[] {
  const knots: Knot[] = [{ ...start, ticks: 0 }];
  for (const [i, waypoint] of waypoints.entries()) {
    const last = knots[i];
    const { x, y, height: z = last.z, pitch = last.pitch } = waypoint;
    const [from, to] = [waypoint.ticks === 0 ? waypoint : last, waypoints[i + 1] ?? waypoint];
    const alongPath = from.x === to.x && from.y === to.y ? last.angle : bearing(from, to);
    // Angles are not wrapped here, so that the spline takes the short way round.
    const turn = turnBetween(last.angle, waypoint.angle ?? alongPath);
    const distance = length(length(x - last.x, y - last.y), z - last.z);
    const seconds = Math.max(
      distance / CELLS_PER_SECOND,
      length(turn, pitch - last.pitch) / DEGREES_PER_SECOND,
    );
    const ticks = waypoint.ticks ?? Math.ceil(seconds * TICKS_PER_SECOND);
    knots.push({ x, y, z, angle: last.angle + turn, pitch, ticks });
  }
  return knots;
}

/** `share` runs from 0 to 1 along the leg that ends at knot `leg`. */
function poseAt(knots: readonly Knot[], leg: number, share: number): CameraPose {
  const value = (key: keyof CameraPose): number => {
    const { ticks } = knots[leg];
    const rest = 1 - share;
    const fromStart = knots[leg - 1][key] * (1 + 2 * share) + speedAt(knots, leg - 1, key) * ticks * share;
    const fromEnd = knots[leg][key] * (1 + 2 * rest) - speedAt(knots, leg, key) * ticks * rest;
    return fromStart * rest * rest + fromEnd * share * share;
  };
  const pitch = clamp(value('pitch'), -STEEPEST_PITCH, STEEPEST_PITCH);
  return { x: value('x'), y: value('y'), z: value('z'), angle: wrapDegrees(value('angle')), pitch };
}

/**
 * The harmonic mean of the speeds on either side, or 0 where the way turns back. That keeps the spline
 * monotone, so a camera that goes up and then along never overshoots into a ceiling.
 */
function speedAt(knots: readonly Knot[], knot: number, key: keyof CameraPose): number {
  const [here, next] = [knots[knot], knots[knot + 1]];
  if (!here.ticks || !next?.ticks) return 0;
  const before = (here[key] - knots[knot - 1][key]) / here.ticks;
  const after = (next[key] - here[key]) / next.ticks;
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}
