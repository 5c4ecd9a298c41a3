import type { Cells } from '../../cells.ts';
import { type Appraisal, errorOfColors } from '../appraisal.ts';
import { DOTS, INKED_DOTS, INVERSE_GLYPHS } from '../glyphs.ts';
import type { Effort } from './effort.ts';
import { BLANK, bottomLayerOf, FILL_BITS, FILL_MASK, lengthOf, NO_FILLS, topLayerOf } from './fills.ts';
import { inkOf, NO_PEN, type PenSet } from './pen-set.ts';
import type { Prices } from './prices.ts';
import { RowSearch } from './row-search.ts';
import type { Runs } from './runs.ts';

/** For the forecast of a frame's size: the mean bytes of a pen and of a jump, and those of a block. */
const PEN_BYTES = 20;
const JUMP_BYTES = 5;
const BLOCK_BYTES = 3;

/** Decides, a row at a time, which cells to paint and with which pens. The plan goes into `runs`. */
export class Planner {
  /** Of the row last planned: about the error that it will be left with, and the bytes that it will take. */
  error = 0;
  bytes = 0;
  private readonly search: RowSearch;
  /** The last columns of the row's runs, from right to left. */
  private readonly lastColumns: Int32Array;

  constructor(
    private readonly columns: number,
    private readonly pens: PenSet,
    private readonly runs: Runs,
    prices: Prices,
  ) {
    this.search = new RowSearch(columns, pens, prices);
    this.lastColumns = new Int32Array(columns);
  }

  begin(lambda: number): void {
    this.pens.beginPlan();
    this.runs.clear();
    this.search.beginPlan(lambda);
  }

  planRow(wanted: Cells, appraisal: Appraisal, row: number, lambda: number, effort: Effort): void {
    const pensBefore = this.pens.active.length;
    this.search.search(wanted, appraisal, row, lambda, effort);
    this.commit(wanted, appraisal, row, this.traceBack(appraisal, row));
    this.bytes += PEN_BYTES * (this.pens.active.length - pensBefore);
  }

  end(): void {
    this.pens.endPlan();
  }

  /** Follows the best path from the end of the row. Fills `lastColumns`, and returns the number of runs. */
  private traceBack({ errors }: Appraisal, row: number): number {
    const { columns, lastColumns } = this;
    const { lastPens, lastFills } = this.search;
    let count = 0;
    let error = 0;
    for (let column = columns - 1; column >= 0; ) {
      if (lastPens[column] === NO_PEN) {
        error += errors[row * columns + column--];
      } else {
        lastColumns[count++] = column;
        column -= lengthOf(lastFills[column]);
      }
    }
    this.error = error;
    return count;
  }

  /** Gives the runs to their pens, and each pixel to its ink. */
  private commit(wanted: Cells, { weights }: Appraisal, row: number, count: number): void {
    const { pens, runs, lastColumns } = this;
    const { colors } = pens;
    const { top: tops, bottom: bottoms, shape: shapes } = wanted;
    const { above, lastPens, lastFills } = this.search;
    const start = row * this.columns;
    let bytes = JUMP_BYTES * count;
    let error = 0;
    above.fill(NO_PEN);
    for (let i = count - 1; i >= 0; i--) {
      const last = lastColumns[i];
      const pen = lastPens[last];
      let column = last;
      let isOriented = 0;
      for (let history = lastFills[last]; history > NO_FILLS; history >>= FILL_BITS, column--) {
        const cell = start + column;
        const fill = (runs.fills[cell] = history & FILL_MASK);
        const topInk = inkOf(pen, topLayerOf(fill));
        const bottomInk = inkOf(pen, bottomLayerOf(fill));
        const top = tops[cell];
        const bottom = bottoms[cell];
        const shape = shapes[cell];
        const weight = weights[cell];
        const dots = INKED_DOTS[shape];
        error += errorOfColors(top, bottom, dots, colors[topInk], colors[bottomInk]);
        // A space is two bytes shorter than a block, and BLANK is 2.
        bytes += BLOCK_BYTES - (fill & BLANK);
        isOriented |= (fill >> 1) | (INVERSE_GLYPHS[shape] === 0 ? 1 : 0);
        pens.serve(topInk, top, Math.imul(weight, dots));
        pens.serve(bottomInk, bottom, Math.imul(weight, DOTS - dots));
        above[column + 1] = pen;
      }
      runs.isOriented[pen] |= isOriented;
      runs.add(pen, row, column + 1, last + 1);
      pens.countCells(pen, last - column);
    }
    this.error += error;
    this.bytes = bytes;
  }
}
