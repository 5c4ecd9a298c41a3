// What walls and floors are made from.

import { Canvas, hash, noise, pick, tone, wrap } from './canvas.ts';

// Walls and floors are 32 texels square: about one texel to a pixel at the distances they are seen from.
export const SIZE = 32;
export const GOLD = 0xf0b83c;

export const tile = (shader: (x: number, y: number) => number): Canvas => new Canvas(SIZE, SIZE, shader);
export const grain = (x: number, y: number, across: number, down: number, seed = 0): number =>
  noise(x / SIZE, y / SIZE, across, down, seed) - 0.5;

export function masonry(
  colors: readonly number[],
  mortar: number,
  width: number,
  height: number,
  bond = 0.5,
): Canvas {
  return tile((x, y) => {
    const row = Math.floor(y / height);
    const along = wrap(x + (row % 2) * width * bond + width / 4, SIZE);
    const [inX, inY] = [along % width, y % height];
    if (inX === width - 1 || inY === height - 1) return mortar;
    const bevel = inY === 0 || inX === 0 ? 1 : inY === height - 2 || inX === width - 2 ? -1 : 0;
    return tone(
      pick(colors, hash(Math.floor(along / width), row, width)),
      bevel + 1.1 * grain(x, y, 8, 8, row),
    );
  });
}

/** The nearest of some scattered points: which it is, the way from it, and how far off the next cell is. */
export function cellAt(
  x: number,
  y: number,
  count: number,
  seed: number,
): { id: number; dx: number; dy: number; edge: number } {
  const size = SIZE / count;
  const near = [-1, 0, 1].flatMap((row) =>
    [-1, 0, 1].map((column) => {
      const [cellX, cellY] = [Math.floor(x / size) + column, Math.floor(y / size) + row];
      const random = (salt: number): number => hash(wrap(cellX, count), wrap(cellY, count), seed + salt);
      const [dx, dy] = [
        x - (cellX + 0.15 + 0.7 * random(0)) * size,
        y - (cellY + 0.15 + 0.7 * random(1)) * size,
      ];
      return { id: random(2), dx, dy, distance: Math.hypot(dx, dy) };
    }),
  );
  const [first, second] = near.sort((a, b) => a.distance - b.distance);
  return { ...first, edge: second.distance - first.distance };
}

export function stones(colors: readonly number[], gap: number, count: number, seed: number): Canvas {
  return tile((x, y) => {
    const { id, dx, dy, edge } = cellAt(x, y, count, seed);
    if (edge < 0.9) return gap;
    return tone(pick(colors, id), edge < 2.6 ? -Math.sign(dx + dy) * 0.8 : grain(x, y, 8, 8));
  });
}

export function planks(color: number): Canvas {
  return tile((x, y) => {
    const board = Math.floor(x / 8);
    if (x % 8 === 7) return tone(color, -3);
    return tone(color, (x % 8 === 0 ? 0.8 : 0) + hash(board, 0) - 0.5 + 1.3 * grain(x, y, 16, 2, board));
  });
}

export function rivets(canvas: Canvas, xs: readonly number[], ys: readonly number[], color: number): Canvas {
  for (const x of xs) {
    for (const y of ys) canvas.box(x, y, 2, 2, tone(color, -2)).box(x, y, 1, 1, tone(color, 3));
  }
  return canvas;
}

export const frames = (count: number, draw: (frame: number) => Canvas): Canvas =>
  Canvas.sheet(Array.from({ length: count }, (_, i) => draw(i)));
