import type { Client } from '../../app/client.ts';
import { quote } from '../../formats/diagnostics.ts';
import { TICK_MS } from '../../world/time.ts';
import { DEFAULT_NAME } from '../syntax/roll-call.ts';
import { LONGEST_SCRIPT_HOURS, LONGEST_SCRIPT_TICKS, type Step } from '../syntax/steps.ts';
import { StepFailure } from './failure.ts';
import { StepPlayer, span } from './step-player.ts';

/** Where a director gets each player's client. */
export interface Clients {
  join(name: string, isAfresh: boolean): Client;
  /** The view of a bot, if one of this name is playing. */
  bot(name: string): Client | undefined;
}

/**
 * Deals steps out to players, and says when time must pass. Whoever drives it runs the ticks: a test at once,
 * a terminal in real time.
 */
export class Director {
  ticks = 0;
  /** The name that steps belong to. */
  current: string = DEFAULT_NAME;
  /** Those who are there, in the order in which they joined. */
  readonly players = new Map<string, StepPlayer>();
  /** Whether anyone has ever joined. */
  hasBegun = false;
  /** On a live terminal the window is the viewer's, so resizes are left out. */
  keepsSize = false;
  private isBot = false;

  constructor(private readonly clients: Clients) {}

  /** The current player's. The default one joins when first needed. */
  get client(): Client {
    return this.isBot ? this.requireBot() : this.select(this.current).client;
  }

  /** Makes a person current, and joins them unless they are there. */
  select(name: string, isAfresh = false): StepPlayer {
    const player = this.players.get(name) ?? new StepPlayer(this.clients.join(name, isAfresh), name);
    this.players.set(name, player);
    this.current = name;
    this.hasBegun = true;
    this.isBot = false;
    return player;
  }

  /** Yields before each tick that the step takes. Expectations are for the caller. Throws a StepFailure. */
  *perform(step: Step): Generator<void> {
    try {
      yield* this.deal(step);
    } catch (error) {
      if (error instanceof StepFailure) error.place ??= { line: step.line, player: this.current };
      throw error;
    }
  }

  private *deal(step: Step): Generator<void> {
    switch (step.kind) {
      case 'expect':
      case 'expect-frame':
        return;
      case 'player':
        return void this.select(step.name, step.isAfresh);
      case 'bot':
        this.current = step.name;
        this.isBot = true;
        this.requireBot();
        return;
      case 'leave':
        this.client.screen.leave();
        this.players.delete(this.current);
        return;
      case 'resize':
        if (!this.keepsSize) this.client.resize(step.size);
        return;
      case 'meanwhile':
        return this.select(this.current).enqueue(step.move, step.line);
      case 'wait':
        return yield* this.pass(span(step, () => this.client));
      case 'wait-for-all':
        return yield* this.passWhile(() => [...this.players.values()].some((player) => player.isBusy()));
      default: {
        const mover = this.select(this.current);
        mover.enqueue(step, step.line);
        yield* this.passWhile(() => mover.isBusy());
      }
    }
  }

  /** Gives each client its input for the tick that is about to run. */
  beforeTick(): void {
    const now = ++this.ticks * TICK_MS;
    for (const player of this.players.values()) player.beforeTick(now);
  }

  private requireBot(): Client {
    const client = this.clients.bot(this.current);
    if (client) return client;
    throw new StepFailure({ expected: `a bot named ${quote(this.current)}`, actual: 'none of that name' });
  }

  private *passWhile(isBusy: () => boolean): Generator<void> {
    while (isBusy()) yield this.prepareTick();
  }

  private *pass(ticks: Iterable<void>): Generator<void> {
    for (const _ of ticks) yield this.prepareTick();
  }

  private prepareTick(): void {
    if (this.ticks >= LONGEST_SCRIPT_TICKS) {
      throw new StepFailure({
        expected: `an end within ${LONGEST_SCRIPT_HOURS} hours`,
        actual: 'more to do',
      });
    }
    for (const player of this.players.values()) player.isBusy();
  }
}
