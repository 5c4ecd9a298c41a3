import { blueOf, greenOf, redOf, rgb, squaredDistance } from '../../../image/color.ts';

/** A frame gets more rounds while it fits this much worse than the one before, as when a door opens on a new room. */
const UNSETTLED_RATIO = 1.4;
/** It gets no more once a round takes less than this share off the error. */
const LEAST_GAIN = 0.03;
/** Enough for one entry to double its way to 255, and settle. */
const MOST_ROUNDS = 12;
/** An entry is given up to split another that has this many times the error that its loss would add. */
const SWAP_RATIO = 2.5;
/** The most entries that one round may swap, as a share of all. More would flicker. */
const SWAP_SHARE = 1 / 8;

/** Colours that share their top six bits in each channel share an entry. Five would band dark walls. */
const binOf = (color: number): number =>
  ((color >> 6) & 0x3f000) | ((color >> 4) & 0xfc0) | ((color >> 2) & 0x3f);
const BINS = 1 << 18;
const UNSEEN = 255;

/** The pixels that chose one entry. */
class Cluster {
  count = 0;
  red = 0;
  green = 0;
  blue = 0;
  error = 0;
  /** The pixel that the entry suits worst. */
  outlier = 0;
  outlierError = 0;
}

/**
 * A palette that follows a moving picture, by k-means. Making one afresh is the slowest part of a GIF's frame, and
 * its colours would flicker. So a frame usually gets one round: the least useful entries are swapped for ones
 * where the error is worst, and each then moves to the mean of the pixels that chose it.
 */
export class Palette {
  colors: Int32Array = new Int32Array(1);
  private readonly entryByBin = new Uint8Array(BINS);
  private clusters: Cluster[] = [new Cluster()];
  private lastError = 0;

  /** Fits at most `size` entries to the pixels, and gives each pixel its entry. */
  fit(pixels: Int32Array, size: number, entries: Uint8Array): void {
    let error = Infinity;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = error;
      this.revise(size);
      error = this.assign(pixels, entries);
      if (error <= UNSETTLED_RATIO * this.lastError || error > (1 - LEAST_GAIN) * before) break;
    }
    this.lastError = error;
  }

  private revise(size: number): void {
    const { colors, clusters } = this;
    const all = [...colors.keys()];
    const neighbours = all.map((entry) => this.nearest(colors[entry], entry, true));
    const losses = all.map(
      (entry) => clusters[entry].count * squaredDistance(colors[entry], colors[neighbours[entry]]),
    );
    const worst = clusters.filter(({ error }) => error > 0).sort((a, b) => b.error - a.error);
    const dropped = new Set<number>();
    const excess = colors.length - size;
    for (const entry of all.toSorted((a, b) => losses[a] - losses[b])) {
      const swaps = dropped.size - excess;
      const isWorthIt = swaps < SWAP_SHARE * size && SWAP_RATIO * losses[entry] < (worst[swaps]?.error ?? 0);
      if (swaps >= 0 && !isWorthIt) break;
      // Of two entries that are alike, each is needless only while the other stays.
      if (swaps < 0 || (neighbours[entry] !== entry && !dropped.has(neighbours[entry]))) dropped.add(entry);
    }
    const kept = all.filter((entry) => !dropped.has(entry)).map((entry) => colors[entry]);
    const added = worst.slice(0, size - kept.length).map(({ outlier }) => outlier);
    this.colors = Int32Array.from([...kept, ...added].sort((a, b) => greenOf(a) - greenOf(b)));
  }

  /** Returns the mean squared distance from a pixel to its entry, as that was before it moved. */
  private assign(pixels: Int32Array, entries: Uint8Array): number {
    const { colors, entryByBin } = this;
    const clusters = (this.clusters = Array.from(colors, () => new Cluster()));
    entryByBin.fill(UNSEEN);
    for (let i = 0, entry = 0; i < pixels.length; i++) {
      const pixel = pixels[i];
      const bin = binOf(pixel);
      if (entryByBin[bin] === UNSEEN) entryByBin[bin] = this.nearest(pixel, entry, false);
      entries[i] = entry = entryByBin[bin];
      const cluster = clusters[entry];
      const error = squaredDistance(pixel, colors[entry]);
      cluster.count++;
      cluster.red += redOf(pixel);
      cluster.green += greenOf(pixel);
      cluster.blue += blueOf(pixel);
      cluster.error += error;
      if (error <= cluster.outlierError) continue;
      cluster.outlier = pixel;
      cluster.outlierError = error;
    }
    for (const [entry, { count, red, green, blue }] of clusters.entries()) {
      if (count > 0) {
        colors[entry] = rgb(Math.round(red / count), Math.round(green / count), Math.round(blue / count));
      }
    }
    return clusters.reduce((sum, { error }) => sum + error, 0) / pixels.length;
  }

  /** Entries are in order of green, so this looks both ways from a guess until green alone is too far off. */
  private nearest(color: number, guess: number, skipsGuess: boolean): number {
    const { colors } = this;
    let best = guess;
    let least = skipsGuess ? 1 << 29 : squaredDistance(color, colors[guess]);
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
}
