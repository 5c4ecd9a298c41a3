// Each enemy has a hue and an outline of its own, and something that lights up or rises before it strikes.

import { noise } from '../canvas.ts';
import { between, glow, Model, metal, patterned, plus, type Vector } from '../model.ts';
import { arm, BONE, DARK, GOLD, legs, type Pose, toppled } from './poses.ts';

/** Low, red and quick. It rears before it bites. */
export function hound({ stride, step, bob, blow, fall }: Pose): Model {
  const hide = 0xd83428;
  const mane = 0x401828;
  const gape = fall ? 20 : [14, 40, 55, 8][blow];
  const jaw = new Model()
    .limb([0, 16, 10], [0, 15.5, 17], 3.6, 2.4, hide)
    .ball([0, 18, 14], [2.8, 1.6, 4], glow(fall ? DARK : 0xffb030))
    .mirrored((model, side) => model.rod([side * 2.2, 16, 17], [side * 2.6, 21, 17.5], 1.2, 0.3, glow(BONE)));
  const head = new Model()
    .ball([0, 21, 10], [6.2, 5.4, 5.5], hide)
    .limb([0, 20.5, 13], [0, 20, 18], 3.6, 2.5, hide)
    .ball([0, 21.2, 19.6], 1.4, DARK)
    .add(jaw.turned('x', gape, [0, 17, 9]))
    .mirrored((model, side) =>
      model
        .ball([side * 3.4, 23.2, 13.6], [1.9, 1.3, 1.5], glow(fall ? DARK : 0xffff60))
        .rod([side * 4.2, 24, 8.5], [side * 7.5, 31, 7], 2.4, 0.3, BONE),
    );
  const body = new Model()
    .limb([0, 16, 3], [0, 15, -10], 7.2, 4.6, hide)
    .ball([0, 20, 3], [8.6, 7.5, 5.5], mane)
    .limb([0, 17, -13], [stride * 3, 24, -19], 2, 1, mane)
    .add(head.turned('x', blow === 3 ? 14 : -gape / 5, [0, 20, 6]));
  for (const z of [0, -5, -10]) body.rod([0, 19, z], [0, 29 + z * 0.5, z - 3], 2.4, 0.3, mane);
  body.mirrored((model, side) => {
    for (const [z, way] of [
      [5, 1],
      [-11, -1],
    ]) {
      const raised = Math.max(0, side * way * step) * 4 + bob;
      const paw: Vector = [side * 6, 2 + raised, z + 1 + side * way * stride * 5];
      const knee = plus(between([side * 6, 14, z], paw, 0.5), [0, 0, -2]);
      model
        .limb([side * 5, 14, z], knee, 3.8, 2.2, hide)
        .limb(knee, paw, 2.2, 1.8, hide)
        .ball(paw, [2.6, 2, 3.2], mane);
    }
  });
  if (fall) {
    return body
      .turned('z', [0, 20, 55, 88][fall], [0, 8, 0])
      .moved([fall * 3, 1 - fall * 0.6, 0])
      .turned('y', -22 * fall);
  }
  return body.turned('x', [0, -14, -26, 0][blow], [0, 0, -11]).moved([0, -bob, [0, 2, 4, 1][blow]]);
}

/** A tall witch in a stag's skull, who keeps her distance. The orb over her head grows before she throws it. */
export function hexer({ stride, bob, blow, fall }: Pose): Model {
  const robe = 0x18a898;
  const hem = patterned(([x, y, z]) => (y < 4 || (Math.abs(x) < 1.3 && z > 0) ? BONE : robe));
  const body = new Model()
    .rod([0, 28, 0], [stride * 2, 1 + bob, -Math.abs(stride) * 2], 3.6, 9, hem)
    .rod([0, 31, 0], [0, 24, 0], 3.5, 8, 0x20385c)
    .ball([0, 34, -0.5], [5, 5.5, 5], 0x20385c)
    .ball([0, 35, 2.5], [3.8, 3.4, 3.2], BONE)
    .limb([0, 34, 4], [0, 30, 6.5], 2.2, 1.3, BONE)
    .mirrored((model, side) => {
      const [x, y, z] = [
        [11, 19 + side * stride * 2, 4],
        [13, 35, 3],
        [9, 40, 3],
        [4, 26, 13],
      ][blow];
      model
        .ball([side * 1.9, 35, 5.2], 1.2, glow(fall ? DARK : 0xff30a0))
        .limb([side * 2.5, 38, 1], [side * 8, 41, 0], 1, 0.9, BONE)
        .limb([side * 8, 41, 0], [side * 10, 45, -2], 0.9, 0.6, BONE)
        .limb([side * 5, 39.5, 0.5], [side * 4.5, 44, 3], 0.8, 0.6, BONE)
        .add(arm([side * 5, 27, 0], [side * x, y, z], 2.3, robe, BONE));
      if (!blow && !fall) model.ball([side * x, y + 3.5, z + 1], 2, glow(0x98ff50));
    });
  if (blow) {
    const [y, z, radius] = [
      [41, 7, 3.6],
      [39.5, 9, 6.6],
      [26, 16, 5],
    ][blow - 1];
    body.ball([0, y, z], radius, (light) => (light > 0 ? 0xf8ffd0 : 0x78f038));
  }
  return toppled(body.moved([0, -bob, 0]), fall, 42, 4);
}

/** One eye between two wings. The eye turns white before it spits. */
export function gazer({ stride, step, bob, blow, fall }: Pose): Model {
  const skin = 0x8838d8;
  const flap = fall
    ? -0.3 * fall
    : blow
      ? [1, 1.2, -0.8][blow - 1]
      : stride + (stride || step ? 0 : 0.6 - bob);
  const iris = glow(fall ? DARK : [0xff3828, 0xffb020, 0xffffff, 0xff70d0][blow]);
  const eye = patterned(([x, y]) => {
    const radius = Math.hypot(x, y - 20);
    return radius < 1.6 && !blow
      ? glow(DARK)
      : radius < 3.6 + (blow % 3)
        ? iris
        : glow(fall ? 0x988890 : 0xfff0d8);
  });
  const body = new Model()
    .ball([0, 20, 0], 8.4, skin)
    .ball([0, 20, 3.6], blow === 2 ? 7.4 : 6.2, eye)
    .limb([0, 14, -3], [step * 2, 7, -6], 3, 1.2, skin)
    .rod([step * 2, 7, -6], [step * 3, 2, -3], 2.2, 0.2, BONE)
    .mirrored((model, side) => {
      const wrist: Vector = [side * 14, 26 + flap * 7, -3];
      const rim = [
        [22, 24, -7],
        [17, 19, -6],
        [18, 13, -9],
        [12, 16, -5],
        [6, 14, -4],
        [5, 23, -2],
      ].map(([x, y, z]): Vector => [side * x, y + flap * (x - 5) * 0.65, z]);
      model
        .fan(wrist, rim, 0xe858b8)
        .limb([side * 6, 23, -1], wrist, 2, 1.3, skin)
        .limb(wrist, rim[0], 1.3, 0.7, skin)
        .rod([side * 4, 26, 1], [side * 6, 33, 3], 2, 0.3, BONE);
    });
  return fall ? body.turned('x', -fall * 22, [0, 20, 0]).moved([0, -fall * 4.6, 0]) : body;
}

/** Hides behind a golden shield, which it has to swing aside to throw its spear. */
export function warden(pose: Pose): Model {
  const { bob, blow, fall } = pose;
  const plate = metal(0x485880);
  const face = patterned(([x, y]) => {
    const radius = Math.hypot(x, y - 20);
    if (radius < 4) return glow(DARK);
    return radius < 5.6 ? glow(0xfff8d0) : Math.abs(x) > 7.6 || y > 29.5 ? metal(0xb87820) : metal(GOLD);
  });
  const shield = new Model().box([0, 22, 9], [9.5, 9.5, 1.2], face).ball([0, 14, 9], [9.5, 11, 1.6], face);
  const isOpen = blow > 0 || fall > 0;
  const [hand, tip] = (
    [
      [
        [-12, 22, 4],
        [-12, 45, 4],
      ],
      [
        [-13, 33, -2],
        [-11, 45, 8],
      ],
      [
        [-12, 38, -5],
        [-8, 42, 14],
      ],
      [
        [-7, 26, 12],
        [-5, 24, 22],
      ],
    ] as Vector[][]
  )[blow];
  const body = new Model()
    .ball([0, 25, 0], [9, 9, 6.5], plate)
    .rod([0, 19, 0], [0, 12, 0], 6.5, 8.5, 0x902838)
    .ball([0, 25, 5], [4, 4.4, 2.4], glow(fall ? DARK : 0xff5030))
    .ball([0, 25, -5.5], [3, 4, 2], glow(fall ? DARK : 0xff5030))
    .rod(
      [0, 32, 1],
      [0, 40, 1],
      5,
      4.6,
      patterned(([, y, z]) => (z > 2 && Math.abs(y - 36.5) < 1.1 ? glow(fall ? DARK : 0xff6038) : plate)),
    )
    .ball([0, 41, 0], [1.5, 4.6, 6.5], metal(GOLD))
    .mirrored((model, side) => model.ball([side * 10, 30.5, 0], [5, 4, 5], plate))
    .add(arm([-10, 28, 0], hand, 2.8, plate, 0x902838))
    .add(arm([10, 28, 0], isOpen ? [14, 21, 2] : [4, 22, 6], 2.8, plate, 0x902838))
    .add(isOpen ? shield.turned('y', 62).moved([7, 0, -2]) : shield);
  if (!fall && blow < 3) {
    const neck = between(hand, tip, 0.62);
    body
      .limb(between(hand, tip, -0.8), neck, 0.9, 0.9, 0xa07040)
      .rod(neck, tip, blow ? 4 : 2.6, 0.3, glow(blow ? 0xfff8b0 : 0xff8030));
  }
  return toppled(legs(pose, 15, 4.4, 3.6, 0x303850, plate).add(body.moved([0, -bob, 0])), fall, 42, 5);
}

/** A bomb on legs. It swells and turns white before it goes off. */
export function cinder(pose: Pose): Model {
  const { stride, step, bob, blow, fall } = pose;
  if (fall) return new Model();
  const radius = 12 + blow * 1.3;
  const fire = glow([0xff9020, 0xffd040, 0xffffff, 0xffffff][blow]);
  const shell = patterned(([x, y, z]) => {
    const isEye = z > 0 && Math.hypot(Math.abs(x) - 5, y - 24) < 3.6 && y - 23.5 < Math.abs(x) * 0.5;
    const isGrin =
      z > 0 &&
      Math.abs(x) < 8.5 &&
      Math.abs(y - 15 - x * x * 0.04 - Math.abs((Math.abs(x) % 4) - 2) * 0.8) < 1.6;
    if (isEye || isGrin) return glow(blow > 1 ? DARK : 0xfff070);
    const crack = Math.abs(noise(Math.atan2(x, z) / (2 * Math.PI), y / 40, 7, 5, 3) - 0.5);
    if (z < 6 && crack < 0.06 + blow * 0.04) return fire;
    return [metal(0x403848), 0xc03820, glow(0xffa030), glow(0xfff0a0)][blow];
  });
  const spark: Vector = [3 + stride, 28 + radius, -1];
  const body = new Model()
    .ball([0, 21, 0], radius, shell)
    .rod([0, 19 + radius, 0], [0, 23.5 + radius, 0], 3.6, 3.6, metal(GOLD))
    .limb([0, 23 + radius, 0], spark, 1, 1, BONE)
    .ball(spark, 3 + (bob ? 0.8 : 0), (light) => (light > 0 ? 0xffffff : 0xffc030));
  return legs(pose, 12, 5, 2.6, 0xe86820, 0xe86820).add(
    body.turned('z', step * 7, [0, 12, 0]).moved([0, -bob, 0]),
  );
}
