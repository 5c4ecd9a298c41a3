// Times are milliseconds, and bandwidth is bytes a millisecond.

/** Until measured, the link is taken to be as slow as we promise to cope with: 0.5 Mbit/s. */
const FIRST_BANDWIDTH = 62;
const LEAST_BANDWIDTH = 2;
/** Bandwidth is the best of the recent samples. A longer memory rides out jitter, but follows a drop later. */
const MEMORY_MS = 400;
const LEAST_SAMPLES = 3;
/** A reply this late is no jitter: what was known about the bandwidth is out of date. */
const SURPRISE_MS = 150;
/**
 * The most that belief grows in a round trip. Under compression, a plain frame makes a link look far
 * faster than it is.
 */
const GROWTH = 2;
/** The round trip may be a millisecond or two out, so a tiny frame's time on the link proves nothing. */
const SHORTEST_PROOF_MS = 8;
/** A proof goes back over at most this many messages. */
const BURST_LENGTH = 8;
const ROUND_TRIP_SAMPLES = 4;

export interface Message {
  readonly tag: number;
  /** 0 for a bare probe. */
  readonly bytes: number;
  /** Whether it was large enough that a slow delivery says something about the link. */
  readonly isLarge: boolean;
  readonly sentAt: number;
  /** What the bandwidth was believed to be then. */
  readonly bandwidth: number;
}

/**
 * What the terminal's replies tell of the link. The model is one queue that drains at a steady rate, plus
 * a fixed delay. A slow terminal, or compression on the way, just looks like another rate.
 */
export class Link {
  bandwidth = FIRST_BANDWIDTH;
  /** With the queue empty. Undefined until the first reply. */
  roundTrip: number | undefined;
  readonly inFlight: Message[] = [];
  private delivered: Message[] = [];
  private rates: { readonly rate: number; readonly at: number }[] = [];
  private roundTrips: number[] = [];
  private lastReplyAt = -Infinity;

  /** Replies come in order, so this one stands for any earlier ones that were lost. */
  acknowledge(tag: number, now: number): boolean {
    const index = this.inFlight.findIndex((message) => message.tag === tag);
    if (index < 0) return false;
    const lateness = now - this.replyDueAt;
    const message = this.inFlight[index];
    this.delivered = [...this.delivered, ...this.inFlight.splice(0, index + 1)].slice(-BURST_LENGTH);
    this.measureRoundTrip(message, now);
    if (message.bytes > 0) this.measureBandwidth(message, lateness > SURPRISE_MS, now);
    this.lastReplyAt = now;
    return true;
  }

  /** When the oldest message in flight should be answered. */
  get replyDueAt(): number {
    const [oldest] = this.inFlight;
    if (!oldest) return Infinity;
    return Math.max(this.lastReplyAt, oldest.sentAt + (this.roundTrip ?? 0)) + oldest.bytes / this.bandwidth;
  }

  /** When the queue will have drained, so that a new frame would not wait behind an old one. */
  freeAt(now: number): number {
    const { inFlight } = this;
    // An overdue reply means that its message had not got through one round trip ago.
    let free = inFlight.length === 0 ? -Infinity : Math.max(now, this.replyDueAt) - (this.roundTrip ?? 0);
    for (let i = 1; i < inFlight.length; i++) {
      free = Math.max(free, inFlight[i].sentAt) + inFlight[i].bytes / this.bandwidth;
    }
    return free;
  }

  private measureRoundTrip(message: Message, now: number): void {
    const elapsed = now - message.sentAt;
    // A probe that arrives on the heels of a frame sat in the queue behind it.
    const travelledAlone = message.bytes === 0 && now - this.lastReplyAt >= 1;
    if (!travelledAlone && elapsed >= (this.roundTrip ?? Infinity)) return;
    this.roundTrips = [...this.roundTrips, elapsed].slice(-ROUND_TRIP_SAMPLES);
    this.roundTrip = Math.min(...this.roundTrips);
  }

  /**
   * Whatever was sent since some moment has all arrived, which proves a least bandwidth. Jitter and bunched
   * replies can only make such a proof weaker, never wrong, so the best one is safe to believe.
   */
  private measureBandwidth(message: Message, isSurprise: boolean, now: number): void {
    let rate = LEAST_BANDWIDTH;
    let bytes = 0;
    for (const earlier of this.delivered.toReversed()) {
      bytes += earlier.bytes;
      rate = Math.max(
        rate,
        bytes / Math.max(SHORTEST_PROOF_MS, now - earlier.sentAt - (this.roundTrip ?? 0)),
      );
    }
    rate = Math.min(rate, Math.max(this.bandwidth, GROWTH * Math.max(FIRST_BANDWIDTH, message.bandwidth)));
    const hasQueued = now - message.sentAt - (this.roundTrip ?? 0) > SURPRISE_MS / 2;
    if (rate < this.bandwidth && !message.isLarge && !hasQueued) return;
    const recent = isSurprise ? [] : this.rates;
    this.rates = [...recent, { rate, at: now }].filter(
      ({ at }, i, all) => now - at < MEMORY_MS || i >= all.length - LEAST_SAMPLES,
    );
    this.bandwidth = Math.max(...this.rates.map((sample) => sample.rate));
  }
}
