import type { Bitmap } from '../image/bitmap.ts';
import { RGB_MASK } from '../image/color.ts';
import { cellText } from './text.ts';

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Larger windows are drawn at this size, in their top left corner. */
export const LARGEST_SIZE: Size = { columns: 1000, rows: 500 };

/** In `top`, marks a cell whose content we cannot know, such as one the terminal has just blanked. */
export const UNKNOWN = -1;

/**
 * A screen, as three arrays with an entry for each cell, row by row.
 * Where `text` is 0 the cell is picture: `top` and `bottom` are its two pixels, as 0xRRGGBB.
 * Elsewhere it is that character, with `top` as its ink and `bottom` as its paper.
 */
export class Cells {
  readonly columns: number;
  readonly rows: number;
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  readonly text: Uint16Array;

  constructor({ columns, rows }: Size) {
    this.columns = columns;
    this.rows = rows;
    this.top = new Int32Array(columns * rows).fill(UNKNOWN);
    this.bottom = new Int32Array(columns * rows);
    this.text = new Uint16Array(columns * rows);
  }

  /** Takes a picture of `columns` by twice `rows` pixels, and drops all text. */
  setPicture({ pixels }: Bitmap): void {
    const { columns, top, bottom } = this;
    for (let cell = 0, row = 0; row < this.rows; row++) {
      for (let end = cell + columns, upper = 2 * cell; cell < end; cell++, upper++) {
        top[cell] = pixels[upper] & RGB_MASK;
        bottom[cell] = pixels[upper + columns] & RGB_MASK;
      }
    }
    this.text.fill(0);
  }

  /** Writes what fits. Anything that is not one plain cell wide becomes "?". */
  write(column: number, row: number, text: string, ink: number, paper: number): void {
    if (row < 0 || row >= this.rows) return;
    const safe = cellText(text);
    for (let x = Math.max(0, column); x < Math.min(this.columns, column + safe.length); x++) {
      const cell = row * this.columns + x;
      this.text[cell] = safe.charCodeAt(x - column);
      this.top[cell] = ink;
      this.bottom[cell] = paper;
    }
  }

  copyFrom(other: Cells): void {
    this.top.set(other.top);
    this.bottom.set(other.bottom);
    this.text.set(other.text);
  }

  matches(other: Cells, cell: number): boolean {
    return (
      this.top[cell] === other.top[cell] &&
      this.bottom[cell] === other.bottom[cell] &&
      this.text[cell] === other.text[cell]
    );
  }

  /** The text on each row, with blanks for picture. */
  lines(): string[] {
    return Array.from({ length: this.rows }, (_, row) => {
      const codes = this.text.subarray(row * this.columns, (row + 1) * this.columns);
      return String.fromCharCode(...codes)
        .replaceAll('\0', ' ')
        .trimEnd();
    });
  }
}
