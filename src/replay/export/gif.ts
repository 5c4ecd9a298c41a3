import gifenc from 'gifenc';
import type { Client } from '../../app/client.ts';
import type { OutputFile } from '../../formats/output-file.ts';
import { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE, RGB_MASK, rgb, squaredDistance } from '../../image/color.ts';
import { Cells, type Size } from '../../terminal/cells.ts';
import { TICK_MS } from '../../world/time.ts';
import type { Observer } from '../runner.ts';
import { FONT_CELL, isInked } from './font.ts';

/** 20 frames a second, which a GIF's hundredths of a second can time exactly. */
const TICKS_PER_FRAME = 3;
const LONGEST_DELAY_TICKS = 36_000;
/** The index that lets the frame before show through. */
const UNCHANGED = 255;
const KEEP_FRAME = 1;

/** An animated GIF. A frame holds only the cells that changed, with a palette made for just those. */
export class GifExport implements Observer {
  private readonly encoder = gifenc.GIFEncoder({ auto: false });
  private readonly cells: Cells;
  private readonly shown: Cells;
  private readonly indices: Uint8Array;
  /** The latest frame is held back until it is known how long it lasts. */
  private held: { readonly palette: number[][]; readonly tick: number } | undefined;
  private ticks = 0;
  private version = -1;
  private isFirst = true;

  constructor(
    private readonly file: OutputFile,
    size: Size,
    private readonly scale: number,
  ) {
    this.cells = new Cells(size);
    this.shown = new Cells(size);
    this.indices = new Uint8Array(2 * size.columns * size.rows * scale * scale);
    this.encoder.writeHeader();
  }

  afterTick(client: Client): void {
    if (this.ticks % TICKS_PER_FRAME === 0 && client.version !== this.version) this.capture(client);
    this.ticks++;
  }

  finish(client: Client): void {
    this.capture(client);
    this.flush();
    this.encoder.finish();
    this.file.write(this.encoder.bytesView());
  }

  private capture(client: Client): void {
    const { cells, shown } = this;
    this.version = client.version;
    this.place(client);
    const changed: number[] = [];
    for (let cell = 0; cell < cells.text.length; cell++) if (!cells.matches(shown, cell)) changed.push(cell);
    if (changed.length === 0) return;
    this.flush();

    const colors = new Bitmap(2, changed.length);
    for (const [i, cell] of changed.entries()) {
      colors.pixels[2 * i] = OPAQUE | cells.top[cell];
      colors.pixels[2 * i + 1] = OPAQUE | cells.bottom[cell];
    }
    const palette = gifenc.quantize(colors.toRgba(), UNCHANGED);
    const indexOf = nearestIn(palette);
    this.indices.fill(UNCHANGED);
    for (const cell of changed) this.paintCell(cell, indexOf(cells.top[cell]), indexOf(cells.bottom[cell]));
    shown.copyFrom(cells);
    this.held = { palette: Array.from({ length: 256 }, (_, i) => palette[i] ?? [0, 0, 0]), tick: this.ticks };
  }

  /** Puts the client's screen in the top left of the canvas, which fits the largest size that it takes. */
  private place(client: Client): void {
    const { cells } = this;
    const screen = client.compose();
    const picture = client.picture();
    const showsText = this.scale >= FONT_CELL.width;
    for (let row = 0, cell = 0; row < cells.rows; row++) {
      for (let column = 0; column < cells.columns; column++, cell++) {
        const from = row * screen.columns + column;
        const isInside = row < screen.rows && column < screen.columns;
        const text = isInside && showsText ? screen.text[from] : 0;
        cells.text[cell] = text;
        cells.top[cell] = text ? screen.top[from] : isInside ? picture.at(column, 2 * row) & RGB_MASK : 0;
        cells.bottom[cell] = text
          ? screen.bottom[from]
          : isInside
            ? picture.at(column, 2 * row + 1) & RGB_MASK
            : 0;
      }
    }
  }

  private paintCell(cell: number, top: number, bottom: number): void {
    const { cells, scale, indices } = this;
    const width = cells.columns * scale;
    const corner = Math.floor(cell / cells.columns) * 2 * scale * width + (cell % cells.columns) * scale;
    const character = cells.text[cell] === 0 ? undefined : String.fromCharCode(cells.text[cell]);
    const dot = Math.floor(scale / FONT_CELL.width);
    for (let y = 0; y < 2 * scale; y++) {
      for (let x = 0; x < scale; x++) {
        const isTop =
          character === undefined ? y < scale : isInked(character, Math.floor(x / dot), Math.floor(y / dot));
        indices[corner + y * width + x] = isTop ? top : bottom;
      }
    }
  }

  private flush(): void {
    const { held, encoder, cells, scale } = this;
    if (!held) return;
    const ticks = Math.max(TICKS_PER_FRAME, Math.min(LONGEST_DELAY_TICKS, this.ticks - held.tick));
    encoder.writeFrame(this.indices, cells.columns * scale, 2 * cells.rows * scale, {
      first: this.isFirst,
      palette: held.palette,
      delay: ticks * TICK_MS,
      transparent: !this.isFirst,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
    this.file.write(encoder.bytesView());
    encoder.reset();
    this.isFirst = false;
    this.held = undefined;
  }
}

/** gifenc's own look-up rounds to 16-bit colour first, which bands dark walls. */
function nearestIn(palette: readonly number[][]): (color: number) => number {
  const colors = Int32Array.from(palette, ([red, green, blue]) => rgb(red, green, blue));
  const known = new Map<number, number>();
  return (color) => {
    let best = known.get(color);
    if (best !== undefined) return best;
    best = 0;
    for (let i = 0, least = Infinity; i < colors.length; i++) {
      const distance = squaredDistance(color, colors[i]);
      if (distance < least) {
        least = distance;
        best = i;
      }
    }
    known.set(color, best);
    return best;
  };
}
