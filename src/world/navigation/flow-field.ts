import type { Obstacles } from '../actors/movement.ts';
import { cellOf, centreOf, type Level, type Point } from '../map/level.ts';

/** Enemies lose the trail beyond this many cells of search, which bounds the cost on a huge map. */
const MOST_CELLS = 1200;

/** For each cell near a player, the next cell on a shortest way to them. One search serves every enemy. */
export class FlowField {
  private readonly nextCell = new Map<number, number>();
  private origins: number[] = [];

  constructor(
    private readonly level: Level,
    private readonly obstacles: Obstacles,
  ) {}

  /** The middle of the cell to walk to next, or undefined if no target is within reach. */
  stepFrom(point: Point, targets: readonly Point[]): Point | undefined {
    const { level } = this;
    const isFresh =
      targets.length === this.origins.length &&
      targets.every((target, i) => cellOf(level, target) === this.origins[i]);
    if (!isFresh) this.search(targets.map((target) => cellOf(level, target)));
    const next = this.nextCell.get(cellOf(level, point));
    return next === undefined ? undefined : centreOf(next, level.width);
  }

  private search(origins: number[]): void {
    const { level, nextCell } = this;
    this.origins = origins;
    nextCell.clear();
    for (const cell of origins) nextCell.set(cell, cell);
    const steps = [-1, 1, -level.width, level.width];
    // A Map iterates over entries added meanwhile, so it is its own breadth-first queue.
    for (const cell of nextCell.keys()) {
      if (nextCell.size > MOST_CELLS) break;
      for (const step of steps) {
        const neighbour = cell + step;
        if (!nextCell.has(neighbour) && this.obstacles.isWalkable(neighbour)) nextCell.set(neighbour, cell);
      }
    }
  }
}
