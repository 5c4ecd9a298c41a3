import { grouped, type Line, Problem } from '../diagnostics.ts';
import { MEGABYTE } from '../files.ts';

export const IMAGE_BYTES_LIMIT: number = 128 * MEGABYTE;
export const IMAGE_PIXELS_LIMIT: number = 64 * 1024 * 1024;
const IMAGE_SIDE_LIMIT = 16_384;

/** Throws if an image of this size is not to be read. */
export type SizeCheck = (width: number, height: number, line?: Line) => void;

export function checkImageSize(width: number, height: number, line?: Line): void {
  if (width < 1 || height < 1) {
    throw new Problem(`the image is ${width}x${height}, so it has no pixels`, line);
  }
  if (Math.max(width, height) > IMAGE_SIDE_LIMIT || width * height > IMAGE_PIXELS_LIMIT) {
    const limit = `${grouped(IMAGE_SIDE_LIMIT)} a side and 64M pixels`;
    throw new Problem(`the image is ${width}x${height}, past the limit of ${limit}`, line);
  }
}
