import { Problem } from '../../../formats/diagnostics.ts';
import type { Loadout } from '../../../world/actors/inventory.ts';
import { DIFFICULTIES, type Difficulty } from '../../../world/rules/rules.ts';
import { type Fields, isFields, StoredFile, userFile } from './stored-file.ts';

/** The start of the level that a player has reached. */
export interface Checkpoint {
  /** Counted from 1. */
  readonly level: number;
  readonly title: string;
  readonly difficulty: Difficulty;
  readonly loadout: Loadout;
}

export interface Progress {
  /** The episode that was played last. */
  readonly latest: string | undefined;
  readonly episodes: Readonly<Record<string, Checkpoint | undefined>>;
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

function isLoadout(value: unknown): boolean {
  if (!isFields(value) || !isFields(value.ammo) || !Array.isArray(value.weapons)) return false;
  const counts = [value.armor, value.score, value.kills, ...Object.values(value.ammo)];
  return counts.every(isCount) && value.weapons.every((name) => typeof name === 'string');
}

function isCheckpoint(value: unknown): boolean {
  if (!isFields(value) || !isCount(value.level) || value.level === 0 || typeof value.title !== 'string') {
    return false;
  }
  return DIFFICULTIES.includes(value.difficulty as Difficulty) && isLoadout(value.loadout);
}

function checkProgress({ latest, episodes = {} }: Fields): Progress {
  if (!isFields(episodes) || !Object.values(episodes).every(isCheckpoint)) {
    throw new Problem('it is damaged: each of "episodes" needs a level, a title, a difficulty and a loadout');
  }
  return {
    latest: typeof latest === 'string' ? latest : undefined,
    episodes: episodes as Progress['episodes'],
  };
}

export const progressFile = (report: (problem: string) => void): StoredFile<Progress> =>
  new StoredFile(userFile('XDG_STATE_HOME', 'progress.json'), checkProgress, report);
