import { createRequire } from 'node:module';
import { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE, rgb } from '../../image/color.ts';
import { Problem } from '../diagnostics.ts';
import type { SizeCheck } from './image-limits.ts';
import { RASTER_FORMATS, type RasterFormat } from './raster-headers.ts';

type Codecs = typeof import('@napi-rs/image');
// Loaded on first use: most runs meet only XPM.
const codecs = (): Codecs => createRequire(import.meta.url)('@napi-rs/image') as Codecs;

/** From this EXIF orientation up, a photo is stored on its side. */
const FIRST_SIDEWAYS = 5;

export const rasterFormatOf = (bytes: Buffer): RasterFormat | undefined =>
  RASTER_FORMATS.find(({ signature }) => bytes.toString('latin1', 0, signature.length) === signature);

/** Decodes a PNG, a JPEG or a BMP, once its header has shown that it is of a size to hold. */
export function readRaster(bytes: Buffer, format: RasterFormat, checkSize: SizeCheck): Bitmap {
  const { width, height, leastBytes, isDeep } = format.readHeader(bytes);
  checkSize(width, height);
  if (bytes.length < leastBytes) {
    throw new Problem(`the ${format.name} claims ${width}x${height} pixels, but is too short to hold them`);
  }
  const decoder = new (codecs().Transformer)(bytes);
  try {
    const orientation = format.name === 'JPEG' ? (decoder.metadataSync(true).orientation ?? 1) : 1;
    const samples = (orientation > 1 ? decoder.rotate() : decoder).rawPixelsSync();
    const image = orientation >= FIRST_SIDEWAYS ? new Bitmap(height, width) : new Bitmap(width, height);
    fill(image.pixels, isDeep ? toEightBits(samples) : samples);
    return image;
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

function toEightBits(samples: Buffer): Uint8Array {
  const wide = new Uint16Array(samples.buffer, samples.byteOffset, samples.length / 2);
  const narrow = new Uint8Array(wide.length);
  for (let i = 0; i < wide.length; i++) narrow[i] = Math.round(wide[i] / 257);
  return narrow;
}

/** A pixel's samples are grey or red, green and blue, and then perhaps alpha. */
function fill(pixels: Int32Array, samples: Uint8Array): void {
  const channels = samples.length / pixels.length;
  if (![1, 2, 3, 4].includes(channels)) throw new Error('its headers disagree about its size');
  const step = channels > 2 ? 1 : 0;
  const hasAlpha = channels % 2 === 0;
  for (let i = 0, at = 0; i < pixels.length; i++, at += channels) {
    const color = rgb(samples[at], samples[at + step], samples[at + 2 * step]);
    const alpha = hasAlpha ? samples[at + channels - 1] << 24 : OPAQUE;
    pixels[i] = alpha === 0 ? 0 : alpha | color;
  }
}
