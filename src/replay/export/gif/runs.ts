import { squaredDistance } from '../../../image/color.ts';
import { UNKNOWN } from '../../../terminal/cells.ts';
import { KEEP } from './blocks.ts';

const INDICES = 256;
/** An error in text counts this many times over, so that it stays legible. */
const TEXT_WEIGHT = 100;
const IMPOSSIBLE = 1 << 29;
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
  /** The runs being followed: each one's index, its cost above the best run's, and the pixel at which it began. */
  private readonly runIndex = new Uint8Array(INDICES);
  private readonly runCost = new Int32Array(INDICES);
  private readonly runStart = new Int32Array(INDICES);
  private readonly isFollowed = new Uint8Array(INDICES);
  private count = 0;
  /** By index. */
  private readonly colors = new Int32Array(INDICES);
  /** For each pixel, where the best run that ends there began. Its index waits in the result. */
  private readonly bestStart: Int32Array;

  constructor(private readonly strip: Strip) {
    this.bestStart = new Int32Array(strip.wanted.length);
  }

  /** Fills in the strip's indices, and what then shows. */
  choose(palette: Int32Array, price: number): void {
    const { wanted, shown, nearest, isText } = this.strip;
    const { colors, runIndex, runCost } = this;
    colors.set(palette, KEEP + 1);
    this.isFollowed.fill(0);
    this.count = 0;
    for (let pixel = 0; pixel < wanted.length; pixel++) {
      const color = wanted[pixel];
      const weight = isText[pixel] ? TEXT_WEIGHT : 1;
      const keepError = shown[pixel] === UNKNOWN ? IMPOSSIBLE : weight * squaredDistance(color, shown[pixel]);
      let least = IMPOSSIBLE;
      for (let run = 0; run < this.count; run++) {
        runCost[run] +=
          runIndex[run] === KEEP ? keepError : weight * squaredDistance(color, colors[runIndex[run]]);
        if (runCost[run] < least) least = runCost[run];
      }
      // A new run is worth following only if it suits this pixel better than the best run does.
      if (keepError < least) this.follow(KEEP, pixel, price + keepError);
      for (let ahead = pixel; ahead <= pixel + LOOK_AHEAD && ahead < wanted.length; ahead++) {
        const index = nearest[ahead] + 1;
        if (this.isFollowed[index]) continue;
        const error = weight * squaredDistance(color, colors[index]);
        if (error >= least) break;
        this.follow(index, pixel, price + error);
      }
      this.prune(pixel, price);
    }
    this.traceBack();
  }

  private follow(index: number, pixel: number, cost: number): void {
    if (this.isFollowed[index]) return;
    this.isFollowed[index] = 1;
    this.runIndex[this.count] = index;
    this.runCost[this.count] = cost;
    this.runStart[this.count++] = pixel;
  }

  /** Notes the best run that ends at this pixel, and drops those that a new run would beat. */
  private prune(pixel: number, price: number): void {
    const { runIndex, runCost, runStart, count } = this;
    let best = 0;
    for (let run = 1; run < count; run++) if (runCost[run] < runCost[best]) best = run;
    this.strip.indices[pixel] = runIndex[best];
    this.bestStart[pixel] = runStart[best];
    const least = runCost[best];
    let kept = 0;
    for (let run = 0; run < count; run++) {
      if (run !== best && runCost[run] - least >= price) {
        this.isFollowed[runIndex[run]] = 0;
        continue;
      }
      runIndex[kept] = runIndex[run];
      runCost[kept] = runCost[run] - least;
      runStart[kept++] = runStart[run];
    }
    this.count = kept;
  }

  private traceBack(): void {
    const { indices, shown } = this.strip;
    for (let pixel = indices.length - 1; pixel >= 0; ) {
      const index = indices[pixel];
      for (const start = this.bestStart[pixel]; pixel >= start; pixel--) {
        indices[pixel] = index;
        if (index !== KEEP) shown[pixel] = this.colors[index];
      }
    }
  }
}
