// The public library: drive halfcast from your own tests, with no terminal and no waiting.

import { locate } from './formats/find-file.ts';
import type { State } from './replay/library/types.ts';
import { type Failure as AnyFailure, type Result as AnyResult, run } from './replay/runner.ts';
import { Script } from './replay/script.ts';

export { FileError } from './app/file-error.ts';
export type { Diagnostic } from './formats/diagnostics.ts';
export { StepError } from './replay/library/errors.ts';
export { Game } from './replay/library/game.ts';
export type { GameMap, MapCell, MapEnemy, MapPickup, Place } from './replay/library/map.ts';
export type { Moves, Player } from './replay/library/player.ts';
export type * from './replay/library/types.ts';

export type Failure = AnyFailure<State>;
export type Result = AnyResult<State>;

/** Runs a script file. Failed expectations are in the result; a bad script or scene throws a FileError. */
export function runScript(file: string, { update = false }: { readonly update?: boolean } = {}): Result {
  return run(new Script(locate(file)), update) as Result;
}
