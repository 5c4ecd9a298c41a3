// The sampler's second step: lighting texels and putting them in the target. Light is 16.16 fixed point.

import { fade, OPAQUE } from './color.ts';

/** Even, white light, which is all that a cub3D scene has, is one weight for all channels. */
export function writeFaded(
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
export function writeLit(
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
export function writeBlended(
  texels: Int32Array, count: number,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number,
  redStep: number, greenStep: number, blueStep: number,
): void {
  for (let i = 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
    blendOver(target, at, texels[i], red, green, blue);
    red = (red + redStep) | 0;
    green = (green + greenStep) | 0;
    blue = (blue + blueStep) | 0;
  }
}

export function blendOver(
  target: Int32Array,
  at: number,
  texel: number,
  red: number,
  green: number,
  blue: number,
): void {
  const alpha = texel >>> 24;
  if (alpha === 0) return;
  // Capped at its alpha, a premultiplied texel leaves room in each byte for what shows through it.
  const color = lit(texel, red, green, blue, alpha);
  target[at] = alpha === 255 ? color : OPAQUE | (color + fade(target[at], 255 - alpha));
}

export function lit(texel: number, red: number, green: number, blue: number, ceiling: number): number {
  const r = Math.imul((texel >> 16) & 255, red) >> 16;
  const g = Math.imul((texel >> 8) & 255, green) >> 16;
  const b = Math.imul(texel & 255, blue) >> 16;
  // Few samples are too bright, and this one test lets most of the others by.
  if ((r | g | b) <= ceiling) return OPAQUE | (r << 16) | (g << 8) | b;
  return OPAQUE | (Math.min(ceiling, r) << 16) | (Math.min(ceiling, g) << 8) | Math.min(ceiling, b);
}
