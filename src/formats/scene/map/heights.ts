import type { Heights, Tile } from '../../../world/map/level.ts';
import type { Report } from '../../diagnostics.ts';
import type { CellKind } from '../header/cells.ts';
import type { Grid } from './grid.ts';
import type { HeightGrids, Layer } from './height-grids.ts';
import type { Neighbours } from './neighbours.ts';
import { type CellTable, MARKER, PART_WALL, UNKNOWN } from './roles.ts';
import { fillRoofs } from './roofs.ts';

const OPEN = '0'.charCodeAt(0);

/** Whether the scene says anything about heights. */
export const hasHeights = (kinds: readonly CellKind[], grids: HeightGrids): boolean =>
  Object.keys(grids).length > 0 ||
  kinds.some(({ bottom, top, roof, elevator }) => (bottom ?? top ?? roof ?? elevator) !== undefined);

/** A level's heights while they are worked out. NaN stands for one that nothing has given yet. */
export class HeightsDraft {
  private readonly bottoms: Float32Array;
  private readonly tops: Float32Array;
  private readonly roofs: Float32Array;

  constructor(
    private readonly grid: Grid,
    private readonly table: CellTable,
    grids: HeightGrids,
  ) {
    this.bottoms = this.overCharacters('bottom', grids.bottom);
    this.tops = this.overCharacters('top', grids.top);
    this.roofs = this.overCharacters('roof', grids.roof);
  }

  /**
   * Chooses the ground that a cell is level with, out of some beside it, and takes from it the heights that
   * the cell lacks. `isRoofed` says which ground has a ceiling. Returns nothing if the cell is better off as cell 0.
   */
  borrow(
    cell: number,
    ground: readonly number[],
    neighbours: Neighbours,
    isRoofed: (cell: number) => boolean,
  ): number | undefined {
    const { bottoms, tops, roofs } = this;
    if (ground.length === 0) return this.levelWithOpenFloor(cell);
    const role = this.roleOf(cell);
    const floorOf = (other: number): number => bottoms[other] || 0;
    const votesFor = (other: number, voters = ground): number =>
      voters.filter((third) => floorOf(third) === floorOf(other)).length;
    const fit = (other: number): number => {
      // A door or a window between a room and a yard is part of the room, so that there is wall above it.
      const makesLintel = role !== MARKER && isRoofed(other);
      // A cell that a grid of heights leaves out is level with others that it leaves out.
      const wanted = Number.isNaN(bottoms[cell]) ? (this.kindOf(other).bottom ?? 0) : bottoms[cell];
      const isLevel = floorOf(other) === Math.fround(wanted);
      return 16 * Number(makesLintel) + 8 * Number(isLevel) + votesFor(other);
    };
    const lender = ground.reduce((best, other) =>
      (fit(other) - fit(best) || floorOf(best) - floorOf(other)) > 0 ? other : best,
    );
    if (role !== PART_WALL && Number.isNaN(bottoms[cell]) && this.isObstacle(lender)) {
      // One step, pit or low lintel beside a cell does not show that the cell is part of it.
      const sides = neighbours.groundOnEachSide(cell);
      const witnesses = role === MARKER ? votesFor(lender, sides) : sides.length;
      if (witnesses === 1) return this.levelWithOpenFloor(cell);
    }
    if (Number.isNaN(bottoms[cell])) bottoms[cell] = floorOf(lender);
    const { diagonal, door, isSeeThrough, isSecret } = this.kindOf(cell);
    const isOpening = role !== MARKER && !diagonal;
    if (Number.isNaN(tops[cell]) && (!diagonal || isRoofed(lender))) {
      // A door or a window is no taller than the lowest room that it opens on.
      const given = (isOpening ? ground : [lender]).map((other) =>
        isOpening && Number.isNaN(tops[other]) ? usualTop(floorOf(other)) : tops[other],
      );
      // A plain door's picture is one wall high, and would repeat on a taller one.
      const isPlainDoor = door !== undefined && !isSeeThrough && !isSecret && isRoofed(lender);
      if (isPlainDoor) given.push(Math.max(bottoms[cell], ...ground.map(floorOf)) + 1);
      const top = Math.min(...given.filter((height) => height > bottoms[cell]));
      if (top < Infinity) tops[cell] = top;
    }
    if (Number.isNaN(roofs[cell]) && role === MARKER) roofs[cell] = roofs[lender];
    return lender;
  }

  /** Gives a cell the heights of cell 0, where it has none of its own. */
  private levelWithOpenFloor(cell: number): undefined {
    const { bottom, top, roof } = this.table.kinds[OPEN];
    const { bottoms, tops, roofs } = this;
    if (Number.isNaN(bottoms[cell])) bottoms[cell] = bottom ?? 0;
    if (Number.isNaN(tops[cell]) && top !== undefined && top > bottoms[cell]) tops[cell] = top;
    if (Number.isNaN(roofs[cell]) && roof !== undefined) roofs[cell] = roof;
  }

  /** Fills in the defaults. Returns nothing for a level that turns out flat. */
  finish(cells: Uint8Array, tiles: readonly Tile[], report: Report): Heights | undefined {
    const { bottoms, tops, roofs, grid } = this;
    let isReported = false;
    for (let cell = 0; cell < cells.length; cell++) {
      const { walls, diagonal, isSeeThrough, ceiling, elevator } = tiles[cells[cell]];
      const isSolid = walls !== undefined && diagonal === undefined && !isSeeThrough;
      if (Number.isNaN(bottoms[cell]) || isSolid) bottoms[cell] = 0;
      if (isSolid) {
        if (Number.isNaN(roofs[cell])) roofs[cell] = tops[cell];
        continue;
      }
      // Under the sky, bars and diagonals are as tall as their `top`, as any wall is.
      if (walls && ceiling.isSky && Number.isNaN(roofs[cell])) roofs[cell] = tops[cell];
      const floor = Math.max(bottoms[cell], elevator ?? -Infinity);
      if (tops[cell] < floor && !ceiling.isSky && !isReported) {
        const [top, bottom] = [tops[cell], floor].map((height) => Number(height.toFixed(3)));
        report.error(`the ceiling here, ${top}, is below the floor, ${bottom}`, ...grid.place(cell));
        isReported = true;
      }
      const hasRoom = ceiling.isSky ? tops[cell] > floor : tops[cell] >= floor;
      if (!hasRoom) tops[cell] = usualTop(floor);
    }
    const heights = { bottoms, tops, roofs };
    fillRoofs(grid, cells, tiles, heights);
    for (let cell = 0; cell < cells.length; cell++) {
      if (bottoms[cell] !== 0 || tops[cell] !== 1 || roofs[cell] !== 1) return heights;
    }
    return tiles.some(({ elevator }) => elevator !== undefined) ? heights : undefined;
  }

  /** A layer as the characters have it, under what a grid has laid over them. */
  private overCharacters(layer: Layer, laid: Float32Array | undefined): Float32Array {
    const { characters } = this.grid;
    const { kinds, roles } = this.table;
    const byCode = Float32Array.from(kinds, (kind, code) => {
      const { bottom, top, roof, diagonal } = roles[code] === UNKNOWN ? kinds[OPEN] : kind;
      // A diagonal wall's `top` is the wall's height, and not that of the open half's ceiling.
      const isWallTop = diagonal !== undefined && roof === undefined;
      const own = { bottom, top: isWallTop ? undefined : top, roof: isWallTop ? top : roof };
      return own[layer] ?? Number.NaN;
    });
    const heights = laid ?? new Float32Array(characters.length).fill(Number.NaN);
    for (let cell = 0; cell < heights.length; cell++) {
      if (Number.isNaN(heights[cell])) heights[cell] = byCode[characters[cell]];
    }
    return heights;
  }

  /** Whether a cell's floor is not level with cell 0's, or it has less than a wall of headroom. */
  private isObstacle(cell: number): boolean {
    const floor = this.bottoms[cell] || 0;
    return floor !== Math.fround(this.table.kinds[OPEN].bottom ?? 0) || this.tops[cell] < floor + 1;
  }

  private kindOf(cell: number): CellKind {
    return this.table.kinds[this.grid.characters[cell]];
  }

  private roleOf(cell: number): number {
    return this.table.roles[this.grid.characters[cell]];
  }
}

const usualTop = (floor: number): number => (floor < 1 ? 1 : floor + 1);
