import type { Size } from '../terminal/cells.ts';

export interface Limits {
  readonly players: number;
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
  connectionsPerAddress: 32,
  waitingConnections: 256,
  loginSeconds: 60,
  loginAttempts: 20,
  idleSeconds: 15 * 60,
  window: { columns: 400, rows: 120 },
  inputBytesPerSecond: 32_000,
};

/** A steady rate, with room for a burst of two seconds' worth. */
export class Allowance {
  private used = 0;
  private lastAt = -Infinity;

  constructor(private readonly perSecond: number) {}

  /** Returns false once the rate is exceeded. */
  spend(amount: number, now: number): boolean {
    this.used = Math.max(0, this.used - ((now - this.lastAt) * this.perSecond) / 1000) + amount;
    this.lastAt = now;
    return this.used <= 2 * this.perSecond;
  }
}
