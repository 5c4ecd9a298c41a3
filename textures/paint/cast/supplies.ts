// Things to pick up, and the keg that blows up. Ammunition has the colour of its weapon.

import { Canvas } from '../canvas.ts';
import { glow, Model, metal, patterned } from '../model.ts';
import { portrait } from '../portrait.ts';
import { ashes, blast, FLAME } from './effects.ts';
import { BONE, DARK, GOLD } from './poses.ts';

function shot(): Model {
  const model = new Model().box([0, 3, 0], [9, 3, 4], 0x94582c);
  for (const x of [-5.5, 0, 5.5]) {
    model.limb(
      [x, 4, 0],
      [x, 12, 0],
      2.4,
      2.4,
      patterned(([, y]) => (y > 10 ? 0xfff0c0 : metal(GOLD))),
    );
  }
  return model;
}

function bolts(): Model {
  const model = new Model()
    .rod([0, 0, 0], [0, 11, 0], 4, 5, metal(0x38a868))
    .rod([0, 9, 0], [0, 11.5, 0], 5.5, 5.5, GOLD);
  for (const x of [-1, 0, 1]) {
    model
      .limb([x * 2, 10, 0], [x * 5, 17, 0], 0.8, 0.8, BONE)
      .rod([x * 4.6, 16, 0], [x * 6.4, 21.5, 0], 2.4, 0.2, 0xe0ecff);
  }
  return model;
}

function shells(): Model {
  const model = new Model().box([0, 2.5, 0], [10.5, 2.5, 4], metal(0x584c68));
  for (const x of [-6.5, 0, 6.5]) {
    model
      .rod(
        [x, 4, 0],
        [x, 10, 0],
        3,
        3,
        patterned(([, y]) => (y > 8 ? glow(FLAME[2]) : 0xe03828)),
      )
      .rod([x, 10, 0], [x, 17, 0], 3, 0.4, metal(0xe03828));
  }
  return model;
}

const breastplate = (color: number): Model =>
  new Model()
    .ball([0, 11, 0], [7.5, 7.5, 5], metal(color))
    .rod([0, 6, 0], [0, 0, 0], 5, 7, metal(color))
    .ball([0, 17.5, 1], [3.4, 2, 3], glow(DARK))
    .ball([0, 11, 4.5], 2.4, glow(0xfff8d0))
    .mirrored((model, side) => model.ball([side * 7.5, 15, 0], [3.4, 2.8, 3.4], metal(color)));

const heart = (): Model =>
  new Model()
    .mirrored((model, side) => model.limb([side * 4.6, 14, 0], [0, 2, 0], 5.8, 1.6, metal(0xf03048)))
    .box([0, 11, 6], [1.2, 4, 1], glow(0xffffff))
    .box([0, 11, 6], [4, 1.2, 1], glow(0xffffff));

const gem = (): Model =>
  new Model()
    .rod([0, 0, 0], [0, 10, 0], 0.3, 8, metal(0x40d8f0))
    .rod([0, 10, 0], [0, 14, 0], 8, 4.5, metal(0x98f0ff));

function keg(): Canvas {
  const staves = patterned(([x, y, z]) => {
    const isFlame =
      z > 0 && (Math.hypot(x, y - 11.5) < 4 || (y > 11.5 && Math.abs(x - (y - 12) * 0.15) < (20 - y) * 0.45));
    return isFlame ? glow(0xffe050) : Math.abs(Math.abs(y - 14) - 9.5) < 1.2 ? metal(0x484058) : 0xe03828;
  });
  const model = new Model()
    .rod([0, 1, 0], [0, 14, 0], 9, 11.5, staves)
    .rod([0, 14, 0], [0, 27, 0], 11.5, 9, staves);
  return Canvas.sheet([
    portrait(model.turned('x', 10), 48, 48),
    ...[1, 2, 3].map((stage) => blast(48, stage)),
    ashes(48),
  ]);
}

export const SUPPLIES: Readonly<Record<string, () => Canvas>> = {
  supplies: () =>
    Canvas.sheet(
      [shot(), bolts(), shells(), breastplate(0x5890f0), breastplate(GOLD), heart(), gem()].map((model) =>
        portrait(model.turned('x', 10).moved([0, 0.5, 0]), 24, 24),
      ),
    ),
  keg,
};
