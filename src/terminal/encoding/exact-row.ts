import { Cells } from '../cells.ts';
import { AnsiWriter, SPACE } from './ansi-writer.ts';
import { UNSET } from './cursor-moves.ts';
import { GLYPHS } from './glyphs.ts';
import { type ColorMode, roundToPalette } from './palette.ts';

/**
 * It never takes an inverse glyph, which would spare a colour now and then: where the font draws the
 * blocks, ▄ leaves a hairline of the background.
 */
function writeCell(writer: AnsiWriter, top: number, bottom: number, text: number, shape: number): void {
  const isBlank = text === 0 && top === bottom;
  writer.setPen(isBlank ? UNSET : top, bottom);
  writer.put(isBlank ? SPACE : text || GLYPHS[shape]);
}

/** Makes one cell of the screen, and of its model, just so. */
export function paintCell(
  writer: AnsiWriter,
  shown: Cells,
  cell: number,
  top: number,
  bottom: number,
  text = 0,
  shape = 0,
): void {
  shown.top[cell] = top;
  shown.bottom[cell] = bottom;
  shown.text[cell] = text;
  shown.shape[cell] = shape;
  writer.reserve(1);
  writer.moveTo(cell % shown.columns, Math.floor(cell / shown.columns));
  writeCell(writer, top, bottom, text, shape);
}

/** Writes the cells of a row that differ. The caller brings the model up to date. */
export function paintExactRow(writer: AnsiWriter, wanted: Cells, shown: Cells, row: number): void {
  const { columns, top, bottom, text, shape } = wanted;
  const { top: shownTop, bottom: shownBottom, text: shownText, shape: shownShape } = shown;
  const start = row * columns;
  writer.reserve(columns);
  for (let cell = start; cell < start + columns; cell++) {
    const colorsDiffer = (top[cell] ^ shownTop[cell]) | (bottom[cell] ^ shownBottom[cell]);
    if ((colorsDiffer | (text[cell] ^ shownText[cell]) | (shape[cell] ^ shownShape[cell])) === 0) continue;
    writer.moveTo(cell - start, row);
    writeCell(writer, top[cell], bottom[cell], text[cell], shape[cell]);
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
