import { createRequire } from 'node:module';
import { Bitmap } from '../../image/bitmap.ts';
import { Problem } from '../diagnostics.ts';
import { checkImageSize } from './image-limits.ts';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** Deflate cannot pack more than this many bytes into one. */
const BEST_COMPRESSION = 1032;

// Loaded on first use: most runs never meet a PNG.
const load = createRequire(import.meta.url);
const pngjs = (): typeof import('pngjs') => load('pngjs') as typeof import('pngjs');
const zlib = (): typeof import('node:zlib') => load('node:zlib') as typeof import('node:zlib');

export const isPng = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 8) === SIGNATURE;

export function readPng(bytes: Buffer): Bitmap {
  if (bytes.length < 33 || bytes.toString('latin1', 12, 16) !== 'IHDR') {
    throw new Problem('the PNG has no header');
  }
  const width = bytes.readUInt32BE(16);
  const height = bytes.readUInt32BE(20);
  checkImageSize(width, height);
  const rawSize = (width * height * bytes[24] * (CHANNELS_BY_COLOR_TYPE[bytes[25]] ?? 0)) / 8;
  const { data, end } = findData(bytes);
  if (rawSize > data.length * BEST_COMPRESSION) {
    throw new Problem(`the PNG claims ${width}x${height} pixels, but is too short to hold them`);
  }
  try {
    // pngjs fills in for data that ends early, and puts no bound on what interlaced data inflates to.
    const inflated = zlib().inflateSync(data, { maxOutputLength: Math.ceil(rawSize) + 4 * height + 64 });
    if (inflated.length < rawSize + height) throw new Error('its pixel data ends early');
    // zlib has just checked the pixels' own checksum, far faster than pngjs would check the chunks'.
    return Bitmap.fromRgba(
      width,
      height,
      pngjs().PNG.sync.read(bytes.subarray(0, end), { checkCRC: false }).data,
    );
  } catch (error) {
    throw new Problem(`the PNG is damaged: ${(error as Error).message}`);
  }
}

/** The compressed pixels, and where the image ends: some programs leave bytes after that. */
function findData(bytes: Buffer): { data: Buffer; end: number } {
  const parts: Buffer[] = [];
  for (let at = 8; at + 12 <= bytes.length; ) {
    const type = bytes.toString('latin1', at + 4, at + 8);
    const end = at + 12 + bytes.readUInt32BE(at);
    if (type === 'IHDR' && at > 8) throw new Problem('the PNG is damaged: it has two headers');
    if (type === 'IDAT') parts.push(bytes.subarray(at + 8, end - 4));
    if (type === 'IEND') return { data: Buffer.concat(parts), end };
    at = end;
  }
  throw new Problem('the PNG is cut short');
}

export function writePng(image: Bitmap): Buffer {
  const { PNG } = pngjs();
  const png = new PNG();
  png.width = image.width;
  png.height = image.height;
  png.data = Buffer.from(image.toRgba().buffer);
  // The Paeth filter alone is as small as trying all five on these pictures, and far quicker.
  return PNG.sync.write(png, { filterType: 4 });
}
