import type { Cells } from '../cells.ts';
import { JUMP_BYTES, Plan, PlannedCell, SKIP } from './plan.ts';

/** About what painting a cell costs, with its share of colours and error. Skipping it saves that much. */
const TYPICAL_BYTES = 2.5;
/** A cell whose error is worth fewer bytes than this is skipped without a second thought, which saves time. */
const NEGLIGIBLE_BYTES = 1.5;
/** A challenger this many bytes behind will not catch up. */
const HOPELESS_BYTES = 15;
const SLOT_SHIFT = 5;

/**
 * Chooses a step for each cell of a row, to make bytes + squared error / λ small.
 *
 * A colour costs five times what a glyph does, so a good plan makes each colour serve many cells. Rather
 * than guess which colour will suit the cells ahead, a plan leaves it open: the colour is the mean of
 * the pixels that end up using it.
 *
 * A change of pen pays off only cells later, so two plans run side by side: the leader, and a challenger
 * that changed its pen. A beam of six would save only 2% more bytes.
 */
export class RowPlanner {
  readonly steps: Uint8Array;
  /** For each cell, how much its error counts. */
  readonly weights: Uint8Array;
  /** For each cell, the error of leaving it: Infinity if it must be painted, negative if it must not. */
  readonly skipErrors: Float64Array;
  private readonly skipSavings: Float64Array;
  private readonly plans = [new Plan(0), new Plan(1)];
  private readonly cell = new PlannedCell();
  /** For each cell and slot, the plan's step, and above that the slot of the plan that it grew from. */
  private readonly history: Uint8Array;

  constructor(private readonly columns: number) {
    this.steps = new Uint8Array(columns);
    this.weights = new Uint8Array(columns);
    this.skipErrors = new Float64Array(columns);
    this.skipSavings = new Float64Array(columns + 1);
    this.history = new Uint8Array(2 * columns);
  }

  /** Fills `steps`, given `weights`, `skipErrors` and the pen as the row starts. */
  plan(wanted: Cells, row: number, lambda: number, foreground: number, background: number): void {
    const { columns, history, weights, skipErrors, skipSavings, steps } = this;
    const bytesPerError = 1 / lambda;
    for (let column = columns - 1, saving = 0; column >= 0; column--) {
      saving += TYPICAL_BYTES - skipErrors[column] * weights[column] * bytesPerError;
      skipSavings[column] = saving = saving > 0 ? saving : 0;
    }
    const [first, second] = this.plans;
    first.cost = 0;
    first.jumpCost = JUMP_BYTES;
    first.foreground.settle(foreground);
    first.background.settle(background);
    second.cost = Infinity;

    for (let column = columns - 1, slot = this.race(wanted, row, bytesPerError); column >= 0; column--) {
      const entry = history[2 * column + slot];
      steps[column] = entry & ((1 << SLOT_SHIFT) - 1);
      slot = entry >> SLOT_SHIFT;
    }
  }

  /** Takes both plans along the row, and returns the winner's slot. */
  private race(wanted: Cells, row: number, bytesPerError: number): number {
    const { columns, history, weights, skipErrors, skipSavings, cell } = this;
    let [leader, challenger] = this.plans;
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      cell.weight = weights[column] * bytesPerError;
      cell.skipError = skipErrors[column] * cell.weight;
      cell.skipBonus = skipSavings[column + 1] < JUMP_BYTES ? skipSavings[column + 1] : JUMP_BYTES;
      if (cell.skipError < 0 || cell.skipError + leader.jumpCost - cell.skipBonus < NEGLIGIBLE_BYTES) {
        leader.skip();
        challenger.skip();
        history[2 * column] = SKIP;
        history[2 * column + 1] = (1 << SLOT_SHIFT) | SKIP;
        continue;
      }

      cell.load(wanted.top[at], wanted.bottom[at]);
      leader.consider(cell, true);
      if (challenger.cost < leader.cost + HOPELESS_BYTES) challenger.consider(cell, false);
      else challenger.keepCost = challenger.cost = Infinity;
      if (leader.changeCost < challenger.keepCost) {
        challenger.branchFrom(leader, cell);
        history[2 * column + challenger.slot] = (leader.slot << SLOT_SHIFT) | leader.changeStep;
      } else if (challenger.keepCost < Infinity) {
        challenger.keepPen(cell);
        history[2 * column + challenger.slot] = (challenger.slot << SLOT_SHIFT) | challenger.keepStep;
      }
      leader.keepPen(cell);
      history[2 * column + leader.slot] = (leader.slot << SLOT_SHIFT) | leader.keepStep;
      if (challenger.cost < leader.cost) {
        const overtaken = leader;
        leader = challenger;
        challenger = overtaken;
      }
    }
    return leader.slot;
  }
}
