import { mix, OPAQUE, squaredDistance } from '../../image/color.ts';
import { drawRow, FULL_LIGHT } from '../../image/sampler.ts';
import type { Texture } from '../../image/texture.ts';
import { clamp } from '../../math/scalar.ts';
import type { Material } from '../../world/map/material.ts';
import type { Canvas } from './canvas.ts';

/** The top of a sky texture is this many cells above the horizon, seen from one cell away. */
const SKY_HEIGHT = 0.6;
/**
 * Above its top, the texture comes back down as in a mirror, which closes the clouds that the top cuts
 * through. Over this share of its height it fades into the colour of the zenith.
 */
const FADE = 0.12;
const LAST_V = 0.9999;

/** Paints part of a row. U goes once round the compass, and V runs down to the horizon. */
export function paintSky(
  canvas: Canvas,
  material: Material,
  x: number,
  y: number,
  count: number,
  isReflection: boolean,
): void {
  const { target, camera, paints } = canvas;
  const angles = camera.columnAngles();
  const paint = paints.paintOf(material);
  const footprintV = 1 / (camera.focal * SKY_HEIGHT);
  const above = camera.horizon - (y + 0.5);
  // Below the horizon, past the edge of the map, the last row goes on as haze.
  const v = 1 - (isReflection ? Math.abs(above) : above) * footprintV;
  const start = y * target.width + x;
  if (v <= -FADE) {
    target.pixels.fill(zenithOf(paint.texture), start, start + count);
    return;
  }
  const stepU = (angles[x + count] - angles[x]) / 360 / count;
  const u = (camera.angle + angles[x]) / 360;
  const footprintU = v > 1 && !isReflection ? Math.min(1, stepU + (v - 1)) : stepU;
  const span = { x, y, count, u, v: clamp(Math.abs(v), 0, LAST_V), stepU, stepV: 0, footprintU, footprintV };
  drawRow(target, span, paint, FULL_LIGHT);
  if (v >= 0) return;
  const zenith = zenithOf(paint.texture);
  const weight = ((-v / FADE) * 256) | 0;
  for (let at = start; at < start + count; at++) target.pixels[at] = mix(target.pixels[at], zenith, weight);
}

const zeniths = new WeakMap<Texture, number>();

/** The top row's colour of middling brightness. A mean would be paled by clouds and stars. */
function zenithOf(texture: Texture): number {
  const known = zeniths.get(texture);
  if (known !== undefined) return known;
  const { pixels, offset, width } = texture.level(0, 0);
  const byBrightness = pixels
    .slice(offset, offset + width)
    .sort((a, b) => squaredDistance(a, 0) - squaredDistance(b, 0));
  const zenith = OPAQUE | byBrightness[width >> 1];
  zeniths.set(texture, zenith);
  return zenith;
}
