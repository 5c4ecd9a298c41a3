import { type Intent, NO_INTENT } from '../world/actors/intent.ts';

interface FieldRule<Value> {
  /** Whether it lasts into a tick that brings no news. */
  readonly isHeld: boolean;
  merge(older: Value, newer: Value): Value;
}

const KEY = { isHeld: true, merge: <Value>(older: Value, newer: Value): Value => newer || older };
const PRESS = { ...KEY, isHeld: false };
const MOTION = { isHeld: false, merge: (older: number, newer: number): number => older + newer };
const SETTING = { isHeld: true, merge: <Value>(_older: Value, newer: Value): Value => newer };

const RULES: { readonly [Field in keyof Intent]: FieldRule<Intent[Field]> } = {
  walk: KEY,
  strafe: KEY,
  turn: KEY,
  look: KEY,
  fire: KEY,
  use: PRESS,
  weapon: PRESS,
  aimTurn: MOTION,
  aimLook: MOTION,
  run: SETTING,
  delay: SETTING,
};
const FIELDS = Object.keys(RULES) as (keyof Intent)[];

/**
 * A player's input, between their worker and the hub's tick. A worker sends only what is new, and does not keep
 * perfect step, so a tick may find no intent, or several. Keys stay held through the first, and no press is
 * lost in the second.
 */
export class HeldIntent {
  private held: Intent = NO_INTENT;
  private untaken: Intent | undefined;

  add(intent: Intent): void {
    this.held = whatIsHeld(intent);
    this.untaken = this.untaken ? merge(this.untaken, intent) : intent;
  }

  take(): Intent {
    const intent = this.untaken ?? this.held;
    this.untaken = undefined;
    return intent;
  }
}

/** Leaves out what happens once for each press, or each move of the mouse. */
export function whatIsHeld(intent: Intent): Intent {
  return intentOf((field) => (RULES[field].isHeld ? intent : NO_INTENT)[field]);
}

export function isSameIntent(a: Intent, b: Intent): boolean {
  return a === b || FIELDS.every((field) => a[field] === b[field]);
}

function merge(older: Intent, newer: Intent): Intent {
  return intentOf((field) => RULES[field].merge(older[field], newer[field]));
}

function intentOf(valueOf: <Field extends keyof Intent>(field: Field) => Intent[Field]): Intent {
  return { ...NO_INTENT, ...Object.fromEntries(FIELDS.map((field) => [field, valueOf(field)])) };
}
