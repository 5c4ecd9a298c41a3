import { Cells } from '../cells.ts';
import { AnsiWriter, SPACE } from './ansi-writer.ts';
import { UNSET } from './cursor-moves.ts';
import { GLYPHS } from './glyphs.ts';
import { type ColorMode, roundToPalette } from './palette.ts';

/**
 * Makes a cell just what is wanted. It never takes an inverse glyph, which would spare a colour now and
 * then: where the font draws the blocks, ▄ leaves a hairline of the background.
 */
export function paintExactly(
  writer: AnsiWriter,
  wanted: Cells,
  shown: Cells,
  column: number,
  row: number,
): void {
  const cell = row * wanted.columns + column;
  const top = (shown.top[cell] = wanted.top[cell]);
  const bottom = (shown.bottom[cell] = wanted.bottom[cell]);
  const text = (shown.text[cell] = wanted.text[cell]);
  const shape = (shown.shape[cell] = wanted.shape[cell]);
  const isBlank = text === 0 && top === bottom;
  writer.moveTo(column, row);
  writer.setPen(isBlank ? UNSET : top, bottom);
  writer.put(isBlank ? SPACE : text || GLYPHS[shape]);
}

export function paintBlank(writer: AnsiWriter, shown: Cells, cell: number, color: number): void {
  shown.top[cell] = shown.bottom[cell] = color;
  shown.text[cell] = shown.shape[cell] = 0;
  writer.reserve(1);
  writer.moveTo(cell % shown.columns, Math.floor(cell / shown.columns));
  writer.setPen(UNSET, color);
  writer.put(SPACE);
}

export function paintExactRow(writer: AnsiWriter, wanted: Cells, shown: Cells, row: number): void {
  writer.reserve(wanted.columns);
  for (let column = 0, cell = row * wanted.columns; column < wanted.columns; column++, cell++) {
    if (!wanted.matches(shown, cell)) paintExactly(writer, wanted, shown, column, row);
  }
}

/** A whole screen as plain lines, which can be printed at the prompt or saved to a file. */
export function toAnsiLines(cells: Cells, colorMode: ColorMode): Uint8Array {
  const writer = new AnsiWriter(cells, colorMode);
  const wanted = colorMode === '256' ? roundToPalette(cells, new Cells(cells)) : cells;
  const blank = new Cells(cells);
  for (let row = 0; row < wanted.rows; row++) {
    writer.assumeLineStart(row);
    paintExactRow(writer, wanted, blank, row);
    writer.ascii('\x1b[0m\n');
  }
  return writer.output;
}
