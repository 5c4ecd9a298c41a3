// What any level may need: things to see through, to press and to stand on.

import { Canvas, CLEAR, pick, tone } from '../canvas.ts';
import { frames, GOLD, rivets, SIZE, tile } from '../patterns.ts';
import { arched, ashlar, patchy } from './stonework.ts';

const IRON = 0x4c4c64;

const upright = (x: number): number => [tone(IRON, 2), IRON][(x + 5) % 8] ?? CLEAR;

function bars(): Canvas {
  return tile(upright).plate(-1, 0, 34, 3, IRON).plate(-1, 29, 34, 3, IRON);
}

function portcullis(): Canvas {
  const canvas = tile((x, y) => (y > 29 && x % 8 === 4 ? CLEAR : upright(x)));
  for (const y of [3, 13, 23]) rivets(canvas.box(0, y, SIZE, 2, tone(IRON, -1)), [3, 11, 19, 27], [y], GOLD);
  return canvas;
}

function grate(): Canvas {
  const lattice = tile((x, y) => ((x + y + 1) % 16 < 2 || (x - y + 33) % 16 < 2 ? 0xb88438 : CLEAR));
  return lattice.paint((x, y) =>
    Math.min(x, y, 31 - x, 31 - y) < 2 ? tone(0x8c6030, x < y ? -1 : 1) : CLEAR,
  );
}

/** A rose of coloured panes, with clear ones round it. */
function stainedGlass(): Canvas {
  return tile((x, y) => {
    const [dx, dy] = [x - 15.5, y - 15.5];
    const radius = Math.hypot(dx, dy);
    const petal = (Math.atan2(dy, dx) / Math.PI + 1) * 4 + 0.5;
    const isLead =
      Math.min(x, y, 31 - x, 31 - y) < 1 || Math.abs(radius - 4.6) < 0.6 || Math.abs(radius - 14.5) < 0.7;
    if (isLead) return 0x282438;
    if (radius < 4.6) return 0xffe070;
    if (radius > 14.5) return 0x3858e0;
    if ((petal % 1) * radius < 1.2) return 0x282438;
    return Math.floor(petal) % 2 ? CLEAR : radius < 10 ? 0xff5868 : 0x48d0f0;
  });
}

/** Off is red with the handle up, and on is green with it down. */
function lever(isOn: boolean): Canvas {
  const [color, knob] = isOn ? [0x40f070, 23] : [0xff4030, 9];
  return ashlar([0x585468, 0x504c60], 16, 16)
    .plate(5, 2, 22, 28, GOLD)
    .plate(7, 4, 18, 24, tone(color, -3.5), -1.5)
    .box(14, 8, 4, 16, 0x140e1c)
    .limb([16, 16], [16, knob], 1.5, 1.5, 0xd0d8e8)
    .ball([16, knob], 5.5, 4.5, color, 0.7);
}

/** A switch to shoot. */
function target(isOn: boolean): Canvas {
  const color = isOn ? 0x40f070 : 0xff4030;
  const canvas = ashlar([0x585468, 0x504c60], 16, 16).ball([16, 16], 15, 15, GOLD);
  for (const [i, radius] of [13, 9, 5].entries()) {
    canvas.ball([16, 16], radius, radius, i % 2 ? 0xfff8e8 : color, 0);
  }
  return canvas;
}

function liftPlate(): Canvas {
  return tile((x, y) => {
    const inset = Math.min(x, y, 31 - x, 31 - y);
    if (inset < 4) return (x + y) % 16 < 8 ? GOLD : 0x28242c;
    return Math.abs(Math.abs(x - 15.5) + Math.abs(y - 15.5) - 7) < 1.5 ? 0x70e8ff : 0x586078;
  });
}

function liftSide(): Canvas {
  return tile((x, y) => {
    if (x < 4 || x > 27) return tone(GOLD, x % 28 < 2 ? 0 : -1.5);
    return (y - Math.floor(Math.abs(x - 15.5) * 0.8) + 32) % 16 < 4 ? 0x70e8ff : 0x384058;
  });
}

function teleporter(frame: number): Canvas {
  return tile((x, y) => {
    const radius = Math.hypot(x - 15.5, y - 15.5);
    if (radius > 15.5) return 0x302858;
    if (radius > 13) return GOLD;
    return pick([0x2848c8, 0x38a0f8, 0x90f0ff, 0xffffff], (radius / 8 + frame / 4) % 1);
  });
}

/** Rings of light that rise over a teleporter, so that it shows from afar. */
function beam(frame: number): Canvas {
  return new Canvas(24, 40, (x, y) => {
    for (let ring = 0; ring < 3; ring++) {
      const up = (ring + frame / 4) / 3;
      const radius = Math.hypot((x - 11.5) / (12 - up * 6), (y - 36 + up * 36) / (3.6 - up));
      if (radius < 1 && radius > 0.55) return pick([0xffffff, 0x90f0ff, 0x38a0f8], up);
    }
    return CLEAR;
  });
}

/** The way out of a level: daylight through an arch. */
function sunGate(frame: number): Canvas {
  return arched(ashlar([0x6c5438, 0x604830]), GOLD, [12, 2, 32], (x, y) => {
    const [dx, dy] = [x - 15.5, y - 18];
    const rays = Math.sin(Math.atan2(dy, dx) * 8 + (frame * Math.PI) / 2);
    return pick([0xffffff, 0xfff4b0, 0xffd050, 0xff9830], Math.hypot(dx, dy) / 17 + rays * 0.13);
  });
}

function signpost(): Canvas {
  return new Canvas(24, 32)
    .plate(10, 12, 4, 20, 0x7a5030)
    .plate(1, 1, 22, 17, 0x9a6838)
    .box(3, 3, 18, 13, 0xf8ecc0)
    .stamp(
      8,
      4,
      ['.######.', '##....##', '......##', '....###.', '...##...', '...##...', '', '...##...', '...##...'],
      0x2848a8,
    )
    .outline();
}

export const FITTINGS: Readonly<Record<string, () => Canvas>> = {
  bars,
  portcullis,
  grate,
  'stained-glass': stainedGlass,
  lever: () => Canvas.sheet([false, true].map(lever)),
  target: () => Canvas.sheet([false, true].map(target)),
  'lift-plate': liftPlate,
  'lift-side': liftSide,
  teleporter: () => frames(4, teleporter),
  beam: () => frames(4, beam),
  'sun-gate': () => frames(4, sunGate),
  signpost,
  slime: () =>
    patchy([0x3c9c28, 0x44a828, 0x50b428]).ball([8, 22], 3, 3, 0x88e040, 0).ball([23, 9], 2, 2, 0x88e040, 0),
};
