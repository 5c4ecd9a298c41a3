import type { Cells } from '../../terminal/cells.ts';

export const INK = 0xe8e6df;
export const DIM_INK = 0x9aa3b5;
export const ACCENT = 0xffd75f;
export const PAPER = 0x14161f;

export function writeCentred(cells: Cells, row: number, text: string, ink = INK): void {
  cells.write(Math.max(0, (cells.columns - text.length - 2) >> 1), row, ` ${text} `, ink, PAPER);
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
  const left = Math.max(0, (cells.columns - width - 4) >> 1);
  const top = Math.max(0, (cells.rows - lines.length - 2) >> 1);
  cells.write(left, top, `┌${'─'.repeat(width + 2)}┐`, DIM_INK, PAPER);
  cells.write(left + 2, top, ` ${title} `, ACCENT, PAPER);
  for (const [i, line] of lines.entries()) {
    cells.write(left, top + 1 + i, `│${' '.repeat(width + 2)}│`, DIM_INK, PAPER);
    cells.write(left + 2, top + 1 + i, line, INK, PAPER);
    if (i < tableRows) cells.write(left + 2, top + 1 + i, line.slice(0, keyWidth), ACCENT, PAPER);
  }
  cells.write(left, top + lines.length + 1, `└${'─'.repeat(width + 2)}┘`, DIM_INK, PAPER);
}
