import { createRequire } from 'node:module';
import type { Bitmap } from '../../image/bitmap.ts';

// Loaded on first use: most runs never write a PNG.
const pngjs = (): typeof import('pngjs') => createRequire(import.meta.url)('pngjs') as typeof import('pngjs');

export function writePng(image: Bitmap): Buffer {
  const { PNG } = pngjs();
  const png = new PNG();
  png.width = image.width;
  png.height = image.height;
  png.data = Buffer.from(image.toRgba().buffer);
  // The Paeth filter alone is as small as trying all five on these pictures, and far quicker.
  return PNG.sync.write(png, { filterType: 4 });
}
