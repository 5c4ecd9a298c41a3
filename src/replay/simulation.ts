import { VirtualClock } from '../app/clock.ts';
import { Loop } from '../app/loop.ts';
import { createStage } from '../app/open.ts';
import { Seat } from '../app/seat.ts';
import type { Document } from '../formats/document.ts';
import { Performer } from './performer.ts';
import type { Settings } from './script.ts';
import type { Step } from './steps.ts';

/**
 * The host with no terminal: the same loop and seat as live play, ticked by hand, and drawn only when
 * asked.
 */
export class Simulation {
  readonly seat: Seat;
  ticks = 0;
  private readonly loop: Loop;
  private readonly performer: Performer;

  constructor(document: Document, settings: Settings) {
    const stage = createStage(document, settings);
    this.seat = new Seat(stage.join('player'), settings.size);
    this.performer = new Performer(this.seat);
    this.loop = new Loop(stage, new VirtualClock());
    this.loop.add(this.seat);
  }

  run(step: Step, afterTick?: (seat: Seat) => void): void {
    const performance = this.performer.perform(step);
    while (!performance.next().done) {
      this.loop.tick();
      this.ticks++;
      afterTick?.(this.seat);
    }
  }
}
