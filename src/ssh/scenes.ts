import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { arenaNames, EPISODES } from '../app/episodes.ts';
import { type Opened, openDocument } from '../app/open.ts';
import { ARENAS, bundledNameOf, bundledPath, bundledScenes } from '../formats/bundled.ts';
import { locate } from '../formats/find-file.ts';
import type { MatchOptions } from '../world/rules/match.ts';
import { type Mode, RULES } from '../world/rules/rules.ts';

/** All that a room's match depends on, besides its players. It is plain data, to pass between processes. */
export interface RoomSetup {
  /** A file, or a bundled name. */
  readonly scene: string;
  readonly options: MatchOptions & { readonly mode: Mode; readonly seed: number };
}

const isArena = (name: string): boolean => arenaNames().includes(name);

/** The documents that a process has read. Each is read once, and its rooms share it. */
export class Scenes {
  /** The files that the menu offers for a new room, by name, arenas first. A client can ask for no other. */
  readonly maps: ReadonlyMap<string, string> = new Map(
    bundledScenes()
      .filter(({ kind }) => kind === 'scene')
      .sort((a, b) => Number(isArena(b.name)) - Number(isArena(a.name)))
      .map(({ name, path }) => [name, path]),
  );
  private readonly opened = new Map<string, Opened>();

  /** Throws a FileError. */
  open(scene: string): Opened {
    const known = this.opened.get(scene);
    if (known) return known;
    // Every room waits while a level is read. A host's own levels are checked whole, before anyone joins.
    const onDemand = bundledNameOf(locate(scene)) !== undefined;
    const opened = openDocument(scene, { onDemand });
    this.opened.set(scene, opened);
    return opened;
  }

  /** Copies of a room stay alike only if every process has read the same files, which this shows. */
  digestOf(scene: string): string {
    const hash = createHash('sha256');
    for (const file of this.open(scene).files.filter(existsSync)) hash.update(readFileSync(file));
    return hash.digest('hex');
  }
}

/** Enough that the first to join has a match at once. */
export const defaultBots = (mode: Mode): number => (RULES[mode].isVersus ? 3 : 0);

export const defaultScene = (mode: Mode): string =>
  RULES[mode].isVersus ? ARENAS : bundledPath(`maps/${EPISODES[0].name}.cub`);
