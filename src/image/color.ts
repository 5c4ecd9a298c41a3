// A colour is one 32-bit integer, 0xAARRGGBB. Terminal cells use the low 24 bits alone.

export const OPAQUE: number = 0xff000000 | 0;
export const RGB_MASK = 0xffffff;

export const alphaOf = (color: number): number => color >>> 24;
export const redOf = (color: number): number => (color >> 16) & 255;
export const greenOf = (color: number): number => (color >> 8) & 255;
export const blueOf = (color: number): number => color & 255;

export function rgb(red: number, green: number, blue: number): number {
  return (red << 16) | (green << 8) | blue;
}

/** Scales all four channels by `weight / 256`, two channels to a multiplication. */
export function fade(color: number, weight: number): number {
  const redBlue = (Math.imul(color & 0xff00ff, weight) >>> 8) & 0xff00ff;
  const alphaGreen = Math.imul((color >>> 8) & 0xff00ff, weight) & 0xff00ff00;
  return redBlue | alphaGreen;
}

/** Blends from `from` (weight 0) to `to` (weight 256). The result is opaque. */
export function mix(from: number, to: number, weight: number): number {
  const rest = 256 - weight;
  const redBlue = (Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, weight)) >>> 8;
  const green = (Math.imul(from & 0xff00, rest) + Math.imul(to & 0xff00, weight)) >>> 8;
  return OPAQUE | (redBlue & 0xff00ff) | (green & 0xff00);
}

/** The rounded mean of four colours. */
export function average(a: number, b: number, c: number, d: number): number {
  const lanes = 0xff00ff;
  const half = 0x20002;
  const redBlue = (a & lanes) + (b & lanes) + (c & lanes) + (d & lanes) + half;
  const alphaGreen = ((a >> 8) & lanes) + ((b >> 8) & lanes) + ((c >> 8) & lanes) + ((d >> 8) & lanes) + half;
  return ((redBlue >> 2) & lanes) | (((alphaGreen >> 2) & lanes) << 8);
}

export function squaredDistance(a: number, b: number): number {
  const red = ((a >> 16) & 255) - ((b >> 16) & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return (Math.imul(red, red) + Math.imul(green, green) + Math.imul(blue, blue)) | 0;
}
