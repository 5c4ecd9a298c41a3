// The sheet that every figure with facings has: twelve poses across, and five facings down.

import { blend, Canvas, CLEAR } from '../canvas.ts';
import { between, type Finish, Model, plus, type Vector } from '../model.ts';
import { portrait } from '../portrait.ts';

export const BONE = 0xf4ecd0;
export const DARK = 0x1c1024;
export const GOLD = 0xf0b830;

export interface Pose {
  /** From -1 to 1: which foot is ahead. */
  readonly stride: number;
  /** From -1 to 1: which foot is off the ground. */
  readonly step: number;
  /** Texels by which the body sinks. */
  readonly bob: number;
  /** The attack: 1 raised, 2 at its height, 3 delivered. */
  readonly blow: number;
  /** Death: 1 struck, 2 falling, 3 down. */
  readonly fall: number;
}

const STILL: Pose = { stride: 0, step: 0, bob: 0, blow: 0, fall: 0 };
const POSES: readonly Pose[] = [
  {},
  { bob: 1 },
  { stride: 1, step: -0.5, bob: 1 },
  { step: -1 },
  { stride: -1, step: 0.5, bob: 1 },
  { step: 1 },
  ...[1, 2, 3].map((blow) => ({ blow })),
  ...[1, 2, 3].map((fall) => ({ fall })),
].map((pose) => ({ ...STILL, ...pose }));

/** From the front round to the back, facing to the viewer's left. */
const FACINGS = [0, -45, -90, -135, -180];

/** `finish` may paint over each frame. The dead look the same from every side, so that they lie across the view. */
export function figureSheet(
  build: (pose: Pose) => Model,
  size: number,
  finish = (frame: Canvas, _pose: Pose): Canvas => frame,
): Canvas {
  const columns = POSES.map((pose) => {
    const model = build(pose);
    const draw = (facing: number): Canvas =>
      finish(portrait(model.turned('y', facing).turned('x', 6), size, size), pose);
    if (pose.fall === 0) return FACINGS.map(draw);
    const frame = pose.fall === 3 ? faded(draw(0)) : draw(0);
    return FACINGS.map(() => frame);
  });
  return new Canvas(size * POSES.length, size * FACINGS.length, (x, y) =>
    columns[Math.floor(x / size)][Math.floor(y / size)].at(x % size, y % size),
  );
}

/** Low and dull, so that nobody takes the dead for the living. */
const faded = (frame: Canvas): Canvas =>
  new Canvas(frame.width, frame.height, (x, y) =>
    frame.at(x, y) === CLEAR ? CLEAR : blend(frame.at(x, y), 0x302838, 0.55),
  ).squashed(0.6, 0.9);

/** Falls on its back. `tall` and `thick` are the body's, to keep it in the frame and out of the floor. */
export function toppled(model: Model, fall: number, tall: number, thick: number): Model {
  if (fall === 0) return model;
  const tilt = [0, 22, 55, 88][fall];
  const lying = Math.sin((tilt * Math.PI) / 180);
  return model
    .turned('x', -tilt)
    .moved([0, thick * lying, (tall / 2) * lying])
    .turned('y', [0, -25, -55, -72][fall]);
}

/** Two legs from hips that are `spread` to each side. */
export function legs(
  pose: Pose,
  hips: number,
  spread: number,
  radius: number,
  cloth: Finish,
  boot: Finish,
): Model {
  return new Model().mirrored((model, side) => {
    const raised = Math.max(0, side * pose.step) * hips * 0.3;
    const hip: Vector = [side * spread, hips - pose.bob, 0];
    const foot: Vector = [side * (spread + 0.8), radius * 0.7 + raised, side * pose.stride * hips * 0.5];
    const knee = plus(between(hip, foot, 0.5), [0, 0, 1 + raised]);
    model
      .limb(hip, knee, radius, radius * 0.85, cloth)
      .limb(knee, foot, radius * 0.85, radius * 0.7, boot)
      .ball(plus(foot, [0, 0, radius * 0.5]), [radius * 0.9, radius * 0.7, radius * 1.4], boot);
  });
}

/** The elbow bends down and outwards. */
export function arm(shoulder: Vector, hand: Vector, radius: number, sleeve: Finish, glove: Finish): Model {
  const elbow = plus(between(shoulder, hand, 0.5), [Math.sign(shoulder[0]), -0.7, -0.5], radius * 0.8);
  return new Model()
    .limb(shoulder, elbow, radius, radius * 0.9, sleeve)
    .limb(elbow, hand, radius * 0.9, radius * 0.8, sleeve)
    .ball(hand, radius * 0.95, glove);
}
