import { arctangent, cosine, sine, tangent } from '../../math/trig.ts';
import type { Point, Point3 } from '../../world/map/level.ts';

/** Where the eye is, its compass heading, and the degrees that it looks above the horizon. */
export interface Viewpoint extends Point3 {
  readonly angle: number;
  readonly pitch: number;
}

/** The projection from the world on to a picture of `width` by `height` samples. */
export class Camera {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly angle: number;
  /** The unit vector ahead. The one to the right is (-aheadY, aheadX). */
  readonly aheadX: number;
  readonly aheadY: number;
  /** The row at eye level. Looking up and down slides it, which keeps walls upright and columns cheap. */
  readonly horizon: number;
  /** Samples that one cell covers at distance one, both across and down, so a square wall looks square. */
  readonly focal: number;
  private angles: Float64Array | undefined;

  /** `fov` is degrees across. */
  constructor(
    readonly width: number,
    readonly height: number,
    fov: number,
    { x, y, z, angle, pitch }: Viewpoint,
  ) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.angle = angle;
    this.aheadX = sine(angle);
    this.aheadY = -cosine(angle);
    this.focal = width / 2 / tangent(fov / 2);
    this.horizon = height / 2 + this.focal * tangent(pitch);
  }

  /** How far to the right a column's ray goes for each cell that it goes ahead. */
  slopeAt(column: number): number {
    return (column - this.width / 2) / this.focal;
  }

  /** Degrees from straight ahead to the left edge of each column, and to the right edge of the last. */
  columnAngles(): Float64Array {
    return (this.angles ??= anglesOf(this.width, this.focal));
  }

  /** Measured straight ahead, not along a ray: that is what keeps a flat wall from bulging. */
  distanceTo({ x, y }: Point): number {
    return (x - this.x) * this.aheadX + (y - this.y) * this.aheadY;
  }

  /** How many cells a point lies to the right of straight ahead. */
  asideOf({ x, y }: Point): number {
    return (y - this.y) * this.aheadX - (x - this.x) * this.aheadY;
  }

  /** Where a height appears on the screen, at a distance where a cell is `scale` samples large. */
  yOf(z: number, scale: number): number {
    return this.horizon - (z - this.z) * scale;
  }

  /**
   * The first row of a column that lies below a height. Every edge is rounded by this one function, so
   * surfaces that meet in the world leave no crack on the screen.
   */
  rowBelow(z: number, scale: number, column: number): number {
    const y = this.yOf(z, scale) - stagger(column);
    return y <= 0 ? 0 : y >= this.height ? this.height : Math.ceil(y) | 0;
  }

  /** How far to the right the picture at a column has moved, when the view has turned clockwise by `turn`. */
  drift(column: number, turnTangent: number): number {
    const slope = this.slopeAt(column);
    return this.focal * (slope - (slope + turnTangent) / (1 - slope * turnTangent));
  }
}

/** A server has a few sizes of window at a time, and this many tables are kept for them. */
const MOST_TABLES = 64;
const angleTables = new Map<string, Float64Array>();

function anglesOf(width: number, focal: number): Float64Array {
  const key = `${width} ${focal}`;
  if (angleTables.size > MOST_TABLES) angleTables.clear();
  const angles =
    angleTables.get(key) ??
    Float64Array.from({ length: width + 1 }, (_, column) => arctangent((column - width / 2) / focal));
  angleTables.set(key, angles);
  return angles;
}

/**
 * The four samples of a pixel sit on a turned grid: each column is nudged up or down, and each row left
 * or right. Near-level edges then get four shades instead of two, at no cost.
 */
export function stagger(index: number): number {
  return index & 1 ? 0.75 : 0.25;
}
