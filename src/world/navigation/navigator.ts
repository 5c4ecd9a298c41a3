import { cellAt, cellOf, centreOf, eastwardOf, type Point, southwardOf } from '../map/level.ts';
import type { Terrain } from '../map/terrain.ts';
import { BODY_HEIGHT, type Body, ROUNDING, STEP_HEIGHT } from '../physics/body.ts';

/** In a diagonal wall's cell, a way leads through this far from the middle, along both axes. */
const DIAGONAL_OFFSET = 0.24;
/** And past a post, this far from it. */
const POST_OFFSET = 0.46;

/** What decides where somebody can go. */
export interface Traveller {
  readonly height: number;
  readonly flies: boolean;
  /** The keys that they can use. 'all' takes every door to be open, even one that only a trigger opens. */
  readonly keys: ReadonlySet<string> | 'all';
  /** Whether they find secret doors, and their way round a post. Enemies do neither. */
  readonly isPlayer: boolean;
}

/**
 * The one judge of which steps between cells a body can take. It knows walls, doors, steps, one-way drops, low
 * ceilings and lifts. Enemies, bots, `walk-to` and `check` all search the map through it.
 */
export class Navigator {
  constructor(
    readonly terrain: Terrain,
    readonly traveller: Traveller,
  ) {}

  static forPlayer(terrain: Terrain, keys: Traveller['keys']): Navigator {
    return new Navigator(terrain, { height: BODY_HEIGHT, flies: false, keys, isPlayer: true });
  }

  /** Whether a way could lead through a cell, once any door in it is open. */
  isOpen(cell: number): boolean {
    const { terrain, traveller } = this;
    const tile = terrain.tileOf(cell);
    if (tile.walls !== undefined && tile.diagonal === undefined) return false;
    if (tile.isBarrier && !traveller.flies) return false;
    if (tile.door !== undefined && this.isBarred(cell)) return false;
    if (terrain.posts.size === 0 || !terrain.posts.has(cell)) return true;
    return traveller.isPlayer && this.canSqueezePast(cell);
  }

  /** Whether a cell has a door that is shut, and that the traveller cannot open. */
  isBarred(cell: number): boolean {
    const { terrain, traveller } = this;
    const { door, lock, isSealed, isSecret } = terrain.tileOf(cell);
    if (door === undefined || traveller.keys === 'all') return false;
    const x = cell % terrain.width;
    const y = Math.floor(cell / terrain.width);
    if (terrain.doors.isPassable(x, y) || terrain.doors.isPropped(x, y)) return false;
    return isSealed || (isSecret && !traveller.isPlayer) || (lock !== undefined && !traveller.keys.has(lock));
  }

  /** Whether one can go from an open cell to an open neighbour, if need be by waiting for a lift. */
  canStep(from: number, to: number): boolean {
    const { terrain } = this;
    if (this.isWalledOff(from, to) || this.isWalledOff(to, from)) return false;
    if (terrain.heights === undefined) return true;
    if (this.canStepNow(from, to)) return true;
    const { stops } = terrain;
    if (stops.size === 0 || !(stops.has(from) || stops.has(to))) return false;
    const floorsOf = (cell: number): readonly number[] => stops.get(cell) ?? [terrain.floorOf(cell)];
    return floorsOf(from).some((here) => floorsOf(to).some((there) => this.fits(from, here, to, there)));
  }

  /** Whether the floors and ceilings allow the step as they stand. */
  canStepNow(from: number, to: number): boolean {
    return this.fits(from, this.terrain.floorOf(from), to, this.terrain.floorOf(to));
  }

  /** Whether a body can wander to a point close by without meeting a wall, a door, a drop or harm. */
  isSafeGround(body: Body, { x, y }: Point): boolean {
    const { terrain } = this;
    const cell = cellAt(terrain.level, Math.floor(x), Math.floor(y));
    const { walls, door, hurts } = terrain.tileOf(cell);
    if (walls || door || !this.isOpen(cell) || !this.canStepNow(cellOf(terrain.level, body), cell)) {
      return false;
    }
    return body.flies || (hurts === 0 && terrain.floorOf(cell) >= body.z - STEP_HEIGHT);
  }

  /** The point that a way passes in a cell. `others` are the cells before and after it. */
  waypoint(cell: number, ...others: (number | undefined)[]): Point {
    const { terrain } = this;
    const { x, y } = centreOf(cell, terrain.width);
    const { diagonal } = terrain.tileOf(cell);
    if (diagonal) {
      return {
        x: x - DIAGONAL_OFFSET * eastwardOf(diagonal),
        y: y - DIAGONAL_OFFSET * southwardOf(diagonal),
      };
    }
    if (!this.traveller.isPlayer || !terrain.posts.has(cell)) return { x, y };
    // A way that turns at a post cuts inside it. One that goes straight on swings out to an open side.
    const steps = others.filter((other) => other !== undefined).map((other) => other - cell);
    const isTurn = steps.length === 2 && steps[0] !== -steps[1];
    const towards = isTurn ? steps : this.roomBeside(cell, Math.abs(steps[0] ?? 1)).slice(0, 1);
    const ends = towards.map((step) => centreOf(cell + step, terrain.width));
    const offset = POST_OFFSET * (isTurn ? Math.SQRT1_2 : 1);
    return ends.reduce((sum, end) => ({ x: sum.x + offset * (end.x - x), y: sum.y + offset * (end.y - y) }), {
      x,
      y,
    });
  }

  private fits(from: number, here: number, to: number, there: number): boolean {
    const { terrain, traveller } = this;
    if (there > here + STEP_HEIGHT && !traveller.flies) return false;
    const ceiling = Math.min(terrain.ceilingOf(from), terrain.ceilingOf(to));
    return Math.max(here, there) + traveller.height <= ceiling + ROUNDING;
  }

  /** Whether a cell's diagonal wall covers its side towards a neighbour. */
  private isWalledOff(cell: number, neighbour: number): boolean {
    const { diagonal } = this.terrain.tileOf(cell);
    if (diagonal === undefined) return false;
    const step = neighbour - cell;
    return step === eastwardOf(diagonal) || step === southwardOf(diagonal) * this.terrain.width;
  }

  /** Whether each way straight through a post's cell has room to swing out. */
  private canSqueezePast(cell: number): boolean {
    const isWay = (other: number): boolean => {
      const { walls, diagonal } = this.terrain.tileOf(other);
      return !walls || diagonal !== undefined;
    };
    return [1, this.terrain.width].every(
      (step) => !isWay(cell - step) || !isWay(cell + step) || this.roomBeside(cell, step).length > 0,
    );
  }

  /** The sidesteps from a way along `step` at which three cells in a row are clear, and level with the post. */
  private roomBeside(cell: number, step: number): number[] {
    const { terrain } = this;
    const isRoomy = (other: number): boolean => {
      const { walls, door, isBarrier } = terrain.tileOf(other);
      return !walls && !door && !isBarrier && this.canStepNow(cell, other) && this.canStepNow(other, cell);
    };
    const aside = step === 1 ? terrain.width : 1;
    return [-aside, aside].filter((side) => [-step, 0, step].every((along) => isRoomy(cell + side + along)));
  }
}
