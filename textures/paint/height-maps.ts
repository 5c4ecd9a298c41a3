import { gradient, noise } from './canvas.ts';

/** `point` gets a place from -1 to 1 each way, and gives what the file says there. */
function heightMap(size: number, point: (x: number, y: number) => string | number): string {
  const places = Array.from({ length: size }, (_, i) => (2 * i) / (size - 1) - 1);
  return places.map((y) => `${places.map((x) => point(x, y)).join(' ')}\n`).join('');
}

function island(x: number, y: number): string {
  const rough = [4, 9, 20].reduce(
    (sum, bumps) => sum + ((noise(x / 2, y / 2, bumps, bumps, bumps) - 0.5) * 4) / bumps,
    0,
  );
  const radius = Math.hypot(x, y);
  const cone = 0.95 * Math.exp(-7 * radius * radius) - 0.62 * Math.exp(-60 * radius * radius);
  const height = cone + 0.26 * rough + 0.2 - 0.3 * radius;
  const color =
    height > 0
      ? gradient([0xe8d898, 0x48b048, 0x2c8440, 0x907058, 0xf0e8e0], Math.round(height * 20) / 17)
      : gradient([0x48b8e0, 0x2050b8], Math.round(-height * 30) / 5);
  return `${Math.round(Math.max(0, height) * 100)},0x${color.toString(16).padStart(6, '0')}`;
}

export const HEIGHT_MAPS: Readonly<Record<string, () => string>> = {
  island: () => heightMap(96, island),
  ripple: () =>
    heightMap(25, (x, y) =>
      Math.round(40 * Math.cos(Math.hypot(x, y) * 8) * Math.exp(-1.6 * Math.hypot(x, y))),
    ),
  ziggurat: () => heightMap(16, (x, y) => 3 * Math.floor((1 - Math.max(Math.abs(x), Math.abs(y))) * 3.8)),
};
