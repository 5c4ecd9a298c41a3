// Three kinds of span fill most of a picture, and have loops of their own. Each reads one line of texels, in
// even light, and gives exactly what the sampler's two steps would.

import { fade, OPAQUE } from './color.ts';
import { fixedStepU, fixedStepV, fixedU, fixedV, TILE, texelAt } from './fetch.ts';
import type { Paint, Span } from './span.ts';
import type { Texels } from './texture.ts';
import { blendOver, lit } from './write.ts';

/** A near wall has far fewer texels than samples, so this lights the texels, and then stretches them. */
// biome-ignore format: the parameters come in groups
export function stretchColumn(
  scratch: Int32Array, level: Texels, span: Span, paint: Paint,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number, isGrey: boolean,
): void {
  const { pixels, height } = level;
  for (let y = 0, from = level.offset + texelAt(fixedU(span, paint), level.width); y < height; y++, from += level.stride) {
    scratch[y] = isGrey ? OPAQUE | fade(pixels[from], red >> 8) : lit(pixels[from], red, green, blue, 255);
  }
  const stepV = fixedStepV(span, paint);
  let v = fixedV(span, paint);
  for (let i = 0, count = span.count | 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
    target[at] = scratch[texelAt(v, height)];
    v = (v + stepV) | 0;
  }
}

/** A sky needs no lighting, so its texels go straight to the target. */
export function copyRow(level: Texels, span: Span, paint: Paint, target: Int32Array, start: number): void {
  const { pixels, width } = level;
  const line = (level.offset + texelAt(fixedV(span, paint), level.height) * level.stride) | 0;
  const stepU = fixedStepU(span, paint);
  let u = fixedU(span, paint);
  for (let at = start | 0, end = (start + span.count) | 0; at < end; at++) {
    target[at] = OPAQUE | pixels[(line + texelAt(u, width)) | 0];
    u = (u + stepU) | 0;
  }
}

/** Most of a sprite is empty, so this leaves out the samples above and below its figure. */
// biome-ignore format: the parameters come in groups
export function blendColumn(
  level: Texels, span: Span, paint: Paint,
  target: Int32Array, start: number, stride: number,
  red: number, green: number, blue: number,
): void {
  const { pixels, height, stride: lineStride } = level;
  const x = texelAt(fixedU(span, paint), level.width);
  const stepV = fixedStepV(span, paint);
  const startV = fixedV(span, paint) >>> 0;
  let first = 0;
  let end = span.count | 0;
  if (stepV > 0 && startV + (end - 1) * stepV < TILE) {
    const extents = (level.extents ??= extentsOf(level));
    first = Math.max(0, Math.floor(((extents[2 * x] / height) * TILE - startV) / stepV)) | 0;
    // `texelAt` drops the low bits of V, so a texel can last a little past its end.
    end = Math.min(end, Math.ceil(((extents[2 * x + 1] / height) * TILE + 0x10000 - startV) / stepV)) | 0;
  }
  const offset = level.offset + x;
  let v = (startV + Math.imul(first, stepV)) | 0;
  for (let i = first, at = (start + first * stride) | 0; i < end; i++, at = (at + stride) | 0) {
    blendOver(target, at, pixels[(offset + Math.imul(texelAt(v, height), lineStride)) | 0], red, green, blue);
    v = (v + stepV) | 0;
  }
}

function extentsOf({ pixels, offset, stride, width, height }: Texels): Int32Array {
  const extents = new Int32Array(2 * width);
  for (let x = 0; x < width; x++) {
    let [top, end] = [0, height];
    while (end > 0 && pixels[offset + (end - 1) * stride + x] === 0) end--;
    while (top < end && pixels[offset + top * stride + x] === 0) top++;
    extents[2 * x] = top;
    extents[2 * x + 1] = end;
  }
  return extents;
}
