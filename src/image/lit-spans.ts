// In a lit scene nearly every span is opaque and wraps. These loops fetch and light such a span in one pass, and
// give exactly what the sampler's two steps would.

import { fixedStepU, fixedStepV, fixedU, fixedV, fixedWeave, texelAt } from './fetch.ts';
import type { Paint, Span } from './span.ts';
import type { Texels } from './texture.ts';
import { lit } from './write.ts';

// biome-ignore format: the parameters come in groups
export function litRow(
  level: Texels, span: Span, paint: Paint,
  target: Int32Array, start: number,
  red: number, green: number, blue: number,
  redStep: number, greenStep: number, blueStep: number,
): void {
  const { pixels, offset, stride, width, height } = level;
  const stepU = fixedStepU(span, paint);
  const stepV = fixedStepV(span, paint);
  let u = fixedU(span, paint);
  let v = fixedV(span, paint);
  for (let at = start | 0, end = (start + span.count) | 0; at < end; at++) {
    const texel = pixels[(offset + Math.imul(texelAt(v, height), stride) + texelAt(u, width)) | 0];
    target[at] = lit(texel, red, green, blue, 255);
    u = (u + stepU) | 0;
    v = (v + stepV) | 0;
    red = (red + redStep) | 0;
    green = (green + greenStep) | 0;
    blue = (blue + blueStep) | 0;
  }
}

// biome-ignore format: the parameters come in groups
export function litColumn(
  level: Texels, span: Span, paint: Paint,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number,
  redStep: number, greenStep: number, blueStep: number,
): void {
  const { pixels, offset, width, height, stride: lineStride } = level;
  const u = fixedU(span, paint);
  const weave = fixedWeave(span, paint);
  const stepV = fixedStepV(span, paint);
  let v = fixedV(span, paint);
  let x = offset + texelAt(u + weave, width);
  const swap = x ^ (offset + texelAt(u - weave, width));
  for (let at = start | 0, end = (start + Math.imul(span.count, stride)) | 0; at < end; at = (at + stride) | 0) {
    target[at] = lit(pixels[(Math.imul(texelAt(v, height), lineStride) + x) | 0], red, green, blue, 255);
    x ^= swap;
    v = (v + stepV) | 0;
    red = (red + redStep) | 0;
    green = (green + greenStep) | 0;
    blue = (blue + blueStep) | 0;
  }
}
