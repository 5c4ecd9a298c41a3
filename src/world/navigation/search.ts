import type { Navigator } from './navigator.ts';

/** What a step on to a cell that is better avoided counts for. Any way that avoids it is tried first. */
const AVOIDANCE_COST = 100;

/** A breadth-first search of all that can be reached from one cell. */
export class Search {
  /** For each cell reached, 1 more than the cell before it. The system commits only the part that is written. */
  private readonly parents: Int32Array;
  /** For cells reached through a teleporter, its cell; and for a teleporter, the cell before it. */
  private readonly pads = new Map<number, number>();
  private readonly beforePads = new Map<number, number>();

  /** `teleports` are the cells that move whoever steps on them, and where to. */
  constructor(
    private readonly navigator: Navigator,
    private readonly teleports: ReadonlyMap<number, number>,
    private readonly start: number,
  ) {
    this.parents = new Int32Array(navigator.terrain.cells.length);
  }

  /** Shows each cell to `isGoal`, nearest first, until that returns true. Returns the cell, if it did. */
  run(isGoal: (cell: number, steps: number) => boolean): number | undefined {
    const { navigator, parents, teleports, start } = this;
    const { width, tiles, cells, posts } = navigator.terrain;
    const isShunned = tiles.map(
      (tile) => tile.hurts > 0 || tile.isExit || (tile.isSecret && tile.door !== undefined),
    );
    const offsets = [-1, 1, -width, width];
    let frontier = [start];
    let shunned: number[] = [];
    parents[start] = start + 1;
    for (let steps = 0; frontier.length > 0; steps++) {
      let next: number[] = [];
      for (const cell of frontier) {
        if (isGoal(cell, steps)) return cell;
        for (let side = 0; side < 4; side++) {
          const neighbour = cell + offsets[side];
          const landing = teleports.size === 0 ? undefined : teleports.get(neighbour);
          if (parents[neighbour] !== 0 && landing === undefined) continue;
          if (!navigator.isOpen(neighbour) || !navigator.canStep(cell, neighbour)) continue;
          if (landing === undefined) {
            parents[neighbour] = cell + 1;
            if (!isShunned[cells[neighbour]] && (posts.size === 0 || !posts.has(neighbour))) {
              next.push(neighbour);
            } else if (isGoal(neighbour, steps + 1)) return neighbour;
            else shunned.push(neighbour);
          } else if (!this.beforePads.has(neighbour)) {
            this.beforePads.set(neighbour, cell);
            if (isGoal(neighbour, steps + 1)) return neighbour;
            if (parents[landing] !== 0) continue;
            parents[landing] = cell + 1;
            this.pads.set(landing, neighbour);
            next.push(landing);
          }
        }
      }
      if (next.length === 0) {
        [next, shunned] = [shunned, []];
        steps += AVOIDANCE_COST;
      }
      frontier = next;
    }
    return undefined;
  }

  has(cell: number): boolean {
    return this.parents[cell] > 0 || this.beforePads.has(cell);
  }

  /** The cells from the start to one that has been reached, both included. */
  routeTo(goal: number): number[] {
    const route: number[] = [];
    let cell = goal;
    if (this.parents[cell] === 0) {
      route.push(cell);
      cell = this.beforePads.get(cell) as number;
    }
    for (; cell !== this.start; cell = this.parents[cell] - 1) {
      route.push(cell);
      if (this.pads.size > 0 && this.pads.has(cell)) route.push(this.pads.get(cell) as number);
    }
    route.push(this.start);
    return route.reverse();
  }
}

export function findRoute(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  from: number,
  isGoal: (cell: number) => boolean,
): number[] | undefined {
  const search = new Search(navigator, teleports, from);
  const goal = search.run(isGoal);
  return goal === undefined ? undefined : search.routeTo(goal);
}
