import { clamp } from '../math/scalar.ts';
import { TICK_MS } from '../world/time.ts';
import type { Clock } from './clock.ts';
import type { Model } from './screens/screen.ts';

/** After a longer freeze, such as a laptop's sleep, the world carries on from where it was. */
const LONGEST_CATCH_UP_MS = 1000;
/** With nothing to show for this many ticks, the loop wakes less often and runs its ticks in batches. */
const TICKS_BEFORE_DOZING = 70;
const DOZE_TICKS = 12;
/** Drawing for everyone once should take no longer than this, which leaves room for 30 frames a second. */
const LONGEST_ROUND_MS = 27;
/** Encoding, compressing and encrypting all cost by the byte, so a busy loop rations bytes, between these. */
const BYTES_PER_CELL = { least: 2, most: 48 };

export interface LoopMember {
  beforeTick(now: number): void;
  /** Sends a frame if one is due. Returns false if there is nothing to show. */
  present?(now: number, mostBytesPerCell: number): boolean;
}

/** The one loop: ticks the model 60 times a second, and lets everyone draw in the time that is left. */
export class Loop {
  private readonly members: LoopMember[] = [];
  /** Ticks are due at `origin` plus a whole number of ticks, so that rounding never adds up. */
  private origin = 0;
  private ticks = 0;
  private idleTicks = 0;
  /**
   * Who draws first. When time runs out, the next round starts with whoever was left, so all slow down
   * alike.
   */
  private turn = 0;
  private roundMs = 0;
  private bytesPerCell = BYTES_PER_CELL.most;
  private cancelTimer: (() => void) | undefined;

  constructor(
    public model: Model,
    readonly clock: Clock,
  ) {}

  add(member: LoopMember): void {
    this.members.push(member);
  }

  remove(member: LoopMember): void {
    const index = this.members.indexOf(member);
    if (index >= 0) this.members.splice(index, 1);
  }

  start(): void {
    if (this.cancelTimer) return;
    this.origin = this.clock.now() - this.ticks * TICK_MS;
    this.idleTicks = 0;
    this.schedule(0);
  }

  stop(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }

  /** Call before acting on input, so that it lands after the ticks that came before it. */
  wake(): void {
    const wasDozing = this.idleTicks >= TICKS_BEFORE_DOZING;
    this.idleTicks = 0;
    if (!wasDozing || !this.cancelTimer) return;
    this.schedule(this.dueAt(this.ticks + 1) - this.clock.now());
    this.catchUp();
  }

  /** One tick. A replay calls this itself, as fast as it can. */
  tick(): void {
    const now = this.dueAt(++this.ticks);
    for (const member of this.members) member.beforeTick(now);
    this.model.step();
  }

  private dueAt(tick: number): number {
    return this.origin + tick * TICK_MS;
  }

  private schedule(delay: number): void {
    this.cancelTimer?.();
    this.cancelTimer = this.clock.after(delay, () => this.run());
  }

  private run(): void {
    this.catchUp();
    if (this.presentAll()) this.idleTicks = 0;
    else this.idleTicks++;
    const ahead = this.idleTicks >= TICKS_BEFORE_DOZING ? DOZE_TICKS : 1;
    if (this.cancelTimer) this.schedule(this.dueAt(this.ticks + ahead) - this.clock.now());
  }

  private catchUp(): void {
    // Timers may fire a little early.
    const now = this.clock.now() + 1;
    this.origin += Math.max(0, now - this.dueAt(this.ticks) - LONGEST_CATCH_UP_MS);
    while (this.cancelTimer && this.dueAt(this.ticks + 1) <= now) this.tick();
  }

  private presentAll(): boolean {
    const { members, clock } = this;
    const deadline = clock.now() + TICK_MS - 1;
    let isBusy = false;
    for (let left = members.length; left > 0 && members.length > 0; left--) {
      if (this.turn >= members.length) this.endRound();
      const start = clock.now();
      if (members[this.turn++].present?.(start, this.bytesPerCell)) isBusy = true;
      this.roundMs += clock.now() - start;
      if (clock.now() > deadline) return true;
    }
    return isBusy;
  }

  private endRound(): void {
    const change = clamp(LONGEST_ROUND_MS / this.roundMs, 0.85, 1.05);
    this.bytesPerCell = clamp(this.bytesPerCell * change, BYTES_PER_CELL.least, BYTES_PER_CELL.most);
    this.turn = this.roundMs = 0;
  }
}
