import { Canvas, type Point, tone } from './canvas.ts';

// Figures are 48 texels square, and stand on the bottom edge. Each sheet is a row of poses.
const SIZE = 48;
const BONE = 0xf4ecd0;
const DARK = 0x1c1024;

interface Pose {
  /** From -1 to 1: which foot is up. */
  readonly stride?: number;
  /** Texels by which the body sinks. */
  readonly bob?: number;
  /** The attack: 1 raised, 2 at its height, 3 delivered. */
  readonly blow?: number;
  readonly isDead?: boolean;
}

const RUN: Pose[] = [{ stride: 1 }, { bob: 2 }, { stride: -1 }, { bob: 2 }];
const SIDES = [-1, 1];

function legs(
  canvas: Canvas,
  stride: number,
  spread: number,
  radius: number,
  color: number,
  boot: number,
): void {
  for (const side of SIDES) {
    const foot: Point = [24 + side * (spread + 1), 44.5 - Math.max(0, side * stride) * 5];
    canvas
      .limb([24 + side * spread, 32], foot, radius, radius - 1, color)
      .ball(foot, radius + 0.5, 2.6, boot);
  }
}

/** A horned ogre with a club, who has to come close. */
function ogre({ stride = 0, bob = 0, blow = 0, isDead = false }: Pose): Canvas {
  const skin = 0x62b43c;
  const canvas = new Canvas(SIZE, SIZE);
  const head = 13 + bob + (blow === 3 ? 3 : 0);
  const [hand, tip] = (
    [
      [
        [8, 32 + stride * 3],
        [6, 16 + stride * 3],
      ],
      [
        [7, 17],
        [8, 6],
      ],
      [
        [10, 9],
        [25, 5],
      ],
      [
        [18, 31],
        [26, 40],
      ],
    ] as Point[][]
  )[blow];
  legs(canvas, stride, 5, 4.2, tone(skin, -1), 0x5a3c28);
  canvas.limb([34, 20 + bob], [40, 32 - stride * 3], 4.4, 3.4, skin).ball([40, 33 - stride * 3], 4, 4, skin);
  canvas.ball([24, 25 + bob], 12, 11, skin).ball([24, 28 + bob], 7, 6, 0xb4d470, 0.6);
  canvas
    .polygon([14, 33 + bob, 34, 33 + bob, 29, 41, 19, 41], 0xa03828)
    .box(13, 32 + bob, 22, 3, 0x4a2c1c)
    .box(22, 32 + bob, 4, 3, 0xf0c040);
  for (const side of SIDES) {
    canvas
      .ball([24 + side * 11, 18 + bob], 5.5, 4.5, 0x8890a8)
      .limb([24 + side * 6, head - 4], [24 + side * 10, head - 10], 2.4, 0.9, BONE);
  }
  canvas.ball([24, head], 8, 7.5, tone(skin, 0.5)).ball([24, head + 4], 5, blow > 0 ? 3 : 1.8, 0x50101c, 0);
  for (const side of SIDES) {
    canvas.ball([24 + side * 3.5, head - 1], 2.2, 1.7, isDead ? DARK : 0xffe838, 0);
    canvas
      .limb([24 + side, head - 2], [24 + side * 6, head - 4], 0.9, 0.9, DARK, 0)
      .box(23 + side * 3, head + 2, 2, 3, BONE);
  }
  if (isDead) return canvas.limb([14, 20 + bob], [8, 32], 4.4, 3.4, skin).ball([8, 33], 4, 4, skin);
  return canvas
    .limb([13, 21 + bob], hand, 4.2, 3.4, skin)
    .limb(hand, tip, 1.8, 4.4, 0xa06c38)
    .ball(hand, 3.8, 3.8, skin);
}

/** A hooded warlock who floats, and throws fire. */
function warlock({ stride = 0, bob = 0, blow = 0, isDead = false }: Pose): Canvas {
  const robe = 0x9440d0;
  const canvas = new Canvas(SIZE, SIZE);
  const sway = stride * 3;
  const hem = [36, 44, 31, 41, 28, 46, 24, 42, 20, 46, 17, 41, 12, 44].map((value, i) =>
    i % 2 ? value : value + sway,
  );
  canvas.polygon([17, 17 + bob, 31, 17 + bob, ...hem], (x, y) =>
    tone(robe, (24 - x) / 10 + Math.sin((x - 24) * (22 / (y - 2))) * 0.7 - 0.3),
  );
  canvas.limb([24, 22 + bob], [24 + sway, 40], 1.2, 1.8, 0xf0c040, 0.4);
  for (const side of SIDES) {
    const [reach, height] = [
      [14, 29 + side * stride * 2],
      [16, 14],
      [10, 7],
      [5, 25],
    ][blow];
    canvas
      .limb([24 + side * 7, 20 + bob], [24 + side * reach, height + bob], 3, 4, robe)
      .ball([24 + side * (reach + 1), height + bob + (blow ? -2 : 3)], 2.4, 2.4, BONE);
  }
  canvas
    .polygon([24 - sway, 1 + bob, 31, 11 + bob, 17, 11 + bob], tone(robe, 0.5))
    .ball([24, 13 + bob], 8, 8, robe)
    .ball([24, 14.5 + bob], 5.4, 5, DARK, 0);
  if (isDead) return canvas;
  for (const side of SIDES) canvas.ball([24 + side * 2.6, 14 + bob], 1.7, 1.3, 0x70ffff, 0);
  const [height, radius] = [
    [0, 0],
    [6, 3.5],
    [6, 5.5],
    [23, 7],
  ][blow];
  return radius
    ? canvas
        .ball([24, height], radius, radius, 0xff7020, 0)
        .ball([24, height], radius * 0.6, radius * 0.6, 0xfff0a0, 0)
    : canvas;
}

/** Another player. */
function ranger({ stride = 0, bob = 0, blow = 0 }: Pose): Canvas {
  const cloth = 0x3080e8;
  const steel = 0xb8c4d8;
  const canvas = new Canvas(SIZE, SIZE).polygon(
    [15, 17 + bob, 33, 17 + bob, 37 + stride, 41, 11 + stride, 41],
    0xb82838,
  );
  legs(canvas, stride, 3.6, 3.4, 0x48506c, 0x7a4c28);
  canvas.ball([24, 25 + bob], 8.5, 10, cloth).box(16, 31 + bob, 16, 2, 0x5a3820);
  for (const side of SIDES) {
    canvas
      .limb([24 + side * 10, 21 + bob], [24 + side * 4, 28 + bob], 3, 2.6, cloth)
      .ball([24 + side * 9, 18.5 + bob], 4.4, 3.6, steel);
  }
  canvas
    .limb([24, 5 + bob], [28, 3 + bob], 2.2, 1.6, 0xf04848)
    .ball([24, 11 + bob], 6.4, 6.6, steel)
    .box(19, 10 + bob, 10, 2, DARK)
    .box(23, 10 + bob, 2, 6, DARK);
  canvas.ball([24, 26 + bob], 4, 4, 0xe8b040).ball([24, 26 + bob], 2, 2, DARK, 0);
  return blow ? canvas.ball([24, 26], 7, 7, 0x60e8ff, 0).ball([24, 26], 4, 4, 0xffffff, 0) : canvas;
}

function fallen(draw: (pose: Pose) => Canvas, heights: readonly number[]): Canvas[] {
  return heights.map((height) => draw({ isDead: true, bob: 2 }).squashed(height, 1.16 - height * 0.16));
}

const sheetOf = (frames: Canvas[]): Canvas => Canvas.sheet(frames.map((frame) => frame.outline()));

/** Two of idle, four of running, three of attack, three of death. */
function enemy(draw: (pose: Pose) => Canvas): Canvas {
  return sheetOf([
    ...[{}, { bob: 1 }, ...RUN, { blow: 1 }, { blow: 2 }, { blow: 3 }].map(draw),
    ...fallen(draw, [0.8, 0.5, 0.24]),
  ]);
}

/** A brass hand cannon, from behind. */
function cannon(kick: number, flash: number): Canvas {
  const brass = 0xd8a038;
  const canvas = new Canvas(56, 48);
  const y = 20 + kick;
  canvas
    .limb([28, y + 2], [28, 50], 5, 10, 0x687088, 1.3)
    .ball([28, y + 1], 7, 3.6, brass, 1.2)
    .box(27, y - 5, 2, 3, 0xe8e0d0);
  for (const [down, radius] of [
    [9, 7.6],
    [19, 9.6],
  ]) {
    canvas.limb([29.5 - radius, y + down], [26.5 + radius, y + down], 1.8, 1.8, brass, 1.3);
  }
  canvas.ball([28, y + 14], 3.4, 2.4, flash ? 0xffffff : 0x48d8f8, 0.7);
  for (const side of SIDES) {
    canvas
      .limb([28 + side * 14, y + 24], [28 + side * 22, 54], 5, 7, 0x2c6cc8)
      .ball([28 + side * 11.5, y + 21], 5, 6, 0x9a6238);
    canvas.limb([28 + side * 11, y + 18], [28 + side * 7.5, y + 15], 2.2, 1.8, 0xaa7040);
  }
  canvas.outline();
  const star = (radius: number): number[] =>
    Array.from({ length: 14 }, (_, i) => [
      28 + Math.sin(i * 0.449) * radius * (i % 2 ? 0.5 : 1.15),
      y - 5 - Math.cos(i * 0.449) * radius * (i % 2 ? 0.45 : 0.9),
    ]).flat();
  const fire = new Canvas(56, 48)
    .polygon(star(flash), 0x38a8ff)
    .polygon(star(flash * 0.72), 0x98f0ff)
    .polygon(star(flash * 0.45), 0xffffff);
  return fire.paint((px, py) => canvas.at(px, py));
}

export const FIGURES: Readonly<Record<string, () => Canvas>> = {
  ogre: () => enemy(ogre),
  warlock: () => enemy(warlock),
  ranger: () => sheetOf([...[{}, ...RUN, { blow: 1 }].map(ranger), ...fallen(ranger, [0.6, 0.24])]),
  cannon: () => Canvas.sheet([cannon(0, 0), cannon(2, 18), cannon(6, 11), cannon(3, 0)]),
};
