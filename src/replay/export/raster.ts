import { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE } from '../../image/color.ts';
import type { Cells } from '../../terminal/cells.ts';
import { isInkedAt } from '../../terminal/encoding/glyphs.ts';
import { FONT_CELL, isInked } from './font.ts';

type Pixels = Uint8Array | Int32Array;

/**
 * Draws cells as a terminal would, `scale` pixels across each. Their two colours come from `tops` and
 * `bottoms`, which may hold a palette's indices.
 */
export function rasterise(cells: Cells, tops: Pixels, bottoms: Pixels, scale: number, pixels: Pixels): void {
  const { columns, rows, text, shape } = cells;
  const width = columns * scale;
  // Nearly every cell is ▀, so all are drawn as that first: one line of pixels, copied downwards.
  for (let half = 0; half < 2 * rows; half++) {
    const colors = half % 2 === 0 ? tops : bottoms;
    const start = half * scale * width;
    for (let cell = (half >> 1) * columns, at = start; at < start + width; cell++) {
      for (const end = at + scale; at < end; at++) pixels[at] = colors[cell];
    }
    for (let y = 1; y < scale; y++) pixels.copyWithin(start + y * width, start, start + width);
  }
  const dot = Math.floor(scale / FONT_CELL.width);
  for (let cell = 0; cell < text.length; cell++) {
    if (text[cell] === 0 && shape[cell] === 0) continue;
    const corner = Math.floor(cell / columns) * 2 * scale * width + (cell % columns) * scale;
    for (let y = 0; y < 2 * scale; y++) {
      for (let x = 0; x < scale; x++) {
        const isInk = text[cell]
          ? isInked(text[cell], Math.floor(x / dot), Math.floor(y / dot))
          : isInkedAt(shape[cell], (x + 0.5) / scale, (y + 0.5) / (2 * scale));
        pixels[corner + y * width + x] = isInk ? tops[cell] : bottoms[cell];
      }
    }
  }
}

/** The cells as a picture, with their text. */
export function screenshot(cells: Cells, scale: number): Bitmap {
  const bitmap = new Bitmap(cells.columns * scale, 2 * cells.rows * scale);
  const opaque = (colors: Int32Array): Int32Array => colors.map((color) => color | OPAQUE);
  rasterise(cells, opaque(cells.top), opaque(cells.bottom), scale, bitmap.pixels);
  return bitmap;
}

/** Puts a screen in the top left of a canvas, which is black elsewhere. A film's window may change size. */
export function place(screen: Cells, canvas: Cells): void {
  for (const plane of ['top', 'bottom', 'text', 'shape'] as const) {
    canvas[plane].fill(0);
    for (let row = 0, from = 0; row < screen.rows; row++, from += screen.columns) {
      canvas[plane].set(screen[plane].subarray(from, from + screen.columns), row * canvas.columns);
    }
  }
}
