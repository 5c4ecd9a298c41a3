import type { Document } from '../../formats/document.ts';
import type { Pose } from '../../world/map/level.ts';
import { Terrain } from '../../world/map/terrain.ts';
import { Navigator } from '../../world/navigation/navigator.ts';
import { whyNoStanding } from '../../world/navigation/obstruction.ts';
import { CommandError, EXIT_USAGE } from '../exit.ts';

/** Refuses an `--at` where nobody could stand. */
export function checkStart(document: Document, at: Pose | undefined): void {
  if (!at) return;
  if (document.kind !== 'scene') {
    throw new CommandError(`--at is for scenes, not for this ${document.kind}`, EXIT_USAGE);
  }
  const reason = whyNoStanding(Navigator.forPlayer(new Terrain(document.levels[0]), 'all'), at);
  if (reason) throw new CommandError(`cannot start at ${at.x},${at.y}: ${reason}`, EXIT_USAGE);
}
