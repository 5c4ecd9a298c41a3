import type { Corner } from '../../../world/map/level.ts';
import type { Grid } from './grid.ts';
import { type Cast, DOOR, GROUND, NOTHING, PART_WALL, WALL } from './roles.ts';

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

/** Works out what a cell leaves unsaid from the cells round it. */
export class Neighbours {
  /** `reach` is how many cells away, past others that have nothing to lend, ground is still a neighbour. */
  constructor(
    private readonly grid: Grid,
    private readonly cast: Cast,
    private readonly reach: number,
  ) {}

  /** The nearest ground beside a cell. For a diagonal wall, it is on the open side. */
  groundBeside(cell: number): number[] {
    const { grid } = this;
    const { roles } = this.cast;
    const x = cell % grid.width;
    const y = (cell - x) / grid.width;
    const corner = this.cornerOf(cell);
    let sides = corner
      ? SIDES.filter(([dx, dy]) => dx !== TOWARDS[corner][0] && dy !== TOWARDS[corner][1])
      : SIDES;
    for (let distance = 1; distance <= this.reach && sides.length > 0; distance++) {
      const roleAt = ([dx, dy]: readonly number[]): number =>
        roles[grid.at(x + dx * distance, y + dy * distance)];
      const found = sides.filter((side) => roleAt(side) === GROUND);
      if (found.length > 0) return found.map(([dx, dy]) => cell + (dy * grid.width + dx) * distance);
      sides = sides.filter((side) => roleAt(side) > GROUND);
    }
    return [];
  }

  /** The solid corner of a diagonal wall. Undefined for any other cell, and where the walls leave it in doubt. */
  cornerOf(cell: number): Corner | undefined {
    const { grid } = this;
    const { diagonal } = this.cast.kinds[grid.characters[cell]];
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
    const role = this.cast.roles[this.grid.at(x, y)];
    if (role === WALL || role === NOTHING) return 2;
    return role === PART_WALL || role === DOOR ? 1 : 0;
  }
}
