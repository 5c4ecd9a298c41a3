import { cellOf, type Point } from '../map/level.ts';
import type { Terrain } from '../map/terrain.ts';
import { Navigator } from './navigator.ts';

/** Enemies lose the trail beyond this many cells of search, which bounds the cost on a huge map. */
const MOST_CELLS = 1200;
const MOST_DETOUR_CELLS = 4 * MOST_CELLS;
const NO_KEYS: ReadonlySet<string> = new Set();

/**
 * For each cell near a player, the next cell on a shortest way to them. One search serves every enemy of one
 * build.
 */
export class FlowField {
  /** Takes every door to be open. An enemy with no way round a locked one waits at it. */
  readonly hopeful: Navigator;
  private readonly wary: Navigator;
  private direct = new Map<number, number>();
  /** The cells whose direct way leads through a door that enemies cannot open. */
  private readonly barred = new Set<number>();
  /** The ways round such doors. Searched only when an enemy needs one. */
  private detours: Map<number, number> | undefined = undefined;
  private origins: number[] = [];
  private layoutRevision = -1;

  constructor(
    private readonly terrain: Terrain,
    height: number,
    flies: boolean,
  ) {
    this.hopeful = new Navigator(terrain, { height, flies, keys: 'all', isPlayer: false });
    this.wary = new Navigator(terrain, { height, flies, keys: NO_KEYS, isPlayer: false });
  }

  /** Makes the field lead to these. It is searched again only if they or the map have changed. */
  leadTo(targets: readonly Point[]): void {
    const { level, layoutRevision } = this.terrain;
    const isFresh =
      layoutRevision === this.layoutRevision &&
      targets.length === this.origins.length &&
      targets.every((target, i) => cellOf(level, target) === this.origins[i]);
    if (isFresh) return;
    this.layoutRevision = layoutRevision;
    this.origins = targets.map((target) => cellOf(level, target));
    this.direct = this.search(this.hopeful, MOST_CELLS);
    this.detours = undefined;
    this.barred.clear();
    for (const [cell, next] of this.direct) {
      if ((this.barred.size > 0 && this.barred.has(next)) || this.wary.isBarred(next)) this.barred.add(cell);
    }
  }

  isBarredFrom(cell: number): boolean {
    return this.barred.has(cell);
  }

  /** Undefined if no target is within reach. A detour may lead further afield than the direct ways reach. */
  nextCell(cell: number, isOnDetour: boolean): number | undefined {
    const isLost = this.barred.size > 0 && !this.direct.has(cell) && isOnDetour;
    if (!this.barred.has(cell) && !isLost) return this.direct.get(cell);
    this.detours ??= this.search(this.wary, MOST_DETOUR_CELLS);
    return this.detours.get(cell) ?? this.direct.get(cell);
  }

  /** Breadth first, outwards from the targets, so each step is tried in the direction towards them. */
  private search(navigator: Navigator, mostCells: number): Map<number, number> {
    const { width } = this.terrain;
    const steps = [-1, 1, -width, width];
    const nextCells = new Map(this.origins.map((cell) => [cell, cell]));
    // A Map iterates over entries added meanwhile, so it is its own queue.
    for (const cell of nextCells.keys()) {
      if (nextCells.size > mostCells) break;
      for (const step of steps) {
        const neighbour = cell + step;
        if (navigator.isOpen(neighbour) && !nextCells.has(neighbour) && navigator.canStep(neighbour, cell)) {
          nextCells.set(neighbour, cell);
        }
      }
    }
    return nextCells;
  }
}
