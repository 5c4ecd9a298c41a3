// Without releases, a tap and a hold look alike until repeats begin. So each press moves briskly for a
// moment, then creeps until they would have. A faster creep makes a hold steadier, and a tap coarser.

import { ACTIONS, type Action, type ActionKind, FULL } from './actions.ts';

/** The longest pause before repeats begin that any keyboard has, in milliseconds. */
export const LONGEST_DELAY = 1010;
export const BRISK_MS = 115;
/** A tick may begin just before the creep ends. */
const OVERRUN_MS = 15;

/** Percent of full speed. `creep` is for the longest delay: a shorter one covers the same ground sooner. */
interface Tap {
  readonly brisk: number;
  readonly creep: number;
  /** Is added to `brisk` for each quick tap before this one: whoever drums on a key is in a hurry. */
  readonly drum?: number;
  /** Whether the tap is over once a walking key follows it. Else it may be carried as long as that one is held. */
  readonly yields?: boolean;
}

export type Taps = Readonly<Record<ActionKind, Tap> & Partial<Record<Action, Tap>>>;

/** A tap stays within 15° or one cell. Scripts depend on these numbers. */
export const SMALL_TAPS: Taps = {
  walk: { brisk: FULL, creep: 22 },
  turn: { brisk: 55, creep: 6 },
  button: { brisk: FULL, creep: 0 },
  press: { brisk: 0, creep: 0 },
};

/** A tap stays within 20° or a cell and a half. Side-steps stay small, for lining up with a door. */
export const STEADY_TAPS: Taps = {
  ...SMALL_TAPS,
  forward: { brisk: FULL, creep: 42 },
  back: { brisk: FULL, creep: 42 },
  walk: { ...SMALL_TAPS.walk, yields: true },
  turn: { brisk: 55, creep: 11, drum: 25 },
};

export const tapOf = (taps: Taps, action: Action): Tap => taps[action] ?? taps[ACTIONS[action]];

/** `wait` is how long after the press we give up on repeats. */
export function creepStrength({ brisk, creep }: Tap, wait: number): number {
  const time = Math.min(LONGEST_DELAY, wait) - BRISK_MS + OVERRUN_MS;
  return Math.min(brisk, Math.floor((creep * (LONGEST_DELAY - BRISK_MS)) / time));
}
