// Each sky goes once round the compass, from north, and runs from high overhead down to the horizon.

import { blend, Canvas, CLEAR, gradient, hash, noise, pick, wrap } from '../canvas.ts';

const [WIDTH, HEIGHT] = [768, 72];

/** Each row has one colour, so that turning under a clear sky sends nothing. */
const clear = (colors: readonly number[]): Canvas =>
  new Canvas(WIDTH, HEIGHT, (_, y) => gradient(colors, y / HEIGHT));

/** Texels from a compass bearing to a column, the short way round. */
const aside = (x: number, bearing: number): number =>
  wrap(x - (bearing / 360) * WIDTH + WIDTH / 2, WIDTH) - WIDTH / 2;

function hills(sky: Canvas, color: number, height: number, peaks: number, cap = color): Canvas {
  return sky.paint((x, y) => {
    const crest = 1 - Math.abs(2 * noise(x / WIDTH, 0, peaks, 1, height) - 1);
    const top = height * (0.25 + 0.75 * crest) + 2 * noise(x / WIDTH, 0, 130, 1, 2);
    if (HEIGHT - y > top) return CLEAR;
    return HEIGHT - y > height * 0.72 + 5 * noise(x / WIDTH, 0, 190, 1, 4) ? cap : color;
  });
}

/** Heaps of cloud with flat undersides. Each is its bearing, the row of its base, and half its width. */
function cumulus(sky: Canvas, lit: number, shadow: number, heaps: readonly (readonly number[])[]): Canvas {
  for (const [bearing, base, half] of heaps) {
    const isCloud = (x: number, y: number): boolean =>
      [-0.75, -0.4, 0, 0.35, 0.75].some((along, i) => {
        const radius = half * (0.42 - 0.3 * Math.abs(along)) * (0.75 + 0.4 * hash(bearing, i));
        return Math.hypot((x - along * half) / 1.35, y - base + radius * 0.35) < radius;
      });
    sky.paint((x, y) => {
      const across = aside(x, bearing);
      if (y > base || Math.abs(across) > half * 1.2 || !isCloud(across, y)) return CLEAR;
      return y > base - 2 || !isCloud(across + 3, y + 1) ? shadow : lit;
    });
  }
  return sky;
}

function streaks(sky: Canvas, color: number, edge: number, cover: number): Canvas {
  const isCloud = (x: number, y: number): boolean =>
    0.7 * noise(x / WIDTH, y / HEIGHT, 14, 10, 8) + 0.3 * noise(x / WIDTH, y / HEIGHT, 44, 22, 9) >
    1 - cover + Math.max(0, 14 - y) / 30;
  return sky.paint((x, y) =>
    isCloud(x, y) ? blend(sky.at(x, y), isCloud(x, y + 2) ? color : edge, 0.6) : CLEAR,
  );
}

const stars = (sky: Canvas): Canvas =>
  sky.paint((x, y) => (y > 5 && y < 44 && hash(x, y, 4) > 0.996 ? 0xd0d8f8 : CLEAR));

/** A sun or a moon. `face` colours it, and round it are three rings of halo. */
function disc(
  sky: Canvas,
  bearing: number,
  row: number,
  radius: number,
  halo: number,
  face: (dx: number, dy: number) => number,
): Canvas {
  return sky.paint((x, y) => {
    const [dx, dy] = [aside(x, bearing) / radius, (y - row) / radius];
    const out = Math.hypot(dx, dy);
    if (out < 1) return face(dx, dy);
    return out < 1.9 ? blend(sky.at(x, y), halo, pick([45, 24, 10], (out - 1) / 0.9) / 100) : CLEAR;
  });
}

function morning(): Canvas {
  const sky = disc(
    clear([0x2458c0, 0x3878d8, 0x60a4ec, 0xa8d0f0, 0xffe4b8]),
    235,
    22,
    7,
    0xfff8d0,
    () => 0xfffff0,
  );
  cumulus(sky, 0xfffaf0, 0xc8d0f0, [
    [338, 42, 26],
    [27, 35, 22],
    [68, 48, 30],
    [120, 30, 24],
    [165, 46, 32],
    [205, 52, 18],
    [285, 38, 28],
  ]);
  return hills(hills(sky, 0x8ca4d8, 21, 23, 0xe8ecfc), 0x5c9484, 9, 17);
}

function moonlight(): Canvas {
  const sky = stars(clear([0x0c1030, 0x141c48, 0x203c68, 0x306878, 0x589888]));
  disc(sky, 343, 36, 13, 0xb8e8e0, (dx, dy) => (noise(dx / 2, dy / 2, 5, 5, 7) > 0.62 ? 0xc8d4c8 : 0xf4f8dc));
  return hills(hills(streaks(sky, 0x182448, 0x78a8b0, 0.3), 0x285058, 13, 19), 0x18343c, 7, 150);
}

function embers(): Canvas {
  const sky = streaks(clear([0x200c1c, 0x481420, 0x902418, 0xe05818, 0xffa838]), 0x281420, 0xff7828, 0.42);
  sky.paint((x, y) => {
    const across = aside(x, 340);
    const plume =
      Math.abs(across - (38 - y) * 0.5) - 6 - (38 - y) * 0.5 + 8 * noise(x / WIDTH, y / HEIGHT, 110, 10, 2);
    if (y < 38) {
      return y > 6 && plume < 4
        ? pick([0xffd050, 0xf07020, 0x882820, 0x401820], (38 - y) / 17 + plume / 20)
        : CLEAR;
    }
    if (Math.abs(across) > 7 + (y - 38) * 0.9 + (y - 38) ** 2 * 0.035) return CLEAR;
    const flow = Math.abs(Math.sin((across * 22) / (y - 26) / 4 + Math.sin(y / 4) * 0.25));
    return flow < (66 - y) / 90 ? 0xff8820 : across < 0 ? 0x582428 : 0x401c24;
  });
  return hills(sky, 0x30141c, 13, 37);
}

function sunset(): Canvas {
  const sky = disc(
    clear([0x384098, 0x6860c0, 0xc880c8, 0xffa8a8, 0xffe0a0]),
    300,
    54,
    10,
    0xfff0b0,
    () => 0xfffce8,
  );
  streaks(sky, 0xf8a8d0, 0xfff0d0, 0.27);
  const heaps = (count: number, base: number, half: number): number[][] =>
    Array.from({ length: count }, (_, i) => [
      Math.round((360 * (i + hash(i, count) * 0.6)) / count),
      base,
      half * (0.6 + 0.6 * hash(i, 3)),
    ]);
  return cumulus(cumulus(sky, 0xffd8c8, 0xe098b8, heaps(8, 72, 48)), 0xfff0e0, 0xf0b8c8, heaps(19, 74, 26));
}

function eclipse(): Canvas {
  const sky = stars(clear([0x080418, 0x140c34, 0x301858, 0x782860, 0xf07038]));
  disc(sky, 0, 33, 12, 0xc870c0, () => 0x080410).paint((x, y) => {
    const [dx, dy] = [aside(x, 0), y - 33];
    const angle = Math.atan2(dy, dx);
    const out =
      (Math.hypot(dx, dy) - 11.5) / (4 + 9 * Math.cos(angle * 6) ** 4 * (0.65 + 0.35 * Math.cos(angle * 4)));
    return out > 0 && out < 1 ? pick([0xffffff, 0xffe890, 0xf8a048], out) : CLEAR;
  });
  return hills(sky, 0x1c1030, 12, 61);
}

export const SKIES: Readonly<Record<string, () => Canvas>> = {
  'sky-morning': morning,
  'sky-moon': moonlight,
  'sky-embers': embers,
  'sky-sunset': sunset,
  'sky-eclipse': eclipse,
};
