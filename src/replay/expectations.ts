import type { Client } from '../app/client.ts';
import type { State } from '../app/screens/screen.ts';
import { quote } from '../formats/diagnostics.ts';
import { turnBetween } from '../math/trig.ts';
import { compareWithGolden } from './golden.ts';
import type { Expectation } from './steps.ts';

const ANGLES = ['angle', 'rotation'];

export interface Mismatch {
  readonly expected: string;
  readonly actual: string;
}

/** A value as a script writes it. */
export function formatValue(value: State[string]): string {
  if (typeof value === 'string') return value;
  return [value]
    .flat()
    .map((number) => Number(number.toFixed(4)))
    .join(' ');
}

export function check(
  expectation: Expectation,
  client: Client,
  updatesGoldens: boolean,
): Mismatch | undefined {
  if (expectation.kind === 'state') return checkState(expectation, client.screen.state());
  if (expectation.kind === 'frame') {
    return compareWithGolden(client.picture(), expectation.path, expectation.line.file, updatesGoldens);
  }
  const { text, isShown } = expectation;
  const lines = client
    .compose()
    .lines()
    .filter((line) => line !== '');
  if (lines.some((line) => line.includes(text)) === isShown) return undefined;
  return {
    expected: `${isShown ? '' : 'no '}text ${quote(text)}`,
    actual:
      lines.length === 0
        ? 'no text'
        : `text ${lines.map((line) => quote(line.trim().replace(/ +/g, ' '))).join(', ')}`,
  };
}

function checkState(
  { name, value, tolerance }: Expectation & { kind: 'state' },
  state: State,
): Mismatch | undefined {
  const expected = `${name} ${formatValue(value)}${tolerance > 0 ? ` within ${tolerance}` : ''}`;
  const actual = state[name];
  if (actual === undefined) {
    return { expected, actual: `a screen that has only ${Object.keys(state).join(', ')}` };
  }
  const isNear = (wanted: number, i: number): boolean => {
    const found = [actual].flat()[i] as number;
    // The margin keeps "4.5 within 0.1" true of 4.6, which floating point would not.
    return Math.abs(ANGLES.includes(name) ? turnBetween(wanted, found) : found - wanted) <= tolerance + 1e-9;
  };
  const holds = typeof value === 'string' ? value === actual : value.every(isNear);
  return holds ? undefined : { expected, actual: `${name} ${formatValue(actual)}` };
}
