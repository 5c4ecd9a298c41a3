import type { State } from '../../app/screens/screen.ts';
import type { Line } from '../../formats/diagnostics.ts';
import { formatValue } from '../syntax/values.ts';

export interface Mismatch {
  readonly expected: string;
  readonly actual: string;
}

/** A step that could not be done. Nothing after it would mean much, so it ends a script. */
export class StepFailure extends Error {
  /** Filled in on the way out, by what knows it. */
  place: { readonly line: Line | undefined; readonly player: string } | undefined;

  constructor(readonly mismatch: Mismatch) {
    super(`expected ${mismatch.expected}, but got ${mismatch.actual}`);
  }
}

/** Such as "at tick 120: position 1.5 2.5, angle 90, health 100". */
export function describeMoment(tick: number, state: State): string {
  const values = Object.entries(state).map(([name, value]) => `${name} ${formatValue(value)}`);
  return [`at tick ${tick}`, values.join(', ')].filter(Boolean).join(': ');
}
