export const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);
export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));
