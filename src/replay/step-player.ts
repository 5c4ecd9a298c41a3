import type { Client } from '../app/client.ts';
import { NO_ACTIONS, withoutTriggers } from '../app/input/actions.ts';
import { InputDecoder } from '../terminal/input/input-decoder.ts';
import type { Step } from './steps.ts';

/**
 * Plays a script's steps on a client. Whoever drives it runs the ticks: a test at once, a terminal in
 * real time.
 */
export class StepPlayer {
  private readonly decoder: InputDecoder;

  constructor(private readonly client: Client) {
    this.decoder = new InputDecoder((event) => client.handle(event, client.now));
  }

  /** Yields before each tick. Expectations are for the caller. */
  *perform(step: Step): Generator<void> {
    const { client } = this;
    if (step.kind === 'drag') client.drag(step.columns, step.rows);
    else if (step.kind === 'wheel') client.wheel(step.steps);
    else if (step.kind === 'resize') client.resize(step.size);
    else if (step.kind === 'input') this.decoder.write(step.bytes);
    if (step.kind !== 'hold') return;
    const lasting = withoutTriggers(step.actions);
    for (let tick = 0; tick < step.ticks; tick++) {
      client.scripted = tick === 0 ? step.actions : lasting;
      yield;
    }
    client.scripted = NO_ACTIONS;
  }
}
