import { TICK_MS } from '../world/time.ts';
import type { Clock } from './clock.ts';
import { FrameScheduler, type Presenter } from './frame-scheduler.ts';
import type { Model } from './screens/screen.ts';

/** After a longer freeze, such as a laptop's sleep, the world carries on from where it was. */
const LONGEST_CATCH_UP_MS = 1000;
/** With nothing to show for this many beats, the loop wakes less often and runs its ticks in batches. */
const BEATS_BEFORE_DOZING = 70;
const DOZE_BEATS = 12;

export interface LoopMember extends Partial<Presenter> {
  beforeTick(now: number): void;
}

/**
 * The one loop: ticks the model 60 times a second, and lets everyone draw in the time that is left. A host
 * whose ticks come from elsewhere never starts it, and calls `tick` and `draw` itself.
 */
export class Loop<Ticked extends Pick<Model, 'step'> = Model> {
  /** Stops the ticks, and not the frames. */
  isPaused = false;
  /** Ticks for each sixtieth of a second. */
  speed = 1;
  private readonly members = new Set<LoopMember>();
  private readonly scheduler: FrameScheduler;
  /** Beats are due at `origin` plus a whole number of ticks, so that rounding never adds up. */
  private origin = 0;
  private beats = 0;
  private owedTicks = 0;
  private idleBeats = 0;
  private cancelTimer: (() => void) | undefined;

  constructor(
    public model: Ticked,
    readonly clock: Clock,
  ) {
    this.scheduler = new FrameScheduler(clock);
  }

  add(member: LoopMember): void {
    this.members.add(member);
    if (member.present) this.scheduler.add(member as Presenter);
  }

  remove(member: LoopMember): void {
    this.members.delete(member);
    this.scheduler.remove(member as Presenter);
  }

  start(): void {
    if (this.cancelTimer) return;
    this.origin = this.clock.now() - this.beats * TICK_MS;
    this.idleBeats = 0;
    this.schedule(0);
  }

  stop(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }

  /** Call before acting on input, so that it lands after the ticks that came before it. */
  wake(): void {
    const wasDozing = this.idleBeats >= BEATS_BEFORE_DOZING;
    this.idleBeats = 0;
    if (!wasDozing || !this.cancelTimer) return;
    this.schedule(this.dueAt(this.beats + 1) - this.clock.now());
    this.catchUp();
  }

  /** One tick, paused or not. A replay calls this as fast as it can, on a clock that counts ticks. */
  tick(now: number = this.dueAt(this.cancelTimer ? this.beats : ++this.beats)): void {
    for (const member of this.members) member.beforeTick(now);
    this.model.step();
  }

  /** Shares out about a tick's worth of drawing. Returns whether anyone had anything to show. */
  draw(): boolean {
    return this.scheduler.beat();
  }

  private dueAt(beat: number): number {
    return this.origin + beat * TICK_MS;
  }

  private schedule(delay: number): void {
    this.cancelTimer?.();
    this.cancelTimer = this.clock.after(delay, () => this.run());
  }

  private run(): void {
    this.catchUp();
    if (this.draw()) this.idleBeats = 0;
    else this.idleBeats++;
    const ahead = this.idleBeats >= BEATS_BEFORE_DOZING ? DOZE_BEATS : 1;
    if (this.cancelTimer) this.schedule(this.dueAt(this.beats + ahead) - this.clock.now());
  }

  private catchUp(): void {
    // Timers may fire a little early.
    const now = this.clock.now() + 1;
    this.origin += Math.max(0, now - this.dueAt(this.beats) - LONGEST_CATCH_UP_MS);
    while (this.cancelTimer && this.dueAt(this.beats + 1) <= now) {
      this.beats++;
      if (!this.isPaused) this.owedTicks += this.speed;
      for (; this.owedTicks >= 1; this.owedTicks--) this.tick(this.dueAt(this.beats));
    }
  }
}
