import type { Match } from '../world/rules/match.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';

/**
 * Once a second, a number by which a copy can tell that it has drifted from the hub's match. That would be a
 * bug, but one that nobody could see: its players would play in a world of their own.
 */
export function checksumOf(match: Match | undefined): number | undefined {
  if (!match || match.tick % TICKS_PER_SECOND !== 0) return undefined;
  const actors = [...match.players, ...match.world.enemies];
  return actors.reduce((sum, { x, y, health }) => sum + x + 2 * y + health, match.tick);
}
