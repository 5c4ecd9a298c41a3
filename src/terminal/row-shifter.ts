import { greenOf } from '../image/color.ts';
import type { AnsiWriter } from './ansi-writer.ts';
import { type Cells, UNKNOWN } from './cells.ts';

const env = (n: string, d: number): number => Number(process.env[n] ?? d);
/** For each column, how many columns to the right the picture there has moved since the last frame. */
export type Drift = (column: number) => number;

/** Each edit costs some nine bytes in every row, so a large drift is followed in coarser steps. */
const MOST_STEPS = env('STEPS', 2);
/** What it costs to patch one cell is about λ times this, however wrong it is. */
const PATCH_BYTES = env('PATCH', 8);
const EDIT_BYTES = 9;

interface Edit {
  readonly column: number;
  /** Cells to insert, or if negative, to delete. */
  readonly count: number;
}

/**
 * Motion compensation. When the view turns, most of the next picture is on the screen already, a few
 * columns off. Inserting and deleting characters slides it into place for a few bytes a row.
 */
export class RowShifter {
  private edits: Edit[] = [];
  /** For each column, where its content was before the edits, or UNKNOWN for a gap. */
  private readonly sources: Int32Array;

  constructor(private readonly columns: number) {
    this.sources = new Int32Array(columns);
  }

  /** Works out the edits, which are the same for every row. */
  prepare(drift: Drift | undefined): void {
    const { columns, sources } = this;
    this.edits = [];
    if (!drift) return;
    const middle = drift(columns / 2);
    const spread = Math.max(Math.abs(drift(0) - middle), Math.abs(drift(columns) - middle));
    if (!(Math.abs(middle) + spread < columns * 0.7)) return;
    const step = Math.max(1, Math.round(spread / MOST_STEPS));
    const base = Math.round(middle + (Math.sign(middle) * (step - 1)) / 3);

    for (let column = 0; column < columns; column++) sources[column] = column;
    for (let column = 0, moved = 0; column < columns; column++) {
      const wanted = base + step * Math.round((drift(column + 0.5) - base) / step);
      const count = wanted - moved;
      if (count === 0 || column - wanted < 0 || sources[column] === UNKNOWN) continue;
      // What belongs at this column has to start here, so a gap opens just before it.
      const edit = { column: Math.max(0, count > 0 ? column - count : column), count };
      if (edit.column + Math.abs(count) >= columns) break;
      slide(sources, 0, columns, edit);
      this.edits.push(edit);
      moved = wanted;
    }
  }

  /** Shifts a row if that leaves less to patch. */
  shift(writer: AnsiWriter, wanted: Cells, shown: Cells, row: number, lambda: number): void {
    const { columns, edits } = this;
    const start = row * columns;
    if (edits.length === 0 || this.saving(wanted, shown, start, lambda) <= edits.length * EDIT_BYTES * lambda)
      return;
    writer.reserveRow();
    for (const edit of edits) {
      writer.moveTo(edit.column, row);
      writer.command(Math.abs(edit.count), edit.count > 0 ? '@' : 'P');
      slide(shown.top, start, columns, edit);
      slide(shown.bottom, start, columns, edit);
    }
  }

  /** An estimate, from the green of the upper pixels. Rows with text stay where they are. */
  private saving(wanted: Cells, shown: Cells, start: number, lambda: number): number {
    const { columns, sources } = this;
    const patchCost = (PATCH_BYTES * lambda) | 0;
    let saving = 0;
    let text = 0;
    for (let column = 0; column < columns; column++) {
      const green = greenOf(wanted.top[start + column]);
      const source = sources[column];
      const before = green - greenOf(shown.top[start + column]);
      const after = source === UNKNOWN ? 255 : green - greenOf(shown.top[start + source]);
      saving += Math.min(patchCost, 6 * before * before) - Math.min(patchCost, 6 * after * after);
      text |= wanted.text[start + column] | shown.text[start + column];
    }
    return text === 0 ? saving : 0;
  }
}

/** Does to a row what ICH or DCH does. The colour of the gap differs between terminals, so it is unknown. */
function slide(cells: Int32Array, start: number, columns: number, { column, count }: Edit): void {
  const at = start + column;
  const end = start + columns;
  if (count > 0) cells.copyWithin(at + count, at, end - count).fill(UNKNOWN, at, at + count);
  else cells.copyWithin(at, at - count, end).fill(UNKNOWN, end + count, end);
}
