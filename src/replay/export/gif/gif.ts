import type { Client } from '../../../app/client.ts';
import { squaredDistance } from '../../../image/color.ts';
import { clamp } from '../../../math/scalar.ts';
import { Cells, type Size, UNKNOWN } from '../../../terminal/cells.ts';
import type { Animation, Sink } from '../animation.ts';
import { FONT_CELL } from '../font.ts';
import { place, rasterise } from '../raster.ts';
import { control, depthOf, header, image, TRAILER } from './blocks.ts';
import { Lzw } from './lzw.ts';
import { Palette } from './palette.ts';
import { RunChooser, type Strip } from './runs.ts';

/** Delays are in hundredths of a second. Browsers slow anything under two down to ten. */
const DELAY_RANGE = [2, 65_535] as const;
export const GIF_FPS = { usual: 20, most: 100 / DELAY_RANGE[0] } as const;

/** The palette's size and the price of a run that give each quality. They were measured on walks at scale 4. */
const QUALITIES = [
  { quality: 0.3, colors: 15, price: 12_000 },
  { quality: 0.5, colors: 31, price: 4000 },
  { quality: 0.7, colors: 47, price: 1500 },
  { quality: 0.85, colors: 63, price: 900 },
  { quality: 1, colors: 63, price: 400 },
  { quality: 1.25, colors: 127, price: 250 },
  { quality: 1.55, colors: 255, price: 100 },
  { quality: 1.85, colors: 255, price: 0 },
];

/** An animated GIF. Each frame has its own palette, and lets what has hardly changed show through. */
export class GifAnimation implements Animation {
  readonly bestQuality: number = QUALITIES[QUALITIES.length - 1].quality;
  private readonly lzw: Lzw;
  private readonly palette = new Palette();
  private readonly cells: Cells;
  private readonly previous: Cells;
  /** Every cell's top colour, then every cell's bottom colour. */
  private readonly strip: Strip;
  private readonly runs: RunChooser;
  private readonly pixels: Uint8Array;
  /** The latest frame, until it is known how long it lasts. */
  private held: { readonly time: number; readonly image: Uint8Array } | undefined;
  private isFirst = true;

  constructor(
    private readonly sink: Sink,
    size: Size,
    private readonly scale: number,
  ) {
    const halves = 2 * size.columns * size.rows;
    this.cells = new Cells(size);
    this.previous = new Cells(size);
    this.strip = {
      wanted: new Int32Array(halves),
      shown: new Int32Array(halves).fill(UNKNOWN),
      nearest: new Uint8Array(halves),
      isText: new Uint8Array(halves),
      indices: new Uint8Array(halves),
    };
    this.runs = new RunChooser(this.strip);
    this.pixels = new Uint8Array(halves * scale * scale);
    this.lzw = new Lzw(this.pixels.length);
    sink.write(header(size.columns * scale, 2 * size.rows * scale));
  }

  frame(client: Client, time: number, quality: number): void {
    const { cells, strip, palette, scale, pixels } = this;
    place(client.compose(scale >= FONT_CELL.width), cells);
    if (!this.takeChanges()) return;
    this.flush(time);
    const { colors, price } = settingsFor(quality);
    palette.fit(strip.wanted, colors, strip.nearest);
    this.runs.choose(palette.colors, price);
    rasterise(cells, strip.indices, strip.indices.subarray(cells.text.length), scale, pixels);
    const compressed = this.lzw.compress(pixels, depthOf(palette.colors));
    this.held = {
      time,
      image: image(cells.columns * scale, 2 * cells.rows * scale, palette.colors, compressed),
    };
  }

  flush(time: number): void {
    const { held } = this;
    if (!held) return;
    const delay = clamp(Math.round(100 * time) - Math.round(100 * held.time), ...DELAY_RANGE);
    this.sink.write(Buffer.concat([control(delay, this.isFirst), held.image]));
    this.isFirst = false;
    this.held = undefined;
  }

  finish(client: Client, time: number, quality: number): void {
    this.frame(client, time, quality);
    this.flush(time);
    this.sink.write(TRAILER);
  }

  meanSquaredError(): number {
    const { wanted, shown } = this.strip;
    let error = 0;
    for (let i = 0; i < wanted.length; i++) error += squaredDistance(wanted[i], shown[i]);
    return error / (3 * wanted.length);
  }

  /** Fills the strip from the cells, and says whether any differs from the last frame's. */
  private takeChanges(): boolean {
    const { cells, previous } = this;
    const { wanted, shown, isText } = this.strip;
    const count = cells.text.length;
    let hasChanged = false;
    for (let cell = 0; cell < count; cell++) {
      if (cells.matches(previous, cell)) continue;
      hasChanged = true;
      isText[cell] = isText[count + cell] = Number(cells.text[cell] !== 0);
      // Under another glyph, the two colours that show now are in the wrong places.
      if (cells.text[cell] !== previous.text[cell] || cells.shape[cell] !== previous.shape[cell]) {
        shown[cell] = shown[count + cell] = UNKNOWN;
      }
    }
    wanted.set(cells.top);
    wanted.set(cells.bottom, count);
    previous.copyFrom(cells);
    return hasChanged;
  }
}

function settingsFor(quality: number): { colors: number; price: number } {
  const upper = QUALITIES.findIndex((step) => step.quality >= quality);
  if (upper <= 0) return QUALITIES.at(upper) as (typeof QUALITIES)[number];
  const [low, high] = [QUALITIES[upper - 1], QUALITIES[upper]];
  const share = (quality - low.quality) / (high.quality - low.quality);
  const between = (from: number, to: number): number => Math.round(from + share * (to - from));
  return { colors: between(low.colors, high.colors), price: between(low.price, high.price) };
}
