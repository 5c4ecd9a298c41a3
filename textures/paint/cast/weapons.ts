// Each weapon is one model, with its grip at the origin and its muzzle towards -z. It is drawn from behind
// for the player's hands, and from the side as a pickup.

import { Canvas } from '../canvas.ts';
import { glow, Model, metal, patterned, type Vector } from '../model.ts';
import { portrait } from '../portrait.ts';
import { FLAME, FROST, flare } from './effects.ts';
import { BONE, DARK, GOLD } from './poses.ts';

const WOOD = 0x94582c;
const STEEL = metal(0x8894b0);
const BRASS = metal(0xe0a030);
const [WIDTH, HEIGHT] = [72, 48];
const EYE: Vector = [0, 44, 70];

interface Design {
  readonly build: (isFiring: boolean) => Model;
  readonly hands: readonly Vector[];
  /** Where the flash is in the frame, its radius, and its colours. */
  readonly flash: readonly [number, number, number, readonly number[]];
}

const wand: Design = {
  build: (isFiring) =>
    new Model()
      .limb([6, -3, 12], [1, 11, -16], 2.8, 2.2, WOOD)
      .rod([2, 8, -10], [1, 11.5, -17], 3, 4.4, BRASS)
      .rod(
        [0.5, 15, -21],
        [0, 24, -28],
        4.8,
        0.2,
        (light) => FROST[isFiring ? 3 : Math.max(1, Math.min(3, light + 2))],
      )
      .rod([0.5, 15, -21], [1, 10, -17], 4.8, 2, glow(FROST[isFiring ? 2 : 0]))
      .mirrored((model, side) =>
        model
          .limb([1 + side * 3, 11, -16], [0.5 + side * 7, 15, -20], 1.3, 1.2, BRASS)
          .limb([0.5 + side * 7, 15, -20], [side * 6, 21, -24], 1.2, 0.6, BRASS),
      ),
  hands: [[6, 2, 4]],
  flash: [36, 12, 12, FROST],
};

const blunderbuss: Design = {
  build: () =>
    new Model()
      .limb([0, -1, 20], [0, 1, -18], 6, 5.5, WOOD)
      .box([0, 5.5, 10], [6.5, 2.6, 4], STEEL)
      .mirrored((model, side) =>
        model
          .rod([side * 3.6, 6, 8], [side * 4, 8, -30], 3.6, 3.4, BRASS)
          .rod([side * 4, 7.8, -27], [side * 6, 9, -42], 3.4, 7.4, BRASS)
          .rod([side * 3.8, 7, -8], [side * 3.8, 7.1, -12], 4.3, 4.3, STEEL)
          .limb([side * 4, 8, 11], [side * 5, 12, 14], 1.2, 1.6, STEEL),
      ),
  hands: [
    [-9, 1, -6],
    [8, 0, 14],
  ],
  flash: [36, 17, 18, FLAME],
};

const repeater: Design = {
  build: (isFiring) => {
    const model = new Model()
      .box([0, 3, -10], [3.6, 3, 32], WOOD)
      .box([0, 6, 10], [5, 2.6, 5], STEEL)
      .ball([0, 9, 10], [2.4, 1.2, 2.4], glow(0x60f090))
      .mirrored((bow, side) => {
        const tip: Vector = isFiring ? [side * 36, 9, -33] : [side * 33, 9, -20];
        bow
          .limb([0, 7, -38], [side * 20, 9, -36], 3.2, 2.8, metal(0x38a868))
          .limb([side * 20, 9, -36], tip, 2.8, 1.6, metal(0x38a868))
          .ball(tip, 2.6, BRASS)
          .limb(tip, [0, 7.5, isFiring ? -28 : 3], 0.7, 0.7, glow(BONE));
      });
    return isFiring
      ? model
      : model
          .limb([0, 7.5, 2], [0, 10, -40], 1.1, 1.3, BONE)
          .rod([0, 10, -38], [0, 15, -52], 3.6, 0.2, metal(0xd0e0f0));
  },
  hands: [
    [-6, 0, -4],
    [7, 0, 14],
  ],
  flash: [36, 19, 7, [0x38c868, 0xb0ffc8, 0xffffff]],
};

const mortar: Design = {
  build: (isFiring) => {
    const iron = patterned(([x, , z]) =>
      Math.abs(z + 6) < 5 && Math.abs((Math.abs(x) % 5) - 2.5) > 1.5 && Math.abs(x) < 7
        ? glow(FLAME[isFiring ? 3 : 1])
        : metal(0x584c68),
    );
    return new Model()
      .limb([0, -3, 8], [0, 2, -22], 11.5, 11, iron)
      .rod([0, 2, -22], [0, 4, -33], 12, 14.5, metal(0xc83828))
      .rod([0, 1.2, -18], [0, 2, -22], 13, 13, BRASS)
      .rod([0, -2.5, 6], [0, -2, 2], 12.6, 12.6, BRASS)
      .ball([0, 6.5, 13], [3, 2, 3], glow(DARK))
      .mirrored((model, side) => model.rod([side * 9, 14, -28], [side * 14, 23, -26], 2.6, 0.3, BONE));
  },
  hands: [
    [-14, 1, 2],
    [14, 1, 2],
  ],
  flash: [36, 17, 18, FLAME],
};

function hand(at: Vector): Model {
  const side = Math.sign(at[0]);
  const model = new Model()
    .ball([side, 0, 0], [4.4, 4.4, 5.5], 0xb07844)
    .rod([side * 2.5, -1, 4], [side * 4.5, -2.5, 8], 4.6, 5.6, metal(GOLD))
    .limb([side * 5, -3, 9], [side * 14, -9, 22], 4.8, 6.5, 0x2c5cd0);
  for (const z of [-4, -1, 2]) model.limb([0, 3, z], [-side * 3.2, 3.8, z - 1], 1.6, 1.4, 0xc08850);
  return model.moved(at);
}

/** At rest, then three frames of a shot: the flash, the kick, and the return. */
function held({ build, hands, flash: [x, y, radius, colors] }: Design): Canvas {
  const frames = [
    [0, 0],
    [1, 1],
    [4, 0.55],
    [2, 0],
  ].map(([kick, bright]) => {
    const model = build(bright > 0);
    for (const at of hands) model.add(hand(at));
    const picture = portrait(
      model
        .turned('x', kick * 1.5)
        .scaled(1.1)
        .moved([0, 6 - kick * 0.6, kick * 1.5]),
      WIDTH,
      HEIGHT + 2,
      EYE,
    );
    return flare(new Canvas(WIDTH, HEIGHT), colors, [x, y], radius * bright, kick).paint((px, py) =>
      picture.at(px, py),
    );
  });
  return Canvas.sheet(frames);
}

const lying = ({ build }: Design, roll: number): Canvas =>
  portrait(
    build(false).moved([0, -4, 11]).turned('y', -90).turned('x', roll).scaled(0.42).moved([0, 11, 0]),
    32,
    24,
  );

export const WEAPONS: Readonly<Record<string, () => Canvas>> = {
  wand: () => held(wand),
  blunderbuss: () => held(blunderbuss),
  repeater: () => held(repeater),
  mortar: () => held(mortar),
  arms: () => Canvas.sheet([lying(blunderbuss, 20), lying(repeater, 42), lying(mortar, 10)]),
};
