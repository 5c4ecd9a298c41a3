// Draws a model as pixel art: one ray to a texel, a few bands of light, and a line wherever parts overlap.

import { Canvas, CLEAR } from './canvas.ts';
import {
  dot,
  length,
  type Model,
  minus,
  ORIGIN,
  plus,
  type Solid,
  shaded,
  unit,
  type Vector,
} from './model.ts';

const SUN = unit([-0.5, 0.62, 0.6]);
/** How squarely a surface must face the sun to earn each step of light, from -2 up. */
const BANDS = [-0.1, 0.35, 0.72, 0.95];
/** A part that is this far behind its neighbour on the screen is shaded by it. */
const OVERLAP = 3.5;
const TOUCHING = 0.04;
/** So far off that there is next to no perspective. */
const AFAR = 2000;

interface Hit {
  readonly depth: number;
  readonly light: number;
  readonly at: Vector;
  readonly solid: Solid;
}

/** Marches from the eye through a point, by the distance to the surface each time. All in the solid's space. */
function march(solid: Solid, eye: Vector, through: Vector, sun: Vector): Hit | undefined {
  const way = unit(minus(through, eye));
  const nearest = dot(minus(solid.centre, eye), way);
  if (length(minus(plus(eye, way, nearest), solid.centre)) > solid.reach) return undefined;
  for (let gone = Math.max(0, nearest - solid.reach); gone < nearest + solid.reach; ) {
    const at = plus(eye, way, gone);
    const gap = solid.distance(at);
    gone += gap;
    if (gap > TOUCHING) continue;
    const facing = (solid.distance(plus(at, sun, 0.1)) - solid.distance(plus(at, sun, -0.1))) / 0.2;
    const slope = (axis: Vector): number => (solid.distance(plus(at, axis, 0.1)) - gap) / 0.1;
    const steepness = length([slope([1, 0, 0]), slope([0, 1, 0]), slope([0, 0, 1])]);
    const light = BANDS.filter((band) => facing > band * steepness).length - 2;
    return { depth: gone / length(minus(through, eye)), light, at, solid };
  }
  return undefined;
}

/** The origin is at the middle of the bottom edge, just above the outline. */
export function portrait(model: Model, width: number, height: number, eye: Vector = [0, 0, AFAR]): Canvas {
  const hits: (Hit | undefined)[] = [];
  for (const solid of model.solids) {
    const [from, origin] = [solid.toLocal(eye), solid.toLocal(ORIGIN)];
    const direction = (way: Vector): Vector => minus(solid.toLocal(way), origin);
    const [right, up, sun] = [direction([1, 0, 0]), direction([0, 1, 0]), unit(direction(SUN))];
    for (let i = 0; i < width * height; i++) {
      const [x, y] = [(i % width) + 0.5 - width / 2, height - 1.5 - Math.floor(i / width)];
      const hit = march(solid, from, plus(plus(origin, right, x), up, y), sun);
      if (hit && hit.depth < (hits[i]?.depth ?? Infinity)) hits[i] = hit;
    }
  }
  return new Canvas(width, height, (x, y) => {
    const hit = hits[y * width + x];
    if (!hit) return CLEAR;
    const isOverlapped = [-1, 1, -width, width].some((step) => {
      const other = hits[y * width + x + step];
      return other && other.solid !== hit.solid && (hit.depth - other.depth) * eye[2] > OVERLAP;
    });
    return shaded(hit.solid.finish, isOverlapped ? Math.max(-3, hit.light - 2) : hit.light, hit.at);
  }).outline();
}
