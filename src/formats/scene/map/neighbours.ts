import type { Corner } from '../../../world/map/level.ts';
import type { Grid } from './grid.ts';
import { type CellTable, DOOR, GROUND, MARKER, NOTHING, PART_WALL, UNKNOWN, WALL } from './roles.ts';

/** West, east, north, south: the order in which a cell asks its neighbours. */
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;
const TOWARDS: Record<Corner, readonly [number, number]> = {
  ne: [1, -1],
  se: [1, 1],
  sw: [-1, 1],
  nw: [-1, -1],
};

interface Find {
  readonly ground: number;
  readonly distance: number;
  /** A door or a part wall lies between. */
  readonly isPastOpening: boolean;
}

/** Works out what a cell leaves unsaid from the cells round it. */
export class Neighbours {
  /** `reach` is how many cells away, past others that have nothing to lend, ground is still a neighbour. */
  constructor(
    private readonly grid: Grid,
    private readonly table: CellTable,
    private readonly reach: number,
  ) {}

  /** The ground that a cell may take after. For a diagonal wall, it is on the open side. */
  groundBeside(cell: number): number[] {
    const corner = this.cornerOf(cell);
    const sides = corner
      ? SIDES.filter(([dx, dy]) => dx !== TOWARDS[corner][0] && dy !== TOWARDS[corner][1])
      : SIDES;
    const found = sides.flatMap((side) => this.groundTowards(cell, side) ?? []);
    // A door or a window belongs to the rooms on both its sides, even where a marker stands just inside one.
    const isOpening = !corner && this.table.roles[this.grid.characters[cell]] !== MARKER;
    const rooms = isOpening ? found.filter(({ isPastOpening }) => !isPastOpening) : [];
    const nearest = Math.min(...found.map(({ distance }) => distance));
    const chosen = rooms.length > 0 ? rooms : found.filter(({ distance }) => distance === nearest);
    return chosen.map(({ ground }) => ground);
  }

  /** However far, within reach. */
  groundOnEachSide(cell: number): number[] {
    return SIDES.flatMap((side) => this.groundTowards(cell, side)?.ground ?? []);
  }

  private groundTowards(cell: number, [dx, dy]: readonly number[]): Find | undefined {
    const { grid } = this;
    const x = cell % grid.width;
    const y = (cell - x) / grid.width;
    let isPastOpening = false;
    for (let distance = 1; distance <= this.reach; distance++) {
      const role = this.table.roles[grid.at(x + dx * distance, y + dy * distance)];
      if (role === GROUND) {
        return { ground: cell + (dy * grid.width + dx) * distance, distance, isPastOpening };
      }
      if (role === WALL || role === NOTHING || role === UNKNOWN) break;
      isPastOpening ||= role === DOOR || role === PART_WALL;
    }
    return undefined;
  }

  /** Whether a marker stands between cells of secret floor, which it must not cut into two secrets. */
  isInSecret(cell: number): boolean {
    const { grid } = this;
    const { roles, kinds } = this.table;
    if (roles[grid.characters[cell]] !== MARKER) return false;
    const x = cell % grid.width;
    const y = (cell - x) / grid.width;
    const beside = SIDES.map(([dx, dy]) => kinds[grid.at(x + dx, y + dy)]);
    return beside.filter(({ isSecret, door }) => isSecret && !door).length > 1;
  }

  /** The solid corner of a diagonal wall. Undefined for any other cell, and where the walls leave it in doubt. */
  cornerOf(cell: number): Corner | undefined {
    const { grid } = this;
    const { diagonal } = this.table.kinds[grid.characters[cell]];
    if (diagonal !== true) return diagonal;
    const x = cell % grid.width;
    const y = (cell - x) / grid.width;
    const [best, second] = Object.entries(TOWARDS)
      .map(([corner, [dx, dy]]) => {
        const beside = this.solidity(x + dx, y) + this.solidity(x, y + dy);
        const across = this.solidity(x - dx, y) + this.solidity(x, y - dy);
        // The cell at the corner only breaks a tie.
        return { corner: corner as Corner, score: 4 * (beside - across) + this.solidity(x + dx, y + dy) };
      })
      .sort((a, b) => b.score - a.score);
    return best.score > second.score ? best.corner : undefined;
  }

  private solidity(x: number, y: number): number {
    const role = this.table.roles[this.grid.at(x, y)];
    if (role === WALL || role === NOTHING) return 2;
    return role === PART_WALL || role === DOOR ? 1 : 0;
  }
}
