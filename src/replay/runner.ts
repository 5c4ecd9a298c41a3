import type { Client } from '../app/client.ts';
import type { State } from '../app/screens/screen.ts';
import type { Diagnostic, Line } from '../formats/diagnostics.ts';
import { Evidence } from './play/evidence.ts';
import { check } from './play/expectations.ts';
import type { Mismatch } from './play/failure.ts';
import { compareWithGolden, GoldenUpdater } from './play/goldens.ts';
import { Playback } from './play/playback.ts';
import type { Script } from './script.ts';
import { Simulation } from './simulation.ts';
import type { Step } from './syntax/steps.ts';

/** A run stops after this many, each of which may have left pictures on the disk. */
const MOST_FAILURES = 100;

export interface Failure<Values = State> extends Mismatch {
  readonly line: number;
  /** The script's line. */
  readonly source: string;
  readonly tick: number;
  readonly player: string;
  /** That player's, at that tick. */
  readonly state: Values;
  /** A PNG of their screen, or why there is none. */
  readonly picture?: string;
  readonly pictureProblem?: string;
}

export interface Result<Values = State> {
  readonly file: string;
  readonly ok: boolean;
  readonly ticks: number;
  /** A step that could not be done counts as one. */
  readonly expectations: number;
  readonly failures: readonly Failure<Values>[];
  /** Of the player who was named last. */
  readonly state: Values;
  /** Everyone's state by name, bots included, in a game with several players. */
  readonly players?: Readonly<Record<string, Values>>;
  /** The scene's warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Runs a script at full speed. `observer` sees the first player's view after each tick, to measure it. */
export function run(
  script: Script,
  updatesGoldens = false,
  observer?: { afterTick(client: Client): void },
): Result {
  const ticks = new Trial(script, updatesGoldens ? new GoldenUpdater(script.inputs) : undefined).run();
  for (;;) {
    const tick = ticks.next();
    if (tick.done) return tick.value;
    observer?.afterTick(tick.value.viewOf() as Client);
  }
}

/** One run of a script as a test. */
export class Trial {
  private readonly simulation: Simulation;
  private readonly evidence = new Evidence();
  private readonly failures: Failure[] = [];
  private expectations = 0;

  constructor(
    private readonly script: Script,
    private readonly updater: GoldenUpdater | undefined,
  ) {
    this.simulation = new Simulation(script.document, script.settings);
  }

  /** Yields after each tick. */
  *run(): Generator<Simulation, Result> {
    const { script, simulation, failures } = this;
    const playback = new Playback(script, simulation.director, (step) => this.judge(step));
    while (playback.beforeTick()) {
      simulation.model.step();
      yield simulation;
    }
    if (playback.failure) {
      const { mismatch, place } = playback.failure;
      this.expectations++;
      this.fail(mismatch, (place?.line ?? playback.line) as Line, place?.player);
    }
    const stateOf = (name?: string): State | undefined => simulation.viewOf(name)?.screen.state();
    return {
      file: script.file,
      ok: failures.length === 0,
      ticks: simulation.ticks,
      expectations: this.expectations,
      failures,
      state: stateOf(simulation.director.current) ?? stateOf() ?? {},
      ...(simulation.match?.rules.isShared && { players: simulation.states() }),
      diagnostics: script.warnings,
    };
  }

  /** Says whether the run goes on. */
  private judge(step: Step): boolean {
    if (step.kind !== 'expect' && step.kind !== 'expect-frame') return true;
    const { client } = this.simulation;
    const line = step.line as Line;
    const mismatch =
      step.kind === 'expect'
        ? check(step.condition, client)
        : compareWithGolden(
            client.picture(),
            { script: line.file, line: line.number, written: step.path },
            this.evidence,
            this.updater,
          );
    this.expectations++;
    if (mismatch) this.fail(mismatch, line);
    return this.failures.length < MOST_FAILURES;
  }

  private fail(mismatch: Mismatch, line: Line, player: string = this.simulation.director.current): void {
    const { simulation } = this;
    const client = simulation.viewOf(player);
    const saved = client && this.evidence.saveScreen(`line-${line.number}.png`, client);
    this.failures.push({
      line: line.number,
      source: line.text,
      ...mismatch,
      tick: simulation.ticks,
      player,
      state: client?.screen.state() ?? {},
      ...(saved && (saved.path === undefined ? { pictureProblem: saved.problem } : { picture: saved.path })),
    });
  }
}
