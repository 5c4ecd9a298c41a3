// Missiles, flashes and blasts.

import { Canvas, CLEAR, hash, pick } from '../canvas.ts';

/** From the rim to the core. */
export const FLAME = [0xd83010, 0xff7818, 0xffc038, 0xfff8d0];
export const VENOM = [0x189030, 0x50d828, 0xb0ff58, 0xf8ffe0];
export const ROSE = [0x9020b0, 0xf040c0, 0xff98e0, 0xffffff];
export const FROST = [0x2858e0, 0x38a8ff, 0x98f0ff, 0xffffff];

/** A star of light, painted over a canvas. */
export function flare(
  canvas: Canvas,
  colors: readonly number[],
  [cx, cy]: readonly number[],
  radius: number,
  turn = 0,
): Canvas {
  return canvas.paint((x, y) => {
    const [dx, dy] = [x + 0.5 - cx, y + 0.5 - cy];
    const heat = 1 - Math.hypot(dx, dy) / (radius * (0.8 + 0.2 * Math.cos(Math.atan2(dy, dx) * 6 + turn)));
    return heat > 0 ? pick(colors, heat * 1.45) : CLEAR;
  });
}

/** A ball of fire that sits on the bottom edge: at stage 1 it bursts, at 2 it fills the frame, at 3 it scatters. */
export function blast(size: number, stage: number, colors = FLAME): Canvas {
  const canvas = new Canvas(size, size);
  const [out, puff] = [
    [0.17, 0.2],
    [0.29, 0.2],
    [0.39, 0.09],
  ][stage - 1];
  const layers = stage === 3 ? colors.slice(0, 2) : colors;
  for (const [layer, color] of layers.entries()) {
    for (let i = 0; i < 8; i++) {
      const [angle, reach] = [
        i * 0.785 + hash(i, stage) * 0.5,
        out * size * (1 - layer * (stage === 3 ? 0 : 0.17)),
      ];
      const radius = puff * size * (1 - layer * 0.2) * (0.75 + 0.25 * hash(i, 9));
      canvas.ball(
        [size / 2 + Math.cos(angle) * reach, size / 2 + Math.sin(angle) * reach],
        radius,
        radius,
        color,
        0,
      );
    }
  }
  return stage === 3 ? canvas : flare(canvas, colors.slice(2), [size / 2, size / 2], size * 0.28);
}

/** What a blast leaves on the floor. */
export function ashes(size: number): Canvas {
  const canvas = new Canvas(size, size).ball([size / 2, size - 1], size * 0.3, size * 0.08, 0x383040);
  for (const aside of [-0.15, 0.02, 0.14]) {
    canvas.box(Math.round(size * (0.5 + aside)), size - 3, 2, 1, FLAME[1]);
  }
  return canvas;
}

/** Two frames of flight, then three of its impact. */
export function missile(colors: readonly number[]): Canvas {
  const flight = [0, Math.PI].map((turn) =>
    flare(new Canvas(24, 24), colors, [12, 12], 11, turn).outline(colors[0]),
  );
  return Canvas.sheet([...flight, ...[1, 2, 3].map((stage) => blast(24, stage, colors))]);
}
