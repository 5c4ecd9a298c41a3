import { drawColumn, FULL_LIGHT, Lighting } from '../../image/sampler.ts';
import { stagger } from '../cast/camera.ts';
import type { Column } from '../cast/column.ts';
import type { Face } from '../cast/face.ts';
import type { Canvas } from './canvas.ts';

/** Light changes evenly along a span, so a tall face is cut where it bends, but into no spans shorter than this. */
const SHORTEST_SPAN = 10;
const LAST_U = 0.99999;

/** The light at a span's two ends. They take turns, since one span ends where the next begins. */
const ENDS = [new Lighting(), new Lighting()];

/** A face is upright and at one distance all the way down, so V steps evenly, and U not at all. */
export function paintFace(canvas: Canvas, column: Column, face: Face, isSeeThrough: boolean): void {
  const { target, camera, light, paints, terrain } = canvas;
  const { material, side, top, bottom } = face;
  const { x } = column;
  const paint = paints.paintOf(material, isSeeThrough);
  const scale = camera.focal / face.distance;
  const stepV = 1 / scale;
  // The more glancing the ray, the more of the texture a column covers.
  const slant =
    (side.rightX - side.leftX) * column.directionY - (side.rightY - side.leftY) * column.directionX;
  const footprintU = stepV / Math.abs(slant);
  const u = Math.max(0, Math.min(LAST_U, face.u));
  // Heights fill the picture with upright edges, and a quarter of a column each way gives those four shades.
  const stepU = terrain.heights ? Math.min(footprintU / 4, u, LAST_U - u) : 0;
  const textureTop = camera.yOf(face.hangsFrom, scale) - stagger(x);
  const isEven = material.glows || light.isFlat || bottom - top === 1;
  // A texture that does not repeat by itself starts again on each storey.
  const hasStoreys = material.mapping.addressV === 'clamp' || material.mapping.addressV === 'border';

  let upper = material.glows ? FULL_LIGHT : light.onFace(face, x, top, ENDS[0]);
  for (let y = top, turn = 1; y < bottom; turn ^= 1) {
    let v = (y - textureTop) / scale;
    let end = isEven || y + SHORTEST_SPAN >= bottom ? bottom : light.nextBend(face, x, y + SHORTEST_SPAN);
    if (hasStoreys) {
      v -= Math.floor(v);
      end = Math.min(end, y + Math.ceil((1 - v) * scale)) | 0;
    }
    const lower = isEven ? upper : light.onFace(face, x, end, ENDS[turn]);
    drawColumn(
      target,
      { x, y, count: end - y, u, v, stepU, stepV, footprintU, footprintV: stepV },
      paint,
      upper,
      lower,
    );
    upper = lower;
    y = end;
  }
}
