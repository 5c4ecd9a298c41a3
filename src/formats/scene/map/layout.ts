import { centreOf, type Level } from '../../../world/map/level.ts';
import { grouped, Problem, type Report } from '../../diagnostics.ts';
import type { Context } from '../context.ts';
import { type Legend, START_CHARACTERS } from '../header/cells.ts';
import type { Statement } from '../sort-lines.ts';
import { type Contents, countContents, type Ground, placeContents } from './contents.ts';
import { Enclosure } from './enclosure.ts';
import { BLANK, type Grid } from './grid.ts';
import { borrowTile } from './ground.ts';
import { readHeightGrids } from './height-grids.ts';
import { HeightsDraft, hasHeights } from './heights.ts';
import { Neighbours } from './neighbours.ts';
import { type CellTable, CHARACTERS, DOOR, MARKER, PART_WALL, tabulate, UNKNOWN } from './roles.ts';
import { FLOOR_TILE, TileSet, WALL_TILE } from './tiles.ts';
import { describeUnknown } from './unknown-cell.ts';

/** For the cells that take something from their neighbours, which is slow. */
const BORROWERS_LIMIT = 500_000;
/** With heights, a marker among other markers looks this many cells away for ground to be level with. */
const GROUND_REACH = 8;

export type Layout = Ground & Contents & Pick<Level, 'width' | 'height' | 'start'>;

/** Gives each character of the grid its meaning. Returns nothing if there is no player to start. */
export function layOut(
  grid: Grid,
  legend: Legend,
  statements: readonly Statement[],
  context: Context,
): Layout | undefined {
  const { width, height, characters } = grid;
  const { report, strict } = context;
  const table = tabulate(legend);
  const start = findStart(grid, report);
  const enclosure = new Enclosure(grid, table.roles);
  enclosure.check(start, report, strict);

  const grids = readHeightGrids(statements, grid, report);
  const draft = hasHeights(table.kinds, grids) ? new HeightsDraft(grid, table, grids) : undefined;
  const tileSet = new TileSet(legend);
  const site = { grid, table, tileSet, draft, enclosure };
  const { cells, borrowers } = placeTiles(site, context);
  countContents(borrowers, grid, table);
  if (borrowers.length > BORROWERS_LIMIT) {
    throw new Problem(
      `the map has more markers, doors, diagonals and see-through walls than the limit of ${grouped(BORROWERS_LIMIT)}`,
      ...grid.place(borrowers[BORROWERS_LIMIT]),
    );
  }
  const surroundings = { ...site, cells, neighbours: new Neighbours(grid, table, draft ? GROUND_REACH : 1) };
  for (const cell of borrowers) cells[cell] = borrowTile(cell, surroundings);
  const ground = { cells, tiles: tileSet.tiles, heights: draft?.finish(cells, tileSet.tiles, report) };
  const contents = placeContents(borrowers, grid, table, ground);
  if (start === undefined) return undefined;
  const angle = 90 * START_CHARACTERS.indexOf(String.fromCharCode(characters[start]));
  return { width, height, ...ground, ...contents, start: { ...centreOf(start, width), angle } };
}

interface Site {
  readonly grid: Grid;
  readonly table: CellTable;
  readonly tileSet: TileSet;
  readonly draft: HeightsDraft | undefined;
  readonly enclosure: Enclosure;
}

/** Settles the cells that depend on no neighbour and hold nothing, and lists the others, up to just past their limit. */
function placeTiles(
  { grid, table: { roles, kinds }, tileSet, draft, enclosure }: Site,
  { report, strict }: Context,
): { cells: Uint8Array; borrowers: number[] } {
  const { characters } = grid;
  const cells = new Uint8Array(characters.length);
  const borrowers: number[] = [];
  const tileByCode = new Int16Array(CHARACTERS).fill(-1);
  tileByCode[BLANK] = WALL_TILE;
  const warned = new Set<number>();
  const needsMore = (code: number): boolean => {
    const { thing, light } = kinds[code];
    const borrows =
      roles[code] === MARKER || roles[code] === PART_WALL || (roles[code] === DOOR && draft !== undefined);
    return borrows || thing !== undefined || light !== undefined;
  };
  for (let cell = 0; cell < cells.length; cell++) {
    const code = characters[cell];
    if (tileByCode[code] >= 0) {
      cells[cell] = tileByCode[code];
    } else if (roles[code] === UNKNOWN) {
      cells[cell] = enclosure.isSealing(cell) ? WALL_TILE : FLOOR_TILE;
      if (warned.has(code)) continue;
      warned.add(code);
      const message = describeUnknown(cell, { grid, roles, enclosure }, strict);
      report.add(strict ? 'error' : 'warning', message, ...grid.place(cell));
    } else if (needsMore(code)) {
      if (borrowers.push(cell) > BORROWERS_LIMIT) break;
    } else {
      cells[cell] = tileByCode[code] = tileSet.indexOf(kinds[code]);
    }
  }
  return { cells, borrowers };
}

function findStart(grid: Grid, report: Report): number | undefined {
  const starts: number[] = [];
  for (const character of START_CHARACTERS) {
    const code = character.charCodeAt(0);
    let cell = grid.characters.indexOf(code);
    for (let count = 0; cell >= 0 && count < 50; count++, cell = grid.characters.indexOf(code, cell + 1)) {
      starts.push(cell);
    }
  }
  const [first, ...others] = starts.sort((a, b) => a - b);
  if (first === undefined) report.error('no player: put one of N, S, E or W in the map', ...grid.place(0));
  for (const other of others) {
    report.error(
      `more than one player: the first is on line ${grid.place(first)[0].number}`,
      ...grid.place(other),
    );
  }
  return first;
}
