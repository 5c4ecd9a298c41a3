import { mix } from '../../image/color.ts';
import { drawRow, FULL_LIGHT } from '../../image/sampler.ts';
import { SMALLEST_LEVEL, type Texture } from '../../image/texture.ts';
import { clamp } from '../../math/scalar.ts';
import type { Material } from '../../world/map/material.ts';
import type { Frame } from './frame.ts';

/** The top of a sky texture is this many cells above the horizon, seen from one cell away. */
const SKY_HEIGHT = 0.6;
/**
 * Above its top, the texture comes back down as in a mirror, which closes the clouds that the top cuts
 * through. Over this share of its height it fades into the colour of the zenith.
 */
const FADE = 0.22;
/** The zenith is the mean of the top rows: one texel of the mip level that is this many halvings down. */
const ZENITH_LEVEL = 2;
const LAST_V = 0.9999;

/** Paints part of a row. U goes once round the compass, and V runs down to the horizon. */
export function paintSky(
  frame: Frame,
  material: Material,
  x: number,
  y: number,
  count: number,
  isReflection: boolean,
): void {
  const { target, camera, palette } = frame;
  const angles = camera.columnAngles();
  const paint = palette.paintOf(material);
  const footprintV = 1 / (camera.focal * SKY_HEIGHT);
  const above = camera.horizon - (y + 0.5);
  // Below the horizon, past the edge of the map, the last row goes on as haze.
  const v = 1 - (isReflection ? Math.abs(above) : above) * footprintV;
  const start = y * target.width + x;
  if (v <= -FADE) {
    target.pixels.fill(mix(0, zenithOf(paint.texture), 256), start, start + count);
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

function zenithOf(texture: Texture): number {
  return texture.level(SMALLEST_LEVEL, ZENITH_LEVEL).pixels[0];
}
