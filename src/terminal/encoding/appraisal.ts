import { squaredDistance } from '../../image/color.ts';
import { clamp } from '../../math/scalar.ts';
import { Cells, type Size, UNKNOWN } from '../cells.ts';
import { DOTS, INKED_DOTS, INVERTED, sharedDots } from './glyphs.ts';

/** The error of a cell that could be showing anything: black for white. */
const WORST_ERROR = 6 * 255 * 255;

/** The weight of a cell's error, if nothing is special about it. */
export const PLAIN_WEIGHT = 4;
/** Error hides in moving detail. Where the picture is flat it shows as a ghost. */
const FLAT_WEIGHT = 8;
/** The longer a cell has been still, the longer its error is likely to last. It gains 1 a frame, up to this. */
const MOST_STILL_WEIGHT = 20;
/** Emphasis multiplies a weight. Where all of the picture is good it would only cost bytes, so it grows with λ. */
const LAMBDA_PER_EMPHASIS = 100;
const MOST_EMPHASIS = 3;
/** An error that stands out gains this much weight, times the square of its age, so debris soon goes. */
const AGE_WEIGHT = 1;
/** To stand out it must be about 20 levels in each channel, and in a coarse picture, worth a byte. */
const VISIBLE_ERROR = 2400;
const VISIBLE_BYTES = 1;
/** Any more, and costs would overflow 32 bits. */
const MOST_WEIGHT = 64;
const MOST_FRAMES = 255;

/** How wrong each cell of the screen is, and how much that matters. */
export class Appraisal {
  /** Squared error, summed over the six channels of a cell. Whoever paints a cell brings it up to date. */
  readonly errors: Int32Array;
  /** 0 where a cell must be left alone. */
  readonly weights: Uint8Array;
  /** The frames since what is wanted in a cell last changed. */
  readonly stillness: Uint8Array;
  /** The frames for which a cell has been visibly wrong. */
  readonly ages: Uint8Array;
  /** The frames since anything that is wanted last changed. */
  framesAtRest = 0;
  /** What was wanted in the last frame. */
  private readonly previous: Cells;

  constructor(size: Size) {
    const cells = size.columns * size.rows;
    this.errors = new Int32Array(cells);
    this.weights = new Uint8Array(cells);
    this.stillness = new Uint8Array(cells);
    this.ages = new Uint8Array(cells);
    this.previous = new Cells(size);
  }

  /** Text must be right already. */
  appraise(wanted: Cells, shown: Cells, lambda: number): void {
    const { errors, weights, stillness, ages, previous } = this;
    const { top: tops, bottom: bottoms, shape: shapes, text: texts, emphasis } = wanted;
    const { top: lastTops, bottom: lastBottoms, shape: lastShapes } = previous;
    const { top: shownTops, bottom: shownBottoms, shape: shownShapes } = shown;
    const emphasisFactor = clamp(Math.round(lambda / LAMBDA_PER_EMPHASIS), 1, MOST_EMPHASIS) | 0;
    const visibleError = Math.max(VISIBLE_ERROR, VISIBLE_BYTES * lambda) | 0;
    let changes = 0;
    for (let cell = 0, left = UNKNOWN; cell < errors.length; cell++) {
      const top = tops[cell];
      const bottom = bottoms[cell];
      const shape = shapes[cell];
      const shownTop = shownTops[cell];
      const change = (top ^ lastTops[cell]) | (bottom ^ lastBottoms[cell]) | (shape ^ lastShapes[cell]);
      const isFlat = ((top ^ left) | (top ^ bottom)) === 0;
      changes |= change;
      left = top;
      stillness[cell] = change === 0 ? Math.min(MOST_FRAMES, stillness[cell] + 1) : 0;
      if (texts[cell] !== 0) {
        errors[cell] = weights[cell] = ages[cell] = 0;
        continue;
      }

      const areHalves = (shape | (shownShapes[cell] & ~INVERTED)) === 0 && shownTop !== UNKNOWN;
      const error = areHalves
        ? squaredDistance(top, shownTop) + squaredDistance(bottom, shownBottoms[cell])
        : errorOf(wanted, shown, cell);
      let weight = isFlat ? FLAT_WEIGHT : PLAIN_WEIGHT;
      if (change === 0) weight = error === 0 ? 0 : Math.min(MOST_STILL_WEIGHT, weight + stillness[cell]);
      const age = error < visibleError ? 0 : ages[cell];
      weight += Math.imul(age, age) * AGE_WEIGHT;
      if (emphasis[cell] !== 0) weight *= emphasisFactor;
      errors[cell] = error;
      weights[cell] = Math.min(MOST_WEIGHT, weight);
      ages[cell] = error < visibleError ? 0 : Math.min(MOST_FRAMES, age + 1);
    }
    this.framesAtRest = changes === 0 ? this.framesAtRest + 1 : 0;
    lastTops.set(tops);
    lastBottoms.set(bottoms);
    lastShapes.set(shapes);
  }

  totalError(): number {
    const { errors } = this;
    let total = 0;
    for (let cell = 0; cell < errors.length; cell++) total += errors[cell];
    return total;
  }
}

/** The squared error of showing two colours as two others, in a shape that inks so many dots. */
export function errorOfColors(
  top: number,
  bottom: number,
  dots: number,
  shownTop: number,
  shownBottom: number,
): number {
  const sum =
    Math.imul(dots, squaredDistance(top, shownTop)) +
    Math.imul(DOTS - dots, squaredDistance(bottom, shownBottom));
  return asTwoPixels(sum);
}

/** Whatever its shape, a cell's error counts as that of two pixels, of 16 dots each. It rounds up. */
const asTwoPixels = (errorOfDots: number): number => (errorOfDots + 15) >> 4;

/** Two shapes cut a cell into four parts: inked by both, by one, by the other, and by neither. */
function errorOf(wanted: Cells, shown: Cells, cell: number): number {
  if (shown.top[cell] === UNKNOWN) return WORST_ERROR;
  const shownShape = shown.shape[cell] & ~INVERTED;
  const both = sharedDots(wanted.shape[cell], shownShape);
  const onlyWanted = INKED_DOTS[wanted.shape[cell]] - both;
  const onlyShown = INKED_DOTS[shownShape] - both;
  return asTwoPixels(
    both * squaredDistance(wanted.top[cell], shown.top[cell]) +
      onlyWanted * squaredDistance(wanted.top[cell], shown.bottom[cell]) +
      onlyShown * squaredDistance(wanted.bottom[cell], shown.top[cell]) +
      (DOTS - both - onlyWanted - onlyShown) * squaredDistance(wanted.bottom[cell], shown.bottom[cell]),
  );
}
