import { PLAIN_WEIGHT } from '../appraisal.ts';
import { DOTS } from '../glyphs.ts';

/** What the parts of a frame cost on the wire, in bytes. */
export interface Prices {
  readonly space: number;
  readonly block: number;
  /** Jumps to a cell: from just above it, from just before it, from within a row's length, and from anywhere. */
  readonly stepDown: number;
  readonly hop: number;
  readonly leap: number;
  readonly farJump: number;
  readonly color: number;
}

export const PLAIN_PRICES: Prices = {
  space: 1,
  block: 3,
  stepDown: 3,
  hop: 3.75,
  leap: 4.5,
  farJump: 6,
  color: 13,
};

/** In a JSON string, as in an asciicast, ESC and a vertical tab take six bytes each. */
export const JSON_PRICES: Prices = { ...PLAIN_PRICES, stepDown: 8, hop: 9, leap: 10, farJump: 13, color: 16 };

/**
 * The search adds errors and bytes as whole numbers, called costs. An error costs its squared distance,
 * times the dots that it covers, times its cell's weight. A byte costs what λ of plain error does.
 */
export const costOf = (bytes: number, lambda: number): number =>
  Math.ceil((bytes * lambda * PLAIN_WEIGHT * DOTS) / 2) | 0;
