import { squaredDistance } from '../../../image/color.ts';
import { DOTS, INKED_DOTS, INVERSE_GLYPHS } from '../glyphs.ts';
import { BLANK, FILL_BITS, FILL_MASK, FULL_HISTORY, INVERSE, UPRIGHT } from './fills.ts';
import { inkOf, NO_PEN } from './pen-set.ts';

/** More than any real cost, and small enough that two of them add up within 32 bits. */
const FORBIDDEN = 1 << 29;

/** A way of painting the row up to the cell in hand, which ends in a run of one pen. */
class Path {
  pen = NO_PEN;
  cost = 0;
  /** The history of the run's fills. */
  fills = 0;

  set(pen: number, cost: number, fills: number): void {
    this.pen = pen;
    this.cost = cost;
    this.fills = fills;
  }

  /** Counts its cost from the best path's, and ends it if it is too far behind or its history is full. */
  rebase(best: number, furthest: number): void {
    this.cost = (this.cost - best) | 0;
    // A negative difference spreads its sign bit over the pen, which makes it NO_PEN without a branch.
    this.pen |= ((furthest - this.cost) | (FULL_HISTORY - 1 - this.fills)) >> 31;
  }
}

/** Tries pens on one cell, and keeps the two cheapest paths. Sixteen would save about 2% more bytes. */
export class Beam {
  readonly leader: Path = new Path();
  readonly challenger: Path = new Path();
  private top = 0;
  private bottom = 0;
  private topWeight = 0;
  private bottomWeight = 0;
  private uprightCost = 0;
  private inverseCost = 0;
  private blankCost = 0;

  /** `colors` are those of the pens' inks. */
  constructor(private readonly colors: Int32Array) {}

  beginCell(
    top: number,
    bottom: number,
    shape: number,
    weight: number,
    blockCost: number,
    spaceCost: number,
  ): void {
    this.top = top;
    this.bottom = bottom;
    this.topWeight = Math.imul(weight, INKED_DOTS[shape]);
    this.bottomWeight = Math.imul(weight, DOTS) - this.topWeight;
    // A cell of one colour is always a space, so a picture of such cells suits a terminal that has no blocks.
    this.uprightCost = top === bottom ? FORBIDDEN : blockCost;
    this.inverseCost = INVERSE_GLYPHS[shape] === 0 ? FORBIDDEN : this.uprightCost;
    this.blankCost = spaceCost;
    this.leader.pen = this.challenger.pen = NO_PEN;
    this.leader.cost = this.challenger.cost = 2 * FORBIDDEN;
  }

  /** Extends a path over the cell, with the fill that costs least. */
  offer(pen: number, costSoFar: number, fillsSoFar: number): void {
    const { top, bottom, topWeight, bottomWeight, colors } = this;
    const foreground = colors[inkOf(pen, 0)];
    const background = colors[inkOf(pen, 1)];
    const topAsInk = Math.imul(topWeight, squaredDistance(top, foreground));
    const bottomAsInk = Math.imul(bottomWeight, squaredDistance(bottom, foreground));
    const topAsPaper = Math.imul(topWeight, squaredDistance(top, background));
    const bottomAsPaper = Math.imul(bottomWeight, squaredDistance(bottom, background));
    // The low bits of each cost say which fill it is, so the least one carries its fill along.
    const upright = ((topAsInk + bottomAsPaper + this.uprightCost) & ~FILL_MASK) | UPRIGHT;
    const inverse = ((topAsPaper + bottomAsInk + this.inverseCost) & ~FILL_MASK) | INVERSE;
    const blank = ((topAsPaper + bottomAsPaper + this.blankCost) & ~FILL_MASK) | BLANK;
    const best = least(least(upright, inverse), blank);
    const cost = (costSoFar + best) | 0;
    const { leader, challenger } = this;
    if (cost >= challenger.cost) return;
    const fills = (fillsSoFar << FILL_BITS) | (best & FILL_MASK);
    if (cost < leader.cost) {
      challenger.set(leader.pen, leader.cost, leader.fills);
      leader.set(pen, cost, fills);
    } else {
      challenger.set(pen, cost, fills);
    }
  }
}

/** Math.min without a branch, which no processor could predict here. */
function least(a: number, b: number): number {
  const excess = (a - b) | 0;
  return (b + (excess & (excess >> 31))) | 0;
}
