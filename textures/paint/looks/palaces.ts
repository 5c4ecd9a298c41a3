// Two palaces: one of marble above the clouds, and one of black glass under the eclipse.

import { Canvas, CLEAR, INK, pick, tone } from '../canvas.ts';
import { FLAME, flare } from '../cast/effects.ts';
import { Model, metal } from '../model.ts';
import { frames, GOLD, tile } from '../patterns.ts';
import { portrait } from '../portrait.ts';
import { arched, ashlar, chequered, course, dimmed, facade, patchy } from './stonework.ts';

const WHITE = 0xe8e0e4;
const LAPIS = 0x3870c8;
const BLACK = 0x544880;

const marble = (): Canvas => ashlar([WHITE, 0xe0d8e0], 32, 16, -1);
const obsidian = (): Canvas => ashlar([BLACK, 0x504478, 0x584c84], 16, 16, -1.5);

const zigzag = (wall: Canvas, band: number): Canvas =>
  course(wall, 2, 11, GOLD).paint((x, y) =>
    y < 4 || y > 10 ? CLEAR : Math.abs(Math.abs((x % 16) - 7.5) * 0.7 + 4.2 - y) < 1.2 ? GOLD : band,
  );

function statue(): Canvas {
  const model = new Model()
    .box([0, 4, 0], [9, 4, 8], WHITE)
    .rod([0, 8, 0], [0, 38, 0], 7, 3.6, metal(GOLD))
    .ball([0, 38, 0], [5.5, 6, 4], metal(GOLD))
    .ball([0, 48, 0], 3.6, metal(GOLD))
    .ball([0, 58, 2], 4, () => 0xfff8d0)
    .mirrored((figure, side) =>
      figure
        .limb([side * 5, 42, 1], [side * 7, 50, 2], 1.8, 1.5, metal(GOLD))
        .limb([side * 7, 50, 2], [side * 3, 56, 2], 1.5, 1.2, metal(GOLD))
        .fan(
          [side * 3, 38, -3],
          [
            [side * 18, 60, -6],
            [side * 16, 47, -4],
            [side * 18, 42, -7],
            [side * 13, 36, -4],
            [side * 13, 28, -6],
            [side * 4, 26, -3],
          ],
          WHITE,
        ),
    );
  return portrait(model, 40, 64);
}

/** Like a spire, it is round, so one picture serves from every side. */
function dome(): Canvas {
  const model = new Model()
    .rod([0, -1, 0], [0, 5, 0], 23, 23, WHITE)
    .ball([0, 14, 0], [22, 19, 22], metal(GOLD))
    .rod([0, 28, 0], [0, 41, 0], 11, 1, metal(GOLD))
    .rod([0, 38, 0], [0, 54, 0], 1.6, 0.5, metal(GOLD));
  return outlinedIn(portrait(model, 48, 56), 0xa06838);
}

function blossom(): Canvas {
  const canvas = new Canvas(48, 56).limb([24, 50], [22, 26], 2.6, 1.8, 0x684048).plate(15, 47, 18, 9, LAPIS);
  for (const [x, y, radius] of [
    [24, 12, 11],
    [12, 21, 10],
    [36, 20, 10],
    [24, 25, 10],
  ]) {
    canvas.ball([x, y], radius, radius * 0.85, 0xf090b8, 0.9);
  }
  return canvas.outline(0x783858);
}

/** Pilasters, and a golden band overhead. */
const palace = (): Canvas =>
  facade(obsidian(), 2, (wall) =>
    course(wall.plate(-3, 0, 7, 64, 0x7060a0).plate(28, 0, 7, 64, 0x7060a0), 2, 4, 0xd09838),
  );

const blackSun = (): Canvas =>
  facade(obsidian(), 2, (wall) =>
    flare(
      wall.polygon([2, 0, 30, 0, 30, 50, 16, 60, 2, 50], 0xb82850),
      [0xc87828, GOLD, 0xfff0b0],
      [16, 26],
      15,
    ).ball([16, 26], 6.5, 6.5, 0x100818, 0),
  );

const nightWindow = (): Canvas =>
  facade(dimmed(obsidian(), 0x180c30), 4, (wall) =>
    arched(wall, GOLD, [6, 20, 100], (_, y) => pick([0x8828b0, 0xc030a0, 0xff70b0, 0xffc0d0], (y - 20) / 80)),
  );

function pillar(): Canvas {
  const model = new Model()
    .rod([0, 0, 0], [0, 5, 0], 10, 9, WHITE)
    .rod([0, 5, 0], [0, 8, 0], 8, 8, metal(GOLD))
    .rod([0, 8, 0], [0, 70, 0], 6.5, 5.5, WHITE)
    .rod([0, 68, 0], [0, 76, 0], 6, 10, metal(GOLD))
    .rod([0, 76, 0], [0, 79, 0], 10.5, 10.5, LAPIS)
    .ball([0, 86, 0], 6, metal(GOLD));
  return outlinedIn(portrait(model, 24, 96), 0x886890);
}

/** Scenery has a softer line round it than what moves. */
const outlinedIn = (picture: Canvas, color: number): Canvas =>
  picture.paint((x, y) => (picture.at(x, y) === INK ? color : CLEAR));

const obelisk = (): Canvas =>
  new Canvas(20, 64)
    .polygon([10, 1, 15, 10, 17, 58, 3, 58, 5, 10], (x, y) => tone(y < 10 ? GOLD : BLACK, x < 10 ? 1 : -1))
    .plate(1, 57, 18, 7, BLACK)
    .paint((x, y) =>
      y > 14 && y < 52 && Math.abs(x - 9.5) + Math.abs((y % 13) - 7) * 0.6 < 2.6 ? 0xff70b0 : CLEAR,
    )
    .outline();

function cagedSun(frame: number): Canvas {
  const rays = flare(new Canvas(48, 48), FLAME, [24, 24], 24, (frame * Math.PI) / 2);
  return rays.ball([24, 24], 12, 12, 0xfffce0, 0);
}

export const PALACES: Readonly<Record<string, () => Canvas>> = {
  marble,
  fluted: () => tile((x) => tone(WHITE, [0.5, 0.5, 0, 0, 0, -0.5, -1, -1.5][x % 8])),
  frieze: () => zigzag(marble(), LAPIS),
  niche: () =>
    facade(marble(), 4, (wall) =>
      arched(course(wall, 2, 8, GOLD), GOLD, [8, 30, 100], (_, y) => pick([0x284898, LAPIS], y / 100)),
    ),
  temple: () => facade(marble(), 4, (wall) => course(course(wall, 2, 8, GOLD), 108, 6, LAPIS)),
  mosaic: () => chequered(0x98a8cc, 0xb0bcd8),
  clouds: () => patchy([0xfcdcd8, 0xfee2da, 0xffe8dc]),
  statue,
  dome,
  blossom,
  obsidian,
  gilded: () => zigzag(obsidian(), 0x881c48),
  'black-sun': blackSun,
  'night-window': nightWindow,
  palace,
  pillar,
  onyx: () => ashlar([0x607088], 32, 32, -1),
  runner: () => ashlar([0xa82848], 32, 32, -0.5),
  obelisk,
  'caged-sun': () => frames(4, cagedSun),
};
