import { clamp } from '../../math/scalar.ts';
import { TICK_MS } from '../../world/time.ts';
import { ACTIONS, type Action, FULL } from './actions.ts';
import { BRISK_MS, creepStrength, LONGEST_DELAY, SMALL_TAPS, STEADY_TAPS, type Taps, tapOf } from './taps.ts';

// Times are milliseconds.

/** Keys repeat at least ten times a second. Nobody taps that fast. */
const LONGEST_REPEAT_GAP = 125;
/** Once a key is repeating, a longer gap is more likely the network than a new press. */
const LONGEST_HICCUP = 200;
const DELAY_TOLERANCE = 45;
/** This many repeats in a row leave no doubt that the pause before them was the keyboard's delay. */
const REPEATS_TO_LEARN = 3;
/** A repeating key is up after a silence of a few gaps, within these bounds. */
const SILENCE = { gaps: 3, least: 90, most: 130 };
/** A key that cuts in this soon after a repeat has stopped the next one from coming. */
const INTERRUPTION = { gaps: 1.5, slack: 15 };
/** Two keys that go down this close together are meant together. */
const CHORD_GAP = 80;
/** A walking key that has not begun to repeat is taken as still down for this long. */
const LONGEST_OVERLAP = 700;
/** Taps of one key that are no further apart than this are drumming. */
const DRUM_GAP = 300;
/** A latched walk ends once no key has come for this long. */
const LATCH_MS = 3000;

const LATCHING: readonly Action[] = ['forward', 'back'];
const OPPOSITES: Partial<Record<Action, Action>> = {
  forward: 'back',
  back: 'forward',
  'strafe-left': 'strafe-right',
  'strafe-right': 'strafe-left',
};

/** The last that we heard of a key. */
interface Stroke {
  readonly action: Action;
  readonly at: number;
  /** Since the stroke before, if that was the same key. */
  readonly gap: number;
  /** How many repeats in a row this is. 0 is, as far as we know, a press. */
  readonly repeats: number;
  /** The pause that came before the repeats. */
  readonly pause: number;
  /** A press against a latched walk stops it, and does not creep the other way. */
  readonly isBrake?: boolean;
}

type KeyState = 'up' | 'pressed' | 'repeating';

/**
 * Works out which keys are down on a terminal that reports no release. All that it sends is the press,
 * then after a delay the repeats, and those only for the last key pressed. Each key is a state machine:
 *
 *     up         its stroke                      → pressed    a tap or a hold: we cannot tell yet
 *     pressed    a stroke in time for a repeat   → repeating
 *     pressed    the delay passes                → up
 *     repeating  a short silence                 → up
 *     either     another key cuts in             → carried, if it `outlasts` that; else up
 *     carried    the other key goes up           → up
 *     carried    it walks, and either repeats    → latched
 *     latched    a walking key, or LATCH_MS idle → up
 */
export class TypedKeys {
  /** The keyboard's pause before repeats, if known. */
  delay: number | undefined;
  private readonly taps: Taps;
  /** The key that has the repeats. */
  private last: Stroke | undefined;
  private carried: Stroke[] = [];
  /** For each key, its last stroke's time, and how many quick ones came before that. */
  private readonly drumming = new Map<Action, { readonly at: number; readonly taps: number }>();
  private latch: { readonly action: Action; readonly until: number } | undefined;

  /** A script has no keyboard whose delay could be remembered, and gives none. */
  constructor(rememberedDelay?: number) {
    this.delay = rememberedDelay;
    this.taps = rememberedDelay === undefined ? SMALL_TAPS : STEADY_TAPS;
  }

  /** The walk that goes on by itself, if there is one. */
  latched(now: number): Action | undefined {
    return this.latch && now <= this.latch.until ? this.latch.action : undefined;
  }

  /** Takes a key's stroke, and returns false if that is a repeat. */
  type(action: Action, now: number): boolean {
    const { last } = this;
    if (this.stateOf(last, now - LONGEST_HICCUP / 2) === 'up') this.carried = [];
    const stroke = last?.action === action ? this.strikeAgain(last, now) : this.cutIn(action, now);
    this.last = stroke;
    const before = this.drumming.get(action);
    this.drumming.set(action, { at: now, taps: before && now - before.at <= DRUM_GAP ? before.taps + 1 : 0 });
    const walk = this.carried.find(
      (held) => LATCHING.includes(held.action) && held.repeats + stroke.repeats > 0,
    );
    this.carried = this.carried.filter((held) => held !== walk);
    this.latchOn(LATCHING.includes(action) ? undefined : (walk?.action ?? this.latched(now)), now);
    return stroke.repeats === 0;
  }

  /** A key with no action takes the repeats away just the same. */
  typeOther(now: number): void {
    const { last } = this;
    const interrupts = last && last.repeats > 0 && LATCHING.includes(last.action) && this.outlasts(last, now);
    this.latchOn(interrupts ? last.action : this.latched(now), now);
  }

  /** Lets go of one key, or of all. */
  release(action?: Action): void {
    if (action === undefined || this.last?.action === action) this.last = undefined;
    if (action === undefined || this.latch?.action === action) this.latch = undefined;
    this.carried = this.carried.filter((stroke) => this.last && stroke.action !== action);
  }

  /** Adds the strength of each key that seems to be down. */
  poll(now: number, actions: Partial<Record<Action, number>>): void {
    const { last } = this;
    const latched = this.latched(now);
    if (latched) actions[latched] = FULL;
    if (!last || this.stateOf(last, now) === 'up') return;
    for (const stroke of [...this.carried, last]) {
      const isHeld = stroke.repeats > 0 || last.repeats > 0;
      const strength = isHeld && ACTIONS[stroke.action] !== 'press' ? FULL : this.tapStrength(stroke, now);
      if (strength > 0) actions[stroke.action] ??= strength;
    }
  }

  private get longestWait(): number {
    return this.delay === undefined ? LONGEST_DELAY : this.delay + DELAY_TOLERANCE;
  }

  private stateOf(stroke: Stroke | undefined, now: number): KeyState {
    if (!stroke) return 'up';
    const age = now - stroke.at;
    if (stroke.repeats === 0) return age <= this.longestWait ? 'pressed' : 'up';
    return age <= clamp(SILENCE.gaps * stroke.gap, SILENCE.least, SILENCE.most) ? 'repeating' : 'up';
  }

  private strikeAgain(last: Stroke, now: number): Stroke {
    const gap = now - last.at;
    const endsPause = last.repeats === 0 && Math.abs(gap - (this.delay ?? Infinity)) < DELAY_TOLERANCE;
    const isRepeat = endsPause || gap <= (last.repeats > 1 ? LONGEST_HICCUP : LONGEST_REPEAT_GAP);
    const repeats = isRepeat ? last.repeats + 1 : 0;
    const pause = gap > LONGEST_HICCUP ? gap : last.pause;
    if (repeats === REPEATS_TO_LEARN && pause <= LONGEST_DELAY) this.delay = pause;
    return { action: last.action, at: now, gap, repeats, pause };
  }

  private cutIn(action: Action, now: number): Stroke {
    const { last } = this;
    if (last && this.outlasts(last, now)) this.carried.push(last);
    else if (last && last.repeats > 0 && this.stateOf(last, now) === 'up') this.carried = [];
    const yields = (held: Stroke): boolean =>
      LATCHING.includes(action) && now - held.at > CHORD_GAP && tapOf(this.taps, held.action).yields === true;
    this.carried = this.carried.filter(
      (held) => held.action !== action && held.action !== OPPOSITES[action] && !yields(held),
    );
    const isBrake = LATCHING.includes(action) && this.latched(now) === OPPOSITES[action];
    return { action, at: now, gap: Infinity, repeats: 0, pause: Infinity, isBrake };
  }

  /** People walk on while they turn or fire, but let go of a turn as they press the next key. */
  private outlasts(stroke: Stroke, now: number): boolean {
    const age = now - stroke.at;
    const kind = ACTIONS[stroke.action];
    switch (this.stateOf(stroke, now)) {
      case 'up':
        return false;
      case 'pressed':
        return kind !== 'press' && age <= (kind === 'walk' ? LONGEST_OVERLAP : CHORD_GAP);
      case 'repeating':
        return kind === 'walk' && age <= stroke.gap * INTERRUPTION.gaps + INTERRUPTION.slack;
    }
  }

  private latchOn(action: Action | undefined, now: number): void {
    this.latch = action && { action, until: now + LATCH_MS };
  }

  private tapStrength(stroke: Stroke, now: number): number {
    const tap = tapOf(this.taps, stroke.action);
    // After a hold-up, the loop runs ticks that were due before the key was heard.
    if (now < stroke.at - TICK_MS) return 0;
    const hurry = (tap.drum ?? 0) * (this.drumming.get(stroke.action)?.taps ?? 0);
    if (now - stroke.at <= BRISK_MS) return Math.min(FULL, tap.brisk + hurry);
    return stroke.isBrake || this.stateOf(stroke, now) === 'up' ? 0 : creepStrength(tap, this.longestWait);
  }
}
