import { blueOf, greenOf, redOf, rgb } from '../../image/color.ts';
import { type Cells, UNKNOWN } from '../cells.ts';
import type { AnsiWriter } from './ansi-writer.ts';
import type { Appraisal } from './appraisal.ts';
import { controlSequence, UNSET } from './cursor-moves.ts';

/** For each column, how many columns to the right the picture there has moved since the last frame. */
export type Drift = (column: number) => number;

/** What it costs to patch one cell is about this many bytes, however wrong it is. */
const PATCH_BYTES = 6;
const GAP_BYTES = 4;
/** An edit, the step down to it, and a jump to its gap. */
const EDIT_BYTES = 9;
/** Rows are judged by every so many columns, to save time. */
const STRIDE = 2;
/** Past this share of the width, too little of the old picture is left to be worth moving. */
const FURTHEST_DRIFT = 0.7;
/**
 * The edges of the view move faster than its middle. A shift may follow that in about this many steps.
 * More would leave more gaps than they are worth.
 */
const STEPS_TO_EDGE = 1.5;
/** Most columns move nearly as the middle one does, so a shift leans only this far towards the edges'. */
const EDGE_BIAS = 0.2;

/** The part of a row that is held still is rounded to this many columns, so that rows can share a shift. */
const PIN_STEP = 4;

interface Edit {
  readonly column: number;
  /** Cells to insert, or if negative, to delete. */
  readonly count: number;
}

/** A way to slide a row. */
interface Shift {
  readonly edits: Edit[];
  /** For each column, where its content comes from, or UNKNOWN for a gap. */
  readonly sources: Int32Array;
  /** The rows that it suits best. */
  readonly rows: number[];
}

/**
 * Motion compensation. When the view turns, most of the next picture is on the screen already, a few
 * columns off. Inserting and deleting characters (ICH and DCH) slides it into place for a few bytes a row.
 */
export class RowShifter {
  private readonly still: Shift;

  constructor(
    private readonly writer: AnsiWriter,
    private readonly shown: Cells,
    private readonly appraisal: Appraisal,
  ) {
    const sources = Int32Array.from({ length: shown.columns }, (_, column) => column);
    this.still = { edits: [], sources, rows: [] };
  }

  /** Shifts each row in the way that leaves least to patch, if any does. Rows with text stay where they are. */
  shift(wanted: Cells, drift: Drift, lambda: number, budget: number): void {
    const { shown } = this;
    const { columns } = shown;
    const middle = drift(columns / 2);
    const spread = (Math.abs(drift(0) - middle) + Math.abs(drift(columns) - middle)) / 2;
    if (!(Math.abs(middle) + spread < columns * FURTHEST_DRIFT)) return;
    // One shift for the whole row, or one for the middle and a larger for the edges.
    const [even, stepped] = [columns, Math.max(1, Math.round(spread / STEPS_TO_EDGE))].map((step) => {
      const base = Math.round(middle + Math.sign(middle) * Math.min(step - 1, spread) * EDGE_BIAS);
      return Int32Array.from(
        this.still.sources,
        (column) => base + step * Math.round((drift(column + 0.5) - base) / step),
      );
    });
    const wholeRows = [this.follow(even), this.follow(stepped)];
    const pinned = new Map<number, Shift>();

    for (let row = 0, bytes = 0; row < shown.rows && bytes < budget; row++) {
      const start = row * columns;
      if (hasText(wanted, shown, start)) continue;
      let best = this.still;
      let least = estimate(best, wanted, shown, start, lambda);
      for (const shift of [...wholeRows, ...this.pinnedShifts(start, even, pinned)]) {
        const cost = estimate(shift, wanted, shown, start, lambda);
        if (cost >= least) continue;
        least = cost;
        best = shift;
      }
      if (best !== this.still) best.rows.push(row);
      bytes += best.edits.length * EDIT_BYTES;
    }
    this.apply(
      wanted,
      [...wholeRows, ...pinned.values()].filter(({ rows }) => rows.length > 0),
    );
  }

  /** If the middle of a row holds still, as a weapon does: a shift that moves only what is to each side of it. */
  private pinnedShifts(start: number, moves: Int32Array, made: Map<number, Shift>): Shift[] {
    const { columns } = this.shown;
    const { stillness } = this.appraisal;
    let [left, right] = [columns >> 1, columns >> 1];
    while (left > 0 && stillness[start + left - 1] > 0) left--;
    while (right < columns && stillness[start + right] > 0) right++;
    if (right - left < PIN_STEP || right - left > columns / 2) return [];
    left = PIN_STEP * Math.floor(left / PIN_STEP);
    // A move to the right starts with a gap, which must lie past the part that stays.
    right = PIN_STEP * Math.ceil(right / PIN_STEP) + Math.max(0, moves[0]);
    const key = left * columns + right;
    const shift = made.get(key) ?? this.follow(moves.slice().fill(0, left, right));
    made.set(key, shift);
    return [shift];
  }

  /** The edits, from left to right, that move each column by what `moves` says. */
  private follow(moves: Int32Array): Shift {
    const { columns } = this.shown;
    const shift: Shift = { edits: [], sources: this.still.sources.slice(), rows: [] };
    for (let column = 0, moved = 0; column < columns; column++) {
      const wanted = moves[column];
      const count = wanted - moved;
      if (count === 0 || column - wanted < 0 || shift.sources[column] === UNKNOWN) continue;
      // What belongs at this column has to start here, so a gap opens just before it.
      const edit = { column: Math.max(0, count > 0 ? column - count : column), count };
      if (edit.column + Math.abs(count) >= columns) break;
      slide(shift.sources, 0, columns, edit, UNKNOWN);
      shift.edits.push(edit);
      moved = wanted;
    }
    return shift;
  }

  private apply(wanted: Cells, shifts: Shift[]): void {
    const { writer, shown } = this;
    const { columns } = shown;
    if (shifts.length === 0) return;
    // Most terminals fill a gap with the background, and some show it until it is painted. It must not flash.
    writer.reserve(1);
    writer.setPen(UNSET, meanOfGaps(wanted, shifts));
    for (const { edits, rows } of shifts) {
      for (const edit of edits) {
        const sequence = controlSequence(Math.abs(edit.count), edit.count > 0 ? '@' : 'P');
        // An edit goes down through all its rows, because a step down is the cheapest move.
        for (const row of rows) {
          writer.reserve(1);
          writer.moveTo(edit.column, row);
          writer.ascii(sequence);
          // Not every terminal uses the background, so a gap is unknown.
          slide(shown.top, row * columns, columns, edit, UNKNOWN);
          slide(shown.bottom, row * columns, columns, edit, UNKNOWN);
          slide(shown.shape, row * columns, columns, edit, 0);
          slide(this.appraisal.ages, row * columns, columns, edit, 0);
        }
      }
    }
  }
}

/** The mean of what is wanted at one end of the first gap of each row. */
function meanOfGaps({ top, columns }: Cells, shifts: Shift[]): number {
  const colors = shifts.flatMap(({ edits: [first], rows }) =>
    rows.map((row) => top[row * columns + (first.count > 0 ? first.column : columns - 1)]),
  );
  const meanOf = (channelOf: (color: number) => number): number =>
    Math.round(colors.reduce((sum, color) => sum + channelOf(color), 0) / colors.length);
  return rgb(meanOf(redOf), meanOf(greenOf), meanOf(blueOf));
}

function hasText(wanted: Cells, shown: Cells, start: number): boolean {
  let text = 0;
  for (let cell = start; cell < start + shown.columns; cell++) text |= wanted.text[cell] | shown.text[cell];
  return text !== 0;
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

/** Does to a row what ICH or DCH does. */
function slide(
  cells: Int32Array | Uint8Array,
  start: number,
  columns: number,
  { column, count }: Edit,
  gap: number,
): void {
  const at = start + column;
  const end = start + columns;
  if (count > 0) cells.copyWithin(at + count, at, end - count).fill(gap, at, at + count);
  else cells.copyWithin(at, at - count, end).fill(gap, end + count, end);
}
