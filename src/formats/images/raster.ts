import { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE, rgb } from '../../image/color.ts';
import { Problem } from '../diagnostics.ts';
import { decode } from './codec.ts';
import type { SizeCheck } from './image-limits.ts';
import { RASTER_FORMATS, type RasterFormat, withoutExif } from './raster-headers.ts';

/** From this EXIF orientation up, a photo is stored on its side. */
const FIRST_SIDEWAYS = 5;

export const rasterFormatOf = (bytes: Buffer): RasterFormat | undefined =>
  RASTER_FORMATS.find(({ signature }) => bytes.toString('latin1', 0, signature.length) === signature);

/** Decodes a PNG, a JPEG or a BMP, once its header has shown that it is of a size to hold. */
export function readRaster(bytes: Buffer, format: RasterFormat, checkSize: SizeCheck): Bitmap {
  const { width, height, leastBytes, isDeep, orientation = 1 } = format.readHeader(bytes);
  checkSize(width, height);
  if (bytes.length < leastBytes) {
    throw new Problem(`the ${format.name} claims ${width}x${height} pixels, but is too short to hold them`);
  }
  try {
    const samples = decode(orientation > 1 ? withoutExif(bytes) : bytes, width * height, orientation);
    const pixels = toPixels(isDeep ? toEightBits(samples) : samples, width * height);
    return orientation >= FIRST_SIDEWAYS
      ? new Bitmap(height, width, pixels)
      : new Bitmap(width, height, pixels);
  } catch (error) {
    const reason = (error as Error).message.replace(
      /^.*?(?:Decode image failed|decoding \w+:) (?!.*decoding \w+:)/s,
      '',
    );
    throw new Problem(
      `the ${format.name} is damaged: ${reason.startsWith('CRC') ? 'a checksum is wrong' : reason}`,
    );
  }
}

function toEightBits(samples: Uint8Array): Uint8Array {
  const wide = new Uint16Array(samples.buffer, samples.byteOffset, samples.length / 2);
  const narrow = new Uint8Array(wide.length);
  for (let i = 0; i < wide.length; i++) narrow[i] = Math.round(wide[i] / 257);
  return narrow;
}

function toPixels(samples: Uint8Array, count: number): Int32Array {
  const channels = samples.length / count;
  if (channels === 4) return reorderInPlace(new Int32Array(samples.buffer, samples.byteOffset, count));
  if (![1, 2, 3].includes(channels)) throw new Error('its headers disagree about its size');
  const pixels = new Int32Array(count);
  const step = channels === 3 ? 1 : 0;
  for (let i = 0, at = 0; i < count; i++, at += channels) {
    const alpha = channels === 2 ? samples[at + 1] << 24 : OPAQUE;
    pixels[i] = alpha === 0 ? 0 : alpha | rgb(samples[at], samples[at + step], samples[at + 2 * step]);
  }
  return pixels;
}

/** The bytes R, G, B, A read as one number are 0xAABBGGRR, so red and blue change places. */
function reorderInPlace(pixels: Int32Array): Int32Array {
  for (let i = 0; i < pixels.length; i++) {
    const read = pixels[i];
    pixels[i] = read >>> 24 === 0 ? 0 : (read & 0xff00ff00) | ((read & 0xff) << 16) | ((read >> 16) & 0xff);
  }
  return pixels;
}
