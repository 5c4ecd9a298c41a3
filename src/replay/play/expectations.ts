import type { Client } from '../../app/client.ts';
import type { State } from '../../app/screens/screen.ts';
import { quote } from '../../formats/diagnostics.ts';
import { turnBetween } from '../../math/trig.ts';
import { cellText } from '../../terminal/text.ts';
import type { Comparison, Condition } from '../syntax/conditions.ts';
import { formatValue } from '../syntax/values.ts';
import type { Mismatch } from './failure.ts';
import { doorAt, gameOf } from './game.ts';

/** Keeps "4.5 within 0.1" true of 4.6, which floating point would not. */
const ROUNDING_MARGIN = 1e-9;

/** Undefined if the condition holds. */
export function check(condition: Condition, client: Client): Mismatch | undefined {
  if (condition.kind === 'state') return checkState(condition, client.screen.state()[condition.name]);
  if (condition.kind === 'test') {
    return condition.holds(client.screen.state())
      ? undefined
      : { expected: 'the test to be true', actual: 'false' };
  }
  return condition.kind === 'text' ? checkText(condition, client) : checkDoor(condition, client);
}

function checkState(comparison: Comparison, actual: State[string]): Mismatch | undefined {
  if (holds(comparison, actual)) return undefined;
  const { name, operator, value, tolerance } = comparison;
  const words = [
    name,
    operator !== '=' && operator,
    formatValue(value),
    tolerance > 0 && `within ${tolerance}`,
  ];
  return { expected: words.filter(Boolean).join(' '), actual: `${name} ${formatValue(actual)}` };
}

function holds({ operator, value, tolerance, isAngle }: Comparison, actual: State[string]): boolean {
  if (typeof value === 'string') return (asSet(value) === asSet(actual as string)) === (operator === '=');
  const found = [actual as number].flat();
  const excess = found[0] - value[0];
  if (operator === '<') return excess < -ROUNDING_MARGIN;
  if (operator === '<=') return excess <= ROUNDING_MARGIN;
  if (operator === '>') return excess > ROUNDING_MARGIN;
  if (operator === '>=') return excess >= -ROUNDING_MARGIN;
  const isNear = (wanted: number, i: number): boolean =>
    Math.abs(isAngle ? turnBetween(wanted, found[i]) : found[i] - wanted) <= tolerance + ROUNDING_MARGIN;
  return value.every(isNear) === (operator === '=');
}

/** A word, or a list such as `gold,red`, whatever its order and letter case. */
const asSet = (words: string): string =>
  words
    .toLowerCase()
    .split(',')
    .map((word) => word.trim())
    .sort()
    .join();

function checkText({ text, isShown }: Condition & { kind: 'text' }, client: Client): Mismatch | undefined {
  const lines = client
    .compose()
    .lines()
    .filter((line) => line !== '');
  // The screen has "?" for a character that it cannot show, and so must what is looked for.
  if (lines.some((line) => line.includes(cellText(text))) === isShown) return undefined;
  const shown = lines.map((line) => quote(line.trim().replace(/ +/g, ' ')));
  return {
    expected: `${isShown ? '' : 'no '}text ${quote(text)}`,
    actual: lines.length === 0 ? 'no text' : `text ${shown.join(', ')}`,
  };
}

function checkDoor({ cell, state }: Condition & { kind: 'door' }, client: Client): Mismatch | undefined {
  const actual = doorAt(gameOf(client).match.world, cell);
  if (actual === state || (actual === 'locked' && state === 'closed')) return undefined;
  const door = `door ${Math.floor(cell.x)} ${Math.floor(cell.y)}`;
  return { expected: `${door} ${state}`, actual: actual ? `${door} ${actual}` : 'no door in that cell' };
}
