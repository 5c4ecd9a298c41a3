import type { Bitmap } from '../image/bitmap.ts';
import { mix, OPAQUE } from '../image/color.ts';

const BLOOD = 0xd01818;

/** Reddens the edges. A flash of the whole picture would cost a slow link two whole frames. */
export function drawPain({ pixels, width, height }: Bitmap): void {
  const depth = Math.max(1, height >> 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const inset = Math.min(x, y, width - 1 - x, height - 1 - y);
      if (inset < depth) {
        pixels[y * width + x] = mix(pixels[y * width + x], BLOOD, ((220 * (depth - inset)) / depth) | 0);
      }
    }
  }
}

export function drawDeath({ pixels }: Bitmap): void {
  for (let i = 0; i < pixels.length; i++) pixels[i] = mix(pixels[i], 0x500000, 150);
}

/** Turns red when a shot would hit. */
export function drawSights(picture: Bitmap, horizon: number, isOnTarget: boolean): void {
  const color = OPAQUE | (isOnTarget ? 0xff4030 : 0xd8d8c8);
  const middle = picture.width >> 1;
  const row = Math.round(horizon);
  for (const x of [middle - 3, middle + 2]) picture.fillRect(x, row - 1, 1, 2, color);
  for (const y of [row - 3, row + 2]) picture.fillRect(middle - 1, y, 2, 1, color);
}
