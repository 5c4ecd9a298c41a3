import { Cells, type Size } from '../cells.ts';
import { AnsiWriter } from './ansi-writer.ts';
import { Appraisal } from './appraisal.ts';
import { paintCell, paintExactRow } from './exact-row.ts';
import { type ColorMode, roundToPalette } from './palette.ts';
import { type Effort, HURRIED, NORMAL, THOROUGH } from './pens/effort.ts';
import { PenPainter } from './pens/pen-painter.ts';
import { JSON_PRICES, PLAIN_PRICES } from './pens/prices.ts';
import { OVERSHOOT, RateControl } from './rate-control.ts';
import { type Drift, RowShifter } from './row-shifter.ts';

const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';
const DEFAULT_DECIBELS = 40;
/** Once nothing has changed for this many frames, spare bytes make every cell exact. */
const FRAMES_AT_REST = 8;
/** Beside a flame that keeps moving, a cell has to be still for this many. */
const FRAMES_STILL = 30;
/** Next to no cell, not even the first. */
const NO_CELL = -2;
const MOST_ROUNDS = 5;
/** With fewer bytes than this for each cell, the search is thorough. */
const SCARCE_BYTES = 1.5;
/**
 * In a picture of noise, pens are hardly shared, and the search is slow for little gain. After a plan of more than
 * `bytes` a cell, that many frames just make their worst cells exact, if the budget has `budget` a cell for it.
 */
const NOISE = { bytes: 22, frames: 15, budget: 45 };
/** Making a cell exact buys less error a byte than a pen does, by about this much. */
const PATCH_MARKUP = 4;
/** A plan seldom leaves a cell with more error than this many bytes are worth. */
const WORST_CELL_BYTES = 20;
/** Each pass for the worst cells lowers the bar by this much. */
const PATCH_STEP = 0.7;
/** The most of a budget that may go on shifting rows. */
const SHIFT_SHARE = 0.3;
/** Every frame gets this many bytes for picture. With no room for one pen, it would never settle. */
const LEAST_PROGRESS = 64;

export interface EncoderOptions {
  readonly colorMode: ColorMode;
  /** Lossless, whatever the budget. */
  readonly exact: boolean;
  /** The PSNR that a moving picture keeps where the budget allows. The default is 40. */
  readonly decibels?: number | undefined;
  /** Whether the bytes will be kept in JSON strings, which makes control characters dear. */
  readonly isJson?: boolean | undefined;
}

export interface FrameOptions {
  /** Bytes. A frame may overshoot by a few percent, and text is sent regardless. */
  readonly budget?: number;
  readonly drift?: Drift | undefined;
  /** Spend less time on the frame, and a few more bytes. For a host that is short of CPU. */
  readonly isHurried?: boolean | undefined;
  /** Sent in the same write, at the start of the frame and after it. */
  readonly header?: string;
  readonly trailer?: string;
}

/**
 * Treats the terminal as a video decoder: keeps a model of what it shows, and sends what best improves
 * that.
 */
export class Encoder {
  /** What the terminal shows once it has read all that `encode` returned. */
  readonly shown: Cells;
  /** Whether `shown` is just what was last wanted, so that there is nothing left to send. */
  isSettled = false;
  private readonly rounded: Cells | undefined;
  private readonly appraisal: Appraisal;
  private readonly writer: AnsiWriter;
  private readonly shifter: RowShifter;
  private readonly painter: PenPainter;
  private readonly rate: RateControl;
  /** Where the budget last ran out, so that every row gets its turn. */
  private firstRow = 0;
  private noisyFramesLeft = 0;

  constructor(
    size: Size,
    private readonly options: EncoderOptions,
  ) {
    this.shown = new Cells(size);
    this.rounded = options.colorMode === '256' ? new Cells(size) : undefined;
    this.appraisal = new Appraisal(size);
    this.writer = new AnsiWriter(size, options.colorMode);
    this.shifter = new RowShifter(this.writer, this.shown, this.appraisal);
    this.painter = new PenPainter(
      this.writer,
      this.shown,
      this.appraisal,
      options.colorMode,
      options.isJson ? JSON_PRICES : PLAIN_PRICES,
    );
    this.rate = new RateControl(size.columns, size.rows, options.decibels ?? DEFAULT_DECIBELS);
  }

  /** The bytes of one frame, valid until the next call. */
  encode(
    cells: Cells,
    { budget = Infinity, drift, isHurried, header = '', trailer = '' }: FrameOptions = {},
  ): Uint8Array {
    const { writer, shown } = this;
    const wanted = this.rounded ? roundToPalette(cells, this.rounded) : cells;
    writer.restart();
    writer.ascii(BEGIN_FRAME + header);
    if (this.options.exact) {
      for (let row = 0; row < wanted.rows; row++) paintExactRow(writer, wanted, shown, row);
      shown.copyFrom(wanted);
      this.isSettled = true;
    } else {
      this.paintText(wanted);
      const effort = isHurried ? HURRIED : budget < SCARCE_BYTES * shown.text.length ? THOROUGH : NORMAL;
      this.approximate(wanted, Math.max(budget, writer.length + LEAST_PROGRESS), drift, effort);
      this.isSettled = shown.equals(wanted);
    }
    if (writer.length === BEGIN_FRAME.length) writer.restart();
    else writer.ascii(END_FRAME + trailer);
    return writer.output;
  }

  /** The mean squared error of a channel, between the picture shown and the one last wanted. */
  meanSquaredError(): number {
    return this.appraisal.totalError() / (6 * this.shown.text.length);
  }

  /** Text comes and goes first, whatever the budget. */
  private paintText(wanted: Cells): void {
    const { shown } = this;
    const [text, shownText] = [wanted.text, shown.text];
    for (let cell = 0, blanked = NO_CELL, color = 0; cell < text.length; cell++) {
      if ((text[cell] | shownText[cell]) === 0) continue;
      if (text[cell] === 0) {
        // One colour blanks a whole stretch of old text, and the pens do the rest.
        if (cell !== blanked + 1) color = wanted.bottom[cell];
        paintCell(this.writer, shown, cell, color, color);
        blanked = cell;
      } else if (!wanted.matches(shown, cell)) {
        this.makeExact(wanted, cell);
      }
    }
  }

  private approximate(wanted: Cells, budget: number, drift: Drift | undefined, effort: Effort): void {
    const { writer, appraisal, rate } = this;
    const beforeShifts = writer.length;
    rate.beginPlan(budget - beforeShifts);
    if (drift) this.shifter.shift(wanted, drift, rate.frameLambda, budget * SHIFT_SHARE);
    appraisal.appraise(wanted, this.shown, rate.frameLambda);

    const start = writer.length;
    const cells = wanted.text.length;
    if (this.noisyFramesLeft-- > 0 && budget >= NOISE.budget * cells) {
      this.patchWorstCells(wanted, appraisal.totalError() - rate.errorLimit, Infinity);
    } else {
      let round = 1;
      while (!this.plan(wanted, budget - start, effort, round)) round++;
      this.painter.paint(wanted, rate.frameLambda, effort, budget * OVERSHOOT);
      const error = appraisal.totalError();
      rate.endFrame(error, writer.length - start);
      this.patchWorstCells(wanted, error - rate.errorLimit, budget);
      this.noisyFramesLeft = writer.length - start > NOISE.bytes * cells ? NOISE.frames : 0;
    }
    // The next shift would undo the work.
    if (start === beforeShifts) this.refine(wanted, budget);
  }

  /** Returns false if the frame is worth another round, now that the pens and the forecasts are better. */
  private plan(wanted: Cells, budget: number, effort: Effort, round: number): boolean {
    const { rate, appraisal } = this;
    const { planner } = this.painter;
    rate.beginPlan(budget);
    planner.begin(rate.frameLambda);
    const isFinal = round === MOST_ROUNDS || rate.isStarved;
    for (let count = 0; count < wanted.rows; count++) {
      const row = (this.firstRow + count) % wanted.rows;
      const { lambda } = rate;
      planner.planRow(wanted, appraisal, row, lambda, effort);
      rate.endRow(row, lambda, planner.error, planner.bytes);
      if (isFinal && rate.isSpent) {
        this.firstRow = row + 1;
        break;
      }
    }
    planner.end();
    return isFinal || (round >= effort.rounds && !rate.hasMissed);
  }

  /** Keeps the promise of quality where a plan fell short of it, if the budget can pay for that. */
  private patchWorstCells(wanted: Cells, excess: number, budget: number): void {
    const { writer } = this;
    const { errors } = this.appraisal;
    const lambda = this.rate.frameLambda;
    if (budget - writer.length < (PATCH_MARKUP * excess) / lambda) return;
    let left = excess;
    for (let least = WORST_CELL_BYTES * lambda; left > 0 && writer.length < budget; least *= PATCH_STEP) {
      for (let cell = 0; cell < errors.length; cell++) {
        if (errors[cell] < least) continue;
        left -= errors[cell];
        this.makeExact(wanted, cell);
        if (left <= 0 || writer.length >= budget) return;
      }
    }
  }

  private refine(wanted: Cells, budget: number): void {
    const { writer, shown } = this;
    const { stillness, framesAtRest } = this.appraisal;
    const leastStillness = framesAtRest >= FRAMES_AT_REST ? 0 : FRAMES_STILL;
    for (let cell = 0; cell < stillness.length; cell++) {
      if (stillness[cell] < leastStillness || wanted.matches(shown, cell)) continue;
      if (writer.length >= budget) return;
      this.makeExact(wanted, cell);
    }
  }

  private makeExact({ top, bottom, text, shape }: Cells, cell: number): void {
    paintCell(this.writer, this.shown, cell, top[cell], bottom[cell], text[cell], shape[cell]);
    this.appraisal.errors[cell] = 0;
  }
}
