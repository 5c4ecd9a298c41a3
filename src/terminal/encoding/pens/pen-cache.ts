import { blueOf, greenOf, redOf } from '../../../image/color.ts';

const SLOT_BITS = 13;
/** The pens that a slot holds. Twice as many would save 1% of the bytes. */
export const WAYS = 4;
/** Brightness is out of 1024, and is rounded by this many bits, or by one more past each λ here. */
const LEAST_ROUNDING = 5;
const COARSER_LAMBDAS = [80, 320];
/** 2³² over the golden ratio, which spreads keys evenly (Fibonacci hashing). */
const SCATTER = 0x9e3779b1 | 0;

/**
 * Finds likely pens for a cell without trying them all: a hash table from a cell's colours, coarsely
 * rounded, to the pens that last suited such a cell. An entry is only a hint, so none is ever cleared.
 */
export class PenCache {
  /** `WAYS` pens for each slot, the latest first. */
  readonly pens: Int16Array = new Int16Array(WAYS << SLOT_BITS);
  private rounding = LEAST_ROUNDING;

  /** The more error is allowed, the more cells can share a pen, so the coarser the rounding. */
  suit(lambda: number): void {
    this.rounding = LEAST_ROUNDING + COARSER_LAMBDAS.filter((limit) => lambda > limit).length;
  }

  slotOf(top: number, bottom: number): number {
    const { rounding } = this;
    const upper = (redOf(top) + 2 * greenOf(top) + blueOf(top)) >> rounding;
    const lower = (redOf(bottom) + 2 * greenOf(bottom) + blueOf(bottom)) >> rounding;
    const green = greenOf(top) + greenOf(bottom);
    const redness = (redOf(top) + redOf(bottom) - green) >> (rounding - 1);
    const blueness = (blueOf(top) + blueOf(bottom) - green) >> (rounding - 1);
    // A sum and a product are the same whichever half is the brighter, and so is the pen.
    const key = upper + lower + (Math.imul(upper, lower) << 6) + (redness << 17) + (blueness << 24);
    return (Math.imul(key, SCATTER) >>> (32 - SLOT_BITS)) * WAYS;
  }

  remember(slot: number, pen: number): void {
    const { pens } = this;
    for (let way = slot, moved = pen; way < slot + WAYS; way++) {
      const next = pens[way];
      pens[way] = moved;
      if (next === pen) return;
      moved = next;
    }
  }
}
