import { blueOf, greenOf, redOf, rgb, squaredDistance } from '../../image/color.ts';

export const COLOR_MODES = ['truecolor', '256'] as const;
export type ColorMode = (typeof COLOR_MODES)[number];

// Of the 256 colours we use the 6x6x6 cube and the 24 greys. Themes change the first 16.
const CUBE_START = 16;
const GREYS_START = 232;
const cubeValue = (step: number): number => (step === 0 ? 0 : 55 + 40 * step);
const cubeStep = (value: number): number => (value < 48 ? 0 : value < 115 ? 1 : ((value - 35) / 40) | 0);

const COLORS = Int32Array.from({ length: 256 }, (_, index) => {
  if (index >= GREYS_START) return 0x010101 * (8 + 10 * (index - GREYS_START));
  const place = Math.max(0, index - CUBE_START);
  return rgb(cubeValue(Math.floor(place / 36)), cubeValue(Math.floor(place / 6) % 6), cubeValue(place % 6));
});

export function paletteIndex(color: number): number {
  const red = redOf(color);
  const green = greenOf(color);
  const blue = blueOf(color);
  const cube = CUBE_START + 36 * cubeStep(red) + 6 * cubeStep(green) + cubeStep(blue);
  const grey = GREYS_START + Math.max(0, Math.min(23, ((red + green + blue - 9) / 30) | 0));
  return squaredDistance(color, COLORS[cube]) <= squaredDistance(color, COLORS[grey]) ? cube : grey;
}

export const nearestPaletteColor = (color: number): number => COLORS[paletteIndex(color)];

/** COLORTERM does not cross SSH, so its absence says nothing: only evidence against truecolor counts. */
export function guessColorMode(environment: Readonly<Record<string, string | undefined>>): ColorMode {
  const { COLORTERM = '', TERM = '', TERM_PROGRAM, TERM_PROGRAM_VERSION, STY, TMUX } = environment;
  // GNU screen 4 passes on its host terminal's COLORTERM, and cannot show the colours.
  if (STY !== undefined && TMUX === undefined) return '256';
  if (/^(truecolor|24bit)$/i.test(COLORTERM)) return 'truecolor';
  if (TERM_PROGRAM === 'Apple_Terminal') {
    return Number.parseInt(TERM_PROGRAM_VERSION ?? '0', 10) >= 460 ? 'truecolor' : '256';
  }
  return /^(linux|rxvt|nsterm|Eterm|screen\.)/.test(TERM) ? '256' : 'truecolor';
}
