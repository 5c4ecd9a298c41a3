import { blueOf, greenOf, redOf, rgb } from '../../../image/color.ts';
import { clamp } from '../../../math/scalar.ts';
import { type ColorMode, nearestPaletteColor } from '../palette.ts';

export const NO_PEN = -1;

/** In `usedAt`: a pen that has served no cell of this frame yet, and did little or much in the last. */
export const RETIRED: number = -(1 << 29);
const PROVEN = -(1 << 20);
const CELLS_TO_PROVE = 4;
/** There is room for a pen to every four cells, within these limits. A small ring stays in the CPU's cache. */
const FEWEST_PENS = 1024;
export const PEN_BITS = 13;

/** A pen has two inks, numbered through all the pens. Layer 0 is its foreground, and 1 its background. */
export const inkOf = (pen: number, layer: number): number => (pen << 1) | layer;

/**
 * The codebook: pairs of colours. It lasts from frame to frame, and after each plan an ink moves to the
 * mean of the pixels that it was given, as in k-means.
 */
export class PenSet {
  readonly capacity: number;
  /** For each ink, 0xRRGGBB. */
  readonly colors: Int32Array;
  /** For each pen, the last cell that it was the best for. */
  readonly usedAt: Int32Array;
  /** The pens that this frame's plan uses. */
  readonly active: number[] = [];
  /** For each pen, the cells that the plan gives it. */
  private readonly cells: Int32Array;
  /** For each ink: the weighted sums of the red, green and blue that it serves, and their weight. */
  private readonly sums: Float64Array;
  private readonly isIndexed: boolean;
  /** New pens take the places of retired ones, in a ring, for at most one lap a frame. */
  private next = 0;
  private lapLeft = 0;

  constructor(cells: number, colorMode: ColorMode) {
    const capacity = (this.capacity = clamp(cells >> 2, FEWEST_PENS, 1 << PEN_BITS));
    this.colors = new Int32Array(2 * capacity);
    this.usedAt = new Int32Array(capacity);
    this.cells = new Int32Array(capacity);
    this.sums = new Float64Array(8 * capacity);
    this.isIndexed = colorMode === '256';
  }

  beginPlan(): void {
    const { cells, usedAt, sums } = this;
    usedAt.fill(RETIRED);
    for (const pen of this.active) {
      if (cells[pen] >= CELLS_TO_PROVE) usedAt[pen] = PROVEN;
      cells[pen] = 0;
      for (let at = 8 * pen; at < 8 * pen + 8; at++) sums[at] = 0;
    }
    this.active.length = 0;
    this.lapLeft = this.capacity;
  }

  endPlan(): void {
    for (const pen of this.active) {
      this.recentre(inkOf(pen, 0));
      this.recentre(inkOf(pen, 1));
    }
  }

  /** Returns NO_PEN if the set is full. */
  add(foreground: number, background: number): number {
    while (this.lapLeft-- > 0) {
      const pen = this.next;
      this.next = pen + 1 < this.capacity ? pen + 1 : 0;
      if (this.usedAt[pen] !== RETIRED) continue;
      this.colors[inkOf(pen, 0)] = foreground;
      this.colors[inkOf(pen, 1)] = background;
      return pen;
    }
    return NO_PEN;
  }

  countCells(pen: number, cells: number): void {
    if (this.cells[pen] === 0) this.active.push(pen);
    this.cells[pen] += cells;
  }

  /** 0 for an ink that serves nothing. */
  weightOf(ink: number): number {
    return this.sums[(ink << 2) | 3];
  }

  serve(ink: number, pixel: number, weight: number): void {
    const { sums } = this;
    const at = ink << 2;
    sums[at] += Math.imul(redOf(pixel), weight);
    sums[at | 1] += Math.imul(greenOf(pixel), weight);
    sums[at | 2] += Math.imul(blueOf(pixel), weight);
    sums[at | 3] += weight;
  }

  /** Has one ink serve another's pixels as well as its own. */
  absorb(ink: number, other: number): void {
    const { sums } = this;
    for (let i = 0; i < 4; i++) sums[(ink << 2) | i] += sums[(other << 2) | i];
    this.recentre(ink);
  }

  private recentre(ink: number): void {
    const { sums } = this;
    const at = ink << 2;
    if (sums[at | 3] === 0) return;
    const share = 1 / sums[at | 3];
    const mean = rgb(
      (sums[at] * share + 0.5) | 0,
      (sums[at | 1] * share + 0.5) | 0,
      (sums[at | 2] * share + 0.5) | 0,
    );
    this.colors[ink] = this.isIndexed ? nearestPaletteColor(mean) : mean;
  }
}
