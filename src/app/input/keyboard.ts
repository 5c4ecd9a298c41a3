import type { KeyEvent } from '../../terminal/input/input-decoder.ts';
import { ACTIONS, type Action, type Actions, FULL } from './actions.ts';
import { TypedKeys } from './typed-keys.ts';

/** Turns key events into the actions of each tick. */
export class Keyboard {
  /** By key id. */
  private readonly down = new Map<string, Action>();
  /** Presses since the last tick, which count even if they are over already. */
  private pressed: Partial<Record<Action, number>> = {};
  private readonly typed = new TypedKeys();

  constructor(private readonly bindings: ReadonlyMap<string, Action>) {}

  handle({ key, id, phase }: KeyEvent, now: number): void {
    const action = this.bindings.get(key);
    if (phase === 'release') {
      this.down.delete(id);
      if (action) this.typed.release(action);
    } else if (action && phase === 'typed') {
      if (this.typed.type(action, now) && ACTIONS[action] === 'trigger') this.pressed[action] = FULL;
    } else if (action) {
      if (phase === 'press') this.pressed[action] = FULL;
      if (ACTIONS[action] !== 'trigger' && this.down.size < this.bindings.size) this.down.set(id, action);
    }
  }

  releaseAll(): void {
    this.down.clear();
    this.typed.release();
  }

  poll(now: number): Actions {
    const actions = this.pressed;
    this.pressed = {};
    for (const action of this.down.values()) actions[action] = FULL;
    this.typed.poll(now, actions);
    return actions;
  }
}
