import { blueOf, greenOf, redOf, rgb, squaredDistance } from '../../image/color.ts';
import { type Cells, UNKNOWN } from '../cells.ts';
import { type AnsiWriter, FULL_BLOCK, LOWER_HALF, SPACE, UNSET, UPPER_HALF } from './ansi-writer.ts';
import { type ColorMode, nearestPaletteColor } from './palette.ts';
import { BOTTOM_INKED, NEW_BACKGROUND, NEW_FOREGROUND, SKIP, TOP_INKED } from './plan.ts';
import { RowPlanner } from './row-planner.ts';

const INKED = TOP_INKED | BOTTOM_INKED;
/** By the two bits of a step that say which pixels are inked. */
const GLYPHS = Uint16Array.of(SPACE, UPPER_HALF, LOWER_HALF, FULL_BLOCK);
/**
 * Error hides in moving detail. Where the picture is flat or still it shows as a ghost, so it counts
 * for more.
 */
const FLAT_WEIGHT = 4;
const STILL_WEIGHT = 2;
/** Sums for a pen colour are red, green, blue and weight. The background's come first. */
const BACKGROUND_SUMS = 0;
const FOREGROUND_SUMS = 4;

/** Brings a row close to what is wanted for few bytes: plans it, settles the plan's colours, and writes it. */
export class LossyRowPainter {
  private readonly planner: RowPlanner;
  /** The pen at each cell that changes it. */
  private readonly foregrounds: Int32Array;
  private readonly backgrounds: Int32Array;
  private readonly sums = new Int32Array(8);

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
    const { columns } = this;
    const { weights, skipErrors } = this.planner;
    const { top: tops, bottom: bottoms, text } = wanted;
    let total = 0;
    for (let column = 0, cell = row * columns, left = UNKNOWN; column < columns; column++, cell++) {
      const top = tops[cell];
      const isStill = stillness[cell] > 0;
      const isText = text[cell] !== 0;
      const error = isText ? 0 : errorOf(wanted, shown, cell);
      weights[column] =
        (((top ^ left) | (top ^ bottoms[cell])) === 0 ? FLAT_WEIGHT : 1) * (isStill ? STILL_WEIGHT : 1);
      skipErrors[column] = isText || (isStill && error === 0) ? -1 : error;
      total += error;
      left = top;
    }
    return total > 0;
  }

  /** Walks back from the end, so that each change of pen is met with all the pixels that it serves summed. */
  private settleColors({ top, bottom }: Cells, row: number): void {
    const { sums } = this;
    const { steps, weights } = this.planner;
    sums.fill(0);
    for (let column = this.columns - 1, cell = row * this.columns + column; column >= 0; column--, cell--) {
      const step = steps[column];
      if (step === SKIP) continue;
      // The bits double as offsets, which spares two branches that no processor could predict.
      add(sums, (step & TOP_INKED) << 1, top[cell], weights[column]);
      add(sums, step & BOTTOM_INKED, bottom[cell], weights[column]);
      if (step & NEW_FOREGROUND) this.foregrounds[column] = this.takeMean(FOREGROUND_SUMS);
      if (step & NEW_BACKGROUND) this.backgrounds[column] = this.takeMean(BACKGROUND_SUMS);
    }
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
    const { columns } = this;
    const { steps, skipErrors } = this.planner;
    let { foreground, background } = writer;
    let error = 0;
    writer.reserveRow();
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      const step = steps[column];
      const skipError = skipErrors[column];
      if (step === SKIP) {
        if (skipError > 0) error += skipError;
        continue;
      }
      if (step & NEW_FOREGROUND) foreground = this.foregrounds[column];
      if (step & NEW_BACKGROUND) background = this.backgrounds[column];
      const top = step & TOP_INKED ? foreground : background;
      const bottom = step & BOTTOM_INKED ? foreground : background;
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
      const inked = step & INKED;
      writer.moveTo(column, row);
      writer.put(GLYPHS[inked >> 1], inked === 0 ? UNSET : foreground, inked === INKED ? UNSET : background);
    }
    return error;
  }
}

function add(sums: Int32Array, pen: number, color: number, weight: number): void {
  sums[pen] += Math.imul(redOf(color), weight);
  sums[pen + 1] += Math.imul(greenOf(color), weight);
  sums[pen + 2] += Math.imul(blueOf(color), weight);
  sums[pen + 3] += weight;
}

/** The squared error of a cell of picture, or Infinity if what is shown there is no picture at all. */
export function errorOf(wanted: Cells, shown: Cells, cell: number): number {
  const top = shown.top[cell];
  if (top === UNKNOWN || shown.text[cell] !== 0) return Infinity;
  return squaredDistance(top, wanted.top[cell]) + squaredDistance(shown.bottom[cell], wanted.bottom[cell]);
}
