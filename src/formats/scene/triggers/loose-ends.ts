import type { ThingKind } from '../../../world/map/kinds.ts';
import type { Level, Tile } from '../../../world/map/level.ts';
import { quote, type Report } from '../../diagnostics.ts';
import type { Grid } from '../map/grid.ts';

/** Warns of doors that nothing opens, and of hidden things that nothing brings in. */
export function warnOfLooseEnds(grid: Grid, level: Level, report: Report): void {
  const effects = level.triggers.flatMap((trigger) => trigger.effects);
  const cellsOf = (kind: 'open' | 'spawn'): Set<number> =>
    new Set(effects.flatMap((effect) => (effect.kind === kind ? effect.cells : [])));
  const opened = cellsOf('open');
  const kinds = new Set(level.things.map(({ kind }) => kind));
  const keys = new Set([...kinds].flatMap(keysFrom));
  const isShut = ({ lock, isSealed }: Tile): boolean => isSealed || (lock !== undefined && !keys.has(lock));
  for (const [index, tile] of level.tiles.entries()) {
    let cell = isShut(tile) ? level.cells.indexOf(index) : -1;
    while (opened.has(cell)) cell = level.cells.indexOf(index, cell + 1);
    if (cell < 0) continue;
    const message =
      tile.lock === undefined
        ? 'this door is sealed, and no trigger opens it'
        : `this door needs the ${quote(tile.lock)} key, and the map has none`;
    report.warn(message, ...grid.place(cell));
  }

  const spawned = cellsOf('spawn');
  for (const { x, y, kind } of level.things) {
    const cell = Math.floor(y) * grid.width + Math.floor(x);
    if (kind.isHidden && !spawned.has(cell) && kinds.delete(kind)) {
      report.warn('this sprite is hidden, and no trigger spawns it', ...grid.place(cell));
    }
  }
}

/** The keys that a thing is, or leaves in any of its phases. */
function keysFrom({ reward, drops, enemy }: ThingKind): (string | undefined)[] {
  return [reward?.key, drops?.reward?.key, ...(enemy?.becomes ? keysFrom(enemy.becomes.kind) : [])];
}
