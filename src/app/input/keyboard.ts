import type { KeyEvent } from '../../terminal/input/events.ts';
import { ACTIONS, type Action, type Actions, FULL } from './actions.ts';
import { TypedKeys } from './typed-keys.ts';

const isSymbol = (key: string): boolean => /^\P{L}$/u.test(key);

/** Turns key events into the actions of each tick. */
export class Keyboard {
  typed = new TypedKeys();
  /** The run key is a toggle, because most terminals cannot report two keys held. */
  isRunning = false;
  /** The keys that are bound and down, by id. */
  private readonly down = new Map<string, string>();
  /** Presses since the last tick, which count even if they are over already. */
  private pressed: Partial<Record<Action, number>> = {};

  constructor(private readonly bindings: ReadonlyMap<string, Action>) {}

  handle({ key, id, phase }: KeyEvent, now: number): void {
    const action = this.bindings.get(key);
    if (phase === 'release') {
      this.release(id);
      if (action) this.typed.release(action);
    } else if (!action) {
      this.typed.typeOther(now);
    } else if (action === 'run') {
      if (phase === 'typed' ? this.typed.type(action, now) : phase === 'press') {
        this.isRunning = !this.isRunning;
      }
    } else if (phase === 'typed') {
      if (this.typed.type(action, now) && ACTIONS[action] === 'press') this.pressed[action] = FULL;
    } else {
      if (phase === 'press') this.pressed[action] = FULL;
      if (ACTIONS[action] !== 'press' && this.down.size < this.bindings.size) this.down.set(id, key);
    }
  }

  releaseAll(): void {
    this.down.clear();
    this.typed.release();
  }

  poll(now: number): Actions {
    const actions = this.pressed;
    this.pressed = {};
    for (const key of this.down.values()) actions[this.bindings.get(key) as Action] = FULL;
    this.typed.poll(now, actions);
    if (this.isRunning) actions.run = FULL;
    else delete actions.run;
    return actions;
  }

  /** A symbol may go down as "+" and come up as "=", and only the layout knows that they are one key. */
  private release(id: string): void {
    this.down.delete(id);
    if (!isSymbol(id)) return;
    for (const [other, key] of this.down) if (isSymbol(key)) this.down.delete(other);
  }
}
