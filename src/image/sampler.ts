import type { Bitmap } from './bitmap.ts';
import { fetchAddressed, fetchColumn, fetchRow } from './fetch.ts';
import { litColumn, litRow } from './lit-spans.ts';
import { blendColumn, copyRow, stretchColumn } from './shortcuts.ts';
import type { Paint, Span } from './span.ts';
import { lit, writeBlended, writeFaded, writeLit } from './write.ts';

export * from './span.ts';

/** A sample may cover this many texels before the next mip level is used. Lower blurs, higher shimmers. */
const TEXELS_PER_SAMPLE = 1.5;
const LIGHT_ONE = 0x10000;

/** What each channel is multiplied by. Painters keep one or two, and have them filled for each span. */
export class Lighting {
  red: number;
  green: number;
  blue: number;

  constructor(red = 0.5, green = 0.5, blue = 0.5) {
    this.red = red;
    this.green = green;
    this.blue = blue;
  }
}

export const FULL_LIGHT: Readonly<Lighting> = new Lighting(1, 1, 1);

/** The light slides from `light` to `endLight`, which is that of the sample just past the end. */
export function drawColumn(
  target: Bitmap,
  span: Span,
  paint: Paint,
  light: Lighting,
  endLight = light,
): void {
  draw(target, true, pin(span), paint, light, endLight);
}

export function drawRow(target: Bitmap, span: Span, paint: Paint, light: Lighting, endLight = light): void {
  draw(target, false, pin(span), paint, light, endLight);
}

class PinnedSpan implements Span {
  x = 0;
  y = 0;
  count = 0;
  u = 0.5;
  v = 0.5;
  stepU = 0.5;
  stepV = 0.5;
  footprintU = 0.5;
  footprintV = 0.5;
}

const pinned = new PinnedSpan();

/** A caller's span goes no further than this copy, so the compiler need never build it. That halves a frame's garbage. */
function pin(span: Span): Span {
  const copy = pinned;
  copy.x = span.x;
  copy.y = span.y;
  copy.count = span.count;
  copy.u = span.u;
  copy.v = span.v;
  copy.stepU = span.stepU;
  copy.stepV = span.stepV;
  copy.footprintU = span.footprintU;
  copy.footprintV = span.footprintV;
  return copy;
}

/** A span with no loop of its own has its texels fetched to here, and then lit. */
let scratch = new Int32Array(256);

/** The one texture sampler. */
function draw(
  target: Bitmap,
  isColumn: boolean,
  span: Span,
  paint: Paint,
  light: Lighting,
  end: Lighting,
): void {
  const { texture, mapping } = paint;
  const { count } = span;
  const stride = isColumn ? target.width : 1;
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
  if (level.width * level.height === 1 && wraps && isEven && !isColumn && !paint.blends) {
    // A row of plain floor or ceiling, which is half the picture in most cub3D scenes.
    target.pixels.fill(lit(level.pixels[level.offset], red, green, blue, 255), start, start + count);
    return;
  }

  if (count > scratch.length) scratch = new Int32Array(2 * count);
  const isGrey = isEven && red === green && red === blue && red <= LIGHT_ONE;
  const readsOneLine = isColumn && wraps && isEven && span.stepU === 0;
  if (readsOneLine && paint.blends) {
    blendColumn(level, span, paint, target.pixels, start, stride, red, green, blue);
    return;
  }
  if (readsOneLine && count > 2 * level.height) {
    stretchColumn(scratch, level, span, paint, target.pixels, start, stride, red, green, blue, isGrey);
    return;
  }
  if (!isColumn && wraps && light === FULL_LIGHT && isEven && span.stepV === 0 && !paint.blends) {
    copyRow(level, span, paint, target.pixels, start);
    return;
  }
  if (wraps && !isGrey && !paint.blends) {
    const { pixels } = target;
    if (isColumn) {
      litColumn(level, span, paint, pixels, start, stride, red, green, blue, redStep, greenStep, blueStep);
    } else litRow(level, span, paint, pixels, start, red, green, blue, redStep, greenStep, blueStep);
    return;
  }
  if (!wraps) fetchAddressed(scratch, level, span, paint, isColumn);
  else if (isColumn) fetchColumn(scratch, level, span, paint);
  else fetchRow(scratch, level, span, paint);
  if (isGrey && !paint.blends) {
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

function mipLevel(texels: number): number {
  if (texels < TEXELS_PER_SAMPLE) return 0;
  return 32 - Math.clz32(Math.min(texels / TEXELS_PER_SAMPLE, 0x3fff) | 0);
}
