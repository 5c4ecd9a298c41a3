import { ACTIONS, type Action, FULL } from './actions.ts';

// Times are milliseconds.

/** Keys repeat at least ten times a second. Nobody taps that fast. */
const LONGEST_REPEAT_GAP = 125;
/** Once a key is repeating, a longer gap is more likely the network than a new press. */
const LONGEST_HICCUP = 200;
/** The longest pause before repeats begin, assumed until this keyboard's own is known. */
const LONGEST_DELAY = 1010;
const DELAY_TOLERANCE = 45;
/** Two keys that go down this close together are meant together. */
const CHORD_GAP = 80;
/** A walking key that has not begun to repeat is taken as still down for this long. */
const LONGEST_OVERLAP = 700;

/**
 * A tap and a hold look alike until repeats begin. So each press moves briskly for a moment, then creeps
 * until they would have. `creep` is percent of full speed over the longest delay; the two parts
 * together stay within 15° or one cell.
 */
const BRISK_MS = 115;
const TAPS = {
  walk: { brisk: FULL, creep: 22 },
  turn: { brisk: 55, creep: 6 },
  button: { brisk: FULL, creep: 0 },
  trigger: { brisk: 0, creep: 0 },
};

const OPPOSITES: Partial<Record<Action, Action>> = {
  forward: 'back',
  back: 'forward',
  'strafe-left': 'strafe-right',
  'strafe-right': 'strafe-left',
};

interface Stroke {
  readonly action: Action;
  readonly at: number;
  /** Since the stroke before, if that was the same key. */
  readonly gap: number;
  /** How many repeats in a row this is. 0 is, as far as we know, a press. */
  readonly repeats: number;
  /** The pause that came before the repeats. */
  readonly pause: number;
}

/**
 * Works out which keys are down on a terminal that reports no release. All that it sends is the press,
 * then after a pause the repeats, and those only for the last key pressed.
 */
export class TypedKeys {
  private last: Stroke | undefined;
  /** Keys that were down when a later one took over the repeats. They last as long as that one does. */
  private silenced: Stroke[] = [];
  private delay: number | undefined;

  /** Returns false for a repeat. */
  type(action: Action, now: number): boolean {
    const { last } = this;
    if (!last || !this.isDown(last, now - LONGEST_HICCUP / 2)) this.silenced = [];
    if (last?.action === action) {
      this.last = this.follow(last, now);
    } else {
      if (last && this.outlasts(last, now)) this.silenced.push(last);
      else if (last && last.repeats > 0 && !this.isDown(last, now)) this.silenced = [];
      this.silenced = this.silenced.filter(
        (stroke) => stroke.action !== action && stroke.action !== OPPOSITES[action],
      );
      this.last = { action, at: now, gap: Infinity, repeats: 0, pause: Infinity };
    }
    return this.last.repeats === 0;
  }

  release(action?: Action): void {
    if (action === undefined || this.last?.action === action) this.last = undefined;
    this.silenced = this.silenced.filter((stroke) => this.last && stroke.action !== action);
  }

  /** Adds the strength of each key that seems to be down. */
  poll(now: number, actions: Partial<Record<Action, number>>): void {
    const { last } = this;
    if (!last || !this.isDown(last, now)) return;
    for (const stroke of [...this.silenced, last]) {
      const isHeld = stroke.repeats > 0 || last.repeats > 0;
      const strength = isHeld && ACTIONS[stroke.action] !== 'trigger' ? FULL : this.tapStrength(stroke, now);
      if (strength > 0) actions[stroke.action] ??= strength;
    }
  }

  private follow(last: Stroke, now: number): Stroke {
    const gap = now - last.at;
    const endsPause = last.repeats === 0 && Math.abs(gap - (this.delay ?? Infinity)) < DELAY_TOLERANCE;
    const isRepeat = endsPause || gap <= (last.repeats > 1 ? LONGEST_HICCUP : LONGEST_REPEAT_GAP);
    const repeats = isRepeat ? last.repeats + 1 : 0;
    const pause = gap > LONGEST_HICCUP ? gap : last.pause;
    if (repeats === 3 && pause <= LONGEST_DELAY) this.delay = pause;
    return { action: last.action, at: now, gap, repeats, pause };
  }

  private isDown({ at, gap, repeats }: Stroke, now: number): boolean {
    if (repeats === 0) {
      return now - at <= (this.delay === undefined ? LONGEST_DELAY : this.delay + DELAY_TOLERANCE);
    }
    return now - at <= Math.max(90, Math.min(130, 3 * gap));
  }

  /** People walk on while they turn or fire, but let go of a turn as they press the next key. */
  private outlasts(stroke: Stroke, now: number): boolean {
    const age = now - stroke.at;
    if (ACTIONS[stroke.action] === 'trigger') return false;
    if (stroke.repeats === 0 && age <= CHORD_GAP) return true;
    if (ACTIONS[stroke.action] !== 'walk' || !this.isDown(stroke, now)) return false;
    return age <= (stroke.repeats === 0 ? LONGEST_OVERLAP : stroke.gap * 1.5 + 15);
  }

  private tapStrength(stroke: Stroke, now: number): number {
    const { brisk, creep } = TAPS[ACTIONS[stroke.action]];
    if (now - stroke.at <= BRISK_MS) return brisk;
    if (!this.isDown(stroke, now)) return 0;
    // A shorter pause leaves room for a quicker creep.
    const time = Math.min(LONGEST_DELAY, (this.delay ?? LONGEST_DELAY) + DELAY_TOLERANCE);
    return Math.min(brisk, Math.floor((creep * (LONGEST_DELAY - BRISK_MS)) / (time - BRISK_MS + 15)));
  }
}
