import type { Client } from '../../app/client.ts';
import { NO_ACTIONS } from '../../app/input/actions.ts';
import { check } from '../play/expectations.ts';
import { describeMoment, StepFailure } from '../play/failure.ts';
import type { Simulation } from '../simulation.ts';
import { readCondition, type Condition as StepCondition } from '../syntax/conditions.ts';
import { DEFAULT_TIMEOUT_TICKS, type Move, readStep, type Step, type StepKeyword } from '../syntax/steps.ts';
import { formatExactly, readActions } from '../syntax/values.ts';
import { parse, StepError } from './errors.ts';
import type { Condition, Duration, State, Waypoint } from './types.ts';

const asText = (value: unknown): string =>
  typeof value === 'number' && Number.isFinite(value) ? formatExactly(value) : String(value);

/** Turns the library's calls into one player's steps. It is no part of the public interface. */
export class Driver {
  /** With no name, it drives whoever has been there longest, or else brings in the default player. */
  constructor(
    private readonly simulation: Simulation,
    private readonly name?: string,
    private readonly isMeanwhile = false,
  ) {}

  get client(): Client {
    this.takeTurn();
    return this.simulation.client;
  }

  meanwhile(): Driver {
    return new Driver(this.simulation, this.name, true);
  }

  step(keyword: StepKeyword, values: readonly unknown[]): void {
    const words = this.isMeanwhile ? [keyword, ...values] : values;
    this.run(this.read(this.isMeanwhile ? 'meanwhile' : keyword, words));
  }

  move(move: Move): void {
    this.run(this.isMeanwhile ? { kind: 'meanwhile', move } : move);
  }

  holdUntil(
    actions: string | undefined,
    condition: Condition,
    timeout: Duration = DEFAULT_TIMEOUT_TICKS,
  ): void {
    const span = {
      until: this.readCondition(condition),
      ticks: parse(asText(timeout), (words) => words.duration()),
    };
    if (actions === undefined && !this.isMeanwhile) return this.run({ kind: 'wait', ...span });
    const { kind } = this.simulation.document;
    this.move({
      kind: 'hold',
      actions: actions === undefined ? NO_ACTIONS : parse(actions, (words) => readActions(words, kind)),
      ...span,
    });
  }

  fly(waypoints: readonly Waypoint[]): void {
    const legs = waypoints.map(({ x, y, ...options }) => {
      const given = Object.entries(options).filter(([, value]) => value !== undefined);
      return this.read('fly-to', [x, y, ...given.flat()]) as Move & { kind: 'fly-to' };
    });
    this.move({ kind: 'fly-to', waypoints: legs.flatMap((leg) => leg.waypoints) });
  }

  expect(condition: Condition): void {
    const mismatch = check(this.readCondition(condition), this.client);
    if (mismatch) throw this.errorFor(new StepFailure(mismatch));
  }

  run(step: Step): void {
    const isTimeOnly = step.kind === 'wait-for-all' || (step.kind === 'wait' && !step.until);
    if (!isTimeOnly || !this.simulation.director.hasBegun) this.takeTurn();
    try {
      this.simulation.run(step);
    } catch (error) {
      throw error instanceof StepFailure ? this.errorFor(error) : error;
    }
  }

  private read(keyword: StepKeyword, values: readonly unknown[]): Step {
    return parse(values.map(asText).join(' '), (words) =>
      readStep(keyword, words, this.simulation.document.kind),
    );
  }

  private readCondition(condition: Condition): StepCondition {
    if (typeof condition === 'function') return { kind: 'test', holds: (state) => condition(state as State) };
    return parse(condition, (words) => readCondition(words, this.simulation.document.kind));
  }

  private takeTurn(): void {
    const { director } = this.simulation;
    const name = this.name ?? director.players.keys().next().value ?? director.current;
    if (director.hasBegun && !director.players.has(name)) throw new RangeError(`${name} has left the game`);
    director.select(name);
  }

  private errorFor({ message, place }: StepFailure): StepError {
    const { simulation } = this;
    const state = simulation.viewOf(place?.player ?? simulation.director.current)?.screen.state() ?? {};
    return new StepError(
      `${message}, ${describeMoment(simulation.ticks, state)}`,
      simulation.ticks,
      state as State,
    );
  }
}
