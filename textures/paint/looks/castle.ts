// A castle of pale stone and red roofs, on a fine morning.

import { Canvas, CLEAR, noise, pick, tone } from '../canvas.ts';
import { frames, GOLD, grain, SIZE, tile } from '../patterns.ts';
import { arched, ashlar, course, facade, patchy } from './stonework.ts';

const SANDSTONE = [0xdcc098, 0xd4b48c, 0xe2c8a4];
const WHITESTONE = [0xe4e0e0, 0xdcd8dc, 0xe8e4e4];
const FOOTING = [0x94888c, 0x8c8088, 0x9c9090];
const TIMBER = 0x6a4428;
const ROOF = 0xd04c38;
const ROYAL = 0x2c5cd0;

const sandstone = (): Canvas => ashlar(SANDSTONE, 16, 8, -1);

/** A row of corbels, as under a parapet. */
function battlement(): Canvas {
  const canvas = course(sandstone(), 0, 5, 0xecd8b8);
  for (let x = 2; x < SIZE; x += 8) canvas.box(x, 5, 4, 5, 0x70585c).box(x + 1, 10, 2, 1, 0x70585c);
  return canvas;
}

/** See-through: stands on a wall, to give it teeth. */
function merlons(): Canvas {
  const wall = sandstone();
  return tile((x, y) => (y < 16 && (x + 4) % 16 < 8 ? CLEAR : wall.at(x, y)));
}

/** A tower's pointed roof. It is round, so one picture serves from every side. */
function spire(color: number): Canvas {
  const canvas = new Canvas(48, 72, (x, y) => {
    const down = (y - 13) / 58;
    const across = (x - 23.5) / (1 + 16 * down + 7 * down ** 4);
    if (down < 0 || Math.abs(across) > 1) return CLEAR;
    const isSeam = Math.round(y + across * across * 2) % 10 === 0;
    return tone(color, (across < -0.35 ? 1 : across < 0.35 ? 0 : -1.5) - (isSeam ? 0.5 : 0));
  });
  return canvas
    .box(23, 1, 2, 13, 0x584858)
    .polygon([25, 1, 40, 4, 25, 8], GOLD)
    .ball([24, 13], 2.2, 2.2, GOLD);
}

function poplar(): Canvas {
  const canvas = new Canvas(28, 72).limb([14, 71], [14, 50], 2.4, 1.6, 0x7a5030);
  for (const [x, y, radius] of [
    [14, 11, 5],
    [12, 22, 7],
    [17, 28, 7],
    [10, 38, 8],
    [18, 43, 8],
    [13, 50, 9],
  ]) {
    canvas.ball([x, y], radius, radius * 1.7 - y / 12, 0x3c9444, 1.1);
  }
  return canvas.outline(0x1c4828);
}

function oak(): Canvas {
  const canvas = new Canvas(64, 64)
    .limb([32, 64], [31, 40], 4.5, 3, 0x7a5030)
    .limb([31, 46], [18, 32], 2.4, 1.6, 0x7a5030)
    .limb([32, 46], [46, 32], 2.4, 1.6, 0x7a5030);
  for (const [x, y, radius] of [
    [32, 14, 14],
    [17, 22, 12],
    [47, 22, 12],
    [11, 33, 9],
    [53, 33, 9],
    [24, 31, 11],
    [40, 29, 12],
  ]) {
    canvas.ball([x, y], radius, radius * 0.85, 0x58a83c, 1.1);
  }
  return canvas.outline(0x1c4828);
}

/** A long banner on a pole. */
function standard(frame: number): Canvas {
  const canvas = new Canvas(24, 64).box(11, 2, 2, 62, 0x6a4828).ball([12, 3], 2.4, 2.4, GOLD);
  canvas.paint((x, y) => {
    const wave = Math.sin(y / 7 - (frame * Math.PI) / 2);
    const across = x - 11.5 - (wave * (y - 7)) / 22;
    if (y < 7 || Math.abs(across) > 7.5 || y > 37 + Math.abs(across)) return CLEAR;
    return Math.hypot(across, y - 19) < 4.2 || Math.abs(across) > 6.2
      ? GOLD
      : tone(ROYAL, wave > 0.3 ? 0.5 : 0);
  });
  return canvas.box(3, 6, 18, 2, GOLD).outline();
}

function bannered(wall: Canvas, top: number, bottom: number, sun: number): Canvas {
  return wall
    .polygon([7, top, 25, top, 25, bottom, 16, bottom - 6, 7, bottom], (x) =>
      x === 8 || x === 23 ? GOLD : ROYAL,
    )
    .paint((x, y) => {
      const rays = Math.cos(Math.atan2(y - sun, x - 15.5) * 8);
      return Math.hypot(x - 15.5, y - sun) < 4.8 + rays * 1.3 ? 0xffd848 : CLEAR;
    });
}

/** Darker at its foot, with corbels under each height at which a parapet may stand. */
function curtain(stone: Canvas, trim: number): Canvas {
  return facade(stone, 4, (wall) => {
    const foot = ashlar(FOOTING);
    wall.paint((x, y) => (y >= 112 ? foot.at(x, y % SIZE) : CLEAR));
    for (const top of [16, 66]) {
      course(wall, top, 3, trim);
      for (let x = 2; x < SIZE; x += 8) wall.box(x, top + 3, 4, 4, 0x806870);
    }
    return wall;
  });
}

const creeper = (): Canvas =>
  facade(sandstone(), 4, (wall) =>
    wall.paint((x, y) => {
      const leaf = noise(x / SIZE, y / 128, 6, 24, 3);
      const depth = y - 52 - 36 * noise(x / SIZE, 0, 3, 1, 1) - 16 * leaf;
      return depth < 0 ? CLEAR : leaf > 0.88 ? 0xf898b8 : pick([0x387c3c, 0x489444, 0x5ca84c], leaf);
    }),
  );

const timbered = (): Canvas =>
  facade(
    tile(() => 0xe8dcc0),
    2,
    (wall) =>
      wall
        .plate(0, 50, SIZE, 14, 0x8c5c38, 1)
        .box(0, 0, SIZE, 4, TIMBER)
        .box(0, 47, SIZE, 3, TIMBER)
        .box(0, 0, 2, 64, TIMBER)
        .box(30, 0, 2, 64, TIMBER)
        .limb([0, 15], [12, 2], 1.5, 1.5, TIMBER, 0)
        .limb([32, 15], [20, 2], 1.5, 1.5, TIMBER, 0),
  );

export const CASTLE: Readonly<Record<string, () => Canvas>> = {
  sandstone,
  battlement,
  merlons,
  'tower-stone': () => arched(sandstone(), 0xecd8b8, [3, 8, 23], () => 0x383050),
  'sun-banner': () => bannered(sandstone(), 0, 31, 11.5),
  'long-banner': () =>
    facade(sandstone(), 4, (wall) => bannered(wall, 24, 96, 47.5).plate(4, 22, 24, 3, TIMBER)),
  curtain: () => curtain(sandstone(), 0xf0e0c0),
  whitestone: () => curtain(ashlar(WHITESTONE, 16, 8, -1), 0x6888d8),
  'keep-window': () =>
    facade(ashlar(WHITESTONE, 16, 8, -1), 2, (wall) => arched(wall, 0xf8f4f0, [6, 12, 42], () => 0x384070)),
  creeper,
  timbered,
  setts: () => ashlar([0x9c9ca4, 0x9898a0, 0xa0a0a8], 16, 16, -0.5),
  footing: () => ashlar(FOOTING, 16, 16),
  steps: () => tile((_, y) => tone(0xc0ac94, [1, 0.5, -1, -1, -1, -1, -1.5, -2][y % 8])),
  paving: () => ashlar([0xb8a890, 0xb4a28c, 0xbcae96], 16, 16, -0.5),
  lawn: () => patchy([0x58a040, 0x60a844, 0x68b048]),
  moat: () => tile((x, y) => (grain(x, y, 2, 8, 3) > 0.3 ? 0x68b0e8 : 0x3c88d4)),
  boards: () => ashlar([0xa07040, 0x98683c, 0xa87848], 32, 8),
  spire: () => Canvas.sheet([ROOF, 0x3c8c84, 0x4870d8].map(spire)),
  poplar,
  oak,
  standard: () => frames(4, standard),
};
