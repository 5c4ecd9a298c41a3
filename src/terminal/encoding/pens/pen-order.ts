import { blueOf, greenOf, redOf, squaredDistance } from '../../../image/color.ts';
import { UNSET } from '../cursor-moves.ts';
import { inkOf, PEN_BITS, type PenSet } from './pen-set.ts';
import type { Runs } from './runs.ts';

const NO_INK = -1;
const INK_BITS = PEN_BITS + 1;
/** How many inks on each side of a colour, in sorted order, are tried as the next to share it. */
const REACH = 3;

/**
 * Puts the pens in an order in which each can keep a colour of the one before, and so needs half the
 * bytes. Two inks that are only near each other become one, if the bytes are worth more than the error.
 */
export class PenOrder {
  /** For each pen, 1 if its inks change layers. Its cells then take the opposite glyphs. */
  readonly flips: Uint8Array;
  private readonly order: number[] = [];
  /** For each ink, the one whose colour it takes: itself or an earlier one. NO_INK until it has a place. */
  private readonly sources: Int32Array;
  /** The inks that have no place yet, as a linked list in which similar colours lie together. */
  private readonly before: Int32Array;
  private readonly after: Int32Array;
  private first = NO_INK;
  private readonly sortKeys: Int32Array;
  /** The best so far to go next: an ink, the layer that it would be on, and the cost of merging it there. */
  private nextInk = NO_INK;
  private nextLayer = 0;
  private nextCost = 0;

  constructor(
    private readonly pens: PenSet,
    private readonly runs: Runs,
  ) {
    this.flips = new Uint8Array(pens.capacity);
    this.sources = new Int32Array(2 * pens.capacity);
    this.before = new Int32Array(2 * pens.capacity);
    this.after = new Int32Array(2 * pens.capacity);
    this.sortKeys = new Int32Array(2 * pens.capacity);
  }

  /** Returns the active pens, in order. `colorCost` is what it costs to send a colour. */
  arrange(colorCost: number): readonly number[] {
    const { pens, sources, order } = this;
    this.listInks();
    order.length = 0;
    // For each layer, the ink that was last put there.
    const held = [NO_INK, NO_INK];
    while (this.first !== NO_INK) {
      this.nextInk = this.first;
      this.nextLayer = this.first & 1;
      this.nextCost = colorCost;
      for (let layer = 0; layer < 2; layer++) {
        if (held[layer] === NO_INK) continue;
        this.scan(held[layer], layer, this.before);
        this.scan(held[layer], layer, this.after);
      }
      const pen = this.nextInk >> 1;
      const flip = (this.flips[pen] = (this.nextInk & 1) ^ this.nextLayer);
      order.push(pen);
      for (let layer = 0; layer < 2; layer++) {
        const ink = inkOf(pen, layer ^ flip);
        if (pens.weightOf(ink) === 0) continue;
        const source = held[layer] === NO_INK ? NO_INK : sources[held[layer]];
        const merges = source !== NO_INK && this.mergeCost(source, ink) < colorCost;
        if (merges) pens.absorb(source, ink);
        sources[ink] = merges ? source : ink;
        held[layer] = ink;
        this.unlist(ink);
      }
    }
    return order;
  }

  /** The colour that a pen sends for a layer, or UNSET if none of its cells needs one. */
  colorOf(pen: number, layer: number): number {
    const source = this.sources[inkOf(pen, layer ^ this.flips[pen])];
    return source === NO_INK ? UNSET : this.pens.colors[source];
  }

  private listInks(): void {
    const { pens, sortKeys, before, after } = this;
    let count = 0;
    for (const pen of pens.active) {
      for (let ink = inkOf(pen, 0); ink <= inkOf(pen, 1); ink++) {
        this.sources[ink] = NO_INK;
        if (pens.weightOf(ink) > 0) sortKeys[count++] = (placeOf(pens.colors[ink]) << INK_BITS) | ink;
      }
    }
    sortKeys.subarray(0, count).sort();
    this.first = NO_INK;
    for (let i = count - 1; i >= 0; i--) {
      const ink = sortKeys[i] & ((1 << INK_BITS) - 1);
      before[ink] = NO_INK;
      after[ink] = this.first;
      if (this.first !== NO_INK) before[this.first] = ink;
      this.first = ink;
    }
  }

  /** The ink keeps its own links, so that a scan can still start from it. */
  private unlist(ink: number): void {
    const { before, after } = this;
    if (before[ink] === NO_INK) this.first = after[ink];
    else after[before[ink]] = after[ink];
    if (after[ink] !== NO_INK) before[after[ink]] = before[ink];
  }

  private scan(held: number, layer: number, links: Int32Array): void {
    const { sources } = this;
    const { isOriented } = this.runs;
    for (let i = 0, ink = links[held]; i < REACH && ink !== NO_INK; i++, ink = links[ink]) {
      const cannotFlip = isOriented[ink >> 1] & (ink ^ layer);
      if (cannotFlip || sources[ink] !== NO_INK) continue;
      const cost = this.mergeCost(sources[held], ink);
      if (cost >= this.nextCost) continue;
      this.nextInk = ink;
      this.nextLayer = layer;
      this.nextCost = cost;
    }
  }

  /** Ward's criterion: the error that two inks gain by both moving to their joint mean. */
  private mergeCost(a: number, b: number): number {
    const { pens } = this;
    const weightA = pens.weightOf(a);
    const weightB = pens.weightOf(b);
    return (squaredDistance(pens.colors[a], pens.colors[b]) * weightA * weightB) / (weightA + weightB);
  }
}

/** A path through all colours: up one band of warmth by brightness, and down the next. It takes 15 bits. */
function placeOf(color: number): number {
  const warmth = (redOf(color) - blueOf(color) + 256) >> 4;
  const brightness = redOf(color) + greenOf(color) + blueOf(color);
  return (warmth << 10) | (warmth & 1 ? 1023 - brightness : brightness);
}
