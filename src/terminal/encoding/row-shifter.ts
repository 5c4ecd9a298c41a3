import { greenOf } from '../../image/color.ts';
import { type Cells, UNKNOWN } from '../cells.ts';
import type { AnsiWriter } from './ansi-writer.ts';

/** For each column, how many columns to the right the picture there has moved since the last frame. */
export type Drift = (column: number) => number;

/** What it costs to patch one cell is about this many bytes, however wrong it is. */
const PATCH_BYTES = 8;
const GAP_BYTES = 2;
const EDIT_BYTES = 9;
/** Rows are judged by every so many columns, to save time. */
const STRIDE = 2;
/** Most columns move nearly as the middle one does, so a shift leans only this far towards the edges'. */
const EDGE_BIAS = 0.2;

interface Edit {
  readonly column: number;
  /** Cells to insert, or if negative, to delete. */
  readonly count: number;
}

/** A way to slide a row: its edits, and for each column where its content comes from, or UNKNOWN for a gap. */
interface Shift {
  readonly edits: Edit[];
  readonly sources: Int32Array;
}

/**
 * Motion compensation. When the view turns, most of the next picture is on the screen already, a few
 * columns off. Inserting and deleting characters slides it into place for a few bytes a row.
 */
export class RowShifter {
  private readonly still: Shift;
  private candidates: Shift[] = [];

  constructor(private readonly columns: number) {
    this.still = { edits: [], sources: Int32Array.from({ length: columns }, (_, column) => column) };
  }

  /**
   * The edges of the view move faster than its middle. Following that closely takes more edits, so rows
   * get a choice.
   */
  prepare(drift: Drift | undefined): void {
    const { columns } = this;
    this.candidates = [];
    if (!drift) return;
    const middle = drift(columns / 2);
    const spread = (Math.abs(drift(0) - middle) + Math.abs(drift(columns) - middle)) / 2;
    if (!(Math.abs(middle) + spread < columns * 0.7)) return;
    // One shift for the whole row, or one for the middle and a larger for the edges.
    for (const step of [columns, Math.max(1, Math.round(spread / 1.5))]) {
      const base = Math.round(middle + Math.sign(middle) * Math.min(step - 1, spread) * EDGE_BIAS);
      this.candidates.push(
        this.follow((column) => base + step * Math.round((drift(column + 0.5) - base) / step)),
      );
    }
  }

  /** Shifts a row in the way that leaves least to patch, if any does. Rows with text stay where they are. */
  shift(writer: AnsiWriter, wanted: Cells, shown: Cells, row: number, lambda: number): void {
    if (this.candidates.length === 0) return;
    const { columns } = this;
    const start = row * columns;
    for (let cell = start; cell < start + columns; cell++) {
      if ((wanted.text[cell] | shown.text[cell]) !== 0) return;
    }
    let best = this.still;
    let least = estimate(best, wanted, shown, start, lambda);
    for (const candidate of this.candidates) {
      const bytes = estimate(candidate, wanted, shown, start, lambda);
      if (bytes >= least) continue;
      least = bytes;
      best = candidate;
    }
    writer.reserveRow();
    for (const edit of best.edits) {
      writer.moveTo(edit.column, row);
      writer.command(Math.abs(edit.count), edit.count > 0 ? '@' : 'P');
      slide(shown.top, start, columns, edit);
      slide(shown.bottom, start, columns, edit);
    }
  }

  /** The edits, from left to right, that move each column by what `wholeDrift` says. */
  private follow(wholeDrift: Drift): Shift {
    const { columns } = this;
    const shift: Shift = { edits: [], sources: this.still.sources.slice() };
    for (let column = 0, moved = 0; column < columns; column++) {
      const wanted = wholeDrift(column);
      const count = wanted - moved;
      if (count === 0 || column - wanted < 0 || shift.sources[column] === UNKNOWN) continue;
      // What belongs at this column has to start here, so a gap opens just before it.
      const edit = { column: Math.max(0, count > 0 ? column - count : column), count };
      if (edit.column + Math.abs(count) >= columns) break;
      slide(shift.sources, 0, columns, edit);
      shift.edits.push(edit);
      moved = wanted;
    }
    return shift;
  }
}

/** Roughly the bytes that a row would take after a shift, judged by the green of its upper pixels. */
function estimate(
  { edits, sources }: Shift,
  wanted: Cells,
  shown: Cells,
  start: number,
  lambda: number,
): number {
  const patchError = (PATCH_BYTES * lambda) | 0;
  const gapError = (GAP_BYTES * lambda) | 0;
  let error = 0;
  for (let column = 0; column < sources.length; column += STRIDE) {
    const source = sources[column];
    const difference =
      greenOf(wanted.top[start + column]) - greenOf(shown.top[start + (source < 0 ? 0 : source)]);
    error += source < 0 ? gapError : Math.min(patchError, 6 * Math.imul(difference, difference));
  }
  return (error * STRIDE) / lambda + edits.length * EDIT_BYTES;
}

/** Does to a row what ICH or DCH does. The colour of the gap differs between terminals, so it is unknown. */
function slide(cells: Int32Array, start: number, columns: number, { column, count }: Edit): void {
  const at = start + column;
  const end = start + columns;
  if (count > 0) cells.copyWithin(at + count, at, end - count).fill(UNKNOWN, at, at + count);
  else cells.copyWithin(at, at - count, end).fill(UNKNOWN, end + count, end);
}
