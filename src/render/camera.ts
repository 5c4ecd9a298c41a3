import { arctangent, cosine, sine, tangent } from '../math/trig.ts';
import type { Point } from '../world/map/level.ts';

export const DEFAULT_FOV = 70;

export interface Viewpoint extends Point {
  readonly angle: number;
  readonly pitch: number;
}

/** The projection for one framebuffer. The eye is half a wall high. */
export class Camera {
  x = 0;
  y = 0;
  angle = 0;
  /** The unit vector ahead. The one to the right is (-aheadY, aheadX). */
  aheadX = 0;
  aheadY = 0;
  /** The row at eye level. Looking up and down slides it, which keeps walls upright and columns cheap. */
  horizon = 0;
  /** Samples that one cell covers at distance one, both across and down, so a square wall looks square. */
  readonly focal: number;
  /** Degrees from straight ahead to the left edge of each column, and to the right edge of the last. */
  readonly columnAngles: Float64Array;

  /** `fov` is degrees across. */
  constructor(
    readonly width: number,
    readonly height: number,
    fov: number,
  ) {
    this.focal = width / 2 / tangent(fov / 2);
    this.columnAngles = Float64Array.from({ length: width + 1 }, (_, column) =>
      arctangent(this.slopeAt(column)),
    );
  }

  moveTo({ x, y, angle, pitch }: Viewpoint): void {
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.aheadX = sine(angle);
    this.aheadY = -cosine(angle);
    this.horizon = this.height / 2 + this.focal * tangent(pitch);
  }

  /** How far to the right a column's ray goes for each cell that it goes ahead. */
  slopeAt(column: number): number {
    return (column - this.width / 2) / this.focal;
  }

  /** How far to the right the picture at a column has moved, when the view has turned clockwise by `turn`. */
  drift(column: number, turnTangent: number): number {
    const slope = this.slopeAt(column);
    return this.focal * (slope - (slope + turnTangent) / (1 - slope * turnTangent));
  }
}

/**
 * The four samples of a pixel sit on a turned grid: each column is nudged up or down, and each row left
 * or right. Near-level edges then get four shades instead of two, at no cost.
 */
export const stagger = (index: number): number => (index & 1 ? 0.75 : 0.25);
