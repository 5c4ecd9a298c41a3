import type { Bitmap } from '../../image/bitmap.ts';
import { Problem, type Report } from '../diagnostics.ts';
import { readRegularFile } from '../files.ts';
import { checkImageSize, IMAGE_BYTES_LIMIT, type SizeCheck } from './image-limits.ts';
import { rasterFormatOf, readRaster } from './raster.ts';
import { readXpm } from './xpm/xpm.ts';
import { isXpm42, readXpm42 } from './xpm/xpm42.ts';

export const IMAGE_EXTENSIONS: readonly string[] = ['.xpm', '.xpm42', '.png', '.jpg', '.jpeg', '.bmp'];

/** Formats that people rename to .xpm or .png in the hope that it converts them. */
const OTHER_FORMATS: Readonly<Record<string, string>> = {
  GIF8: 'GIF',
  RIFF: 'WebP',
  'II*\0': 'TIFF',
  'MM\0*': 'TIFF',
};

export const looksLikeImage = (bytes: Buffer): boolean =>
  rasterFormatOf(bytes) !== undefined || bytes.subarray(0, 100).includes('XPM');

/** The content tells the type, whatever the name says. */
export function readImage(bytes: Buffer, report: Report, checkSize: SizeCheck = checkImageSize): Bitmap {
  const format = rasterFormatOf(bytes);
  if (format) return readRaster(bytes, format, checkSize);
  const other = OTHER_FORMATS[bytes.toString('latin1', 0, 4)];
  if (other) throw new Problem(`this is a ${other} image; convert it to PNG`);
  return (isXpm42(bytes) ? readXpm42 : readXpm)(bytes, report, checkSize);
}

export function loadImage(report: Report, checkSize?: SizeCheck): Bitmap | undefined {
  return report.attempt(() => readImage(readRegularFile(report.file, IMAGE_BYTES_LIMIT), report, checkSize));
}
