/** The mean squared error of a channel at 40 dB: 255² / 10⁴. */
const ERROR_AT_40_DB = 6.5025;
/** Aiming a little inside a limit makes a second attempt rare. */
const AIM = 0.975;
/** A frame may be this much over its budget, which the pacer's margin absorbs, before it is done again. */
const OVERSHOOT = 1.07;
/** With bytes to spare λ stays below this, or a small moving thing would get the whole frame's error. */
const RELAXED_LAMBDA = 150;
/** Past this the picture is mush, and it is better to paint only some of its rows. */
const COARSEST_LAMBDA = 30_000;
const FINEST_LAMBDA = 0.5;
/** How far a row's λ may stray from the frame's. Further would show as bands. */
const ROW_LEEWAY = 2;

/**
 * Chooses λ, the error that one byte is worth: as high as still gives 40 dB, or higher if the budget says so.
 *
 * Error grows about as λ, and bytes shrink about as its square root. Each row's results are kept with
 * that divided out, as a forecast for the next frame, and λ is corrected row by row as the frame goes.
 */
export class RateControl {
  private readonly errorForecasts: Float64Array;
  private readonly byteForecasts: Float64Array;
  private readonly errorLimit: number;
  private frameLambda = 0;
  private budget = 0;
  private errorAhead = 0;
  private bytesAhead = 0;
  private bytes = 0;
  private error = 0;

  constructor(columns: number, rows: number, decibels: number) {
    // oxlint-disable-next-line no-restricted-properties -- feeds no replay
    this.errorLimit = ERROR_AT_40_DB * Math.pow(10, (40 - decibels) / 10) * 6 * columns * rows;
    this.errorForecasts = new Float64Array(rows).fill(columns);
    // The first frame must fill every cell, so it costs more than any forecast from motion would say.
    this.byteForecasts = new Float64Array(rows).fill(150 * columns);
  }

  beginFrame(budget: number): void {
    this.budget = budget;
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

  /** Whether no λ would bring the frame within its budget. */
  get isStarved(): boolean {
    return this.frameLambda >= COARSEST_LAMBDA;
  }

  /** Whether the forecast was so far out that the frame is worth encoding again. */
  get hasMissed(): boolean {
    if (this.bytes > this.budget * OVERSHOOT) return true;
    return this.error > this.errorLimit && this.bytes < this.budget * 0.75;
  }

  private idealLambda(): number {
    const forQuality = (AIM * this.errorLimit - this.error) / Math.max(1e-9, this.errorAhead);
    const root = this.bytesAhead / Math.max(1, AIM * this.budget - this.bytes);
    return Math.max(
      FINEST_LAMBDA,
      Math.min(RELAXED_LAMBDA, forQuality),
      Math.min(COARSEST_LAMBDA, root * root),
    );
  }
}
