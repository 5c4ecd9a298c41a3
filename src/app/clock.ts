/**
 * Milliseconds. Everything below a host takes its time from one of these, so tests can run on a
 * virtual one.
 */
export interface Clock {
  now(): number;
  /** Returns a function that cancels the call. */
  after(delay: number, call: () => void): () => void;
}

/** Time that passes only when told to. */
export class VirtualClock implements Clock {
  private time = 0;
  private readonly timers = new Set<{ readonly at: number; readonly call: () => void }>();

  now(): number {
    return this.time;
  }

  after(delay: number, call: () => void): () => void {
    const timer = { at: this.time + Math.max(0, delay), call };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  advance(duration: number): void {
    const end = this.time + duration;
    for (;;) {
      let first: { readonly at: number; readonly call: () => void } | undefined;
      for (const timer of this.timers) {
        if (timer.at <= end && timer.at < (first?.at ?? Infinity)) first = timer;
      }
      if (!first) break;
      this.timers.delete(first);
      this.time = first.at;
      first.call();
    }
    this.time = end;
  }
}
