import { Canvas, CLEAR, hash, noise, pick, tone } from './canvas.ts';

export const FIRE = [0xd83010, 0xff7818, 0xffc038, 0xfff8b8];
const GOLD = 0xf8c438;
const IRON = 0x585468;

/** One of six frames that loop. */
export function flame(canvas: Canvas, base: number, width: number, height: number, frame: number): Canvas {
  return canvas.paint((x, y) => {
    const up = (base - y) / height;
    const lick = noise(x / 16, y / 24 + frame / 6, 4, 4, 2) - 0.5;
    const aside = Math.abs(x + 0.5 - canvas.width / 2 + Math.sin(up * 4 - frame * 1.047) * up * 1.8) / width;
    const heat = 1 - aside * aside - up * 0.95 + lick * 0.75 * (up + 0.2);
    return up < 0 || heat < 0.1 ? CLEAR : pick(FIRE, heat);
  });
}

function torch(frame: number): Canvas {
  const canvas = new Canvas(20, 48)
    .limb([10, 22], [10, 44], 1.5, 1.5, IRON)
    .ball([10, 46], 6, 2.4, IRON)
    .ball([10, 32], 2.6, 1.8, GOLD);
  canvas.polygon([3, 19, 17, 19, 13, 25, 7, 25], (x) => tone(0xb07c30, (9 - x) / 4)).outline();
  return flame(canvas, 18, 6.2, 18, frame);
}

function barrel(): Canvas {
  const canvas = new Canvas(32, 48).paint((x, y) => {
    const across = (x - 15.5) / (11.5 - ((y - 35) / 12) ** 2 * 2.5);
    if (y < 23 || y > 46 || Math.abs(across) > 1) return CLEAR;
    const isHoop = [27, 28, 41, 42].includes(y);
    return tone(
      isHoop ? 0x8088a0 : 0xb07438,
      0.6 - Math.abs(across + 0.3) * 2 - (!isHoop && Math.abs((across * 2.5) % 1) < 0.2 ? 1.5 : 0),
    );
  });
  return canvas.ball([16, 23], 9, 1.8, 0xcc9858, 0.3).outline();
}

function tree(): Canvas {
  const canvas = new Canvas(44, 48).limb([22, 47], [22, 24], 3.4, 2, 0x7a5030);
  for (const [x, y, radius] of [
    [22, 11, 10],
    [11, 20, 9],
    [33, 20, 9],
    [17, 26, 7.5],
    [28, 26, 7.5],
    [21, 18, 9],
  ]) {
    canvas.ball([x, y], radius, radius * 0.88, 0x44983c, 1.2);
  }
  return canvas
    .paint((x, y) => (y < 32 && canvas.at(x, y) !== CLEAR && hash(x >> 1, y >> 1) > 0.95 ? 0xf878a0 : CLEAR))
    .outline(0x14301c);
}

function pine(): Canvas {
  const canvas = new Canvas(32, 48).box(14, 38, 4, 10, 0x5a3c30);
  for (const [top, half] of [
    [22, 15],
    [11, 12],
    [1, 8],
  ]) {
    const isSnowy = (x: number, y: number): boolean =>
      y - top < 8 + 3 * Math.sin(x * 1.3) + Math.abs(x - 16) * 0.4;
    canvas.polygon([16, top, 16 + half, top + 19, 16 - half, top + 19], (x, y) =>
      tone(isSnowy(x, y) ? 0xdce8fc : 0x287868, x < 16 ? 0 : -1),
    );
  }
  return canvas.outline(0x102438);
}

function column(): Canvas {
  const canvas = new Canvas(16, 48).paint((x) =>
    x < 3 || x > 12 ? CLEAR : tone(0xc4bcb8, 0.8 - Math.abs(x - 6) * 0.45 - (x % 3 === 2 ? 0.7 : 0)),
  );
  return canvas
    .plate(0, 0, 16, 4, 0xb8b0b0)
    .plate(0, 44, 16, 4, 0xb8b0b0)
    .box(2, 4, 12, 2, GOLD)
    .box(2, 42, 12, 2, GOLD);
}

function crystal(color: number): Canvas {
  const canvas = new Canvas(32, 32);
  for (const [foot, tipX, tipY, half] of [
    [11, 4, 12, 3.5],
    [21, 28, 10, 3.5],
    [16, 15, 1, 5],
  ]) {
    const shoulder = tipY + 7;
    const middle = tipX + (foot - tipX) * 0.25;
    canvas.polygon([tipX, tipY, middle - half, shoulder, foot - half + 1, 32, foot, 32], tone(color, 1.5));
    canvas.polygon([tipX, tipY, middle + half, shoulder, foot + half - 1, 32, foot, 32], tone(color, -1));
    canvas.limb([tipX, tipY + 2], [foot, 28], 0.7, 0.5, 0xffffff, 0);
  }
  return canvas.outline(tone(color, -4));
}

function lamp(): Canvas {
  return new Canvas(24, 16)
    .box(11, 0, 2, 6, IRON)
    .ball([12, 11], 5, 4.4, 0xfff4c8, 0.3)
    .polygon([9, 4, 15, 4, 22, 11, 2, 11], (x) => tone(0x50887c, (11 - x) / 6));
}

function fireball(frame: number): Canvas {
  return new Canvas(16, 16, (x, y) => {
    const flicker = 0.14 * Math.sin(Math.atan2(y - 7.5, x - 7.5) * 5 + frame * 1.57);
    const heat = 1.15 - Math.hypot(x - 7.5, y - 7.5) / 6.4 + flicker;
    return heat < 0 ? CLEAR : pick(FIRE, heat);
  });
}

function key(color: number): Canvas {
  const canvas = new Canvas(16, 16)
    .box(7, 6, 3, 9, tone(color, -0.5))
    .box(10, 10, 3, 2, color)
    .box(10, 13, 3, 2, color)
    .ball([8.5, 4.8], 4.2, 3.9, color);
  return new Canvas(16, 16, (x, y) => (Math.hypot(x - 8, y - 4.2) < 1.6 ? CLEAR : canvas.at(x, y))).outline();
}

function potion(): Canvas {
  const canvas = new Canvas(16, 16)
    .box(6, 3, 4, 4, 0xc8e4f0)
    .box(6, 1, 4, 2, 0xb07838)
    .ball([8, 10], 5.6, 5, 0xf03048);
  return canvas.box(7, 8, 2, 6, 0xffffff).box(5, 10, 6, 2, 0xffffff).outline();
}

function chalice(): Canvas {
  const canvas = new Canvas(16, 16).box(7, 8, 2, 6, tone(GOLD, -1)).ball([8, 14], 4, 1.4, GOLD);
  return canvas
    .polygon([2, 2, 14, 2, 12, 8, 8, 10, 4, 8], (x) => tone(GOLD, (7 - x) / 3))
    .box(7, 4, 2, 3, 0x30c8f0)
    .outline();
}

export const PROPS: Readonly<Record<string, () => Canvas>> = {
  torch: () => Canvas.sheet([0, 1, 2, 3, 4, 5].map(torch)),
  fireball: () => Canvas.sheet([0, 1, 2, 3].map(fireball)),
  crystals: () => Canvas.sheet([0x40d8f0, 0xe060e8].map(crystal)),
  items: () => Canvas.sheet([potion(), chalice(), key(GOLD), key(0xf04040), key(0x48a0ff)]),
  barrel,
  tree,
  pine,
  column,
  lamp,
};
