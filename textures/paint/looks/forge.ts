// A forge of copper and basalt, inside a volcano.

import { Canvas, CLEAR, hash, noise, pick, tone } from '../canvas.ts';
import { frames, grain, rivets, SIZE, tile } from '../patterns.ts';
import { FIRE, flame } from '../props.ts';
import { arched, ashlar, course, dimmed, facade, patchy } from './stonework.ts';

const ROCK = 0x786c80;
const COPPER = 0xc07848;
const VERDIGRIS = 0x58a8a0;
const MAGMA = [0xe04810, 0xf86014, 0xff8820, 0xffc040];

/** Upright columns, each cracked across once. */
const basalt = (): Canvas =>
  tile((x, y) => {
    const crack = Math.floor(hash(x >> 3, 2) * 28) + ((x % 8) >> 2);
    return tone(ROCK, x % 8 === 7 || y === crack ? -2 : (x % 8 < 3 ? 0.5 : -0.5) + (hash(x >> 3, 5) - 0.5));
  });

const seam = (): Canvas =>
  dimmed(basalt(), 0x281018).paint((x, y) => {
    const off = Math.abs(x - 6 - 20 * noise(0, y / SIZE, 1, 4, 6));
    return off < 3 ? pick([0xffe060, 0xff8820, 0x982818], off / 3) : CLEAR;
  });

const plates = (color: number): Canvas => rivets(ashlar([color], 32, 16, -1.5, 0), [3, 26], [3, 19], color);
const copper = (): Canvas => plates(COPPER);

const hearth = (frame: number): Canvas =>
  arched(dimmed(copper(), 0x401008), 0x484050, [9, 7, 29], (x, y) =>
    x % 6 === 0 ? 0x302430 : pick(FIRE, (y - 6) / 26 + 0.5 * grain(x, y + frame * 8, 4, 4, 5)),
  );

function cog(frame: number): Canvas {
  return ashlar([0x403848], 32, 32).paint((x, y) => {
    const [dx, dy] = [x - 15.5, y - 15.5];
    const [radius, tooth] = [Math.hypot(dx, dy), Math.sin(Math.atan2(dy, dx) * 8 + (frame * Math.PI) / 2)];
    if (radius > (tooth > 0 ? 15 : 11.5) || radius < 2.5) return CLEAR;
    return tone(0xe0a848, radius > 5 && radius < 8.5 ? -2 : dx + dy < 0 ? 0.5 : -0.5);
  });
}

function brazier(frame: number): Canvas {
  const canvas = new Canvas(28, 48)
    .polygon([10, 32, 18, 32, 22, 48, 6, 48], (x) => tone(ROCK, (12 - x) / 5))
    .polygon([2, 25, 26, 25, 20, 33, 8, 33], (x) => tone(0xe0a848, (11 - x) / 6));
  return flame(canvas.outline(), 24, 10, 24, frame);
}

const anvil = (): Canvas =>
  new Canvas(32, 24)
    .plate(8, 15, 17, 9, 0x7a5030)
    .polygon([1, 4, 30, 4, 30, 8, 21, 10, 24, 15, 9, 15, 12, 10], (_, y) => tone(0x8890a8, y < 6 ? 1.5 : -1))
    .box(14, 2, 11, 2, FIRE[2])
    .outline();

export const FORGE: Readonly<Record<string, () => Canvas>> = {
  basalt,
  seam,
  copper,
  verdigris: () => plates(VERDIGRIS),
  ironwork: () => facade(plates(0x687890), 2, (wall) => course(course(wall, 2, 6, COPPER), 50, 3, COPPER)),
  lavafall: () => tile((x, y) => pick(MAGMA, 0.5 + 1.2 * grain(x, y, 7, 1, 2) + 0.5 * grain(x, y, 7, 3))),
  hearth: () => frames(4, hearth),
  cog: () => frames(4, cog),
  ash: () => patchy([0x706470, 0x786c74, 0x807478]),
  'iron-floor': () => ashlar([0x788090], 32, 32, -1.5),
  magma: () => tile((x, y) => pick(MAGMA, 0.42 + 0.75 * grain(x, y, 3, 3, 4))),
  brazier: () => frames(6, brazier),
  anvil,
};
