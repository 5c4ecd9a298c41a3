import { Cells } from '../cells.ts';
import { AnsiWriter, FULL_BLOCK, LOWER_HALF, SPACE, UNSET, UPPER_HALF } from './ansi-writer.ts';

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
    if (text === 0 && stillness[cell] < leastStillness) continue;
    const top = tops[cell];
    const bottom = bottoms[cell];
    if (top === shownTops[cell] && bottom === shownBottoms[cell] && text === shownTexts[cell]) continue;
    shownTops[cell] = top;
    shownBottoms[cell] = bottom;
    shownTexts[cell] = text;

    let character = text || UPPER_HALF;
    let foreground = top;
    let background = bottom;
    if (text === 0 && top === bottom) {
      const hasInk = top === writer.foreground && top !== writer.background;
      character = hasInk ? FULL_BLOCK : SPACE;
      if (hasInk) background = UNSET;
      else foreground = UNSET;
    } else if (text === 0 && (bottom === writer.foreground || top === writer.background)) {
      character = LOWER_HALF;
      foreground = bottom;
      background = top;
    }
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
