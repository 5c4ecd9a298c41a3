import { centreOf, type Level, type Light, type Thing, type Tile } from '../../world/map/level.ts';
import type { Material } from '../../world/map/material.ts';
import { grouped, Problem, quote, type Report } from '../diagnostics.ts';
import { Enclosure, FLOOR, NOTHING, UNKNOWN, WALL } from './enclosure.ts';
import { BLANK, type Grid } from './grid.ts';
import { type CellKind, type Legend, START_CHARACTERS } from './legend.ts';

const LIMITS = { sprites: 100_000, enemies: 1000, lights: 10_000 };
const WALL_TILE = 0;
const FLOOR_TILE = 1;

export type Layout = Pick<Level, 'width' | 'height' | 'cells' | 'tiles' | 'start' | 'things' | 'lights'>;

/** Gives each character of the grid its meaning. Returns nothing if there is no player to start. */
export function layOut(grid: Grid, legend: Legend, report: Report, strict: boolean): Layout | undefined {
  const { width, height, characters } = grid;
  const { tiles, tileByCharacter, stateByCharacter, isMarker } = tabulate(legend);
  const start = findStart(grid, report);
  const enclosure = new Enclosure(grid, stateByCharacter);
  enclosure.check(start, report, strict);

  const cells = new Uint8Array(characters.length);
  const things: Thing[] = [];
  const lights: Light[] = [];
  const warned = new Set<number>();
  let enemies = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const code = characters[cell];
    cells[cell] = tileByCharacter[code];
    if (stateByCharacter[code] === UNKNOWN) {
      cells[cell] = enclosure.isSealing(cell) ? WALL_TILE : FLOOR_TILE;
      if (!warned.has(code)) reportUnknown(grid, cell, report, strict);
      warned.add(code);
    } else if (isMarker[code]) {
      const { thing, light, floor, ceiling, door, isBarrier, isExit } =
        legend.get(String.fromCharCode(code)) ?? {};
      if (thing) things.push({ ...centreOf(cell, width), kind: thing });
      if (light) lights.push({ ...centreOf(cell, width), z: 0.5, ...light });
      if (thing?.enemy) enemies++;
      checkCounts({ sprites: things.length, enemies, lights: lights.length }, grid, cell);
      if (floor || ceiling || door || isBarrier || isExit) continue;
      // A marker that names no floor stands on its neighbours'.
      const ground = [cell - 1, cell + 1, cell - width, cell + width]
        .map((neighbour) => characters[neighbour])
        .find((other) => !isMarker[other] && isGround(tiles[tileByCharacter[other]]));
      const west = cells[cell - 1];
      if (ground === undefined) cells[cell] = isGround(tiles[west]) ? west : FLOOR_TILE;
      else cells[cell] = tileByCharacter[ground];
    }
  }
  checkLocks(grid, legend, things, report);
  if (start === undefined) return undefined;
  const angle = 90 * START_CHARACTERS.indexOf(String.fromCharCode(characters[start]));
  return { width, height, cells, tiles, start: { ...centreOf(start, width), angle }, things, lights };
}

const isGround = (tile: Tile | undefined): boolean =>
  tile !== undefined && !tile.walls && !tile.door && !tile.isBarrier && !tile.isExit;

interface Tables {
  readonly tiles: Tile[];
  readonly tileByCharacter: Uint8Array;
  readonly stateByCharacter: Uint8Array;
  /** Whether the character places something: the player, a sprite or a light. */
  readonly isMarker: Uint8Array;
}

function tabulate(legend: Legend): Tables {
  const open = legend.get('0') as CellKind;
  const tables: Tables = {
    tiles: [],
    tileByCharacter: new Uint8Array(128).fill(WALL_TILE),
    stateByCharacter: new Uint8Array(128).fill(UNKNOWN),
    isMarker: new Uint8Array(128),
  };
  tables.stateByCharacter[BLANK] = NOTHING;
  for (const character of new Set(['1', '0', ...legend.keys(), ...START_CHARACTERS.split('')])) {
    const kind = legend.get(character);
    const code = character.charCodeAt(0);
    tables.tileByCharacter[code] = tables.tiles.length;
    tables.stateByCharacter[code] = kind?.walls ? WALL : FLOOR;
    tables.isMarker[code] = Number(!kind || kind.thing !== undefined || kind.light !== undefined);
    tables.tiles.push({
      walls: kind?.walls,
      door: kind?.door,
      lock: kind?.lock,
      floor: (kind?.floor ?? open.floor) as Material,
      ceiling: (kind?.ceiling ?? open.ceiling) as Material,
      isBarrier: kind?.isBarrier ?? false,
      isExit: kind?.isExit ?? false,
      diagonal: undefined,
      isSealed: false,
      isSecret: false,
      isSeeThrough: false,
      sides: legend.get('1')?.walls as Material[],
      hurts: 0,
      sign: undefined,
      elevator: undefined,
    });
  }
  return tables;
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

function reportUnknown(grid: Grid, cell: number, report: Report, strict: boolean): void {
  const [line, index] = grid.place(cell);
  const name = `unknown cell ${quote(String.fromCodePoint(line.text.codePointAt(index) ?? BLANK))}`;
  if (strict) report.error(`${name}: the subject has only 0, 1, N, S, E and W`, line, index);
  else report.warn(`${name} is read as floor, or as wall where floor would open the map`, line, index);
}

function checkCounts(counts: typeof LIMITS, grid: Grid, cell: number): void {
  for (const what of ['sprites', 'enemies', 'lights'] as const) {
    if (counts[what] <= LIMITS[what]) continue;
    throw new Problem(
      `the map has more ${what} than the limit of ${grouped(LIMITS[what])}`,
      ...grid.place(cell),
    );
  }
}

function checkLocks(grid: Grid, legend: Legend, things: readonly Thing[], report: Report): void {
  for (const [character, { lock }] of legend) {
    if (lock === undefined || things.some(({ kind }) => kind.reward?.key === lock)) continue;
    const cell = grid.characters.indexOf(character.charCodeAt(0));
    if (cell >= 0) {
      report.warn(`this door needs the ${quote(lock)} key, and the map has none`, ...grid.place(cell));
    }
  }
}
