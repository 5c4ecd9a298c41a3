import { grouped, type Line, Problem } from '../../diagnostics.ts';
import { SIDE_LIMIT } from '../sort-lines.ts';

export const BLANK = 0x20;
/** Stands for any character beyond ASCII. */
const FOREIGN = 0x7f;
const CELLS_LIMIT = 16 * 1024 * 1024;
const TAB_STOP = 4;

/** The map's characters as a rectangle, and the way back from a cell to its place in the file. */
export class Grid {
  readonly width: number;
  readonly height: number;
  readonly characters: Uint8Array;
  private readonly lines: (Line | undefined)[] = [];
  /** 2 where a blank stands between every two cells. */
  readonly pitch: number;
  readonly indent: number;

  constructor(rows: readonly Line[], allowSpacing: boolean) {
    for (const row of rows) {
      if (row.text.length > 2 * SIDE_LIMIT) throw tooWide(row);
      this.lines[row.number - rows[0].number] = row;
    }
    const texts = Array.from(this.lines, (line) => expand(line?.text ?? ''));
    const indent = texts[0].search(/\S/) % 2;
    const spaced = new RegExp(`^ {${indent}}(?:. )*.$`);
    const isSpaced =
      allowSpacing && /\S \S/.test(texts[0]) && texts.every((text) => text === '' || spaced.test(text));
    this.pitch = isSpaced ? 2 : 1;
    this.indent = isSpaced ? indent : 0;
    this.height = texts.length;
    this.width = texts.reduce(
      (widest, text) => Math.max(widest, Math.ceil((text.length - this.indent) / this.pitch)),
      0,
    );
    if (this.width > SIDE_LIMIT) throw tooWide(rows[0]);
    if (this.width * this.height > CELLS_LIMIT) {
      throw new Problem(`the map is ${this.width}x${this.height}, past the limit of 16M cells`, rows[0]);
    }
    this.characters = new Uint8Array(this.width * this.height).fill(BLANK);
    for (const [y, text] of texts.entries()) {
      for (let at = this.indent, cell = y * this.width; at < text.length; at += this.pitch, cell++) {
        this.characters[cell] = Math.min(FOREIGN, text.charCodeAt(at));
      }
    }
  }

  /** The character at a place, which is a blank outside the map. */
  at(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height
      ? this.characters[y * this.width + x]
      : BLANK;
  }

  isBlankRow(y: number): boolean {
    return y >= 0 && y < this.height && this.lines[y] === undefined;
  }

  /** The line that holds a cell, and how many characters into it the cell is. */
  place(cell: number): [Line, number] {
    const line = this.lines[Math.floor(cell / this.width)] as Line;
    return [line, indexOfColumn(line, this.indent + (cell % this.width) * this.pitch)];
  }
}

/** How many characters into a line a column is, once its tabs are expanded. */
export function indexOfColumn(line: Line, wanted: number): number {
  let index = 0;
  let column = 0;
  for (const character of line.text) {
    if (column >= wanted) break;
    column += character === '\t' ? TAB_STOP - (column % TAB_STOP) : 1;
    index += character.length;
  }
  return index;
}

const tooWide = (line: Line): Problem =>
  new Problem(`the map is wider than the limit of ${grouped(SIDE_LIMIT)}`, line);

/** One UTF-16 unit a cell, with tabs and other blanks as spaces. */
export function expand(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  let expanded = '';
  for (const character of text) {
    if (character === '\t') expanded += ' '.repeat(TAB_STOP - (expanded.length % TAB_STOP));
    else expanded += /\s/.test(character) ? ' ' : character[0];
  }
  return expanded;
}
