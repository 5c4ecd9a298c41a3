import type { ThingKind } from '../../../world/map/kinds.ts';
import { centreOf, type Level, type Light, type Point, type Thing } from '../../../world/map/level.ts';
import { grouped, Problem } from '../../diagnostics.ts';
import type { Grid } from './grid.ts';
import type { CellTable } from './roles.ts';

const LIMITS = { sprites: 100_000, enemies: 1000, lights: 10_000, spawns: 1000 };
/** A light hangs this far above its floor, or on a tall sprite this far up it, where a flame would be. */
const LIGHT_HEIGHT = 0.5;
const FLAME_SHARE = 0.8;
const GAP_UNDER_CEILING = 0.05;

export type Ground = Pick<Level, 'cells' | 'tiles' | 'heights'>;
export type Contents = Pick<Level, 'things' | 'lights' | 'spawns'>;

/** Refuses a map that holds too much, before any of it is placed. */
export function countContents(markers: readonly number[], grid: Grid, { kinds }: CellTable): void {
  const counts = { sprites: 0, enemies: 0, lights: 0, spawns: 0 };
  const count = (what: keyof typeof LIMITS, cell: number): void => {
    if (++counts[what] <= LIMITS[what]) return;
    throw new Problem(
      `the map has more ${what} than the limit of ${grouped(LIMITS[what])}`,
      ...grid.place(cell),
    );
  };
  for (const cell of markers) {
    const { thing, light, isSpawn } = kinds[grid.characters[cell]];
    if (thing) count('sprites', cell);
    if (thing?.enemy) count('enemies', cell);
    if (light) count('lights', cell);
    if (isSpawn) count('spawns', cell);
  }
}

export function placeContents(
  markers: readonly number[],
  grid: Grid,
  { kinds }: CellTable,
  ground: Ground,
): Contents {
  const things: Thing[] = [];
  const lights: Light[] = [];
  const spawns: Point[] = [];
  for (const cell of markers) {
    const { thing, light, isSpawn } = kinds[grid.characters[cell]];
    if (thing) things.push({ ...centreOf(cell, grid.width), kind: thing });
    if (light) lights.push({ ...centreOf(cell, grid.width), z: lightHeight(cell, thing, ground), ...light });
    if (isSpawn) spawns.push(centreOf(cell, grid.width));
  }
  return { things, lights, spawns };
}

function lightHeight(cell: number, thing: ThingKind | undefined, { cells, tiles, heights }: Ground): number {
  const { size = 0, lift = 0 } = thing ?? {};
  if (!heights && size <= 1 && lift <= 1) return LIGHT_HEIGHT;
  const floor = heights?.bottoms[cell] ?? 0;
  const ceiling = tiles[cells[cell]].ceiling.isSky ? Infinity : (heights?.tops[cell] ?? 1);
  const wanted = floor + Math.max(LIGHT_HEIGHT, lift + FLAME_SHARE * size);
  return Math.max(floor, Math.min(wanted, ceiling - GAP_UNDER_CEILING));
}
