import { clamp } from '../../math/scalar.ts';
import type { Cells } from '../../terminal/cells.ts';
import { table, truncate } from '../../terminal/kit.ts';
import { cellText } from '../../terminal/text.ts';

export const INK = 0xe8e6df;
export const DIM_INK = 0x9aa3b5;
export const ACCENT = 0xffd75f;
export const ALARM = 0xff6b5e;
export const PAPER = 0x14161f;

export function writeCentred(cells: Cells, row: number, text: string, ink = INK): void {
  cells.write(Math.max(0, (cells.columns - text.length - 2) >> 1), row, ` ${text} `, ink, PAPER);
}

export function writeRight(cells: Cells, row: number, text: string, ink = INK): void {
  cells.write(cells.columns - text.length - 2, row, ` ${text} `, ink, PAPER);
}

/** An empty box, centred unless its top `row` is given. The size and the result are those of its inside. */
export function writeFrame(
  cells: Cells,
  title: string,
  width: number,
  height: number,
  row: number = Math.max(0, (cells.rows - height - 2) >> 1),
): { left: number; top: number } {
  const column = Math.max(0, (cells.columns - width - 4) >> 1);
  cells.write(column, row, `┌${'─'.repeat(width + 2)}┐`, DIM_INK, PAPER);
  if (title) {
    cells.write(column + 2, row, ` ${truncate(cellText(title), Math.max(1, width - 2))} `, ACCENT, PAPER);
  }
  for (let i = 1; i <= height; i++) {
    cells.write(column, row + i, `│${' '.repeat(width + 2)}│`, DIM_INK, PAPER);
  }
  cells.write(column, row + height + 1, `└${'─'.repeat(width + 2)}┘`, DIM_INK, PAPER);
  return { left: column + 2, top: row + 1 };
}

/**
 * A box in the middle of the screen, with a table of two columns and perhaps a last word below it. A row may
 * give the ink of its first column. Rows that do not fit are left out.
 */
export function writeBox(
  cells: Cells,
  title: string,
  rows: readonly (readonly [string, string, number?])[],
  footer?: string,
): void {
  const footing = footer ? [...(rows.length > 0 ? [''] : []), footer] : [];
  const shown = rows.slice(0, Math.max(1, cells.rows - 2 - footing.length));
  const lines = [...table(shown.map(([key, value]) => [cellText(key), cellText(value)])), ...footing];
  const widest = Math.max(title.length + 2, ...lines.map((line) => line.length));
  const width = clamp(cells.columns - 4, 1, widest);
  const { left, top } = writeFrame(cells, title, width, lines.length);
  for (const [i, line] of lines.entries()) cells.write(left, top + i, truncate(line, width), INK, PAPER);
  for (const [i, [key, , ink = ACCENT]] of shown.entries()) {
    cells.write(left, top + i, key.slice(0, width), ink, PAPER);
  }
}
