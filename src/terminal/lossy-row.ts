import { blueOf, greenOf, redOf, rgb, squaredDistance } from '../image/color.ts';
import { type AnsiWriter, FULL_BLOCK, LOWER_HALF, SPACE, UNSET, UPPER_HALF } from './ansi-writer.ts';
import { type Cells, UNKNOWN } from './cells.ts';
import { type ColorMode, nearestPaletteColor } from './palette.ts';
import {
  bottomIsForeground,
  FILL_MASK,
  NEW_BACKGROUND,
  NEW_FOREGROUND,
  RowPlanner,
  SKIP,
  topIsForeground,
  USE_FULL,
  USE_SPACE,
} from './row-planner.ts';

const env = (n: string, d: number): number => Number(process.env[n] ?? d);
const GLYPHS = [0, SPACE, FULL_BLOCK, UPPER_HALF, LOWER_HALF];
/** Error hides in moving detail. Where the picture is flat or still it shows as a ghost, so it counts for more. */
const FLAT_WEIGHT = env('FLAT', 4);
const STILL_WEIGHT = env('STILL', 2);

/** Brings a row close to what is wanted for few bytes: plans it, settles the plan's colours, and writes it. */
export class LossyRowPainter {
  private readonly planner: RowPlanner;
  /** The pen at each cell that changes it. */
  private readonly foregrounds: Int32Array;
  private readonly backgrounds: Int32Array;
  /** Weighted red, green and blue, and total weight, of the pixels that each pen colour serves. */
  private readonly sums = new Float64Array(8);

  constructor(
    private readonly columns: number,
    private readonly colorMode: ColorMode,
  ) {
    this.planner = new RowPlanner(columns);
    this.foregrounds = new Int32Array(columns);
    this.backgrounds = new Int32Array(columns);
  }

  /** Returns the squared error that is left in the row. Text is for the exact painter. */
  paint(
    writer: AnsiWriter,
    wanted: Cells,
    shown: Cells,
    row: number,
    stillness: Uint8Array,
    lambda: number,
  ): number {
    if (!this.appraise(wanted, shown, row, stillness)) return 0;
    this.planner.plan(wanted, row, lambda, writer.foreground, writer.background);
    this.settleColors(wanted, row);
    return this.write(writer, wanted, shown, row, stillness);
  }

  /** Tells the planner what each cell is worth. Returns false if the row is right already. */
  private appraise(wanted: Cells, shown: Cells, row: number, stillness: Uint8Array): boolean {
    const { weights, skipErrors } = this.planner;
    let isWrong = false;
    for (let column = 0, cell = row * this.columns, left = UNKNOWN; column < this.columns; column++, cell++) {
      const top = wanted.top[cell];
      const isStill = stillness[cell] > 0;
      const weight =
        (top === left && top === wanted.bottom[cell] ? FLAT_WEIGHT : 1) * (isStill ? STILL_WEIGHT : 1);
      const error = wanted.text[cell] === 0 ? errorOf(wanted, shown, cell) : 0;
      weights[column] = weight;
      skipErrors[column] = error === 0 && (isStill || wanted.text[cell] !== 0) ? -1 : weight * error;
      isWrong ||= error > 0;
      left = top;
    }
    return isWrong;
  }

  /** Walks back from the end, so that each change of pen is met with all the pixels that it serves summed. */
  private settleColors(wanted: Cells, row: number): void {
    const { steps, weights } = this.planner;
    this.sums.fill(0);
    for (let column = this.columns - 1, cell = row * this.columns + column; column >= 0; column--, cell--) {
      const step = steps[column];
      if (step === SKIP) continue;
      this.add(topIsForeground(step & FILL_MASK) ? 0 : 4, wanted.top[cell], weights[column]);
      this.add(bottomIsForeground(step & FILL_MASK) ? 0 : 4, wanted.bottom[cell], weights[column]);
      if (step & NEW_FOREGROUND) this.foregrounds[column] = this.takeMean(0);
      if (step & NEW_BACKGROUND) this.backgrounds[column] = this.takeMean(4);
    }
  }

  private add(pen: number, color: number, weight: number): void {
    const { sums } = this;
    sums[pen] += redOf(color) * weight;
    sums[pen + 1] += greenOf(color) * weight;
    sums[pen + 2] += blueOf(color) * weight;
    sums[pen + 3] += weight;
  }

  private takeMean(pen: number): number {
    const { sums } = this;
    const share = 1 / sums[pen + 3];
    const mean = rgb(
      (sums[pen] * share + 0.5) | 0,
      (sums[pen + 1] * share + 0.5) | 0,
      (sums[pen + 2] * share + 0.5) | 0,
    );
    sums[pen] = sums[pen + 1] = sums[pen + 2] = sums[pen + 3] = 0;
    return this.colorMode === '256' ? nearestPaletteColor(mean) : mean;
  }

  private write(writer: AnsiWriter, wanted: Cells, shown: Cells, row: number, stillness: Uint8Array): number {
    const { steps, weights, skipErrors } = this.planner;
    let { foreground, background } = writer;
    let error = 0;
    writer.reserveRow();
    for (let column = 0, cell = row * this.columns; column < this.columns; column++, cell++) {
      const step = steps[column];
      const fill = step & FILL_MASK;
      if (step & NEW_FOREGROUND) foreground = this.foregrounds[column];
      if (step & NEW_BACKGROUND) background = this.backgrounds[column];
      const skipError = Math.max(0, skipErrors[column]) / weights[column];
      if (fill === SKIP) {
        error += skipError;
        continue;
      }
      const top = topIsForeground(fill) ? foreground : background;
      const bottom = bottomIsForeground(fill) ? foreground : background;
      const paintError =
        squaredDistance(top, wanted.top[cell]) + squaredDistance(bottom, wanted.bottom[cell]);
      // A still cell only ever gets better, so it cannot flicker.
      if (stillness[cell] > 0 && paintError >= skipError) {
        error += skipError;
        continue;
      }
      error += paintError;
      shown.top[cell] = top;
      shown.bottom[cell] = bottom;
      shown.text[cell] = 0;
      writer.moveTo(column, row);
      writer.put(
        GLYPHS[fill],
        fill === USE_SPACE ? UNSET : foreground,
        fill === USE_FULL ? UNSET : background,
      );
    }
    return error;
  }
}

/** The squared error of a cell of picture, or Infinity if what is shown there is no picture at all. */
export function errorOf(wanted: Cells, shown: Cells, cell: number): number {
  const top = shown.top[cell];
  if (top === UNKNOWN || shown.text[cell] !== 0) return Infinity;
  return squaredDistance(top, wanted.top[cell]) + squaredDistance(shown.bottom[cell], wanted.bottom[cell]);
}
