// What `expect` checks, and what `until` waits for.

import { VOCABULARIES } from '../../app/open.ts';
import type { State, StateShape } from '../../app/screens/screen.ts';
import { quote } from '../../formats/diagnostics.ts';
import type { Words } from '../../formats/words.ts';
import type { Point } from '../../world/map/level.ts';
import { LARGEST_NUMBER, readBytes, readNumbers, readPoint } from './values.ts';
import { type Kind, refuseForeign, requireGame } from './vocabularies.ts';

const DEFAULT_TOLERANCE = 0.01;
const NUMBER_COUNTS = { number: 1, angle: 1, pair: 2, 'three-angles': 3 };
export const DOOR_STATES = ['open', 'closed', 'moving', 'locked'] as const;

export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=';
const OPERATORS: Readonly<Record<string, Operator>> = {
  '=': '=',
  '==': '=',
  '!=': '!=',
  '≠': '!=',
  '<': '<',
  '<=': '<=',
  '≤': '<=',
  '>': '>',
  '>=': '>=',
  '≥': '>=',
};

export interface Comparison {
  readonly kind: 'state';
  readonly name: string;
  readonly operator: Operator;
  readonly value: string | readonly number[];
  readonly tolerance: number;
  readonly isAngle: boolean;
}

export type Condition =
  | Comparison
  /** The library's own. */
  | { readonly kind: 'test'; holds(state: State): boolean }
  | { readonly kind: 'text'; readonly text: string; readonly isShown: boolean }
  | { readonly kind: 'door'; readonly cell: Point; readonly state: (typeof DOOR_STATES)[number] };

/** `others` are subjects that the caller has dealt with, for the message about a wrong one. */
export function readCondition(words: Words, kind: Kind, others: readonly string[] = []): Condition {
  const shapes = VOCABULARIES[kind].state;
  const typed = (
    words.match(/[\p{L}\d_-]+/uy) ?? words.word('what to check, such as "health"')
  ).toLowerCase();
  if (typed === 'door') requireGame(words, typed, kind);
  refuseForeign(words, typed, kind, ({ state }) => Object.hasOwn(state, typed));
  const subjects = [
    ...Object.keys(shapes),
    'text',
    'no-text',
    ...(kind === 'scene' ? ['door'] : []),
    ...others,
  ];
  const name = words.choice('expectation', subjects, typed);
  if (name === 'door') {
    return { kind: 'door', cell: readPoint(words), state: words.choice('state of a door', DOOR_STATES) };
  }
  if (name !== 'text' && name !== 'no-text') return readComparison(words, name, shapes[name]);
  const text = new TextDecoder().decode(readBytes(words, 'the text, in quotes'));
  if (text.trim() === '' || /\p{Cc}/u.test(text)) {
    throw words.problem('give some text that one row could show');
  }
  return { kind: 'text', text, isShown: name === 'text' };
}

function readComparison(words: Words, name: string, shape: StateShape[string]): Comparison {
  const operator =
    OPERATORS[words.choice('comparison', Object.keys(OPERATORS), words.match(/[=!<>≠≤≥]+/y) ?? '=')];
  const isOrder = operator !== '=' && operator !== '!=';
  if (isOrder && shape !== 'number' && shape !== 'angle') {
    throw words.problem(`${quote(name)} is not one number, so it can only be = or != to a value`);
  }
  const isAngle = shape === 'angle' || shape === 'three-angles';
  const common = { kind: 'state', name, operator, tolerance: 0, isAngle } as const;
  if (typeof shape !== 'string') return { ...common, value: words.choice(name, shape) };
  if (shape === 'word') return { ...common, value: words.string('a value') };
  const value = readNumbers(words, name, NUMBER_COUNTS[shape]);
  return { ...common, value, tolerance: isOrder ? 0 : readTolerance(words) };
}

function readTolerance(words: Words): number {
  return words.accept('within') ? words.number('the tolerance', 0, LARGEST_NUMBER) : DEFAULT_TOLERANCE;
}
