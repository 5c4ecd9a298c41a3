import { blueOf, greenOf, redOf, rgb, squaredDistance } from '../../image/color.ts';
import { clamp } from '../../math/scalar.ts';
import type { Cells } from '../cells.ts';
import { Oklab } from './oklab.ts';

export const COLOR_MODES = ['truecolor', '256'] as const;
export type ColorMode = (typeof COLOR_MODES)[number];

// Of the 256 colours we use the 6x6x6 cube and the 24 greys. Themes change the first 16.
const CUBE_START = 16;
const GREYS_START = 232;
const cubeValue = (step: number): number => (step === 0 ? 0 : 55 + 40 * step);
const cubeStep = (value: number): number => (value < 48 ? 0 : value < 115 ? 1 : ((value - 35) / 40) | 0);
const stepBelow = (value: number): number => clamp(((value - 55) / 40) | 0, 0, 4);
const CUBE_CORNERS = [0, 1, 6, 7, 36, 37, 42, 43];
const greyStep = (color: number): number =>
  clamp(((redOf(color) + greenOf(color) + blueOf(color) - 9) / 30) | 0, 0, 23);

const COLORS = Int32Array.from({ length: 256 }, (_, index) => {
  if (index >= GREYS_START) return 0x010101 * (8 + 10 * (index - GREYS_START));
  const place = Math.max(0, index - CUBE_START);
  return rgb(cubeValue(Math.floor(place / 36)), cubeValue(Math.floor(place / 6) % 6), cubeValue(place % 6));
});

/** The nearest by plain RGB distance. That is quick, and right for a colour that is in the palette. */
export function paletteIndex(color: number): number {
  const red = redOf(color);
  const green = greenOf(color);
  const blue = blueOf(color);
  const cube = CUBE_START + 36 * cubeStep(red) + 6 * cubeStep(green) + cubeStep(blue);
  const grey = GREYS_START + greyStep(color);
  return squaredDistance(color, COLORS[cube]) <= squaredDistance(color, COLORS[grey]) ? cube : grey;
}

export const nearestPaletteColor = (color: number): number => COLORS[paletteIndex(color)];

/** A checker of two colours counts as this share of their own distance further off, because it shows. */
const DITHER_PENALTY = 0.07;
/** Choices are remembered for colours of this many bits a channel. */
const CHOICE_BITS = 6;

/** For each colour met so far: the two palette indices to alternate, in a byte each. The darker is low. */
let choices: Uint16Array | undefined;
let labs: Oklab[] | undefined;

/** The indices of the corners of the cube's cell that holds a colour, and of the greys round it. */
function indicesAround(color: number): number[] {
  const darkest =
    CUBE_START + 36 * stepBelow(redOf(color)) + 6 * stepBelow(greenOf(color)) + stepBelow(blueOf(color));
  const grey = GREYS_START + clamp(greyStep(color), 2, 22);
  return [...CUBE_CORNERS.map((offset) => darkest + offset), grey - 2, grey - 1, grey, grey + 1];
}

/** The one colour, or the pair, that looks most like `color` from a little way off. */
function choose(color: number, mayDither: boolean): number {
  labs ??= Array.from(COLORS, (entry) => new Oklab(entry));
  const target = new Oklab(color);
  const indices = indicesAround(color);
  let best = 0;
  let least = Infinity;
  for (let i = 0; i < indices.length; i++) {
    for (let j = mayDither ? 0 : i; j <= i; j++) {
      const one = labs[indices[i]];
      const other = labs[indices[j]];
      const distance = target.distanceTo(one, other) + DITHER_PENALTY * one.distanceTo(other);
      if (distance >= least) continue;
      least = distance;
      best =
        one.lightness > other.lightness ? (indices[i] << 8) | indices[j] : (indices[j] << 8) | indices[i];
    }
  }
  return best;
}

function choiceFor(color: number, mayDither: boolean): number {
  const spare = 8 - CHOICE_BITS;
  const key =
    (Number(mayDither) << (3 * CHOICE_BITS)) |
    ((redOf(color) >> spare) << (2 * CHOICE_BITS)) |
    ((greenOf(color) >> spare) << CHOICE_BITS) |
    (blueOf(color) >> spare);
  choices ??= new Uint16Array(2 << (3 * CHOICE_BITS));
  // Every colour with this key must get the same answer, whichever comes first.
  return (choices[key] ||= choose((color & 0xfcfcfc) | ((color >> CHOICE_BITS) & 0x030303), mayDither));
}

/**
 * Fills `rounded` with `cells` in the palette's colours, and returns it. The palette has few dark colours
 * and no brown, so half blocks may take two in a checker. It is fixed to the screen, and so holds still.
 */
export function roundToPalette(cells: Cells, rounded: Cells): Cells {
  rounded.copyFrom(cells);
  const { columns, top, bottom, text, shape } = rounded;
  // A picture with no blocks may be for a terminal that cannot show them.
  const hasBlocks = top.some((color, cell) => color !== bottom[cell] && text[cell] === 0);
  for (let cell = 0; cell < top.length; cell++) {
    const mayDither = hasBlocks && (text[cell] | shape[cell]) === 0;
    const topByte = 8 * ((cell % columns) & 1);
    top[cell] = COLORS[(choiceFor(top[cell], mayDither) >> topByte) & 255];
    bottom[cell] = COLORS[(choiceFor(bottom[cell], mayDither) >> (8 - topByte)) & 255];
    if (top[cell] === bottom[cell]) shape[cell] = 0;
  }
  return rounded;
}
