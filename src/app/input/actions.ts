/**
 * How an action answers to its key.
 * A `walk` or a `turn` lasts while held, and has a strength. A `button` lasts while held, and is on or off.
 * A `trigger` happens once for each press.
 */
export type ActionKind = 'walk' | 'turn' | 'button' | 'trigger';

/** Everything that a key or a script can ask of any screen. A screen ignores those that are not its own. */
export const ACTIONS = {
  forward: 'walk',
  back: 'walk',
  'strafe-left': 'walk',
  'strafe-right': 'walk',
  'turn-left': 'turn',
  'turn-right': 'turn',
  'look-up': 'turn',
  'look-down': 'turn',
  use: 'trigger',
  fire: 'button',
  run: 'button',
  'weapon-1': 'trigger',
  'weapon-2': 'trigger',
  'weapon-3': 'trigger',
  'weapon-4': 'trigger',
  'weapon-5': 'trigger',
  'weapon-6': 'trigger',
  'weapon-7': 'trigger',
  'weapon-8': 'trigger',
  'weapon-9': 'trigger',
  fly: 'trigger',
  rise: 'walk',
  sink: 'walk',
  map: 'trigger',
  scores: 'trigger',
  help: 'trigger',
  'rotate-x': 'turn',
  'rotate-x-back': 'turn',
  'rotate-y': 'turn',
  'rotate-y-back': 'turn',
  'rotate-z': 'turn',
  'rotate-z-back': 'turn',
  'pan-left': 'turn',
  'pan-right': 'turn',
  'pan-up': 'turn',
  'pan-down': 'turn',
  'zoom-in': 'turn',
  'zoom-out': 'turn',
  higher: 'turn',
  lower: 'turn',
  isometric: 'trigger',
  parallel: 'trigger',
  perspective: 'trigger',
  spin: 'trigger',
  solid: 'trigger',
  reset: 'trigger',
  'actual-size': 'trigger',
  'address-mode': 'trigger',
} as const satisfies Record<string, ActionKind>;

export type Action = keyof typeof ACTIONS;

/** One tick's input: each action's strength, in whole percent, so that a recording holds it exactly. */
export type Actions = Readonly<Partial<Record<Action, number>>>;

/** The first chooses slot 1. */
export const WEAPON_ACTIONS = Object.keys(ACTIONS).filter((name) => name.startsWith('weapon-')) as Action[];

export const NO_ACTIONS: Actions = {};
export const FULL = 100;

/** From -1 to 1. */
export function axis(actions: Actions, positive: Action, negative: Action): number {
  return ((actions[positive] ?? 0) - (actions[negative] ?? 0)) / FULL;
}

/** What goes on after the first tick of holding these. */
export function withoutTriggers(actions: Actions): Actions {
  return Object.fromEntries(
    Object.entries(actions).filter(([action]) => ACTIONS[action as Action] !== 'trigger'),
  );
}
