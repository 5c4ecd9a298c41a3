import { Client } from '../app/client.ts';
import { VirtualClock } from '../app/clock.ts';
import { Loop } from '../app/loop.ts';
import { createModel } from '../app/open.ts';
import type { Document } from '../formats/document.ts';
import type { Settings } from './script.ts';
import { StepPlayer } from './step-player.ts';
import type { Step } from './steps.ts';

/**
 * The host with no terminal: the same loop and client as live play, ticked by hand, and drawn only when
 * asked.
 */
export class Simulation {
  readonly client: Client;
  ticks = 0;
  private readonly loop: Loop;
  private readonly stepPlayer: StepPlayer;

  constructor(document: Document, settings: Settings) {
    const model = createModel(document, settings);
    this.client = new Client(model.join('player'), settings.size);
    this.stepPlayer = new StepPlayer(this.client);
    this.loop = new Loop(model, new VirtualClock());
    this.loop.add(this.client);
  }

  run(step: Step, afterTick?: (client: Client) => void): void {
    const performance = this.stepPlayer.perform(step);
    while (!performance.next().done) {
      this.loop.tick();
      this.ticks++;
      afterTick?.(this.client);
    }
  }
}
