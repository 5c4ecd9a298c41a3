import { blueOf, greenOf, redOf } from '../image/color.ts';
import type { Cells } from './cells.ts';

// A step says what to do with one cell: a way to fill it, and which colours of the pen change first.
export const SKIP = 0;
export const USE_SPACE = 1;
export const USE_FULL = 2;
export const USE_UPPER = 3;
export const USE_LOWER = 4;
export const FILL_MASK = 7;
export const NEW_FOREGROUND = 8;
export const NEW_BACKGROUND = 16;

const env = (n: string, d: number): number => Number(process.env[n] ?? d);
/** Plans kept alive at once. Each one more saves fewer bytes, and costs as much time. */
const BEAM = env('BEAM', 2);
const GLYPH_BYTES = 3;
const JUMP_BYTES = env('JUMP', 4);
const COLOR_BYTES = env('CB', 15);
/** About what painting a cell costs with its share of colours and error. Skipping saves that much. */
const TYPICAL_BYTES = env('TYP', 5);
/** The weight of a pen colour that was sent already, and so cannot move. */
const SETTLED = 1e9;

// Each plan is a run of numbers: its cost, whether it is skipping, then its two pen colours, each as
// red, green, blue, and the weight of the pixels that the colour serves.
const COST = 0;
const SKIPPING = 1;
const FOREGROUND = 2;
const BACKGROUND = 6;
const WEIGHT = 3;
const PLAN = 10;

/**
 * Chooses a step for each cell of a row, to make squared error + λ × bytes small.
 *
 * A colour costs five times what a glyph does, so a good plan makes each colour serve many cells. Rather
 * than guess which colour will suit the cells ahead, a plan leaves it open: the colour is the mean of
 * the pixels that end up using it, and a pixel pays for the error that it adds by joining them.
 *
 * A change of pen pays off only cells later, so a few plans run side by side. At each cell the best way
 * to change the leader's pen takes the place of the worst plan, if it is cheaper.
 */
export class RowPlanner {
  readonly steps: Uint8Array;
  /** For each cell, how much its error counts. */
  readonly weights: Float32Array;
  /** For each cell, the weighted error of leaving it: Infinity if it must be painted, -1 if it must not. */
  readonly skipErrors: Float64Array;
  private readonly skipSavings: Float64Array;
  private readonly plans = new Float64Array(BEAM * PLAN);
  private readonly leader = new Float64Array(PLAN);
  /** For each cell and plan, its step, and above that the plan that it grew from. */
  private readonly history: Uint8Array;

  constructor(private readonly columns: number) {
    this.steps = new Uint8Array(columns);
    this.weights = new Float32Array(columns);
    this.skipErrors = new Float64Array(columns);
    this.skipSavings = new Float64Array(columns + 1);
    this.history = new Uint8Array(columns * BEAM);
  }

  /** Fills `steps`, given `weights`, `skipErrors` and the pen as the row starts. */
  plan(wanted: Cells, row: number, lambda: number, foreground: number, background: number): void {
    const { columns, plans, history, skipErrors, skipSavings, steps } = this;
    // A jump costs the same however far it goes, so a skip is worth more when the next cells can join it.
    for (let column = columns - 1; column >= 0; column--) {
      skipSavings[column] = Math.max(
        0,
        TYPICAL_BYTES * lambda - skipErrors[column] + skipSavings[column + 1],
      );
    }
    for (let at = 0; at < plans.length; at += PLAN) {
      plans[at + COST] = at === 0 ? 0 : Infinity;
      plans[at + SKIPPING] = 0;
      settle(plans, at + FOREGROUND, foreground);
      settle(plans, at + BACKGROUND, background);
    }

    let best = 0;
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      best = this.advance(column, wanted.top[cell], wanted.bottom[cell], lambda, best);
    }
    for (let column = columns - 1; column >= 0; column--) {
      const entry = history[column * BEAM + best];
      steps[column] = entry & 31;
      best = entry >> 5;
    }
  }

  /** Takes every plan one cell further, and returns the new leader. */
  private advance(column: number, top: number, bottom: number, lambda: number, leading: number): number {
    const { plans, leader, history } = this;
    const skipError = this.skipErrors[column];
    const jumpCost = JUMP_BYTES * lambda;
    if (skipError < 0) {
      for (let plan = 0, at = 0; plan < BEAM; plan++, at += PLAN) {
        plans[at + COST] += jumpCost * (1 - plans[at + SKIPPING]);
        plans[at + SKIPPING] = 1;
        history[column * BEAM + plan] = (plan << 5) | SKIP;
      }
      return leading;
    }

    const weight = this.weights[column];
    const topRed = redOf(top);
    const topGreen = greenOf(top);
    const topBlue = blueOf(top);
    const bottomRed = redOf(bottom);
    const bottomGreen = greenOf(bottom);
    const bottomBlue = blueOf(bottom);
    // The error of showing both pixels as their mean.
    const mergeError =
      (weight * squared(topRed - bottomRed, topGreen - bottomGreen, topBlue - bottomBlue)) / 2;
    const glyphCost = GLYPH_BYTES * lambda;
    const skipBonus = Math.min(jumpCost, this.skipSavings[column + 1]);
    let changeStep = SKIP;
    let changeCost = Infinity;
    let best = 0;
    let worst = 0;

    for (let plan = 0, at = 0; plan < BEAM; plan++, at += PLAN) {
      const fore = at + FOREGROUND;
      const back = at + BACKGROUND;
      const topToFore = weight * distance(plans, fore, topRed, topGreen, topBlue);
      const bottomToFore = weight * distance(plans, fore, bottomRed, bottomGreen, bottomBlue);
      const topToBack = weight * distance(plans, back, topRed, topGreen, topBlue);
      const bottomToBack = weight * distance(plans, back, bottomRed, bottomGreen, bottomBlue);
      // A mean gives way to a newcomer, the more the fewer pixels it serves.
      const foreFirmness = plans[fore + WEIGHT] / (plans[fore + WEIGHT] + weight);
      const backFirmness = plans[back + WEIGHT] / (plans[back + WEIGHT] + weight);

      let step = USE_SPACE;
      let cost =
        mergeError + ((topToBack + bottomToBack - mergeError) * backFirmness) / (2 - backFirmness) + lambda;
      const full =
        mergeError +
        ((topToFore + bottomToFore - mergeError) * foreFirmness) / (2 - foreFirmness) +
        glyphCost;
      const upper = topToFore * foreFirmness + bottomToBack * backFirmness + glyphCost;
      const lower = bottomToFore * foreFirmness + topToBack * backFirmness + glyphCost;
      const skip = skipError + jumpCost * (1 - plans[at + SKIPPING]);
      if (full < cost) {
        cost = full;
        step = USE_FULL;
      }
      if (upper < cost) {
        cost = upper;
        step = USE_UPPER;
      }
      if (lower < cost) {
        cost = lower;
        step = USE_LOWER;
      }
      if (skip - skipBonus < cost) {
        cost = skip;
        step = SKIP;
      }

      if (plan === leading) {
        const colorCost = COLOR_BYTES * lambda;
        const keepBack = Math.min(topToBack, bottomToBack) * backFirmness + glyphCost;
        const keepFore = Math.min(topToFore, bottomToFore) * foreFirmness + glyphCost;
        changeStep = NEW_BACKGROUND | USE_SPACE;
        changeCost = mergeError + lambda;
        if (keepBack < changeCost) {
          changeCost = keepBack;
          changeStep = NEW_FOREGROUND | (topToBack < bottomToBack ? USE_LOWER : USE_UPPER);
        }
        if (keepFore < changeCost) {
          changeCost = keepFore;
          changeStep = NEW_BACKGROUND | (topToFore < bottomToFore ? USE_UPPER : USE_LOWER);
        }
        if (colorCost + lambda < changeCost) {
          changeCost = colorCost + lambda;
          changeStep = NEW_FOREGROUND | NEW_BACKGROUND | USE_UPPER;
        }
        changeCost += colorCost + plans[at + COST];
        for (let i = FOREGROUND; i < PLAN; i++) leader[i] = plans[at + i];
      }

      plans[at + COST] += cost;
      take(plans, at, step, top, bottom, weight);
      history[column * BEAM + plan] = (plan << 5) | step;
      if (plans[at + COST] < plans[best * PLAN + COST]) best = plan;
      if (plans[at + COST] >= plans[worst * PLAN + COST]) worst = plan;
    }

    const at = worst * PLAN;
    if (changeCost >= plans[at + COST]) return best;
    if (changeCost < plans[best * PLAN + COST]) best = worst;
    for (let i = FOREGROUND; i < PLAN; i++) plans[at + i] = leader[i];
    if (changeStep & NEW_FOREGROUND) plans[at + FOREGROUND + WEIGHT] = 0;
    if (changeStep & NEW_BACKGROUND) plans[at + BACKGROUND + WEIGHT] = 0;
    plans[at + COST] = changeCost;
    take(plans, at, changeStep & FILL_MASK, top, bottom, weight);
    history[column * BEAM + worst] = (leading << 5) | changeStep;
    return best;
  }
}

const squared = (red: number, green: number, blue: number): number => red * red + green * green + blue * blue;

function distance(plans: Float64Array, pen: number, red: number, green: number, blue: number): number {
  return squared(plans[pen] - red, plans[pen + 1] - green, plans[pen + 2] - blue);
}

/** An unset colour lies so far off that no pixel joins it. */
function settle(plans: Float64Array, pen: number, color: number): void {
  plans[pen] = color < 0 ? SETTLED : redOf(color);
  plans[pen + 1] = greenOf(color);
  plans[pen + 2] = blueOf(color);
  plans[pen + WEIGHT] = SETTLED;
}

function take(
  plans: Float64Array,
  at: number,
  fill: number,
  top: number,
  bottom: number,
  weight: number,
): void {
  plans[at + SKIPPING] = fill === SKIP ? 1 : 0;
  if (fill === SKIP) return;
  join(plans, at + (topIsForeground(fill) ? FOREGROUND : BACKGROUND), top, weight);
  join(plans, at + (bottomIsForeground(fill) ? FOREGROUND : BACKGROUND), bottom, weight);
}

export const topIsForeground = (fill: number): boolean => fill === USE_FULL || fill === USE_UPPER;
export const bottomIsForeground = (fill: number): boolean => fill === USE_FULL || fill === USE_LOWER;

function join(plans: Float64Array, pen: number, color: number, weight: number): void {
  plans[pen + WEIGHT] += weight;
  const share = weight / plans[pen + WEIGHT];
  plans[pen] += (redOf(color) - plans[pen]) * share;
  plans[pen + 1] += (greenOf(color) - plans[pen + 1]) * share;
  plans[pen + 2] += (blueOf(color) - plans[pen + 2]) * share;
}
