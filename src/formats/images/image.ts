import type { Bitmap } from '../../image/bitmap.ts';
import { Problem, type Report } from '../diagnostics.ts';
import { readRegularFile } from '../files.ts';
import { IMAGE_BYTES_LIMIT } from './image-limits.ts';
import { isPng, readPng } from './png.ts';
import { readXpm } from './xpm.ts';

/** Formats that people rename to .xpm or .png in the hope that it converts them. */
const OTHER_FORMATS: readonly (readonly [string, string])[] = [
  ['\xff\xd8\xff', 'JPEG'],
  ['GIF8', 'GIF'],
  ['BM', 'BMP'],
  ['RIFF', 'WebP'],
];

/** The content tells the type, whatever the name says. */
export function readImage(bytes: Buffer, report: Report): Bitmap {
  if (isPng(bytes)) return readPng(bytes);
  const start = bytes.toString('latin1', 0, 4);
  const other = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (other) throw new Problem(`this is a ${other[1]} image; convert it to PNG or XPM`);
  return readXpm(bytes, report);
}

export function loadImage(report: Report): Bitmap | undefined {
  return report.attempt(() => readImage(readRegularFile(report.file, IMAGE_BYTES_LIMIT), report));
}
