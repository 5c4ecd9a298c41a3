import { Cells, type Size } from '../cells.ts';
import { AnsiWriter } from './ansi-writer.ts';
import { paintExactRow } from './exact-row.ts';
import { errorOf, LossyRowPainter } from './lossy-row.ts';
import { type ColorMode, nearestPaletteColor } from './palette.ts';
import { RateControl } from './rate-control.ts';
import { type Drift, RowShifter } from './row-shifter.ts';

const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';
/** A cell that has not changed for this many frames is made exact, with whatever bytes are left over. */
const SETTLED_FRAMES = 4;
const NEVER = 256;
const MOST_ATTEMPTS = 5;

export interface EncoderOptions {
  readonly colorMode: ColorMode;
  /** Lossless, whatever the budget. */
  readonly exact: boolean;
  /** The PSNR that a moving picture keeps where the budget allows. The default is 40. */
  readonly decibels?: number | undefined;
  /** Whether the bytes will pass through zlib, which makes repeated sequences cheap. */
  readonly isCompressed?: boolean | undefined;
}

export interface FrameOptions {
  /** Bytes. A frame may overshoot by a few percent or a row, and text is sent regardless. */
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
  shown: Cells;
  /** Whether `shown` is just what was last wanted, so that there is nothing left to send. */
  isSettled = false;
  private opening = BEGIN_FRAME;
  private draft: Cells;
  private readonly previous: Cells;
  /** For each cell, the frames since what is wanted there last changed. */
  private readonly stillness: Uint8Array;
  private readonly writer: AnsiWriter;
  private readonly painter: LossyRowPainter;
  private readonly shifter: RowShifter;
  private readonly rate: RateControl;
  /** Where the budget last ran out, so that every row gets its turn. */
  private firstRow = 0;
  private firstRefinedRow = 0;

  constructor(
    size: Size,
    private readonly options: EncoderOptions,
  ) {
    this.shown = new Cells(size);
    this.draft = new Cells(size);
    this.previous = new Cells(size);
    this.stillness = new Uint8Array(size.columns * size.rows);
    this.writer = new AnsiWriter(size.columns, options.colorMode);
    this.painter = new LossyRowPainter(size.columns, options.colorMode);
    this.shifter = new RowShifter(size.columns);
    this.rate = new RateControl(size.columns, size.rows, options.decibels ?? 40);
  }

  /**
   * The bytes of one frame, valid until the next call. In 256-colour mode it rounds `wanted` to the
   * palette.
   */
  encode(
    wanted: Cells,
    { budget = Infinity, drift, header = '', trailer = '' }: FrameOptions = {},
  ): Uint8Array {
    const { writer } = this;
    this.opening = BEGIN_FRAME + header;
    if (this.options.colorMode === '256') roundToPalette(wanted);
    if (this.options.exact) {
      this.begin(wanted, this.shown, 0);
      this.isSettled = true;
    } else {
      this.noteStillness(wanted);
      this.shifter.prepare(drift);
      let attempt = 1;
      while (!this.approximate(wanted, budget, attempt === MOST_ATTEMPTS)) attempt++;
      [this.shown, this.draft] = [this.draft, this.shown];
      this.refine(wanted, budget);
      this.isSettled = this.stillness.every((_, cell) => this.shown.matches(wanted, cell));
    }
    if (writer.length === BEGIN_FRAME.length) writer.restart();
    else writer.ascii(END_FRAME + trailer);
    return writer.output;
  }

  /** The mean squared error of a channel, between the picture shown and the one last wanted. */
  meanSquaredError(): number {
    const { previous, shown } = this;
    if (this.isSettled) return 0;
    let error = 0;
    for (let cell = 0; cell < shown.text.length; cell++) {
      if (previous.text[cell] === 0) error += Math.min(6 * 255 * 255, errorOf(previous, shown, cell));
    }
    return error / (6 * shown.text.length);
  }

  private begin(wanted: Cells, shown: Cells, leastStillness: number): void {
    this.writer.restart();
    this.writer.ascii(this.opening);
    for (let row = 0; row < wanted.rows; row++) {
      paintExactRow(this.writer, wanted, shown, row, this.stillness, leastStillness);
    }
  }

  private noteStillness(wanted: Cells): void {
    const { stillness, previous } = this;
    for (let cell = 0; cell < stillness.length; cell++) {
      stillness[cell] = previous.matches(wanted, cell) ? Math.min(SETTLED_FRAMES, stillness[cell] + 1) : 0;
    }
    previous.copyFrom(wanted);
  }

  /** Encodes the frame against a copy of the model. Returns false if it is worth another attempt. */
  private approximate(wanted: Cells, budget: number, isLastAttempt: boolean): boolean {
    const { writer, draft, rate } = this;
    draft.copyFrom(this.shown);
    this.begin(wanted, draft, NEVER);
    rate.beginFrame(budget - writer.length);
    const isFinal = isLastAttempt || rate.isStarved;
    for (let count = 0; count < wanted.rows; count++) {
      const row = (this.firstRow + count) % wanted.rows;
      const { lambda } = rate;
      const start = writer.length;
      this.shifter.shift(writer, wanted, draft, row, lambda);
      const error = this.painter.paint(writer, wanted, draft, row, this.stillness, lambda);
      rate.endRow(row, lambda, error, writer.length - start);
      if (isFinal && writer.length >= budget && writer.length > start) {
        this.firstRow = row + 1;
        break;
      }
    }
    return isFinal || !rate.hasMissed;
  }

  private refine(wanted: Cells, budget: number): void {
    const { writer } = this;
    // A tiny budget must still make progress, or the picture would never settle.
    for (
      let count = 0;
      count < wanted.rows && writer.length < Math.max(budget * 0.9, this.opening.length + 1);
      count++
    ) {
      paintExactRow(writer, wanted, this.shown, this.firstRefinedRow, this.stillness, SETTLED_FRAMES);
      this.firstRefinedRow = (this.firstRefinedRow + 1) % wanted.rows;
    }
  }
}

function roundToPalette({ top, bottom }: Cells): void {
  for (let cell = 0; cell < top.length; cell++) {
    top[cell] = nearestPaletteColor(top[cell]);
    bottom[cell] = nearestPaletteColor(bottom[cell]);
  }
}
