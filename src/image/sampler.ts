import type { Bitmap } from './bitmap.ts';
import { fade, OPAQUE } from './color.ts';
import type { Texture } from './texture.ts';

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
 * The one texture sampler. Every surface is drawn as straight runs of samples along which UV and light
 * change evenly: a column of a wall or sprite, a row of floor. Set the fields, then call `draw`.
 */
export class Span {
  /** Index of the first sample in the target, the distance to the next, and how many there are. */
  offset = 0;
  stride = 1;
  count = 0;
  u = 0;
  v = 0;
  stepU = 0;
  stepV = 0;
  /** How much of U and of V one sample covers, which picks the mip level. */
  footprintU = 0;
  footprintV = 0;
  /** Whether the target shows through transparent texels. Otherwise they are black. */
  blend = false;
  private red = LIGHT_ONE;
  private green = LIGHT_ONE;
  private blue = LIGHT_ONE;
  private redStep = 0;
  private greenStep = 0;
  private blueStep = 0;
  /** Drawing first fetches the span's texels to here, then lights them. Two small loops beat one large. */
  private texels = new Int32Array(256);

  /** Light for the whole span; 1 leaves a channel as it is. */
  setLight(red: number, green: number, blue: number): void {
    this.red = (red * LIGHT_ONE) | 0;
    this.green = (green * LIGHT_ONE) | 0;
    this.blue = (blue * LIGHT_ONE) | 0;
    this.redStep = this.greenStep = this.blueStep = 0;
  }

  /** Makes an opaque span's light slide from what `setLight` gave to this, over `count` samples. */
  setEndLight(red: number, green: number, blue: number): void {
    const share = 1 / this.count;
    this.redStep = ((red * LIGHT_ONE - this.red) * share) | 0;
    this.greenStep = ((green * LIGHT_ONE - this.green) * share) | 0;
    this.blueStep = ((blue * LIGHT_ONE - this.blue) * share) | 0;
  }

  draw(target: Int32Array, texture: Texture, mapping: Mapping, seconds: number): void {
    if (this.count > this.texels.length) this.texels = new Int32Array(2 * this.count);
    const level = texture.level(
      mipLevel(this.footprintU * Math.abs(mapping.scaleU) * texture.width),
      mipLevel(this.footprintV * Math.abs(mapping.scaleV) * texture.height),
    );
    const wraps = mapping.addressU === 'wrap' && mapping.addressV === 'wrap';
    const isEven = (this.redStep | this.greenStep | this.blueStep) === 0;
    if (level.pixels.length === 1 && wraps && isEven && this.stride === 1 && !this.blend) {
      // A row of plain floor or ceiling, which is half the picture in most cub3D scenes.
      target.fill(
        lit(level.pixels[0], this.red, this.green, this.blue, 255),
        this.offset,
        this.offset + this.count,
      );
      return;
    }
    if (wraps) {
      const u = (this.u * mapping.scaleU + mapping.scrollU * seconds) * TILE;
      const v = (this.v * mapping.scaleV + mapping.scrollV * seconds) * TILE;
      const stepU = this.stepU * mapping.scaleU * TILE;
      const stepV = this.stepV * mapping.scaleV * TILE;
      this.fetchWrapped(level, u | 0, v | 0, stepU | 0, stepV | 0);
    } else {
      this.fetchAddressed(level, mapping, seconds);
    }
    const isGrey = this.red === this.green && this.red === this.blue && this.red <= LIGHT_ONE;
    if (this.blend) this.writeBlended(target);
    else if (isEven && isGrey) this.writeFaded(target);
    else this.writeLit(target);
  }

  // U and V are 32-bit fractions of a tile, so integer overflow does the wrapping, for any texture size.
  private fetchWrapped(
    { pixels, width, height }: Bitmap,
    u: number,
    v: number,
    stepU: number,
    stepV: number,
  ): void {
    const { texels, count } = this;
    for (let i = 0; i < count; i++) {
      const x = Math.imul(u >>> 16, width) >> 16;
      const y = Math.imul(v >>> 16, height) >> 16;
      texels[i] = pixels[(Math.imul(y, width) + x) | 0];
      u = (u + stepU) | 0;
      v = (v + stepV) | 0;
    }
  }

  private fetchAddressed({ pixels, width, height }: Bitmap, mapping: Mapping, seconds: number): void {
    for (let i = 0; i < this.count; i++) {
      const u = (this.u + i * this.stepU) * mapping.scaleU + mapping.scrollU * seconds;
      const v = (this.v + i * this.stepV) * mapping.scaleV + mapping.scrollV * seconds;
      const x = address(Math.floor(u * width), width, mapping.addressU);
      const y = address(Math.floor(v * height), height, mapping.addressV);
      this.texels[i] = x < 0 || y < 0 ? mapping.border : pixels[y * width + x];
    }
  }

  /** Even, white light, which is all that a cub3D scene has, is one weight for all channels. */
  private writeFaded(target: Int32Array): void {
    const { texels, count, stride } = this;
    const weight = this.red >> 8;
    for (let i = 0, at = this.offset | 0; i < count; i++, at = (at + stride) | 0) {
      target[at] = OPAQUE | fade(texels[i], weight);
    }
  }

  private writeLit(target: Int32Array): void {
    const { texels, count, stride, redStep, greenStep, blueStep } = this;
    let { red, green, blue } = this;
    for (let i = 0, at = this.offset | 0; i < count; i++, at = (at + stride) | 0) {
      target[at] = lit(texels[i], red, green, blue, 255);
      red = (red + redStep) | 0;
      green = (green + greenStep) | 0;
      blue = (blue + blueStep) | 0;
    }
  }

  private writeBlended(target: Int32Array): void {
    const { texels, count, stride, red, green, blue } = this;
    for (let i = 0, at = this.offset | 0; i < count; i++, at = (at + stride) | 0) {
      const alpha = texels[i] >>> 24;
      if (alpha === 0) continue;
      // Capped at its alpha, a premultiplied texel leaves room in each byte for what shows through it.
      const color = lit(texels[i], red, green, blue, alpha);
      target[at] = alpha === 255 ? color : OPAQUE | (color + fade(target[at], 255 - alpha));
    }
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
