import type { Bitmap, Rect } from '../image/bitmap.ts';
import { average, RGB_MASK } from '../image/color.ts';
import { fitGlyphs } from './encoding/glyph-fit.ts';
import type { GlyphMode } from './encoding/glyphs.ts';
import { cellText } from './text.ts';

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Larger windows are drawn at this size, in their top left corner. */
export const LARGEST_SIZE: Size = { columns: 1000, rows: 500 };

/** In `top`, marks a cell whose content we cannot know, such as one the terminal has just blanked. */
export const UNKNOWN = -1;

/** What a framebuffer holds once it is drawn. */
export interface Drawing {
  readonly picture: Bitmap;
  readonly samples: Bitmap;
  readonly emphases: readonly Rect[];
}

/**
 * A screen, as arrays with an entry for each cell, row by row.
 * Where `text` is 0 the cell is picture: `top` is the colour of the block that `shape` names, and `bottom`
 * is the colour of the rest, as 0xRRGGBB. Shape 0 is ▀, which makes them the cell's two pixels.
 * Elsewhere it is that character, with `top` as its ink and `bottom` as its paper.
 */
export class Cells {
  readonly columns: number;
  readonly rows: number;
  readonly top: Int32Array;
  readonly bottom: Int32Array;
  readonly text: Uint16Array;
  readonly shape: Uint8Array;
  /** 1 where the player is likely to look. It is advice to the encoder, and no part of what is shown. */
  readonly emphasis: Uint8Array;

  constructor({ columns, rows }: Size) {
    this.columns = columns;
    this.rows = rows;
    this.top = new Int32Array(columns * rows).fill(UNKNOWN);
    this.bottom = new Int32Array(columns * rows);
    this.text = new Uint16Array(columns * rows);
    this.shape = new Uint8Array(columns * rows);
    this.emphasis = new Uint8Array(columns * rows);
  }

  /** Takes what was drawn at the supersampling that suits `glyphs`, and drops all text. */
  setDrawing({ picture, samples, emphases }: Drawing, glyphs: GlyphMode): void {
    this.setPicture(picture);
    if (glyphs === 'fine') fitGlyphs(this, samples);
    if (glyphs === 'spaces') this.mergeHalves();
    for (const rect of emphases) this.emphasise(rect, samples.width / this.columns);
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
    this.shape.fill(0);
    this.emphasis.fill(0);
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
      this.shape[cell] = 0;
    }
  }

  copyFrom(other: Cells): void {
    this.top.set(other.top);
    this.bottom.set(other.bottom);
    this.text.set(other.text);
    this.shape.set(other.shape);
    this.emphasis.set(other.emphasis);
  }

  matches(other: Cells, cell: number): boolean {
    return (
      this.top[cell] === other.top[cell] &&
      this.bottom[cell] === other.bottom[cell] &&
      this.text[cell] === other.text[cell] &&
      this.shape[cell] === other.shape[cell]
    );
  }

  equals(other: Cells): boolean {
    for (let cell = 0; cell < this.text.length; cell++) if (!this.matches(other, cell)) return false;
    return true;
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

  private mergeHalves(): void {
    const { top, bottom } = this;
    for (let cell = 0; cell < top.length; cell++) {
      top[cell] = bottom[cell] = average(top[cell], top[cell], bottom[cell], bottom[cell]);
    }
  }

  private emphasise({ x, y, width, height }: Rect, samplesAcross: number): void {
    const { columns, rows } = this;
    const left = Math.max(0, Math.floor(x / samplesAcross));
    const right = Math.min(columns, Math.ceil((x + width) / samplesAcross));
    const end = Math.min(rows, Math.ceil((y + height) / (2 * samplesAcross)));
    for (let row = Math.max(0, Math.floor(y / (2 * samplesAcross))); row < end && left < right; row++) {
      this.emphasis.fill(1, row * columns + left, row * columns + right);
    }
  }
}
