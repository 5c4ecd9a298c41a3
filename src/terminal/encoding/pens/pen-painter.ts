import type { Cells } from '../../cells.ts';
import type { AnsiWriter } from '../ansi-writer.ts';
import { type Appraisal, errorOfColors } from '../appraisal.ts';
import { INKED_DOTS } from '../glyphs.ts';
import type { ColorMode } from '../palette.ts';
import type { Effort } from './effort.ts';
import { bottomLayerOf, characterOf, shownShapeOf, topLayerOf } from './fills.ts';
import { PenOrder } from './pen-order.ts';
import { PenSet } from './pen-set.ts';
import { Planner } from './planner.ts';
import { costOf, type Prices } from './prices.ts';
import { Runs } from './runs.ts';
import { Tour } from './tour.ts';

/** Paints by pen: sets each pair of colours once, and visits all the cells that the plan gives it. */
export class PenPainter {
  readonly planner: Planner;
  private readonly runs: Runs;
  private readonly order: PenOrder;
  private readonly tour: Tour;
  /** The colours of the pen in hand, by layer. */
  private readonly colors = new Int32Array(2);

  constructor(
    private readonly writer: AnsiWriter,
    private readonly shown: Cells,
    private readonly appraisal: Appraisal,
    colorMode: ColorMode,
    private readonly prices: Prices,
  ) {
    const cells = shown.columns * shown.rows;
    const pens = new PenSet(cells, colorMode);
    this.runs = new Runs(cells, pens.capacity);
    this.planner = new Planner(shown.columns, pens, this.runs, prices);
    this.order = new PenOrder(pens, this.runs);
    this.tour = new Tour(this.runs, writer.moves);
  }

  /** Writes what was planned, but stops once the writer holds `limit` bytes. */
  paint(wanted: Cells, lambda: number, effort: Effort, limit: number): void {
    const { order, tour, writer, colors } = this;
    tour.beginFrame();
    for (const pen of order.arrange(costOf(this.prices.color, lambda))) {
      colors[0] = order.colorOf(pen, 0);
      colors[1] = order.colorOf(pen, 1);
      writer.reserve(1);
      writer.setPen(colors[0], colors[1]);
      for (let stop = 0, stops = tour.plan(pen, effort.tourPasses); stop < stops; stop++) {
        this.paintRun(wanted, tour.stops[stop], order.flips[pen]);
        if (writer.length >= limit) return;
      }
    }
  }

  private paintRun(wanted: Cells, run: number, flip: number): void {
    const { writer, shown, colors, runs } = this;
    const { errors, stillness, ages } = this.appraisal;
    const row = runs.rows[run];
    const start = runs.starts[run];
    const end = runs.ends[run];
    writer.reserve(end - start);
    for (let column = start, cell = row * wanted.columns + start; column < end; column++, cell++) {
      const fill = runs.fills[cell] ^ flip;
      const shape = wanted.shape[cell];
      const top = colors[topLayerOf(fill)];
      const bottom = colors[bottomLayerOf(fill)];
      const error = errorOfColors(wanted.top[cell], wanted.bottom[cell], INKED_DOTS[shape], top, bottom);
      // A still cell only ever gets better, so it cannot flicker.
      if (stillness[cell] > 0 && error >= errors[cell]) continue;
      errors[cell] = error;
      ages[cell] = 0;
      shown.top[cell] = top;
      shown.bottom[cell] = bottom;
      shown.shape[cell] = shownShapeOf(shape, fill);
      writer.moveTo(column, row);
      writer.put(characterOf(shape, fill));
    }
  }
}
