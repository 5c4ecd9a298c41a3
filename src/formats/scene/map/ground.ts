import type { Tile } from '../../../world/map/level.ts';
import { Problem } from '../../diagnostics.ts';
import type { Grid } from './grid.ts';
import type { HeightsDraft } from './heights.ts';
import type { Neighbours } from './neighbours.ts';
import { type CellTable, WALL } from './roles.ts';
import type { TileSet } from './tiles.ts';

interface Surroundings {
  readonly grid: Grid;
  readonly table: CellTable;
  readonly cells: Uint8Array;
  readonly tileSet: TileSet;
  readonly neighbours: Neighbours;
  readonly draft: HeightsDraft | undefined;
}

/** The tile for a marker, a door or a part wall, which takes what it leaves unsaid from the ground beside it. */
export function borrowTile(
  cell: number,
  { grid, table, cells, tileSet, neighbours, draft }: Surroundings,
): number {
  const kind = table.kinds[grid.characters[cell]];
  if (table.roles[grid.characters[cell]] === WALL) return tileSet.indexOf(kind);
  const corner = neighbours.cornerOf(cell);
  if (kind.diagonal && !corner) {
    throw new Problem(
      'the walls beside this diagonal do not show which corner is solid: after "diagonal", name ne, se, sw or nw',
      ...grid.place(cell),
    );
  }
  const isInSecret = neighbours.isInSecret(cell);
  const tileOf = (other: number): Tile | undefined => tileSet.tiles[cells[other]];
  const beside = neighbours.groundBeside(cell);
  const harmless = beside.filter((other) => tileOf(other)?.hurts === 0);
  const ground = harmless.length > 0 ? harmless : beside;
  // In a row of markers with no ground near, each stands on what the one before it does.
  if (ground.length === 0 && isGround(tileOf(cell - 1))) ground.push(cell - 1);
  const lender = draft
    ? draft.borrow(cell, ground, neighbours, (other) => !tileOf(other)?.ceiling.isSky)
    : ground.at(0);
  if (lender === undefined) return tileSet.indexOf(kind, { corner, isInSecret });
  // In a flat scene, a marker that says anything about its floor has cell 0's for the rest.
  const hasOwnLook =
    !draft && !kind.walls && (kind.floor || kind.ceiling || kind.door || kind.isBarrier || kind.isExit);
  return tileSet.indexOf(kind, { ground: hasOwnLook ? undefined : cells[lender], corner, isInSecret });
}

const isGround = (tile: Tile | undefined): boolean =>
  tile !== undefined &&
  !tile.walls &&
  !tile.door &&
  !tile.isBarrier &&
  !tile.isExit &&
  tile.elevator === undefined;
