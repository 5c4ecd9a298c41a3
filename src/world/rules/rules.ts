import { TICKS_PER_SECOND } from '../time.ts';

export const MODES = ['alone', 'coop', 'deathmatch', 'teams'] as const;
export type Mode = (typeof MODES)[number];

/** All that differs between one mode and another. */
export interface Rules {
  readonly mode: Mode;
  /** Players see each other, and one who dies comes back. Alone, the level starts again. */
  readonly isShared: boolean;
  /** Players fight each other, for frags. There are no enemies, locks or exits. */
  readonly isVersus: boolean;
  readonly hasTeams: boolean;
  /** How long the others have once one player takes the exit. */
  readonly exitTicks: number;
  /** How long after spawning a player cannot be hurt, unless they fire. */
  readonly safeTicks: number;
}

const VERSUS = { isShared: true, isVersus: true, exitTicks: 0, safeTicks: 2 * TICKS_PER_SECOND };

export const RULES: Readonly<Record<Mode, Rules>> = {
  alone: { mode: 'alone', isShared: false, isVersus: false, hasTeams: false, exitTicks: 0, safeTicks: 0 },
  coop: { ...VERSUS, mode: 'coop', isVersus: false, hasTeams: false, exitTicks: 20 * TICKS_PER_SECOND },
  deathmatch: { ...VERSUS, mode: 'deathmatch', hasTeams: false },
  teams: { ...VERSUS, mode: 'teams', hasTeams: true },
};

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** Factors on the damage that players take, the ammunition that they find, and the pause between attacks. */
export const DIFFICULTY_FACTORS: Readonly<
  Record<Difficulty, { damage: number; ammo: number; pause: number }>
> = {
  easy: { damage: 0.5, ammo: 1.5, pause: 1.3 },
  normal: { damage: 1, ammo: 1, pause: 1 },
  hard: { damage: 1.4, ammo: 1, pause: 0.7 },
};

export const TEAMS: readonly { readonly name: string; readonly color: number }[] = [
  { name: 'Red', color: 0xf04438 },
  { name: 'Blue', color: 0x3c8cff },
];

export const PLAYER_COLORS: readonly number[] = [
  0x3c8cff, 0xf04438, 0x4cd048, 0xffd030, 0xc860f8, 0xff8c28, 0x38e0e0, 0xff80b8, 0xf0f0f0, 0xa8e030,
  0x9c6c40, 0x8890ff,
];
