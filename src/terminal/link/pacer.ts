import type { Size } from '../cells.ts';
import { queryCursorAt } from '../modes.ts';
import { Link } from './link.ts';

/** Frames go out on a 60 Hz beat, so a frame's budget is the link's worth of a whole number of beats. */
const BEAT_MS = 1000 / 60;
const FEWEST_BEATS = 2;
const MOST_BEATS = 5;
/** Below this many bytes a cell, a moving picture is hard to read, and fewer frames are the lesser evil. */
const READABLE_BYTES_PER_CELL = 0.7;
/** The share of the link that frames may fill. The rest lets a queue drain. */
const UTILISATION = 0.92;
/** A frame may go this long before the link is free, rather than wait a whole beat. */
const SLACK_MS = 4;
const PROBE_EVERY_MS = 400;
/** A probe goes this long after the link should be empty, so that it measures the round trip alone. */
const PROBE_MARGIN_MS = 1.5;
const LONGEST_REMINDER_MS = 5000;
/** A frame of this share of its budget is large enough to test the link. */
const LARGE_SHARE = 0.4;
/** A reply this overdue stops the frames, until a probe gets through. */
const STALL_MS = 120;
/** After this long with no reply, and reason to think that none will come, frames go by the clock alone. */
const GIVE_UP_MS = 1200;
/** 2 Mbit/s, in bytes a millisecond. */
const BLIND_BANDWIDTH = 250;
const MOST_IN_FLIGHT = 100;

/**
 * Decides when a frame goes and how large it may be. A frame goes only when the link is free, so lag never
 * builds up. Its budget is a thirtieth of a second's worth; if 40 dB takes less than half of that, the
 * link is free sooner and the frame rate rises to 60 by itself.
 */
export class Pacer {
  readonly link: Link = new Link();
  private nextTag = 0;
  private lastProbeAt = -Infinity;
  private lastFrameAt = -Infinity;
  /** When the link is free by the clock alone. */
  private blindFreeAt = -Infinity;
  /** Whether replies are taken to be lost. A frame or a key can show that, and a reply ends it. */
  private hasGivenUp = false;

  constructor(
    public size: Size,
    private readonly fps: number,
  ) {}

  get budget(): number {
    const perBeat = this.bandwidth * BEAT_MS * UTILISATION;
    const readable = Math.ceil((READABLE_BYTES_PER_CELL * this.size.columns * this.size.rows) / perBeat);
    return perBeat * Math.max(FEWEST_BEATS, Math.min(MOST_BEATS, readable), 60 / this.fps);
  }

  /** Whether the terminal is known to answer queries. */
  get hearsReplies(): boolean {
    return this.link.roundTrip !== undefined && !this.hasGivenUp;
  }

  /** Milliseconds to the terminal and back, with nothing queued. Undefined until the first reply. */
  get roundTrip(): number | undefined {
    return this.link.roundTrip;
  }

  /** The query to send with the next frame or probe. */
  get query(): string {
    return queryCursorAt(this.tag);
  }

  mayFrame(now: number): boolean {
    if (now + BEAT_MS / 2 < this.lastFrameAt + 1000 / this.fps) return false;
    if (!this.hearsReplies) return this.blindFreeAt <= now + SLACK_MS;
    return !this.isStalled(now) && this.link.freeAt(now) <= now + SLACK_MS;
  }

  /** Whether to ask again, because the last reply may have been lost. Asks less often as silence grows. */
  needsReminder(now: number): boolean {
    if (!this.hearsReplies || !this.isStalled(now)) return false;
    return (
      now - this.lastProbeAt >=
      Math.min(LONGEST_REMINDER_MS, Math.max(STALL_MS, (now - this.link.replyDueAt) / 2))
    );
  }

  /** After a frame: how long until a probe would find the link empty, if one is due. */
  probeDelay(now: number): number | undefined {
    if (!this.hearsReplies || now - this.lastProbeAt < PROBE_EVERY_MS) return undefined;
    return Math.max(SLACK_MS, this.link.freeAt(now) - now + PROBE_MARGIN_MS);
  }

  /** `due` is the beat that the frame belongs to, and `now` is when it was written. */
  frameSent(bytes: number, due: number, now: number): void {
    // Keeping to the ideal times gives rates that do not divide 60.
    this.lastFrameAt = Math.max(this.lastFrameAt + 1000 / this.fps, due - BEAT_MS / 2 + 1);
    this.blindFreeAt = Math.max(this.blindFreeAt, now) + bytes / this.bandwidth;
    this.track(bytes, now);
    // A terminal that has never replied may be one that does not.
    if (this.link.roundTrip === undefined && now - this.link.inFlight[0].sentAt > GIVE_UP_MS) {
      this.hasGivenUp = true;
    }
  }

  probeSent(now: number): void {
    this.lastProbeAt = now;
    this.track(0, now);
  }

  replied(tag: number, now: number): void {
    if (this.link.acknowledge(tag, now)) this.hasGivenUp = false;
    this.blindFreeAt = now;
  }

  inputReceived(now: number): void {
    // A stalled link brings no keys either. If keys come and replies do not, it is the replies that are lost.
    if (this.link.roundTrip !== undefined && now - this.link.replyDueAt > GIVE_UP_MS) this.hasGivenUp = true;
  }

  private get bandwidth(): number {
    return this.hasGivenUp ? BLIND_BANDWIDTH : this.link.bandwidth;
  }

  /** The tag is a column, so a narrow window has few. */
  private get tag(): number {
    return this.nextTag % Math.min(MOST_IN_FLIGHT, this.size.columns);
  }

  private isStalled(now: number): boolean {
    return now - this.link.replyDueAt > STALL_MS;
  }

  private track(bytes: number, sentAt: number): void {
    const { inFlight, bandwidth } = this.link;
    if (
      inFlight.push({ tag: this.tag, bytes, isLarge: bytes > this.budget * LARGE_SHARE, sentAt, bandwidth }) >
      MOST_IN_FLIGHT
    ) {
      inFlight.shift();
    }
    this.nextTag++;
  }
}
