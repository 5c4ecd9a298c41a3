import { NO_ACTIONS, withoutTriggers } from '../app/actions.ts';
import type { Seat } from '../app/seat.ts';
import { InputDecoder } from '../terminal/input-decoder.ts';
import type { Step } from './steps.ts';

/**
 * Plays a script's steps on a seat. Whoever drives it runs the ticks: a test at once, a terminal in
 * real time.
 */
export class Performer {
  private readonly decoder: InputDecoder;

  constructor(private readonly seat: Seat) {
    this.decoder = new InputDecoder((event) => seat.handle(event, seat.now));
  }

  /** Yields before each tick. Expectations are for the caller. */
  *perform(step: Step): Generator<void> {
    const { seat } = this;
    if (step.kind === 'drag') seat.drag(step.columns, step.rows);
    else if (step.kind === 'wheel') seat.wheel(step.steps);
    else if (step.kind === 'resize') seat.resize(step.size);
    else if (step.kind === 'input') this.decoder.write(step.bytes);
    if (step.kind !== 'hold') return;
    const lasting = withoutTriggers(step.actions);
    for (let tick = 0; tick < step.ticks; tick++) {
      seat.scripted = tick === 0 ? step.actions : lasting;
      yield;
    }
    seat.scripted = NO_ACTIONS;
  }
}
