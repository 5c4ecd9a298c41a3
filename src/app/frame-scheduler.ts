import { clamp } from '../math/scalar.ts';
import { TICK_MS } from '../world/time.ts';
import type { Clock } from './clock.ts';

/** Drawing for everyone once should take no longer than this, which leaves room for 30 frames a second. */
const LONGEST_ROUND_MS = 27;
/** Beats that are further apart than this, on average, leave even the smallest window under 30. */
const LONGEST_BEAT_MS = 28;
const MOST_LATENESS_MS = 200;
/** Encoding, compressing and encrypting all cost by the byte, so a busy loop rations bytes, between these. */
export const BYTES_PER_CELL = { least: 2, most: 48 };
/** How far one frame may move a ration. */
const RATION_CHANGE = { least: 0.85, most: 1.05 };
/** The weight of the latest frame in the running mean, which keeps a garbage collection from counting much. */
const COST_SMOOTHING = 0.2;

/** `waiting` has something to show, and a link that is not ready for it. */
export type Presentation = 'idle' | 'waiting' | 'drawn';

export interface Presenter {
  /** Sends a frame if one is due. */
  present(now: number, mostBytesPerCell: number): Presentation;
}

interface Account {
  readonly presenter: Presenter;
  /** The milliseconds that it has been charged. Whoever has had least goes first. */
  spent: number;
  /** The running mean of what one of its frames takes. */
  cost: number;
  bytesPerCell: number;
  isBusy: boolean;
}

/**
 * Shares the time for drawing by start-time fair queueing. Everyone has the same claim on the CPU, so a
 * window that costs more than its share gets fewer bytes and fewer frames, and a cheaper one loses nothing.
 */
export class FrameScheduler {
  private readonly accounts = new Map<Presenter, Account>();
  /** What the latest to draw had spent. Nobody starts from less, so idle time cannot be saved up. */
  private virtualTime = 0;
  private lateness = 0;
  private lastBeatAt = Infinity;

  constructor(private readonly clock: Clock) {}

  add(presenter: Presenter): void {
    this.accounts.set(presenter, {
      presenter,
      spent: 0,
      cost: 0,
      bytesPerCell: BYTES_PER_CELL.most,
      isBusy: true,
    });
  }

  remove(presenter: Presenter): void {
    this.accounts.delete(presenter);
  }

  /** Draws for about a tick at most. Returns whether anyone had anything to show. */
  beat(): boolean {
    const { clock } = this;
    const start = clock.now();
    this.lateness = clamp(this.lateness + start - this.lastBeatAt - LONGEST_BEAT_MS, 0, MOST_LATENESS_MS);
    this.lastBeatAt = start;
    const queue = [...this.accounts.values()].sort((a, b) => a.spent - b.spent);
    const busy = queue.filter(({ isBusy }) => isBusy);
    const round = busy.reduce((sum, { cost }) => sum + cost, 0);
    const share = LONGEST_ROUND_MS / Math.max(1, busy.length);
    // A frame cannot be cut short. After long ones, the cheap windows get beats to themselves.
    const favoursCheap = this.lateness > 0 && busy.some(({ cost }) => cost <= share);
    for (const account of queue) {
      if (!this.accounts.has(account.presenter) || (favoursCheap && account.cost > share)) continue;
      this.serve(account, round, share);
      if (clock.now() > start + TICK_MS - 1) return true;
    }
    return queue.some(({ isBusy }) => isBusy);
  }

  private serve(account: Account, round: number, share: number): void {
    const start = this.clock.now();
    const presentation = account.presenter.present(start, account.bytesPerCell);
    account.isBusy = presentation !== 'idle';
    if (presentation !== 'drawn') return;
    account.cost += (this.clock.now() - start - account.cost) * COST_SMOOTHING;
    this.virtualTime = Math.max(this.virtualTime, account.spent);
    account.spent = this.virtualTime + account.cost;
    const headroom = Math.max(LONGEST_ROUND_MS / round, share / account.cost);
    const ration = account.bytesPerCell * clamp(headroom, RATION_CHANGE.least, RATION_CHANGE.most);
    account.bytesPerCell = clamp(ration, BYTES_PER_CELL.least, BYTES_PER_CELL.most);
  }
}
