import type { Size } from '../terminal/cells.ts';

/** These hold for the whole server, however many workers it has. */
export interface Limits {
  readonly players: number;
  /** With the main one. */
  readonly rooms: number;
  readonly connectionsPerAddress: number;
  /** Connections that are not playing yet, from all addresses. */
  readonly waitingConnections: number;
  /** From connecting until the game starts. */
  readonly loginSeconds: number;
  readonly loginAttempts: number;
  /** With no key or mouse used. */
  readonly idleSeconds: number;
  readonly window: Size;
  /** Held keys, a moving mouse and the terminal's replies come to about a tenth of this. */
  readonly inputBytesPerSecond: number;
}

export const DEFAULT_LIMITS: Limits = {
  players: 64,
  rooms: 16,
  connectionsPerAddress: 32,
  waitingConnections: 256,
  loginSeconds: 60,
  loginAttempts: 20,
  idleSeconds: 15 * 60,
  window: { columns: 400, rows: 120 },
  inputBytesPerSecond: 32_000,
};

/** Allows a steady rate, and a burst after a quiet spell. */
export class TokenBucket {
  private tokens = 0;
  private filledAt = -Infinity;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number = 2 * perSecond,
  ) {}

  /** Takes nothing, and returns false, if there is not enough. */
  take(amount: number, now: number): boolean {
    this.tokens = Math.min(this.burst, this.tokens + ((now - this.filledAt) * this.perSecond) / 1000);
    this.filledAt = now;
    if (amount > this.tokens) return false;
    this.tokens -= amount;
    return true;
  }
}
