import type { CursorMoves } from '../cursor-moves.ts';
import { NO_RUN, type Runs } from './runs.ts';

/** A run looks for its predecessor among this many of the latest loose ends. */
const REACH = 8;

/**
 * Orders a pen's runs so that the jumps between them are short: a travelling salesman's tour, by greedy
 * matching. Runs are linked into chains, the shortest jumps first, and the chains follow one another.
 */
export class Tour {
  /** The runs of the pen last planned, in the order to visit them. */
  readonly stops: Int32Array;
  private readonly successors: Int32Array;
  private readonly hasPredecessor: Uint8Array;
  private readonly looseEnds: Int32Array;

  constructor(
    private readonly runs: Runs,
    private readonly moves: CursorMoves,
  ) {
    this.stops = new Int32Array(runs.capacity);
    this.successors = new Int32Array(runs.capacity);
    this.hasPredecessor = new Uint8Array(runs.capacity);
    this.looseEnds = new Int32Array(runs.capacity);
  }

  beginFrame(): void {
    this.successors.fill(NO_RUN, 0, this.runs.count);
    this.hasPredecessor.fill(0, 0, this.runs.count);
  }

  /** Fills `stops`, and returns how many there are. Each pass makes the links of up to so many bytes. */
  plan(pen: number, passes: readonly number[]): number {
    const { stops, successors, hasPredecessor } = this;
    const { firstOfPen, nextOfPen } = this.runs;
    const first = firstOfPen[pen];
    const hasChoice = nextOfPen[first] !== NO_RUN && nextOfPen[nextOfPen[first]] !== NO_RUN;
    if (hasChoice) for (const limit of passes) this.link(first, limit);
    let count = 0;
    for (let head = first; head !== NO_RUN; head = nextOfPen[head]) {
      if (hasPredecessor[head]) continue;
      for (let run = head; run !== NO_RUN; run = successors[run]) stops[count++] = run;
    }
    return count;
  }

  /** Links each run to the nearest loose end within `limit` bytes. That is an earlier run, so no chain loops. */
  private link(first: number, limit: number): void {
    const { successors, hasPredecessor, looseEnds, moves } = this;
    const { nextOfPen, rows, starts, ends } = this.runs;
    for (let run = first, count = 0; run !== NO_RUN; run = nextOfPen[run]) {
      if (!hasPredecessor[run]) {
        const row = rows[run];
        const start = starts[run];
        let nearest = -1;
        for (let i = count - 1, least = limit + 1; i >= 0 && i >= count - REACH; i--) {
          const end = looseEnds[i];
          const down = moves.verticalBytes(rows[end], row);
          if (down >= least) break;
          const bytes = down + moves.stepBytes(ends[end], start);
          if (bytes >= least) continue;
          least = bytes;
          nearest = i;
        }
        if (nearest >= 0) {
          successors[looseEnds[nearest]] = run;
          hasPredecessor[run] = 1;
          count--;
          for (let i = nearest; i < count; i++) looseEnds[i] = looseEnds[i + 1];
        }
      }
      if (successors[run] === NO_RUN) looseEnds[count++] = run;
    }
  }
}
