import type { ThingKind } from '../../../world/map/kinds.ts';
import {
  centreOf,
  type Level,
  type Light,
  type Point,
  type Thing,
  type Tile,
} from '../../../world/map/level.ts';
import { grouped, Problem, type Report } from '../../diagnostics.ts';
import type { Context } from '../context.ts';
import { type Legend, START_CHARACTERS } from '../header/cells.ts';
import type { Statement } from '../sort-lines.ts';
import { Enclosure } from './enclosure.ts';
import { BLANK, type Grid } from './grid.ts';
import { readHeightGrids } from './height-grids.ts';
import { HeightsDraft, hasHeights } from './heights.ts';
import { Neighbours } from './neighbours.ts';
import { type Cast, CHARACTERS, castOf, DOOR, MARKER, PART_WALL, UNKNOWN, WALL } from './roles.ts';
import { FLOOR_TILE, TileSet, WALL_TILE } from './tiles.ts';
import { describeUnknown } from './unknown-cell.ts';

const LIMITS = { sprites: 100_000, enemies: 1000, lights: 10_000, spawns: 1000 };
/** With heights, a marker among other markers looks this many cells away for ground to be level with. */
const GROUND_REACH = 8;
/** A light hangs this far above its floor, or on a tall sprite this far up it, where a flame would be. */
const LIGHT_HEIGHT = 0.5;
const FLAME_SHARE = 0.8;
const GAP_UNDER_CEILING = 0.05;

type Ground = Pick<Level, 'cells' | 'tiles' | 'heights'>;
type Contents = Pick<Level, 'things' | 'lights' | 'spawns'>;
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
  const cast = castOf(legend);
  const start = findStart(grid, report);
  const enclosure = new Enclosure(grid, cast.roles);
  enclosure.check(start, report, strict);

  const grids = readHeightGrids(statements, grid, report);
  const draft = hasHeights(cast.kinds, grids) ? new HeightsDraft(grid, cast, grids) : undefined;
  const tileSet = new TileSet(legend);
  const { cells, borrowers } = placeTiles(grid, cast, tileSet, enclosure, context);
  const neighbours = new Neighbours(grid, cast, draft ? GROUND_REACH : 1);
  for (const cell of borrowers) {
    cells[cell] = borrowTile(cell, { grid, cast, cells, tileSet, neighbours, draft });
  }
  const ground = { cells, tiles: tileSet.tiles, heights: draft?.finish(cells, tileSet.tiles, report) };
  const contents = placeContents(borrowers, grid, cast, ground);
  if (start === undefined) return undefined;
  const angle = 90 * START_CHARACTERS.indexOf(String.fromCharCode(characters[start]));
  return { width, height, ...ground, ...contents, start: { ...centreOf(start, width), angle } };
}

/** Settles the cells that depend on no neighbour, and lists the others. */
function placeTiles(
  grid: Grid,
  { roles, kinds }: Cast,
  tileSet: TileSet,
  enclosure: Enclosure,
  { report, strict }: Context,
): { cells: Uint8Array; borrowers: number[] } {
  const { characters } = grid;
  const cells = new Uint8Array(characters.length);
  const borrowers: number[] = [];
  const tileByCode = new Int16Array(CHARACTERS).fill(-1);
  tileByCode[BLANK] = WALL_TILE;
  const warned = new Set<number>();
  for (let cell = 0; cell < cells.length; cell++) {
    const code = characters[cell];
    const role = roles[code];
    if (tileByCode[code] >= 0) {
      cells[cell] = tileByCode[code];
    } else if (role === UNKNOWN) {
      cells[cell] = enclosure.isSealing(cell) ? WALL_TILE : FLOOR_TILE;
      if (!warned.has(code)) {
        report.add(
          strict ? 'error' : 'warning',
          describeUnknown(cell, { grid, roles, enclosure }, strict),
          ...grid.place(cell),
        );
      }
      warned.add(code);
    } else if (role === MARKER || role === DOOR || role === PART_WALL || kinds[code].thing) {
      borrowers.push(cell);
    } else {
      cells[cell] = tileByCode[code] = tileSet.indexOf(kinds[code]);
    }
  }
  return { cells, borrowers };
}

interface Site {
  readonly grid: Grid;
  readonly cast: Cast;
  readonly cells: Uint8Array;
  readonly tileSet: TileSet;
  readonly neighbours: Neighbours;
  readonly draft: HeightsDraft | undefined;
}

/** The tile for a marker, a door or a part wall, which takes what it leaves unsaid from the ground beside it. */
function borrowTile(cell: number, { grid, cast, cells, tileSet, neighbours, draft }: Site): number {
  const kind = cast.kinds[grid.characters[cell]];
  if ((kind.door && !draft) || cast.roles[grid.characters[cell]] === WALL) return tileSet.indexOf(kind);
  const corner = neighbours.cornerOf(cell);
  if (kind.diagonal && !corner) {
    throw new Problem(
      'the walls beside this diagonal do not show which corner is solid: after "diagonal", name ne, se, sw or nw',
      ...grid.place(cell),
    );
  }
  const tileOf = (other: number): Tile | undefined => tileSet.tiles[cells[other]];
  const beside = neighbours.groundBeside(cell);
  const harmless = beside.filter((other) => tileOf(other)?.hurts === 0);
  const ground = harmless.length > 0 ? harmless : beside;
  // In a row of markers with no ground near, each stands on what the one before it does.
  if (ground.length === 0 && isGround(tileOf(cell - 1))) ground.push(cell - 1);
  if (ground.length === 0) return tileSet.indexOf(kind, undefined, corner);
  const lender = draft?.borrow(cell, ground, (other) => !tileOf(other)?.ceiling.isSky) ?? ground[0];
  // In a flat scene, a marker that says anything about its floor has cell 0's for the rest.
  const hasOwnLook =
    !draft && !kind.walls && (kind.floor || kind.ceiling || kind.door || kind.isBarrier || kind.isExit);
  return tileSet.indexOf(kind, hasOwnLook ? undefined : cells[lender], corner);
}

const isGround = (tile: Tile | undefined): boolean =>
  tile !== undefined &&
  !tile.walls &&
  !tile.door &&
  !tile.isBarrier &&
  !tile.isExit &&
  tile.elevator === undefined;

function placeContents(markers: readonly number[], grid: Grid, { kinds }: Cast, ground: Ground): Contents {
  const things: Thing[] = [];
  const lights: Light[] = [];
  const spawns: Point[] = [];
  let enemies = 0;
  for (const cell of markers) {
    const { thing, light, isSpawn } = kinds[grid.characters[cell]];
    if (thing) things.push({ ...centreOf(cell, grid.width), kind: thing });
    if (light) lights.push({ ...centreOf(cell, grid.width), z: lightHeight(cell, thing, ground), ...light });
    if (isSpawn) spawns.push(centreOf(cell, grid.width));
    if (thing?.enemy) enemies++;
    checkCounts(
      { sprites: things.length, enemies, lights: lights.length, spawns: spawns.length },
      grid,
      cell,
    );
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

function checkCounts(counts: typeof LIMITS, grid: Grid, cell: number): void {
  for (const what of ['sprites', 'enemies', 'lights', 'spawns'] as const) {
    if (counts[what] <= LIMITS[what]) continue;
    throw new Problem(
      `the map has more ${what} than the limit of ${grouped(LIMITS[what])}`,
      ...grid.place(cell),
    );
  }
}
