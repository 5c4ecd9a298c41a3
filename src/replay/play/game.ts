// What scripts need to know of a game, beyond a screen's state.

import type { Client } from '../../app/client.ts';
import type { GameScreen } from '../../app/screens/game/game-screen.ts';
import type { Document } from '../../formats/document.ts';
import type { Point } from '../../world/map/level.ts';
import { Navigator } from '../../world/navigation/navigator.ts';
import { whyNoStanding } from '../../world/navigation/obstruction.ts';
import { Match } from '../../world/rules/match.ts';
import type { World } from '../../world/world.ts';
import type { DOOR_STATES } from '../syntax/conditions.ts';
import { SETTINGS_BY_KEYWORD, type SettingName, type Settings, VIEWER_SETTINGS } from '../syntax/settings.ts';
import { describeForeign } from '../syntax/vocabularies.ts';

export type DoorState = (typeof DOOR_STATES)[number];

/** Steps that need a game are refused for any other screen when they are read. */
export const gameOf = (client: Client): GameScreen => client.screen as GameScreen;

/** Undefined where there is no door. */
export function doorAt({ terrain, keys }: World, point: Point): DoorState | undefined {
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  const { door, lock, isSealed } = terrain.tileAt(x, y);
  if (!door) return undefined;
  const openness = terrain.doors.openness(x, y);
  if (openness > 0) return openness === 1 ? 'open' : 'moving';
  return isSealed || (lock !== undefined && !keys.has(lock)) ? 'locked' : 'closed';
}

/** A match would quietly take the nearest place that will do, and a test would then test something else. */
export function whyNoStart({ terrain }: World, point: Point): string | undefined {
  return whyNoStanding(Navigator.forPlayer(terrain, 'all'), point);
}

/** What is wrong with each setting that does not suit the document. */
export function* checkSettings(
  document: Document,
  settings: Partial<Settings>,
): Generator<[SettingName, string]> {
  if (document.kind !== 'scene') {
    for (const [keyword, name] of SETTINGS_BY_KEYWORD) {
      if (VIEWER_SETTINGS.includes(name) || settings[name] === undefined) continue;
      yield [name, describeForeign(keyword, ['scene'], document.kind)];
    }
    return;
  }
  const { at, firstLevel, bots, mode = 'alone' } = settings;
  if (bots && mode === 'alone') yield ['bots', 'bots need a mode: coop, deathmatch or teams'];
  if (!at && !firstLevel) return;
  const { world, levelIndex } = new Match(document.levels[0], settings);
  if (levelIndex < (firstLevel ?? 0)) yield ['firstLevel', `the last level is ${levelIndex + 1}`];
  const reason = at && whyNoStart(world, at);
  if (reason) yield ['at', `nobody can start there: ${reason}`];
}
