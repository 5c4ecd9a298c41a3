import type { Line } from '../../formats/diagnostics.ts';
import type { Script } from '../script.ts';
import { DEFAULT_NAME } from '../syntax/roll-call.ts';
import type { Step } from '../syntax/steps.ts';
import type { Director } from './director.ts';
import { StepFailure } from './failure.ts';

/** A script that is being played, a tick at a time. */
export class Playback {
  /** The line that is running. */
  line: Line | undefined;
  /** What ended it early. */
  failure: StepFailure | undefined;
  private readonly ticks: Generator<void>;

  /** `onStep` sees each step before it is done, and may end the playback by returning false. */
  constructor(
    script: Script,
    private readonly director: Director,
    private readonly onStep: (step: Step) => boolean = () => true,
  ) {
    if (script.hasDefaultPlayer) director.select(DEFAULT_NAME);
    this.ticks = this.play(script);
  }

  /** Sets everyone's input for the next tick. False once the script is over. */
  beforeTick(): boolean {
    if (this.ticks.next().done) return false;
    this.director.beforeTick();
    return true;
  }

  private *play(script: Script): Generator<void> {
    try {
      for (const step of script.steps()) {
        this.line = step.line;
        if (!this.onStep(step)) return;
        yield* this.director.perform(step);
      }
      yield* this.director.perform({ kind: 'wait-for-all' });
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      this.failure = error;
    }
  }
}
