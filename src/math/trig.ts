// Math.sin and its kin may differ between engines in the last bit, which would break replays.
// These use only + - * / and sqrt, which IEEE 754 fixes exactly. Angles are degrees.

const RADIANS = Math.PI / 180;

/** The same direction, from 0 up to but not including 360. */
export function wrapDegrees(degrees: number): number {
  return (degrees - 360 * Math.floor(degrees / 360)) % 360;
}

/** The shortest turn from one heading to another; positive is clockwise. */
export function turnBetween(from: number, to: number): number {
  return wrapDegrees(to - from + 180) - 180;
}

export function sine(degrees: number): number {
  const turn = wrapDegrees(degrees);
  const half = turn > 180 ? turn - 180 : turn;
  const quarter = half > 90 ? 180 - half : half;
  const x = quarter * RADIANS;
  let series = 1;
  for (let n = 20; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  const value = quarter === 90 ? 1 : x * series;
  return turn > 180 ? -value : value;
}

export const cosine = (degrees: number): number => sine(degrees + 90);
export const tangent = (degrees: number): number => sine(degrees) / cosine(degrees);

export function arctangent(ratio: number): number {
  // Halving the angle twice brings it to where the series converges quickly.
  let x = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  x /= 1 + Math.sqrt(1 + x * x);
  let series = 0;
  for (let n = 25; n > 0; n -= 2) series = 1 / n - x * x * series;
  return (4 * x * series) / RADIANS;
}

/** The compass heading of a step east and south. */
export function headingOf(east: number, south: number): number {
  if (Math.abs(east) > Math.abs(south)) return (east > 0 ? 90 : 270) + arctangent(south / east);
  return south === 0 ? 0 : wrapDegrees((south > 0 ? 180 : 0) - arctangent(east / south));
}
