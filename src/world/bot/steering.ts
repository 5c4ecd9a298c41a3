import { length } from '../../math/scalar.ts';
import { cosine, headingOf, sine, turnBetween } from '../../math/trig.ts';
import { type Intent, toAxis } from '../actors/intent.ts';
import type { Player } from '../actors/player.ts';
import { TURN_PER_TICK } from '../behaviour/player-tick.ts';
import type { Point } from '../map/level.ts';

/** A turn slows down over its last few ticks, which looks better on film and forgives a late key. */
const EASING_TICKS = 5;

export const bearing = (from: Point, to: Point): number => headingOf(to.x - from.x, to.y - from.y);

/** The turn axis that brings a player round to a heading. */
export function turnTowards(player: Player, heading: number, easing: number = EASING_TICKS): number {
  return toAxis(turnBetween(player.angle, heading) / (TURN_PER_TICK * easing));
}

/** The walk and strafe axes that go one way on the map, whichever way the player faces after `turn`. */
export function stride(
  player: Player,
  turn: number,
  east: number,
  south: number,
  share = 1,
): Pick<Intent, 'walk' | 'strafe'> {
  const angle = player.angle + turn * TURN_PER_TICK;
  const scale = share / (length(east, south) || 1);
  return {
    walk: toAxis((east * sine(angle) - south * cosine(angle)) * scale),
    strafe: toAxis((east * cosine(angle) + south * sine(angle)) * scale),
  };
}
