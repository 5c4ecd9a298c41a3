import type { Client } from '../app/client.ts';
import { openDocument } from '../app/open.ts';
import type { State } from '../app/screens/screen.ts';
import type { Diagnostic } from '../formats/diagnostics.ts';
import { check, type Mismatch } from './expectations.ts';
import type { Script } from './script.ts';
import { Simulation } from './simulation.ts';

/** A run stops after this many, each of which may have left pictures on the disk. */
const MOST_FAILURES = 100;

export interface Failure extends Mismatch {
  readonly line: number;
  /** The script's line. */
  readonly source: string;
}

export interface Result {
  readonly file: string;
  readonly ok: boolean;
  readonly ticks: number;
  readonly expectations: number;
  readonly failures: readonly Failure[];
  readonly state: State;
  /** The scene's warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Sees a run as it goes, to export or measure it. */
export interface Observer {
  afterTick?(client: Client): void;
  finish?(client: Client): void;
}

/** Runs a script at full speed. Throws a FileError if its scene cannot be used. */
export function run(script: Script, updatesGoldens = false, observer: Observer = {}): Result {
  const { document, warnings } = openDocument(script.settings.scene);
  const simulation = new Simulation(document, script.settings);
  const { client } = simulation;
  const afterTick = observer.afterTick?.bind(observer);
  const failures: Failure[] = [];
  let expectations = 0;
  for (const step of script.steps()) {
    if (step.kind !== 'expect') {
      simulation.run(step, afterTick);
      continue;
    }
    const { line } = step.expectation;
    const mismatch = check(step.expectation, client, updatesGoldens);
    expectations++;
    if (mismatch && failures.push({ line: line.number, source: line.text, ...mismatch }) === MOST_FAILURES) {
      break;
    }
  }
  observer.finish?.(client);
  const { file } = script;
  const { ticks } = simulation;
  return {
    file,
    ok: failures.length === 0,
    ticks,
    expectations,
    failures,
    state: client.screen.state(),
    diagnostics: warnings,
  };
}
