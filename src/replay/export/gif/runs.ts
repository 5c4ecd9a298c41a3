import { squaredDistance } from '../../../image/color.ts';
import { UNKNOWN } from '../../../terminal/cells.ts';

/** The index that lets the frame before show through. A palette's entries follow it. */
export const KEEP = 0;
const INDICES = 256;
/** An error in text counts this many times over, so that it stays legible. */
const TEXT_WEIGHT = 100;
const IMPOSSIBLE = 1 << 30;
/** A run may start in the colour of a pixel this far ahead, which often suits the whole run better. */
const LOOK_AHEAD = 2;

/** One row of pixels, or several end to end. */
export interface Strip {
  readonly wanted: Int32Array;
  /** What shows now, or UNKNOWN where that cannot stay. */
  readonly shown: Int32Array;
  /** The palette's nearest entry to each wanted pixel. */
  readonly nearest: Uint8Array;

  readonly isText: Uint8Array;
  /** The result. */
  readonly indices: Uint8Array;
}

/**
 * LZW pays for each change of colour along a row, and little for a run's length. So this picks the indices
 * that make squared error + price × changes least, with the Viterbi algorithm. Only runs within one price of
 * the best can ever win, which leaves a handful to follow.
 */
export class RunChooser {
  /** The runs being followed: each one's index, its cost so far and the pixel at which it began. */
  private readonly runIndex = new Uint8Array(INDICES);
  private readonly runCost = new Int32Array(INDICES);
  private readonly runStart = new Int32Array(INDICES);
  private readonly isFollowed = new Uint8Array(INDICES);
  private count = 0;
  /** For each pixel, where the best run that ends there began. Its index waits in the result. */
  private readonly bestStart: Int32Array;

  constructor(private readonly strip: Strip) {
    this.bestStart = new Int32Array(strip.wanted.length);
  }

  choose(colors: Int32Array, price: number): void {
    const { nearest, indices, shown } = this.strip;
    const last = indices.length - 1;
    this.isFollowed.fill(0);
    this.count = 0;
    for (let pixel = 0; pixel <= last; pixel++) {
      if (shown[pixel] !== UNKNOWN) this.follow(KEEP, pixel, price);
      const furthest = price === 0 ? pixel : Math.min(last, pixel + LOOK_AHEAD);
      for (let ahead = pixel; ahead <= furthest; ahead++) this.follow(nearest[ahead] + 1, pixel, price);
      this.extend(pixel, colors, price);
    }
    for (let pixel = last; pixel >= 0; ) {
      const index = indices[pixel];
      for (const start = this.bestStart[pixel]; pixel >= start; pixel--) indices[pixel] = index;
    }
  }

  /** Costs are kept relative to the best run's, so a new run costs just the price. */
  private follow(index: number, pixel: number, price: number): void {
    if (this.isFollowed[index]) return;
    this.isFollowed[index] = 1;
    this.runIndex[this.count] = index;
    this.runCost[this.count] = price;
    this.runStart[this.count++] = pixel;
  }

  /** Takes every run one pixel on, notes the best, and drops those that a new run would beat. */
  private extend(pixel: number, colors: Int32Array, price: number): void {
    const { runIndex, runCost, runStart, count, strip } = this;
    const wanted = strip.wanted[pixel];
    const shown = strip.shown[pixel];
    const weight = strip.isText[pixel] ? TEXT_WEIGHT : 1;
    let best = 0;
    for (let run = 0; run < count; run++) {
      const color = runIndex[run] === KEEP ? shown : colors[runIndex[run] - 1];
      runCost[run] += color === UNKNOWN ? IMPOSSIBLE : weight * squaredDistance(wanted, color);
      if (runCost[run] < runCost[best]) best = run;
    }
    strip.indices[pixel] = runIndex[best];
    this.bestStart[pixel] = runStart[best];
    const least = runCost[best];
    let kept = 0;
    for (let run = 0; run < count; run++) {
      if (runCost[run] - least > price) {
        this.isFollowed[runIndex[run]] = 0;
        continue;
      }
      runIndex[kept] = runIndex[run];
      runCost[kept] = runCost[run] - least;
      runStart[kept++] = runStart[run];
    }
    this.count = kept;
  }
}
