import type { Cells } from '../../terminal/cells.ts';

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
  if (title) cells.write(column + 2, row, ` ${title} `, ACCENT, PAPER);
  for (let i = 1; i <= height; i++) {
    cells.write(column, row + i, `│${' '.repeat(width + 2)}│`, DIM_INK, PAPER);
  }
  cells.write(column, row + height + 1, `└${'─'.repeat(width + 2)}┘`, DIM_INK, PAPER);
  return { left: column + 2, top: row + 1 };
}

/** A box in the middle of the screen, with a table of two columns and perhaps a last word below it. */
export function writeBox(
  cells: Cells,
  title: string,
  table: readonly (readonly [string, string])[],
  footer?: string,
): void {
  const keyWidth = Math.max(0, ...table.map(([key]) => key.length));
  const lines = table
    .slice(0, Math.max(1, cells.rows - 2))
    .map(([key, value]) => `${key.padEnd(keyWidth)}  ${value}`);
  const tableRows = lines.length;
  if (footer) lines.push(...(tableRows > 0 ? ['', footer] : [footer]));
  const width = Math.max(title.length + 2, ...lines.map((line) => line.length));
  const { left, top } = writeFrame(cells, title, width, lines.length);
  for (const [i, line] of lines.entries()) {
    cells.write(left, top + i, line, INK, PAPER);
    if (i < tableRows) cells.write(left, top + i, line.slice(0, keyWidth), ACCENT, PAPER);
  }
}
