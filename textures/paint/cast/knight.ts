import { type Finish, glow, Model, metal, patterned } from '../model.ts';
import { arm, DARK, GOLD, legs, type Pose, toppled } from './poses.ts';

const STEEL = metal(0xb0bcd4);
/** Pure magenta, which the engine turns into the player's own colour. */
const LIVERY: Finish = (light) => [96, 136, 176, 220, 255, 255][light + 3] * 0x010001;

/** How players look to each other. */
export function knight(pose: Pose): Model {
  const { stride, bob, blow, fall } = pose;
  const kick = [0, 1, 3, 1.5][blow];
  const aim = blow ? 27 : 23;
  const sweep = fall ? 6 : 9 + 4 * Math.abs(stride + pose.step);
  const helm = patterned(([x, y, z]) =>
    z > 1 && (Math.abs(y - 37) < 1 || (Math.abs(x) < 1 && y < 37 && y > 32.5)) ? glow(DARK) : STEEL,
  );
  const body = new Model()
    .ball([0, 25, 0], [7.5, 8, 5.5], LIVERY)
    .rod([0, 20, 0], [0, 13, 0], 5.6, 7.4, LIVERY)
    .rod([0, 21, 0], [0, 19, 0], 6.4, 6.4, 0x6a4424)
    .ball([0, 20, 6], 1.8, metal(GOLD))
    .rod([0, 31.5, 0.5], [0, 38.5, 0.5], 5, 5.3, helm)
    .ball([0, 38.5, 0.5], [5.2, 3.6, 5.2], helm)
    .limb([0, 43, 1], [0, 43, -4], 2, 2.5, LIVERY)
    .limb([0, 43, -4], [stride, 37, -9], 2.5, 1, LIVERY)
    .fan(
      [0, 33, -4],
      [
        [-7, 29, -4],
        [-9 + stride, 9, -sweep + 2],
        [0, 8, -sweep - 1],
        [9 + stride, 9, -sweep + 2],
        [7, 29, -4],
      ],
      LIVERY,
    )
    .mirrored((model, side) =>
      model
        .ball([side * 8, 29.5, 0], [4.2, 3.4, 4.2], STEEL)
        .add(
          arm(
            [side * 8.5, 27, 0],
            fall ? [side * 11, 18, 3] : [side * 2, aim - 2, 9 + side * 2 - kick],
            2.5,
            STEEL,
            0x9a6238,
          ),
        ),
    );
  if (!fall) {
    body
      .limb([0, aim - 1, 4 - kick], [0, aim, 11 - kick], 2, 1.8, 0x7a4c28)
      .rod([0, aim, 9 - kick], [0, aim + 1, 18 - kick], 1.5, 2.8, metal(GOLD))
      .ball([0, aim + 1, 17.4 - kick], 1.6, glow(DARK));
  }
  if (blow === 1 || blow === 2) {
    body
      .ball([0, aim + 1, 18], [8 - 2 * blow, 8 - 2 * blow, 2], glow(0xffa030))
      .ball([0, aim + 1, 19.5], 3.2, glow(0xfffbd0));
  }
  const whole = legs(pose, 16, 3.4, 3.2, 0x48506c, STEEL).add(body.moved([0, -bob, 0]));
  return toppled(whole, fall, 44, 4);
}
