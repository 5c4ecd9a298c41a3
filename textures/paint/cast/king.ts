import { noise } from '../canvas.ts';
import { glow, Model, metal, patterned, type Vector } from '../model.ts';
import { arm, DARK, GOLD, legs, type Pose, toppled } from './poses.ts';

export type Phase = 'crowned' | 'burning' | 'winged';

const PALETTES = {
  crowned: { armour: 0x584880, trim: GOLD, fire: 0xff9828 },
  burning: { armour: 0x58242c, trim: 0xff7020, fire: 0xffe040 },
  winged: { armour: 0xd8d8f0, trim: GOLD, fire: 0x80e8ff },
};

/** The black sun that he wears behind his head. */
function halo(fire: number, flare: number): Model {
  const disc = patterned(([x, y]) => glow(Math.hypot(x, y - 55) < 9.5 ? DARK : 0xfff8d8));
  const model = new Model().ball([0, 55, -7], [11.5, 11.5, 2.5], disc);
  for (let ray = -3; ray <= 3; ray++) {
    const spike = new Model().rod([0, 65, -7], [0, 69 + flare, -7], 2.4, 0.3, glow(fire));
    model.add(spike.turned('z', ray * 32, [0, 55, -7]));
  }
  return model;
}

function wing(side: number, flap: number, fire: number): Model {
  const model = new Model();
  for (let feather = 0; feather < 5; feather++) {
    const blade = new Model().ball(
      [side * 23, 44, -8],
      [14 - feather * 0.6, 3.2, 1.5],
      glow(feather % 2 ? 0xffffff : fire),
    );
    model.add(blade.turned('z', side * (48 - feather * 24 + flap * 12), [side * 8, 44, -8]));
  }
  return model.turned('y', side * 20, [0, 0, -8]);
}

/** The boss. His armour cracks and burns, and at last he takes to the air. */
export function king(phase: Phase, pose: Pose): Model {
  const { stride, bob, blow, fall } = pose;
  const { armour, trim, fire } = PALETTES[phase];
  const light = glow(fall > 1 ? DARK : fire);
  const blaze = (lit: number): number => (lit > 0 ? 0xffffff : fire);
  const plate = patterned(([x, y, z]) => {
    const isCracked = phase === 'burning' && Math.abs(noise((x + z) / 64, y / 64, 9, 9, 5) - 0.5) < 0.07;
    return isCracked ? light : metal(armour);
  });
  const mask = patterned(([x, y, z]) => {
    const isEye =
      z > 3 && Math.abs(x) > 0.9 && Math.abs(x) < 4.6 && Math.abs(y - 53 - Math.abs(x) * 0.5) < 1.1;
    return isEye ? light : z > 3 && y > 50.5 ? glow(DARK) : metal(trim);
  });
  const body = new Model()
    .ball([0, 39, 0], [13, 11, 8.5], plate)
    .rod([0, 31, 0], [0, 19, 0], 8, 12, plate)
    .rod([0, 31, 0], [0, 28, 0], 9.5, 9.5, metal(trim))
    .ball([0, 40, 6.5], [6, 6, 2.6], metal(trim))
    .ball([0, 40, 8], [4, 4, 2.4], light)
    .ball([0, 54, 2], [6.2, 6.6, 5.8], mask)
    .rod([0, 51, 4], [0, 44, 8], 4.4, 0.6, metal(trim))
    .rod([0, 57.5, 2], [0, 60, 2], 6, 6.6, metal(trim))
    .rod([0, 59, 7], [0, 67, 8], 2.2, 0.3, metal(trim))
    .mirrored((model, side) => {
      const [x, y, z] = [
        [20, 25, 4 - side * stride * 7],
        [25, 50, 5],
        [18, 61, 5],
        [8, 37, 21],
      ][blow];
      const hand: Vector = [side * x, y, z];
      model
        .rod([side * 5, 59, 3], [side * 7, 66, 3], 2, 0.3, metal(trim))
        .ball([side * 15, 45, 0], [7.5, 5.5, 7], plate)
        .rod([side * 17, 47, 0], [side * 25, 55, 0], 3, 0.3, metal(trim))
        .add(arm([side * 15, 42, 0], hand, 4.4, plate, metal(trim)));
      if (blow) model.ball([blow === 3 ? 0 : side * x, y + 2, z + 3], [0, 5.5, 8, 11][blow], blaze);
      if (phase === 'winged' && fall < 2) model.add(wing(side, stride + bob - 0.5, fire));
    });
  if (fall < 2) body.add(halo(fire, blow % 3));
  if (phase === 'crowned') {
    body.fan(
      [0, 49, -7],
      [
        [-15, 44, -6],
        [-20, 4, -9],
        [stride * 3, 3, -16],
        [20, 4, -9],
        [15, 44, -6],
      ],
      0xb02040,
    );
  }
  const below =
    phase === 'winged'
      ? new Model().rod([0, 20, 0], [stride * 4, 1, -4], 9, 0.5, fall ? armour : blaze)
      : legs(pose, 23, 6.5, 5.2, plate, plate);
  return toppled(below.add(body.moved([0, -bob, 0])), fall, 66, 7);
}
