import type { Cells } from '../../cells.ts';
import type { Appraisal } from '../appraisal.ts';
import { DOTS } from '../glyphs.ts';
import { Beam } from './beam.ts';
import type { Effort } from './effort.ts';
import { FULL_HISTORY, NO_FILLS } from './fills.ts';
import { PenCache, WAYS } from './pen-cache.ts';
import { NO_PEN, type PenSet, RETIRED } from './pen-set.ts';
import { costOf, type Prices } from './prices.ts';

/** A jump of up to about this many cells takes one digit. */
const HOP_CELLS = 10;
const NO_SLOT = -1;

/** The prices and the effort's thresholds, as costs at one λ. */
class Costs {
  readonly space: number;
  readonly block: number;
  readonly stepDown: number;
  readonly hop: number;
  readonly leap: number;
  readonly farJump: number;
  readonly newPen: number;
  readonly negligible: number;
  readonly goodRun: number;
  readonly goodPen: number;
  readonly beamWidth: number;

  constructor(prices: Prices, effort: Effort, lambda: number) {
    this.space = costOf(prices.space, lambda);
    this.block = costOf(prices.block, lambda);
    this.stepDown = costOf(prices.stepDown, lambda);
    this.hop = costOf(prices.hop, lambda);
    this.leap = costOf(prices.leap, lambda);
    this.farJump = costOf(prices.farJump, lambda);
    this.newPen = costOf(effort.newPen + prices.farJump, lambda);
    this.negligible = costOf(effort.negligible, lambda);
    this.goodRun = costOf(effort.goodRun, lambda);
    this.beamWidth = costOf(effort.beamWidth, lambda);
    this.goodPen = costOf(effort.goodPen, lambda);
  }
}

/**
 * Finds a cheap way to paint a row: a shortest path (Viterbi) whose states are "skip" and the pens.
 * Staying with a pen is free, and coming to one costs a jump, whatever came before. So a cell needs only
 * the runs that are still open. Their costs are counted from that of the best path up to the cell before.
 */
export class RowSearch {
  /** For each column, how the best path up to there ends: with NO_PEN for a skip, or a run and its fills. */
  readonly lastPens: Int32Array;
  readonly lastFills: Int32Array;
  /** For each column, from index 1, the pen that the row above was given. */
  readonly above: Int32Array;
  private readonly cache = new PenCache();
  private readonly beam: Beam;

  constructor(
    private readonly columns: number,
    private readonly pens: PenSet,
    private readonly prices: Prices,
  ) {
    this.lastPens = new Int32Array(columns);
    this.lastFills = new Int32Array(columns);
    this.above = new Int32Array(columns + 1);
    this.beam = new Beam(pens.colors);
  }

  beginPlan(lambda: number): void {
    this.cache.suit(lambda);
    this.above.fill(NO_PEN);
  }

  search(wanted: Cells, { errors, weights }: Appraisal, row: number, lambda: number, effort: Effort): void {
    const { columns, lastPens, lastFills, above, beam, cache, pens } = this;
    const { top: tops, bottom: bottoms, shape: shapes } = wanted;
    const { leader, challenger } = beam;
    const costs = new Costs(this.prices, effort, lambda);
    leader.pen = challenger.pen = NO_PEN;
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      const weight = weights[cell];
      const skipCost = Math.imul(errors[cell], Math.imul(weight, DOTS >> 1));
      const isNegligible = skipCost < costs.negligible;
      const { pen: first, cost: firstCost, fills: firstFills } = leader;
      if (weight === 0 || (isNegligible && first === NO_PEN)) {
        leader.pen = challenger.pen = lastPens[column] = NO_PEN;
        continue;
      }
      const { pen: second, cost: secondCost, fills: secondFills } = challenger;
      const top = tops[cell];
      const bottom = bottoms[cell];
      beam.beginCell(top, bottom, shapes[cell], weight, costs.block, costs.space);
      if (first !== NO_PEN) beam.offer(first, firstCost, firstFills);
      if (second !== NO_PEN) beam.offer(second, secondCost, secondFills);

      let slot = NO_SLOT;
      if (!isNegligible && leader.cost >= costs.goodRun) {
        const upper = above[column + 1];
        if (upper !== NO_PEN && upper !== first && upper !== second) {
          beam.offer(upper, costs.stepDown, NO_FILLS);
        }
        slot = cache.slotOf(top, bottom);
        for (let way = 0; way < WAYS; way++) {
          const pen = cache.pens[slot + way];
          if (pen !== first && pen !== second && pen !== upper) {
            beam.offer(pen, this.jumpCost(pen, column, cell, costs), NO_FILLS);
          }
          if (leader.cost < costs.goodPen || skipCost < costs.goodPen) break;
        }
        if (Math.min(leader.cost, skipCost) > costs.newPen + costs.space) {
          const pen = pens.add(top, bottom);
          if (pen !== NO_PEN) beam.offer(pen, costs.newPen, NO_FILLS);
        }
      }

      let best = skipCost;
      lastPens[column] = NO_PEN;
      if (leader.cost < skipCost) {
        best = leader.cost;
        lastPens[column] = leader.pen;
        lastFills[column] = leader.fills;
        pens.usedAt[leader.pen] = cell;
        if (slot !== NO_SLOT && cache.pens[slot] !== leader.pen) cache.remember(slot, leader.pen);
        // The path is recorded up to here, so a long run can go on as a new one.
        if (leader.fills >= FULL_HISTORY) leader.fills = NO_FILLS;
      }
      // A run that is a jump behind may as well start again.
      leader.rebase(best, costs.leap);
      challenger.rebase(best, costs.beamWidth);
    }
  }

  /** A guess, from where the pen was last used: the tour that settles it comes later. */
  private jumpCost(pen: number, column: number, cell: number, costs: Costs): number {
    if (pen === this.above[column]) return costs.stepDown;
    const usedAt = this.pens.usedAt[pen];
    if (usedAt === RETIRED) return costs.newPen;
    const gap = Math.abs(cell - usedAt);
    if (gap <= HOP_CELLS) return costs.hop;
    return gap <= this.columns + HOP_CELLS ? costs.leap : costs.farJump;
  }
}
