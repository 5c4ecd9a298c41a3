// Figures are built from a few solids, so that every pose and facing shows the same body.
// Lengths are texels. x grows to the right, y up, and z towards the viewer.

import { tone } from './canvas.ts';

export type Vector = readonly [number, number, number];
/** The colour at a point of a solid, under so many steps of light. A plain colour is matt. */
export type Finish = number | ((light: number, at: Vector) => number);

export const plus = (a: Vector, b: Vector, times = 1): Vector => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const minus = (a: Vector, b: Vector): Vector => plus(a, b, -1);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector): number => Math.sqrt(dot(a, a));
export const between = (a: Vector, b: Vector, share: number): Vector => plus(a, minus(b, a), share);
export const ORIGIN: Vector = [0, 0, 0];
export const unit = (a: Vector): Vector => plus(ORIGIN, a, 1 / length(a));

export const glow =
  (color: number): Finish =>
  () =>
    color;
export const metal =
  (color: number): Finish =>
  (light) =>
    tone(color, light >= 2 ? 3.5 : light * 1.25 - 0.25);
export const shaded = (finish: Finish, light: number, at: Vector): number =>
  typeof finish === 'number' ? tone(finish, Math.min(1, light)) : finish(light, at);
/** A finish that changes from place to place. */
export const patterned =
  (choose: (at: Vector) => Finish): Finish =>
  (light, at) =>
    shaded(choose(at), light, at);

export interface Solid {
  /** At most the distance to its surface, and negative inside. */
  readonly distance: (at: Vector) => number;
  /** A sphere that holds it. */
  readonly centre: Vector;
  readonly reach: number;
  readonly finish: Finish;
  /** From the model's space to the one in which the solid was made. */
  readonly toLocal: (at: Vector) => Vector;
}

/** How far along the line from `a` to `b` a point lies: 0 at `a`, 1 at `b`. */
function along(at: Vector, a: Vector, b: Vector): number {
  const line = minus(b, a);
  return dot(minus(at, a), line) / dot(line, line);
}

const withinEnds = (share: number): number => Math.max(0, Math.min(1, share));

export class Model {
  constructor(readonly solids: Solid[] = []) {}

  ball(centre: Vector, size: number | Vector, finish: Finish): this {
    const radii: Vector = typeof size === 'number' ? [size, size, size] : size;
    const least = Math.min(...radii);
    return this.solid(centre, Math.max(...radii), finish, (at) => {
      const [x, y, z] = minus(at, centre);
      return (length([x / radii[0], y / radii[1], z / radii[2]]) - 1) * least;
    });
  }

  /** Tapers from one radius to another, and has round ends. */
  limb(a: Vector, b: Vector, from: number, to: number, finish: Finish): this {
    return this.solid(between(a, b, 0.5), length(minus(a, b)) / 2 + Math.max(from, to), finish, (at) => {
      const share = withinEnds(along(at, a, b));
      return length(minus(at, between(a, b, share))) - from - (to - from) * share;
    });
  }

  /** A cylinder or a cone, with flat ends. */
  rod(a: Vector, b: Vector, from: number, to: number, finish: Finish): this {
    const span = length(minus(a, b));
    const slant = span / Math.hypot(span, to - from);
    return this.solid(between(a, b, 0.5), span / 2 + Math.max(from, to), finish, (at) => {
      const share = along(at, a, b);
      const outside = length(minus(at, between(a, b, share))) - from - (to - from) * share;
      return Math.max(outside * slant, (Math.abs(share - 0.5) - 0.5) * span);
    });
  }

  /** `half` is half of each side. The edges are a little rounded, to catch the light. */
  box(centre: Vector, half: Vector, finish: Finish): this {
    const bevel = Math.min(0.8, ...half);
    return this.solid(centre, length(half), finish, (at) => {
      const [x, y, z] = minus(at, centre).map((value, i) => Math.max(0, Math.abs(value) - half[i] + bevel));
      return length([x, y, z]) - bevel;
    });
  }

  /** Cloth or a wing: thin triangles from one point to a line through the others. */
  fan(root: Vector, rim: readonly Vector[], finish: Finish): this {
    for (let i = 1; i < rim.length; i++) {
      const [a, b] = [rim[i - 1], rim[i]];
      const [u, v] = [minus(a, root), minus(b, root)];
      const area = dot(u, u) * dot(v, v) - dot(u, v) ** 2;
      this.solid(root, Math.max(length(u), length(v)) + 1, finish, (at) => {
        const w = minus(at, root);
        const ofA = (dot(w, u) * dot(v, v) - dot(w, v) * dot(u, v)) / area;
        const ofB = (dot(w, v) * dot(u, u) - dot(w, u) * dot(u, v)) / area;
        const toEdge = (p: Vector, q: Vector): number =>
          length(minus(at, between(p, q, withinEnds(along(at, p, q)))));
        const isOver = ofA > 0 && ofB > 0 && ofA + ofB < 1;
        const gap = isOver
          ? length(plus(plus(w, u, -ofA), v, -ofB))
          : Math.min(toEdge(root, a), toEdge(a, b), toEdge(b, root));
        return gap - 0.6;
      });
    }
    return this;
  }

  add(part: Model): this {
    this.solids.push(...part.solids);
    return this;
  }

  /** Builds the left side with -1, and the right with 1. */
  mirrored(build: (model: this, side: number) => unknown): this {
    for (const side of [-1, 1]) build(this, side);
    return this;
  }

  moved(by: Vector): Model {
    return this.placed((at) => minus(at, by));
  }

  scaled(times: number): Model {
    return this.placed((at) => plus(ORIGIN, at, 1 / times));
  }

  /** Anticlockwise, as seen from the axis's far end: about x it bows, and about y it turns to the right. */
  turned(axis: 'x' | 'y' | 'z', degrees: number, pivot = ORIGIN): Model {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const [first, second] = { x: [1, 2], y: [2, 0], z: [0, 1] }[axis];
    return this.placed((at) => {
      const from = minus(at, pivot);
      const to: [number, number, number] = [...from];
      to[first] = from[first] * cos + from[second] * sin;
      to[second] = from[second] * cos - from[first] * sin;
      return plus(to, pivot);
    });
  }

  private placed(undo: (at: Vector) => Vector): Model {
    return new Model(this.solids.map((solid) => ({ ...solid, toLocal: (at) => solid.toLocal(undo(at)) })));
  }

  private solid(centre: Vector, reach: number, finish: Finish, distance: Solid['distance']): this {
    this.solids.push({ centre, reach, finish, distance, toLocal: (at) => at });
    return this;
  }
}
