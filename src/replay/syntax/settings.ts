// The lines before a script's first step. Each is read and written in one place, so a recording holds them all.

import { FOV_RANGE } from '../../app/screens/screen.ts';
import { findBeside } from '../../formats/find-file.ts';
import { quotePath, type Words } from '../../formats/words.ts';
import type { Size } from '../../terminal/cells.ts';
import { EMPTY_LOADOUT, type Loadout } from '../../world/actors/inventory.ts';
import { FULL_ARMOR } from '../../world/actors/player.ts';
import { SKILLS, type Skill } from '../../world/bot/bot.ts';
import type { MatchOptions } from '../../world/rules/match.ts';
import { DIFFICULTIES, MODES } from '../../world/rules/rules.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import { formatExactly, LARGEST_NUMBER, readPose, readSize } from './values.ts';

export const FORMAT_NAME = 'halfcast-replay';
export const FORMAT_VERSION = 1;
export const DEFAULT_SIZE: Size = { columns: 80, rows: 24 };
const LARGEST_SEED = 2 ** 32 - 1;
const MOST_BOTS = 100;

export interface Settings extends MatchOptions {
  /** Left out for the Keep. */
  readonly scene?: string | undefined;
  readonly size: Size;
  /** Degrees across. */
  readonly fov?: number | undefined;
}

interface Setting<Value> {
  readonly keyword: string;
  read(words: Words): Value;
  format(value: Value): string;
}

const whole = (keyword: string, low: number, high: number): Setting<number> => ({
  keyword,
  read: (words) => words.integer(keyword, low, high),
  format: String,
});

const oneOf = <Word extends string>(keyword: string, known: readonly Word[]): Setting<Word> => ({
  keyword,
  read: (words) => words.choice(keyword, known),
  format: String,
});

const SETTINGS: { readonly [Name in keyof Settings]-?: Setting<NonNullable<Settings[Name]>> } = {
  scene: { keyword: 'scene', read: (words) => findBeside(words), format: quotePath },
  size: { keyword: 'size', read: readSize, format: ({ columns, rows }) => `${columns}x${rows}` },
  seed: whole('seed', 0, LARGEST_SEED),
  fov: { keyword: 'fov', read: (words) => words.number('fov', ...FOV_RANGE), format: formatExactly },
  mode: oneOf('mode', MODES),
  difficulty: oneOf('difficulty', DIFFICULTIES),
  bots: whole('bots', 0, MOST_BOTS),
  skill: oneOf('skill', Object.keys(SKILLS) as Skill[]),
  fragLimit: whole('frag-limit', 1, LARGEST_NUMBER),
  timeLimit: {
    keyword: 'time-limit',
    read: (words) => words.duration() / TICKS_PER_SECOND,
    format: (seconds) => `${formatExactly(seconds)}s`,
  },
  firstLevel: {
    keyword: 'level',
    read: (words) => words.integer('level', 1, LARGEST_NUMBER) - 1,
    format: (index) => String(index + 1),
  },
  loadout: { keyword: 'loadout', read: readLoadout, format: formatLoadout },
  at: {
    keyword: 'start',
    read: readPose,
    format: ({ x, y, angle }) => [x, y, angle].map(formatExactly).join(' '),
  },
  enemiesSleep: {
    keyword: 'enemies',
    read: (words) => words.choice('state of the enemies', ['asleep', 'awake']) === 'asleep',
    format: (sleep) => (sleep ? 'asleep' : 'awake'),
  },
};

export type SettingName = keyof Settings;
const NAMES = Object.keys(SETTINGS) as SettingName[];
export const SETTINGS_BY_KEYWORD: ReadonlyMap<string, SettingName> = new Map(
  NAMES.map((name) => [SETTINGS[name].keyword, name]),
);
/** The others mean something only in a game. */
export const VIEWER_SETTINGS: readonly SettingName[] = ['scene', 'size', 'seed', 'fov'];

/** Reads the rest of a setting's line. */
export function readSetting(name: SettingName, words: Words): Partial<Settings> {
  const value = SETTINGS[name].read(words);
  words.end();
  return { [name]: value };
}

/** What follows the keyword on a setting's line. */
export const formatSetting = (name: SettingName, value: unknown): string =>
  (SETTINGS[name] as Setting<unknown>).format(value);

export function formatSettings(settings: Settings): string[] {
  return NAMES.filter((name) => settings[name] !== undefined).map(
    (name) => `${SETTINGS[name].keyword} ${formatSetting(name, settings[name])}`,
  );
}

/** Such as `weapon crossbow ammo bolts 12 armor 50`. */
function readLoadout(words: Words): Loadout {
  const weapons: string[] = [];
  const ammo: [string, number][] = [];
  const counts = { armor: 0, score: 0, kills: 0 };
  do {
    const part = words.choice('part of a loadout', ['weapon', 'ammo', 'armor', 'score', 'kills']);
    if (part === 'weapon') weapons.push(words.string("a weapon's name"));
    else if (part === 'ammo') {
      ammo.push([words.string('a kind of ammo'), words.integer('the amount', 0, LARGEST_NUMBER)]);
    } else counts[part] = words.number(part, 0, part === 'armor' ? FULL_ARMOR : LARGEST_NUMBER);
  } while (!words.isDone);
  return { weapons, ammo: Object.fromEntries(ammo), ...counts };
}

function formatLoadout(loadout: Partial<Loadout>): string {
  const { weapons, ammo, armor, score, kills } = { ...EMPTY_LOADOUT, ...loadout };
  return [
    ...weapons.map((name) => `weapon ${quotePath(name)}`),
    ...Object.entries(ammo).map(([name, amount]) => `ammo ${quotePath(name)} ${amount}`),
    `armor ${armor} score ${score} kills ${kills}`,
  ].join(' ');
}
