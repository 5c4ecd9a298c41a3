import type { Bitmap, Rect } from '../../image/bitmap.ts';
import { alphaOf } from '../../image/color.ts';

/** Editors leave a few texels a shade short of opaque, and those are no window. */
const NEARLY_OPAQUE = 240;

const isGap = (pixel: number): boolean => alphaOf(pixel) < NEARLY_OPAQUE;

/** Where an image is transparent. It knows each row's first and last gap, so an opaque frame needs no search. */
export class Gaps {
  private readonly firsts: Int32Array;
  private readonly lasts: Int32Array;

  constructor(private readonly image: Bitmap) {
    const { width, height } = image;
    this.firsts = new Int32Array(height).fill(width);
    this.lasts = new Int32Array(height).fill(-1);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (!isGap(image.at(x, y))) continue;
        this.firsts[y] = Math.min(this.firsts[y], x);
        this.lasts[y] = x;
      }
    }
  }

  areIn({ x, y, width, height }: Rect): boolean {
    for (let row = y; row < y + height; row++) {
      const last = Math.min(x + width - 1, this.lasts[row]);
      for (let column = Math.max(x, this.firsts[row]); column <= last; column++) {
        if (isGap(this.image.at(column, row))) return true;
      }
    }
    return false;
  }
}
