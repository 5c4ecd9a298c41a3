/**
 * How an action answers to its key.
 * A `walk` or a `turn` lasts while held, and has a strength. A `button` lasts while held, and is on or off.
 * A `press` happens once, however long it is held.
 */
export type ActionKind = 'walk' | 'turn' | 'button' | 'press';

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
  use: 'press',
  fire: 'button',
  run: 'button',
  'weapon-1': 'press',
  'weapon-2': 'press',
  'weapon-3': 'press',
  'weapon-4': 'press',
  'weapon-5': 'press',
  'weapon-6': 'press',
  'weapon-7': 'press',
  'weapon-8': 'press',
  'weapon-9': 'press',
  fly: 'press',
  rise: 'walk',
  sink: 'walk',
  map: 'press',
  scores: 'press',
  help: 'press',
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
  isometric: 'press',
  parallel: 'press',
  perspective: 'press',
  spin: 'press',
  solid: 'press',
  reset: 'press',
  'actual-size': 'press',
  'address-mode': 'press',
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
export function withoutPresses(actions: Actions): Actions {
  return Object.fromEntries(
    Object.entries(actions).filter(([action]) => ACTIONS[action as Action] !== 'press'),
  );
}
