import { type Intent, NO_INTENT } from '../world/actors/intent.ts';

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
  return { ...intent, aimTurn: 0, aimLook: 0, use: false, weapon: 0 };
}

export function isSameIntent(a: Intent, b: Intent): boolean {
  return a === b || (Object.keys(a) as (keyof Intent)[]).every((field) => a[field] === b[field]);
}

function merge(older: Intent, newer: Intent): Intent {
  return {
    ...newer,
    walk: newer.walk || older.walk,
    strafe: newer.strafe || older.strafe,
    turn: newer.turn || older.turn,
    look: newer.look || older.look,
    aimTurn: older.aimTurn + newer.aimTurn,
    aimLook: older.aimLook + newer.aimLook,
    use: newer.use || older.use,
    fire: newer.fire || older.fire,
    weapon: newer.weapon || older.weapon,
  };
}
