import { DEFAULT_FOV } from '../render/viewport.ts';
import { GLYPH_CHOICES } from '../terminal/encoding/glyphs.ts';
import { COLOR_MODES } from '../terminal/encoding/palette.ts';
import { DIFFICULTIES } from '../world/rules/rules.ts';
import { LAYOUT_NAMES } from './input/layouts.ts';
import { LONGEST_DELAY } from './input/taps.ts';
import { FOV_RANGE } from './screens/screen.ts';

/** The settings that are one of a few words. */
export const SETTING_CHOICES = {
  layout: LAYOUT_NAMES,
  mouse: ['drag', 'steer'],
  glyphs: GLYPH_CHOICES,
  colors: ['auto', ...COLOR_MODES],
  difficulty: DIFFICULTIES,
} as const;

/** The settings that are whole numbers. `repeatDelay` is the keyboard's, in milliseconds, as last measured. */
export const SETTING_RANGES = { fov: FOV_RANGE, repeatDelay: [100, LONGEST_DELAY] } as const;

export type Settings = {
  readonly [Name in keyof typeof SETTING_CHOICES]: (typeof SETTING_CHOICES)[Name][number];
} & Readonly<Record<keyof typeof SETTING_RANGES, number>>;

export const DEFAULT_SETTINGS: Settings = {
  layout: 'qwerty',
  mouse: 'drag',
  glyphs: 'half',
  colors: 'auto',
  difficulty: 'normal',
  fov: DEFAULT_FOV,
  // X11's, which is the longest that any desktop starts with.
  repeatDelay: 660,
};
