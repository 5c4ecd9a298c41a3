import gifenc from 'gifenc';
import { Bitmap } from '../../../image/bitmap.ts';
import { blueOf, greenOf, OPAQUE, redOf, rgb, squaredDistance } from '../../../image/color.ts';

/** A palette is made anew once it fits this much worse than at its best, as when a door opens on a new room. */
const STALE_ERROR_RATIO = 1.3;
/** A squared distance too small to see, which keeps a near-perfect palette from counting as stale. */
const NEGLIGIBLE_ERROR = 6;
/** It is also made anew when this much of its size is to be added or taken away. */
const RESIZE_SHARE = 0.25;

/** Colours that share their top six bits in each channel share an entry. gifenc's own five would band dark walls. */
const binOf = (color: number): number =>
  ((color >> 6) & 0x3f000) | ((color >> 4) & 0xfc0) | ((color >> 2) & 0x3f);
const BINS = 1 << 18;
const UNSEEN = 255;

/**
 * A palette that follows a moving picture. Making one is slow, so from frame to frame each entry only moves
 * to the mean of the pixels that chose it: a step of Lloyd's algorithm. That also keeps colours from flickering.
 */
export class Palette {
  /** In order of green, which bounds the search for the nearest. */
  colors: Int32Array = new Int32Array(0);
  private readonly entryByBin = new Uint8Array(BINS);
  private askedSize = 0;
  private leastError = 0;

  /** Fits at most `size` entries to the pixels, and gives each pixel its entry. */
  fit(pixels: Int32Array, size: number, entries: Uint8Array): void {
    const isRightSize = Math.abs(size - this.askedSize) <= RESIZE_SHARE * size;
    let error = isRightSize ? this.assign(pixels, entries) : Infinity;
    if (error > STALE_ERROR_RATIO * this.leastError + NEGLIGIBLE_ERROR) {
      this.colors = quantise(pixels, size);
      this.askedSize = size;
      this.leastError = error = this.assign(pixels, entries);
    }
    this.leastError = Math.min(this.leastError, error);
    this.moveToMeans(pixels, entries);
  }

  /** Returns the mean squared distance from a pixel to its entry. */
  private assign(pixels: Int32Array, entries: Uint8Array): number {
    const { colors, entryByBin } = this;
    colors.sort((a, b) => greenOf(a) - greenOf(b));
    entryByBin.fill(UNSEEN);
    let error = 0;
    for (let i = 0, entry = 0; i < pixels.length; i++) {
      const bin = binOf(pixels[i]);
      if (entryByBin[bin] === UNSEEN) entryByBin[bin] = this.nearest(pixels[i], entry);
      entries[i] = entry = entryByBin[bin];
      error += squaredDistance(pixels[i], colors[entry]);
    }
    return error / pixels.length;
  }

  /** Looks both ways from a guess, until green alone is further off than the best so far. */
  private nearest(color: number, guess: number): number {
    const { colors } = this;
    let best = guess;
    let least = squaredDistance(color, colors[guess]);
    for (let way = -1; way <= 1; way += 2) {
      for (let entry = guess + way; entry >= 0 && entry < colors.length; entry += way) {
        const greenPast = way * (greenOf(colors[entry]) - greenOf(color));
        if (greenPast > 0 && greenPast * greenPast >= least) break;
        const distance = squaredDistance(color, colors[entry]);
        if (distance < least) {
          least = distance;
          best = entry;
        }
      }
    }
    return best;
  }

  private moveToMeans(pixels: Int32Array, entries: Uint8Array): void {
    const { colors } = this;
    const sums = new Int32Array(4 * colors.length);
    for (let i = 0; i < pixels.length; i++) {
      const at = 4 * entries[i];
      sums[at] += redOf(pixels[i]);
      sums[at + 1] += greenOf(pixels[i]);
      sums[at + 2] += blueOf(pixels[i]);
      sums[at + 3]++;
    }
    for (let entry = 0, at = 0; entry < colors.length; entry++, at += 4) {
      const mean = (channel: number): number => Math.round(sums[at + channel] / sums[at + 3]);
      if (sums[at + 3] > 0) colors[entry] = rgb(mean(0), mean(1), mean(2));
    }
  }
}

function quantise(pixels: Int32Array, size: number): Int32Array {
  const image = new Bitmap(pixels.length, 1);
  image.pixels.set(pixels.map((pixel) => pixel | OPAQUE));
  return Int32Array.from(gifenc.quantize(image.toRgba(), size), ([red, green, blue]) =>
    rgb(red, green, blue),
  );
}
