// An abbey that is sinking into a marsh, by moonlight.

import { Canvas, CLEAR, noise, pick, tone } from '../canvas.ts';
import { frames, GOLD, SIZE } from '../patterns.ts';
import { flame } from '../props.ts';
import { arched, ashlar, chequered, course, dimmed, facade, patchy } from './stonework.ts';

const LEAD = 0x282438;
const NIGHT = 0x101840;
const PALE = 0xa8b0c8;

const slate = (): Canvas => ashlar([0x8088a8, 0x7880a0, 0x8890ac]);

const mossy = (): Canvas =>
  facade(slate(), 4, (wall) =>
    course(wall, 44, 3, PALE).paint((x, y) => {
      const depth = y - 104 - 14 * noise(x / SIZE, y / 128, 4, 12, 2);
      return depth < 0 ? CLEAR : depth < 4 ? 0x688c68 : 0x587858;
    }),
  );

const lancet = (): Canvas =>
  facade(dimmed(slate(), NIGHT), 4, (wall) =>
    arched(wall, 0x8888a8, [8, 14, 76], (x, y) =>
      x === 15 || x === 16 || y % 16 === 0
        ? LEAD
        : pick([0xf05858, 0xff9040, 0xffc050, 0xffe890], (y - 14) / 56),
    ),
  );

const tomb = (): Canvas => ashlar([0xc4a478, 0xbc9c70], 16, 16, -1);

const ossuary = (): Canvas =>
  arched(tomb(), 0xe0c898, [10, 5, 26], () => LEAD)
    .ball([16, 18], 5.5, 5, 0xe8e0c0, 0.6)
    .box(13, 22, 6, 4, 0xd0c8a8)
    .stamp(12, 17, ['###..###', '###..###', '.#....#.', '...##...', '', '', '', '..#..#..'], LEAD);

function willow(): Canvas {
  const bark = 0x504860;
  const canvas = new Canvas(56, 64)
    .limb([27, 64], [30, 42], 5, 3, bark)
    .limb([30, 42], [25, 24], 3, 2.4, bark);
  for (const [x, y, tipX, tipY] of [
    [14, 16, 5, 20],
    [22, 8, 13, 5],
    [36, 10, 45, 8],
    [42, 22, 52, 24],
  ]) {
    canvas.limb([26, 28], [x, y], 2.2, 1.4, bark).limb([x, y], [tipX, tipY], 1.4, 0.8, bark);
    canvas
      .limb([tipX, tipY], [tipX, tipY + 19], 2, 0.6, 0x68a078)
      .limb([x, y], [x, y + 12], 1.8, 0.6, 0x508868);
  }
  return canvas.outline();
}

function toadstools(): Canvas {
  const canvas = new Canvas(28, 24);
  for (const [x, y, radius] of [
    [11, 8, 9],
    [21, 16, 5.5],
  ]) {
    canvas.limb([x, y], [x + 1, 24], radius / 5, radius / 4, 0xd8e8f0);
    canvas.paint((px, py) =>
      py <= y && Math.hypot(px - x, (py - y) * 1.3) < radius ? (py === y ? 0xe0ffff : 0x58b8ff) : CLEAR,
    );
  }
  return canvas.stamp(6, 3, ['....##', '##..##', '##......##'], 0xffffff);
}

function candles(frame: number): Canvas {
  const canvas = new Canvas(20, 48)
    .box(9, 26, 2, 20, GOLD)
    .ball([10, 46], 6, 2, GOLD)
    .ball([10, 27], 7, 2, GOLD);
  return flame(canvas.plate(7, 15, 6, 11, 0xf0e8d0, 1).outline(), 14, 3.4, 13, frame);
}

const bell = (): Canvas =>
  new Canvas(32, 32)
    .ball([16, 28], 3, 3, 0x886020)
    .paint((x, y) => {
      const across =
        (x - 15.5) / (y < 9 ? Math.sqrt(Math.max(0, y - 2)) * 3.2 : 8.5 + ((y - 9) / 18) ** 3 * 6);
      return y < 27 && Math.abs(across) < 1
        ? tone(GOLD, 1 - Math.abs(across + 0.35) * 2.6 - (y === 22 ? 2 : 0))
        : CLEAR;
    })
    .box(14, 0, 4, 3, 0x6a4828)
    .outline();

export const ABBEY: Readonly<Record<string, () => Canvas>> = {
  slate,
  mossy,
  lancet,
  tomb,
  ossuary,
  arcade: () =>
    course(
      arched(slate(), PALE, [10, 7, 32], () => 0x484c70),
      0,
      3,
      PALE,
    ),
  peat: () => patchy([0x485c40, 0x506444, 0x586c48]),
  chequer: () => chequered(0x787490, 0x8c88a0),
  willow,
  toadstools,
  candles: () => frames(6, candles),
  bell,
  headstone: () =>
    new Canvas(20, 24)
      .ball([10, 8], 7, 7, PALE, 0.5)
      .box(3, 8, 14, 14, PALE)
      .box(14, 8, 3, 14, tone(PALE, -1.5))
      .ball([9, 9], 3.4, 3.4, 0x585878, 0)
      .box(5, 15, 8, 1, 0x585878)
      .ball([10, 23], 9, 3, 0x507840)
      .outline(),
};
