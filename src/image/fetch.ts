// The sampler's first step: finding the texels along a span.

import type { AddressMode, Paint, Span } from './span.ts';
import type { Texels } from './texture.ts';

export const TILE = 0x100000000;

// What is called for each sample or span is a function, not a `const`, which V8 would check at each call once bundled.

/** Where both wrap, U and V are 32-bit fractions of a tile, so integer overflow does the wrapping, for any size. */
export function fixed(tiles: number): number {
  return (tiles * TILE) | 0;
}

export function fixedU({ u }: Span, { mapping, seconds }: Paint): number {
  return fixed(u * mapping.scaleU + mapping.scrollU * seconds);
}

export function fixedV({ v }: Span, { mapping, seconds }: Paint): number {
  return fixed(v * mapping.scaleV + mapping.scrollV * seconds);
}

export function fixedStepU({ stepU }: Span, { mapping }: Paint): number {
  return fixed(stepU * mapping.scaleU);
}

export function fixedStepV({ stepV }: Span, { mapping }: Paint): number {
  return fixed(stepV * mapping.scaleV);
}

/** How far a column's first sample lies to the right of its U. The next lies as far to the left. */
export function fixedWeave({ y, stepU }: Span, { mapping }: Paint): number {
  return fixed((y & 1 ? -stepU : stepU) * mapping.scaleU);
}

export function texelAt(fraction: number, size: number): number {
  return Math.imul(fraction >>> 16, size) >> 16;
}

export function fetchRow(texels: Int32Array, level: Texels, span: Span, paint: Paint): void {
  const { pixels, offset, stride, width, height } = level;
  const stepU = fixedStepU(span, paint);
  const stepV = fixedStepV(span, paint);
  let u = fixedU(span, paint);
  let v = fixedV(span, paint);
  for (let i = 0, count = span.count | 0; i < count; i++) {
    texels[i] = pixels[(offset + Math.imul(texelAt(v, height), stride) + texelAt(u, width)) | 0];
    u = (u + stepU) | 0;
    v = (v + stepV) | 0;
  }
}

export function fetchColumn(texels: Int32Array, level: Texels, span: Span, paint: Paint): void {
  const { pixels, offset, stride, width, height } = level;
  const u = fixedU(span, paint);
  const weave = fixedWeave(span, paint);
  const stepV = fixedStepV(span, paint);
  let v = fixedV(span, paint);
  let x = offset + texelAt(u + weave, width);
  const swap = x ^ (offset + texelAt(u - weave, width));
  for (let i = 0, count = span.count | 0; i < count; i++) {
    texels[i] = pixels[(Math.imul(texelAt(v, height), stride) + x) | 0];
    x ^= swap;
    v = (v + stepV) | 0;
  }
}

export function fetchAddressed(
  texels: Int32Array,
  level: Texels,
  span: Span,
  { mapping, seconds }: Paint,
  isColumn: boolean,
): void {
  const { pixels, offset, stride, width, height } = level;
  for (let i = 0; i < span.count; i++) {
    const steps = !isColumn ? i : (span.y + i) & 1 ? -1 : 1;
    const u = (span.u + steps * span.stepU) * mapping.scaleU + mapping.scrollU * seconds;
    const v = (span.v + i * span.stepV) * mapping.scaleV + mapping.scrollV * seconds;
    const x = address(Math.floor(u * width), width, mapping.addressU);
    const y = address(Math.floor(v * height), height, mapping.addressV);
    texels[i] = x < 0 || y < 0 ? mapping.border : pixels[offset + y * stride + x];
  }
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
