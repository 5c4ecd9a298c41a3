import type { Bitmap } from '../../image/bitmap.ts';
import { rgb } from '../../image/color.ts';
import { DOTS, DOTS_ACROSS, DOTS_DOWN, GLYPHS, INKED_DOTS } from './glyphs.ts';

/** A finer shape must remove this much squared error from a cell. Less would not show, and would shimmer. */
const LEAST_GAIN = 400;
const RED_AND_BLUE = 0xff00ff;
const GREEN = 0xff00;
const WHOLE_CELL = GLYPHS.length;

/** For the cell in hand, the sums of the samples that each shape inks, and last, of them all. */
const redBlueSums = new Int32Array(WHOLE_CELL + 1);
const greenSums = new Int32Array(WHOLE_CELL + 1);

interface HalfBlocks {
  readonly columns: number;
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  readonly shape: Uint8Array;
}

/**
 * Gives each cell the shape, and the two colours, that are nearest to its 4x8 samples. A cell whose halves
 * are not the means of their samples has had an overlay drawn on it, and stays as it is.
 */
export function fitGlyphs({ columns, top, bottom, shape }: HalfBlocks, samples: Bitmap): void {
  for (let cell = 0; cell < top.length; cell++) {
    const column = cell % columns;
    const corner = ((cell - column) * DOTS_DOWN + column) * DOTS_ACROSS;
    sumShapes(samples, corner, RED_AND_BLUE, redBlueSums);
    sumShapes(samples, corner, GREEN, greenSums);
    if (inkOf(0) !== top[cell] || paperOf(0) !== bottom[cell]) continue;
    let best = 0;
    for (let other = 1, most = gainOf(0) + LEAST_GAIN; other < WHOLE_CELL; other++) {
      const gain = gainOf(other);
      if (gain <= most) continue;
      most = gain;
      best = other;
    }
    if (best === 0) continue;
    shape[cell] = best;
    top[cell] = inkOf(best);
    bottom[cell] = paperOf(best);
  }
}

/** Sums some channels for every shape, in the order of `GLYPHS`, from one pass over the samples. */
function sumShapes({ pixels, width }: Bitmap, corner: number, channels: number, sums: Int32Array): void {
  let all = 0;
  let left = 0;
  let first = 0;
  let last = 0;
  let lower = 0;
  let lowerLeft = 0;
  for (let rows = 1, at = corner + (DOTS_DOWN - 1) * width; rows <= DOTS_DOWN; rows++, at -= width) {
    const firstDot = pixels[at] & channels;
    const lastDot = pixels[at + 3] & channels;
    const leftDots = firstDot + (pixels[at + 1] & channels);
    first += firstDot;
    last += lastDot;
    left += leftDots;
    all += leftDots + (pixels[at + 2] & channels) + lastDot;
    if (rows === DOTS_DOWN / 2) {
      lower = all;
      lowerLeft = left;
    } else if (rows < DOTS_DOWN) {
      sums[rows < DOTS_DOWN / 2 ? 6 + rows : 5 + rows] = all; // ▁▂▃ and ▅▆▇
    }
  }
  const upperLeft = left - lowerLeft;
  sums[0] = all - lower; // ▀
  sums[1] = left; // ▌
  sums[2] = upperLeft; // ▘
  sums[3] = all - lower - upperLeft; // ▝
  sums[4] = lowerLeft; // ▖
  sums[5] = lower - lowerLeft; // ▗
  sums[6] = upperLeft + lower - lowerLeft; // ▚
  sums[13] = first; // ▎
  sums[14] = all - last; // ▊
  sums[WHOLE_CELL] = all;
}

/** The squared error that two colours in this shape save over one: the variance between its two parts. */
function gainOf(shape: number): number {
  const dots = INKED_DOTS[shape];
  const red = DOTS * (redBlueSums[shape] >> 16) - dots * (redBlueSums[WHOLE_CELL] >> 16);
  const green = DOTS * (greenSums[shape] >> 8) - dots * (greenSums[WHOLE_CELL] >> 8);
  const blue = DOTS * (redBlueSums[shape] & 0xffff) - dots * (redBlueSums[WHOLE_CELL] & 0xffff);
  return (red * red + green * green + blue * blue) / (DOTS * dots * (DOTS - dots));
}

const inkOf = (shape: number): number => mean(redBlueSums[shape], greenSums[shape], INKED_DOTS[shape]);

const paperOf = (shape: number): number =>
  mean(
    redBlueSums[WHOLE_CELL] - redBlueSums[shape],
    greenSums[WHOLE_CELL] - greenSums[shape],
    DOTS - INKED_DOTS[shape],
  );

function mean(redBlue: number, green: number, dots: number): number {
  const half = dots >> 1;
  return rgb(
    (((redBlue >> 16) + half) / dots) | 0,
    (((green >> 8) + half) / dots) | 0,
    (((redBlue & 0xffff) + half) / dots) | 0,
  );
}
