import type { Client } from '../../app/client.ts';
import { NO_ACTIONS, withoutPresses } from '../../app/input/actions.ts';
import { GameScreen } from '../../app/screens/game/game-screen.ts';
import { grouped, type Line } from '../../formats/diagnostics.ts';
import { InputDecoder } from '../../terminal/input/input-decoder.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Move, Span } from '../syntax/steps.ts';
import { formatValue } from '../syntax/values.ts';
import { check } from './expectations.ts';
import { StepFailure } from './failure.ts';
import { gameOf } from './game.ts';
import { steer } from './steering.ts';

const LONGEST_QUEUE = 10_000;

/** Plays one player's moves on their client, one after another. */
export class StepPlayer {
  private readonly decoder: InputDecoder;
  private readonly queue: { readonly ticks: Generator<void>; readonly line: Line | undefined }[] = [];
  /** Whether the move at the head of the queue has set its input for the coming tick. */
  private isPrepared = false;

  constructor(
    readonly client: Client,
    private readonly name: string,
  ) {
    this.decoder = new InputDecoder((event) => client.handle(event, client.now));
  }

  /** The line of the move that is under way. */
  get line(): Line | undefined {
    return this.queue[0]?.line;
  }

  enqueue(move: Move, line: Line | undefined): void {
    if (this.queue.length === LONGEST_QUEUE) {
      throw new StepFailure({
        expected: `at most ${grouped(LONGEST_QUEUE)} steps in a queue`,
        actual: 'more',
      });
    }
    this.queue.push({ ticks: this.perform(move), line });
  }

  /** Works through the queue until a move needs a tick, and says whether one does. */
  isBusy(): boolean {
    const { queue } = this;
    try {
      while (!this.isPrepared && queue.length > 0) {
        if (queue[0].ticks.next().done) queue.shift();
        else this.isPrepared = true;
      }
      return this.isPrepared;
    } catch (error) {
      if (error instanceof StepFailure) error.place = { line: this.line, player: this.name };
      queue.length = 0;
      throw error;
    }
  }

  beforeTick(now: number): void {
    this.isPrepared = false;
    this.client.beforeTick(now);
    this.client.scripted = NO_ACTIONS;
  }

  /** Yields before each tick. */
  private *perform(move: Move): Generator<void> {
    const { client } = this;
    switch (move.kind) {
      case 'drag':
        return client.drag(move.columns, move.rows);
      case 'wheel':
        return client.wheel(move.steps);
      case 'input':
        return this.decoder.write(move.bytes);
      case 'hold': {
        if (client.screen instanceof GameScreen) client.screen.steering = undefined;
        const lasting = move.ticks > 1 ? withoutPresses(move.actions) : NO_ACTIONS;
        let { actions } = move;
        for (const _ of span(move, () => client)) {
          client.scripted = actions;
          actions = lasting;
          yield;
        }
        return;
      }
      default:
        yield* steer(gameOf(client), move);
    }
  }
}

/** Yields for so many ticks, or until the condition holds. */
export function* span({ ticks, until }: Span, client: () => Client): Generator<void> {
  for (let tick = 0; ; tick++) {
    const mismatch = until && check(until, client());
    if (until ? !mismatch : tick === ticks) return;
    if (mismatch && tick === ticks) {
      const limit = `${formatValue(ticks / TICKS_PER_SECOND)}s`;
      throw new StepFailure({ ...mismatch, actual: `${mismatch.actual} after the timeout of ${limit}` });
    }
    yield;
  }
}
