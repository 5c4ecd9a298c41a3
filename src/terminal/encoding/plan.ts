import { blueOf, greenOf, redOf } from '../../image/color.ts';

// A step says what to do with one cell. Its bits: whether to paint it, which of its two pixels take the
// pen's foreground rather than its background, and which colours of the pen change first.
export const SKIP = 0;
const PAINT = 1;
export const TOP_INKED = 2;
export const BOTTOM_INKED = 4;
export const NEW_FOREGROUND = 8;
export const NEW_BACKGROUND = 16;

const GLYPH_BYTES = 3;
export const JUMP_BYTES = 4;
const COLOR_BYTES = 15;
/** A cell that costs less than this with the pen as it is gives no reason to try another. */
const LEAST_MISFIT = 5;
/** The weight of a colour that was sent already, and so cannot move. */
const SETTLED = 1e9;

/** A colour that is still open: the weighted mean of the pixels that it serves so far. */
class Blend {
  red = 0;
  green = 0;
  blue = 0;
  weight = 0;

  /** An unset colour, which is negative, lies so far off that no pixel joins it. */
  settle(color: number): void {
    this.red = color < 0 ? SETTLED : redOf(color);
    this.green = greenOf(color);
    this.blue = blueOf(color);
    this.weight = SETTLED;
  }

  copy(other: Blend): void {
    this.red = other.red;
    this.green = other.green;
    this.blue = other.blue;
    this.weight = other.weight;
  }

  join(pixel: Blend): void {
    const share = pixel.weight / (this.weight += pixel.weight);
    this.red += (pixel.red - this.red) * share;
    this.green += (pixel.green - this.green) * share;
    this.blue += (pixel.blue - this.blue) * share;
  }

  distance(other: Blend): number {
    const red = this.red - other.red;
    const green = this.green - other.green;
    const blue = this.blue - other.blue;
    return red * red + green * green + blue * blue;
  }
}

/** The cell being planned. Costs are in bytes, so errors are divided by λ, which `weight` has in it. */
export class PlannedCell {
  readonly top: Blend = new Blend();
  readonly bottom: Blend = new Blend();
  weight = 0;
  /** The error of showing both pixels as their mean. */
  mergeError = 0;
  skipError = 0;
  /** What a skip here saves later, because the next cells can share its jump. */
  skipBonus = 0;

  load(top: number, bottom: number): void {
    this.top.red = redOf(top);
    this.top.green = greenOf(top);
    this.top.blue = blueOf(top);
    this.bottom.red = redOf(bottom);
    this.bottom.green = greenOf(bottom);
    this.bottom.blue = blueOf(bottom);
    this.top.weight = this.bottom.weight = this.weight;
    this.mergeError = (this.weight * this.top.distance(this.bottom)) / 2;
  }
}

/** One way of painting a row up to some cell: what it has cost, and the pen that it leaves. */
export class Plan {
  cost = 0;
  /** What starting a skip would cost: nothing if one is under way. */
  jumpCost = 0;
  readonly foreground: Blend = new Blend();
  readonly background: Blend = new Blend();
  /**
   * The best step for the next cell that keeps the pen, and the best that changes it, with the total
   * after each.
   */
  keepStep = SKIP;
  keepCost = 0;
  changeStep = SKIP;
  changeCost = 0;

  /** `slot` tells the plans of one row apart. */
  constructor(readonly slot: number) {}

  consider(cell: PlannedCell, mayChange: boolean): void {
    const { foreground, background } = this;
    const { top, bottom, weight, mergeError } = cell;
    // A pixel pays for the error that it adds by joining a mean, which gives way the more the fewer it serves.
    const foreFirmness = foreground.weight / (foreground.weight + weight);
    const backFirmness = background.weight / (background.weight + weight);
    const topToFore = weight * foreFirmness * foreground.distance(top);
    const bottomToFore = weight * foreFirmness * foreground.distance(bottom);
    const topToBack = weight * backFirmness * background.distance(top);
    const bottomToBack = weight * backFirmness * background.distance(bottom);

    const full =
      GLYPH_BYTES + mergeError + (topToFore + bottomToFore - mergeError * foreFirmness) / (2 - foreFirmness);
    const upper = GLYPH_BYTES + topToFore + bottomToBack;
    const lower = GLYPH_BYTES + bottomToFore + topToBack;
    const skip = cell.skipError + this.jumpCost;
    let cost = 1 + mergeError + (topToBack + bottomToBack - mergeError * backFirmness) / (2 - backFirmness);
    let step = PAINT;
    if (full < cost) {
      cost = full;
      step = PAINT | TOP_INKED | BOTTOM_INKED;
    }
    if (upper < cost) {
      cost = upper;
      step = PAINT | TOP_INKED;
    }
    if (lower < cost) {
      cost = lower;
      step = PAINT | BOTTOM_INKED;
    }
    if (skip - cell.skipBonus < cost) {
      cost = skip;
      step = SKIP;
    }
    this.keepStep = step;
    this.keepCost = this.cost + cost;
    this.changeCost = Infinity;
    if (!mayChange || cost < LEAST_MISFIT) return;

    const keepBack = GLYPH_BYTES + (topToBack < bottomToBack ? topToBack : bottomToBack);
    const keepFore = GLYPH_BYTES + (topToFore < bottomToFore ? topToFore : bottomToFore);
    cost = 1 + mergeError;
    step = NEW_BACKGROUND;
    if (keepBack < cost) {
      cost = keepBack;
      step = NEW_FOREGROUND | (topToBack < bottomToBack ? BOTTOM_INKED : TOP_INKED);
    }
    if (keepFore < cost) {
      cost = keepFore;
      step = NEW_BACKGROUND | (topToFore < bottomToFore ? TOP_INKED : BOTTOM_INKED);
    }
    // The second colour shares the first one's escape sequence.
    if (COLOR_BYTES + 1 < cost) {
      cost = COLOR_BYTES + 1;
      step = NEW_FOREGROUND | NEW_BACKGROUND | TOP_INKED;
    }
    this.changeStep = PAINT | step;
    this.changeCost = this.cost + COLOR_BYTES + cost;
  }

  keepPen(cell: PlannedCell): void {
    this.cost = this.keepCost;
    this.take(this.keepStep, cell);
  }

  /** Becomes what another plan would be if it changed its pen. */
  branchFrom(other: Plan, cell: PlannedCell): void {
    this.cost = other.changeCost;
    this.foreground.copy(other.foreground);
    this.background.copy(other.background);
    if (other.changeStep & NEW_FOREGROUND) this.foreground.weight = 0;
    if (other.changeStep & NEW_BACKGROUND) this.background.weight = 0;
    this.take(other.changeStep, cell);
  }

  skip(): void {
    this.cost += this.jumpCost;
    this.jumpCost = 0;
  }

  private take(step: number, cell: PlannedCell): void {
    this.jumpCost = step === SKIP ? 0 : JUMP_BYTES;
    if (step === SKIP) return;
    (step & TOP_INKED ? this.foreground : this.background).join(cell.top);
    (step & BOTTOM_INKED ? this.foreground : this.background).join(cell.bottom);
  }
}
