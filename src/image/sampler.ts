import type { Bitmap } from './bitmap.ts';
import { fade, OPAQUE } from './color.ts';
import type { Texels, Texture } from './texture.ts';

export const ADDRESS_MODES = ['wrap', 'mirror', 'clamp', 'border'] as const;
export type AddressMode = (typeof ADDRESS_MODES)[number];

/** How a surface's UV (0 to 1, origin top left) becomes a place in a texture. */
export interface Mapping {
  readonly scaleU: number;
  readonly scaleV: number;
  /** Texture widths and heights a second. */
  readonly scrollU: number;
  readonly scrollV: number;
  readonly addressU: AddressMode;
  readonly addressV: AddressMode;
  readonly border: number;
}

export const PLAIN_MAPPING: Mapping = {
  scaleU: 1,
  scaleV: 1,
  scrollU: 0,
  scrollV: 0,
  addressU: 'wrap',
  addressV: 'wrap',
  border: 0,
};

/** A sample may cover this many texels before the next mip level is used. Lower blurs, higher shimmers. */
const TEXELS_PER_SAMPLE = 1.5;
const LIGHT_ONE = 0x10000;
const TILE = 0x100000000;

/**
 * A straight run of samples along which UV changes evenly. Every surface is drawn as these: a wall or a
 * sprite as columns, a floor as rows.
 */
export interface Span {
  /** The first sample, which is the top or the left one. */
  readonly x: number;
  readonly y: number;
  readonly count: number;
  readonly u: number;
  readonly v: number;
  readonly stepU: number;
  readonly stepV: number;
  /** How much of U and of V one sample covers, which picks the mip level. */
  readonly footprintU: number;
  readonly footprintV: number;
}

/** What a span is painted with. */
export interface Paint {
  readonly texture: Texture;
  readonly mapping: Mapping;
  /** For how long the texture has scrolled. */
  readonly seconds: number;
  /** Whether the target shows through transparent texels. Otherwise they are black. */
  readonly blends: boolean;
}

/** What each channel is multiplied by. */
export interface Lighting {
  readonly red: number;
  readonly green: number;
  readonly blue: number;
}

export const FULL_LIGHT: Lighting = { red: 1, green: 1, blue: 1 };

/** The light slides from `light` to `endLight`, which is that of the sample just past the end. */
export function drawColumn(
  target: Bitmap,
  span: Span,
  paint: Paint,
  light: Lighting,
  endLight = light,
): void {
  draw(target, target.width, span, paint, light, endLight);
}

export function drawRow(target: Bitmap, span: Span, paint: Paint, light: Lighting, endLight = light): void {
  draw(target, 1, span, paint, light, endLight);
}

/** Drawing first fetches a span's texels to here, then lights them. Two small loops beat one large. */
let scratch = new Int32Array(256);

/** The one texture sampler. `stride` is the distance from one of the span's samples to the next. */
function draw(
  target: Bitmap,
  stride: number,
  span: Span,
  paint: Paint,
  light: Lighting,
  end: Lighting,
): void {
  const { texture, mapping } = paint;
  const { count } = span;
  const start = span.y * target.width + span.x;
  const level = texture.level(
    mipLevel(span.footprintU * Math.abs(mapping.scaleU) * texture.width),
    mipLevel(span.footprintV * Math.abs(mapping.scaleV) * texture.height),
  );
  const wraps = mapping.addressU === 'wrap' && mapping.addressV === 'wrap';
  const red = (light.red * LIGHT_ONE) | 0;
  const green = (light.green * LIGHT_ONE) | 0;
  const blue = (light.blue * LIGHT_ONE) | 0;
  const share = light === end ? 0 : 1 / count;
  const redStep = ((end.red * LIGHT_ONE - red) * share) | 0;
  const greenStep = ((end.green * LIGHT_ONE - green) * share) | 0;
  const blueStep = ((end.blue * LIGHT_ONE - blue) * share) | 0;
  const isEven = (redStep | greenStep | blueStep) === 0;
  if (level.width * level.height === 1 && wraps && isEven && stride === 1 && !paint.blends) {
    // A row of plain floor or ceiling, which is half the picture in most cub3D scenes.
    target.pixels.fill(lit(level.pixels[level.offset], red, green, blue, 255), start, start + count);
    return;
  }

  if (count > scratch.length) scratch = new Int32Array(2 * count);
  if (wraps) fetchWrapped(scratch, level, span, paint);
  else fetchAddressed(scratch, level, span, paint);
  if (isEven && red === green && red === blue && red <= LIGHT_ONE && !paint.blends) {
    writeFaded(scratch, count, target.pixels, start, stride, red >> 8);
  } else if (paint.blends) {
    writeBlended(
      scratch,
      count,
      target.pixels,
      start,
      stride,
      red,
      green,
      blue,
      redStep,
      greenStep,
      blueStep,
    );
  } else {
    writeLit(scratch, count, target.pixels, start, stride, red, green, blue, redStep, greenStep, blueStep);
  }
}

// U and V are 32-bit fractions of a tile, so integer overflow does the wrapping, for any texture size.
function fetchWrapped(texels: Int32Array, level: Texels, span: Span, { mapping, seconds }: Paint): void {
  const { pixels, offset, stride, width, height } = level;
  const stepU = (span.stepU * mapping.scaleU * TILE) | 0;
  const stepV = (span.stepV * mapping.scaleV * TILE) | 0;
  let u = ((span.u * mapping.scaleU + mapping.scrollU * seconds) * TILE) | 0;
  let v = ((span.v * mapping.scaleV + mapping.scrollV * seconds) * TILE) | 0;
  for (let i = 0, count = span.count | 0; i < count; i++) {
    const x = Math.imul(u >>> 16, width) >> 16;
    const y = Math.imul(v >>> 16, height) >> 16;
    texels[i] = pixels[(offset + Math.imul(y, stride) + x) | 0];
    u = (u + stepU) | 0;
    v = (v + stepV) | 0;
  }
}

function fetchAddressed(texels: Int32Array, level: Texels, span: Span, { mapping, seconds }: Paint): void {
  const { pixels, offset, stride, width, height } = level;
  for (let i = 0; i < span.count; i++) {
    const u = (span.u + i * span.stepU) * mapping.scaleU + mapping.scrollU * seconds;
    const v = (span.v + i * span.stepV) * mapping.scaleV + mapping.scrollV * seconds;
    const x = address(Math.floor(u * width), width, mapping.addressU);
    const y = address(Math.floor(v * height), height, mapping.addressV);
    texels[i] = x < 0 || y < 0 ? mapping.border : pixels[offset + y * stride + x];
  }
}

/** Even, white light, which is all that a cub3D scene has, is one weight for all channels. */
function writeFaded(
  texels: Int32Array,
  count: number,
  target: Int32Array,
  start: number,
  stride: number,
  weight: number,
): void {
  for (let i = 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
    target[at] = OPAQUE | fade(texels[i], weight);
  }
}

// biome-ignore format: the parameters come in groups
function writeLit(
  texels: Int32Array, count: number,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number,
  redStep: number, greenStep: number, blueStep: number,
): void {
  for (let i = 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
    target[at] = lit(texels[i], red, green, blue, 255);
    red = (red + redStep) | 0;
    green = (green + greenStep) | 0;
    blue = (blue + blueStep) | 0;
  }
}

// biome-ignore format: the parameters come in groups
function writeBlended(
  texels: Int32Array, count: number,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number,
  redStep: number, greenStep: number, blueStep: number,
): void {
  for (let i = 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
    const alpha = texels[i] >>> 24;
    if (alpha > 0) {
      // Capped at its alpha, a premultiplied texel leaves room in each byte for what shows through it.
      const color = lit(texels[i], red, green, blue, alpha);
      target[at] = alpha === 255 ? color : OPAQUE | (color + fade(target[at], 255 - alpha));
    }
    red = (red + redStep) | 0;
    green = (green + greenStep) | 0;
    blue = (blue + blueStep) | 0;
  }
}

function mipLevel(texels: number): number {
  return 32 - Math.clz32(Math.min(texels / TEXELS_PER_SAMPLE, 0x3fff) | 0);
}

/** The texel that stands in for one that may lie outside the texture, or -1 for the border colour. */
function address(texel: number, size: number, mode: AddressMode): number {
  if (texel >= 0 && texel < size) return texel;
  if (mode === 'border') return -1;
  if (mode === 'clamp') return texel < 0 ? 0 : size - 1;
  const period = mode === 'wrap' ? size : 2 * size;
  const phase = texel - Math.floor(texel / period) * period;
  return phase < size ? phase : period - 1 - phase;
}

function lit(texel: number, red: number, green: number, blue: number, ceiling: number): number {
  return (
    OPAQUE |
    (Math.min(ceiling, Math.imul((texel >> 16) & 255, red) >> 16) << 16) |
    (Math.min(ceiling, Math.imul((texel >> 8) & 255, green) >> 16) << 8) |
    Math.min(ceiling, Math.imul(texel & 255, blue) >> 16)
  );
}
