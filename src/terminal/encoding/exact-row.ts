import { Cells } from '../cells.ts';
import { AnsiWriter, SPACE, UNSET } from './ansi-writer.ts';
import { GLYPHS } from './glyphs.ts';
import type { ColorMode } from './palette.ts';

/**
 * Makes cells of a row exactly what is wanted: all text, and the picture that has been still for at
 * least `leastStillness` frames. Each takes the glyph that leaves most of the pen as it is.
 */
export function paintExactRow(
  writer: AnsiWriter,
  wanted: Cells,
  shown: Cells,
  row: number,
  stillness: Uint8Array,
  leastStillness: number,
): void {
  const { columns, top: tops, bottom: bottoms, text: texts } = wanted;
  const { top: shownTops, bottom: shownBottoms, text: shownTexts } = shown;
  writer.reserveRow();
  for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
    const text = texts[cell];
    if (text === 0 && wanted.shape[cell] + shown.shape[cell] === 0 && stillness[cell] < leastStillness) {
      continue;
    }
    const top = tops[cell];
    const bottom = bottoms[cell];
    if (wanted.matches(shown, cell)) continue;
    shownTops[cell] = top;
    shownBottoms[cell] = bottom;
    shownTexts[cell] = text;
    shown.shape[cell] = wanted.shape[cell];

    const isBlank = text === 0 && top === bottom;
    const character = isBlank ? SPACE : text || GLYPHS[wanted.shape[cell]];
    const foreground = isBlank ? UNSET : top;
    const background = bottom;
    writer.moveTo(column, row);
    writer.put(character, foreground, background);
  }
}

/** A whole screen as plain lines, which can be printed at the prompt or saved to a file. */
export function toAnsiLines(wanted: Cells, colorMode: ColorMode): Uint8Array {
  const writer = new AnsiWriter(wanted.columns, colorMode);
  const blank = new Cells(wanted);
  const stillness = new Uint8Array(wanted.text.length);
  for (let row = 0; row < wanted.rows; row++) {
    writer.assumeLineStart(row);
    paintExactRow(writer, wanted, blank, row, stillness, 0);
    writer.ascii('\x1b[0m\n');
  }
  return writer.output;
}
