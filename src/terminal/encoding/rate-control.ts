import { clamp } from '../../math/scalar.ts';

/** Aiming a little inside a limit makes a miss rare. */
const ERROR_AIM = 0.995;
const BUDGET_AIM = 0.995;
/** A frame may be this much over its budget, which the pacer's margin absorbs. */
export const OVERSHOOT = 1.07;
/** A plan with this much too much error is made again. With less, its worst cells are patched. */
const ERROR_MISS = 1.04;
/** A plan that leaves error and spends less than this share of its budget is made again too. */
const UNDERSHOOT = 0.85;
/** With bytes to spare λ stays below this many times the error allowed a channel, or a small moving thing would get the whole frame's error. */
const RELAXED_LAMBDA = 23;
/** Past this the picture is mush, and it is better to paint only some of its rows. */
const COARSEST_LAMBDA = 30_000;
const FINEST_LAMBDA = 0.5;
/** How far a row's λ may stray from the frame's. Further would show as bands. */
const ROW_LEEWAY = 1.6;
/** How much of each frame's surprise goes into the corrections. */
const LEARNING_RATE = 0.5;

/**
 * Chooses λ, the error that one byte is worth: as high as still gives the quality that was asked for, or
 * higher if the budget says so.
 *
 * Error grows about as λ, and bytes shrink about as its square root. Each row's results are kept with
 * that divided out, as a forecast for the next frame, and λ is corrected row by row as the frame goes.
 */
export class RateControl {
  /** The most squared error that a frame should be left with. */
  readonly errorLimit: number;
  frameLambda = 0;
  private readonly relaxedLambda: number;
  private readonly errorForecasts: Float64Array;
  private readonly byteForecasts: Float64Array;
  /** What frames really come to, over what their plans said. */
  private errorCorrection = 1;
  private byteCorrection = 1;
  private budget = 0;
  private errorAhead = 0;
  private bytesAhead = 0;
  private bytes = 0;
  private error = 0;

  constructor(columns: number, rows: number, decibels: number) {
    // oxlint-disable-next-line no-restricted-properties -- it feeds no replay
    const meanSquaredError = (255 * 255) / Math.pow(10, decibels / 10);
    this.errorLimit = meanSquaredError * 6 * columns * rows;
    this.relaxedLambda = RELAXED_LAMBDA * meanSquaredError;
    this.errorForecasts = new Float64Array(rows).fill(columns);
    // The first frame must fill every cell, so it costs more than any forecast from motion would say.
    this.byteForecasts = new Float64Array(rows).fill(100 * columns);
  }

  beginPlan(budget: number): void {
    this.budget = budget / this.byteCorrection;
    this.error = this.bytes = 0;
    this.errorAhead = this.errorForecasts.reduce((sum, error) => sum + error);
    this.bytesAhead = this.byteForecasts.reduce((sum, bytes) => sum + bytes);
    this.frameLambda = this.idealLambda();
  }

  get lambda(): number {
    return Math.max(
      this.frameLambda / ROW_LEEWAY,
      Math.min(this.frameLambda * ROW_LEEWAY, this.idealLambda()),
    );
  }

  endRow(row: number, lambda: number, error: number, bytes: number): void {
    this.error += error;
    this.bytes += bytes;
    this.errorAhead -= this.errorForecasts[row];
    this.bytesAhead -= this.byteForecasts[row];
    this.errorForecasts[row] = error / lambda;
    this.byteForecasts[row] = bytes * Math.sqrt(lambda);
  }

  /** Learns from what painting the whole of a plan came to. */
  endFrame(error: number, bytes: number): void {
    const learn = (correction: number, real: number, planned: number): number =>
      planned > 0 ? correction + LEARNING_RATE * (clamp(real / planned, 0.8, 1.2) - correction) : correction;
    this.errorCorrection = learn(this.errorCorrection, error, this.error);
    this.byteCorrection = learn(this.byteCorrection, bytes, this.bytes);
  }

  /** Whether no λ would bring the frame within its budget. */
  get isStarved(): boolean {
    return this.frameLambda >= COARSEST_LAMBDA;
  }

  get isSpent(): boolean {
    return this.bytes > Math.max(0, this.budget);
  }

  /** Whether the forecast was so far out that the frame is worth planning again. */
  get hasMissed(): boolean {
    if (this.bytes > this.budget * OVERSHOOT) return true;
    return (
      this.error * this.errorCorrection > this.errorLimit * ERROR_MISS &&
      this.bytes < this.budget * UNDERSHOOT
    );
  }

  private idealLambda(): number {
    const errorLeft = (ERROR_AIM * this.errorLimit) / this.errorCorrection - this.error;
    const forQuality = errorLeft / Math.max(1e-9, this.errorAhead);
    const root = this.bytesAhead / Math.max(1, BUDGET_AIM * this.budget - this.bytes);
    return Math.max(
      FINEST_LAMBDA,
      Math.min(this.relaxedLambda, forQuality),
      Math.min(COARSEST_LAMBDA, root * root),
    );
  }
}
