export const BODY_RADIUS = 0.25;
/** A player's height, and the least that any body has. */
export const BODY_HEIGHT = 0.6;
export const EYE_HEIGHT = 0.5;
/** Heights are stored as 32-bit floats, so those that should be equal can differ by this much. */
export const ROUNDING = 1e-4;
/** The highest step that is climbed by walking. */
export const STEP_HEIGHT: number = 0.3 + ROUNDING;

/** An upright cylinder. It rests on the highest floor that any part of it is over. */
export interface Body {
  x: number;
  y: number;
  /** The height of its feet. */
  z: number;
  readonly height: number;
  readonly flies: boolean;
  /** The highest floor and the lowest ceiling of the cells that it overlaps. */
  floorZ: number;
  ceilingZ: number;
  /** Wall heights a tick. */
  fallSpeed: number;
}

/** Whether a body stands over any part of a cell. One that only touches its edge does not. */
export function overlapsCell(body: { x: number; y: number }, x: number, y: number): boolean {
  const across = Math.max(0, x - body.x, body.x - x - 1);
  const down = Math.max(0, y - body.y, body.y - y - 1);
  return across * across + down * down < (BODY_RADIUS - ROUNDING) * (BODY_RADIUS - ROUNDING);
}
