import { drawColumn, FULL_LIGHT, type Lighting } from '../../image/sampler.ts';
import { clamp } from '../../math/scalar.ts';
import { stagger } from '../cast/camera.ts';
import type { Column, Face } from '../cast/column.ts';
import { COURSE_HEIGHT } from '../light/lightmap.ts';
import type { Frame } from './frame.ts';

/** Light changes evenly along a span, so a tall face is cut where it bends, but into no spans shorter than this. */
const SHORTEST_SPAN = 6;
/** Where there are heights, the foot of a face is darker, up to this height. That is what makes a stair read. */
const FOOT_HEIGHT = 0.25;
const FOOT_SHADE = 0.3;

/** A face is upright and at one distance all the way down, so V steps evenly, and U not at all. */
export function paintFace(frame: Frame, column: Column, face: Face, isSeeThrough: boolean): void {
  const { target, camera, light, palette, terrain } = frame;
  const { material, side, top, bottom } = face;
  const paint = palette.paintOf(material, isSeeThrough);
  const scale = camera.focal / face.distance;
  const stepV = 1 / scale;
  // The more glancing the ray, the more of the texture a column covers.
  const slant =
    (side.rightX - side.leftX) * column.directionY - (side.rightY - side.leftY) * column.directionX;
  const footprintU = stepV / Math.abs(slant);
  const u = clamp(face.u, 0, 0.99999);
  const textureTop = camera.yOf(face.hangsFrom, scale) - stagger(column.x);
  // North and south faces are in shade, and diagonal ones half so.
  const { shade: northShade } = terrain.level;
  const shade = side.normalY === 0 ? 1 : side.normalX === 0 ? northShade : (1 + northShade) / 2;
  const isEven = material.glows || light.isFlat;
  const { addressV } = material.mapping;
  const startsEachStorey = addressV === 'clamp' || addressV === 'border';

  let z = face.hangsFrom - (top - textureTop) * stepV;
  let upper = material.glows
    ? FULL_LIGHT
    : isEven
      ? light.onFace(face, z, shade)
      : lightAt(frame, face, z, shade);
  for (let y = top; y < bottom; ) {
    const v = (y - textureTop) / scale;
    const storey = startsEachStorey ? Math.floor(v) : 0;
    let end = startsEachStorey
      ? Math.min(bottom, Math.max(y + 1, Math.ceil(textureTop + (storey + 1) * scale)))
      : bottom;
    if (!isEven) {
      const bend = nextBend(face, z - SHORTEST_SPAN * stepV, light.varies);
      end = Math.min(end, Math.max(y + 1, camera.rowBelow(bend, scale, column.x)));
    }
    z = face.hangsFrom - (end - textureTop) * stepV;
    const lower = isEven ? upper : lightAt(frame, face, z, shade);
    const span = {
      x: column.x,
      y,
      count: end - y,
      u,
      v: v - storey,
      stepU: 0,
      stepV,
      footprintU,
      footprintV: stepV,
    };
    drawColumn(target, span, paint, upper, lower);
    upper = lower;
    y = end;
  }
}

/** The first height below `z` at which a face's light changes its slope. */
function nextBend({ foot }: Face, z: number, isBaked: boolean): number {
  const course = isBaked ? Math.floor(z / COURSE_HEIGHT) * COURSE_HEIGHT : -Infinity;
  return z > foot + FOOT_HEIGHT ? Math.max(course, foot + FOOT_HEIGHT) : -Infinity;
}

function lightAt({ light, terrain }: Frame, face: Face, z: number, shade: number): Lighting {
  // A scene with no lights and no shade asks for its textures as they are.
  const strength = light.varies ? FOOT_SHADE : FOOT_SHADE * Math.max(0, 1 - terrain.level.shade);
  const lowness = clamp(1 - (z - face.foot) / FOOT_HEIGHT, 0, 1);
  return light.onFace(face, z, shade * (1 - strength * lowness));
}
