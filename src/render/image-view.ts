import type { Bitmap } from '../image/bitmap.ts';
import { OPAQUE } from '../image/color.ts';
import { type AddressMode, drawRow, FULL_LIGHT, PLAIN_MAPPING } from '../image/sampler.ts';
import type { Texture } from '../image/texture.ts';
import { clamp } from '../math/scalar.ts';
import { BACKGROUND } from './relief/relief.ts';

const CHECKS = [OPAQUE | 0x55555f, OPAQUE | 0x8a8a94];
const CHECK_SAMPLES = 8;

/**
 * Draws a texture flat on a checkerboard. Its corner is at `left`, `top`, and a texel is `scale`
 * samples wide.
 */
export function drawImage(
  target: Bitmap,
  texture: Texture,
  left: number,
  top: number,
  scale: number,
  mode: AddressMode,
): void {
  const width = texture.width * scale;
  const height = texture.height * scale;
  const mapping = { ...PLAIN_MAPPING, addressU: mode, addressV: mode };
  const covered = (start: number, size: number, limit: number): number[] =>
    mode === 'border'
      ? [start, start + size].map((edge) => clamp(Math.ceil(edge - 0.5), 0, limit))
      : [0, limit];
  const [firstColumn, endColumn] = covered(left, width, target.width);
  const [firstRow, endRow] = covered(top, height, target.height);

  const paint = { texture, mapping, seconds: 0, blends: true };
  target.pixels.fill(BACKGROUND);
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      target.pixels[row * target.width + column] =
        CHECKS[((row / CHECK_SAMPLES) ^ (column / CHECK_SAMPLES)) & 1];
    }
    const span = {
      x: firstColumn,
      y: row,
      count: endColumn - firstColumn,
      u: (firstColumn + 0.5 - left) / width,
      v: (row + 0.5 - top) / height,
      stepU: 1 / width,
      stepV: 0,
      footprintU: 1 / width,
      footprintV: 1 / height,
    };
    drawRow(target, span, paint, FULL_LIGHT);
  }
}
