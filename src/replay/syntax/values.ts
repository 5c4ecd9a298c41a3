// The values that settings, steps and conditions share: how each is read, and how it is written back.

import { type Action, type Actions, FULL, WEAPON_ACTIONS } from '../../app/input/actions.ts';
import { VOCABULARIES } from '../../app/open.ts';
import type { State } from '../../app/screens/screen.ts';
import { quote } from '../../formats/diagnostics.ts';
import type { Words } from '../../formats/words.ts';
import { wrapDegrees } from '../../math/trig.ts';
import { LARGEST_SIZE, type Size } from '../../terminal/cells.ts';
import { type Intent, LONGEST_DELAY_TICKS, NO_INTENT } from '../../world/actors/intent.ts';
import type { Point, Pose } from '../../world/map/level.ts';
import { type Kind, refuseForeign } from './vocabularies.ts';

export const LARGEST_NUMBER = 1e12;
const LONGEST_NAME = 32;
const ESCAPES: Readonly<Record<string, string>> = {
  e: '\x1b',
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  '"': '"',
};

export function readSize(words: Words): Size {
  const [columns, rows] = words.parts('COLUMNSxROWS', words.joined('COLUMNSxROWS', 'x×'));
  return {
    columns: words.integer('columns', 1, LARGEST_SIZE.columns, columns),
    rows: words.integer('rows', 1, LARGEST_SIZE.rows, rows),
  };
}

/** Such as `forward+turn-left:55%`. */
export function readActions(words: Words, kind: Kind): Actions {
  const actions: Partial<Record<Action, number>> = {};
  for (const part of words.joined('an action', '+').split('+')) {
    const colon = part.indexOf(':');
    const action = readAction(words, kind, colon < 0 ? part : part.slice(0, colon));
    actions[action] =
      colon < 0 ? FULL : words.integer('a strength', 1, FULL, part.slice(colon + 1).replace(/%$/, ''));
  }
  return actions;
}

function readAction(words: Words, kind: Kind, typed: string): Action {
  const { actions } = VOCABULARIES[kind];
  if (actions.has(typed as Action)) return typed as Action;
  const name = typed.trim().toLowerCase().replaceAll('_', '-');
  refuseForeign(words, name, kind, (other) => other.actions.has(name as Action));
  return words.choice('action', [...actions], name);
}

export function formatActions(actions: Actions): string {
  return Object.entries(actions)
    .map(([action, strength]) => (strength === FULL ? action : `${action}:${strength}%`))
    .sort()
    .join('+');
}

/** From `least` to `most` numbers, with blanks or commas between them. */
export function readNumbers(words: Words, what: string, least: number, most = least): number[] {
  const numbers: number[] = [];
  while (numbers.length < least || (numbers.length < most && /^[-+.\d]/.test(words.peek() ?? ''))) {
    const word = words.word(what);
    const parts = word.split(',');
    // With too many parts, the commas are likelier to be decimal ones, which `number` explains.
    const isList = parts.length > 1 && numbers.length + parts.length <= most && !isDecimalComma(words, parts);
    for (const part of isList ? parts : [word]) {
      numbers.push(words.number(what, -LARGEST_NUMBER, LARGEST_NUMBER, part));
    }
  }
  return numbers;
}

/** `1,5 2,5` is two decimals as much of the world writes them, not a point and two stray numbers. */
const isDecimalComma = (words: Words, parts: readonly string[]): boolean =>
  !parts.join().includes('.') && /^[-+]?\d/.test(words.peek() ?? '');

export function readPoint(words: Words): Point {
  const [x, y] = readNumbers(words, 'X Y', 2);
  return { x, y };
}

/** A state's value, rounded to well within the default tolerance. */
export function formatValue(value: State[string]): string {
  if (typeof value === 'string') return value;
  return [value]
    .flat()
    .map((number) => Number(number.toFixed(4)))
    .join(' ');
}

/** Reads back as the very same number. JavaScript's own spelling may have an exponent, which scripts lack. */
export const formatExactly = (number: number): string =>
  String(number).includes('e')
    ? number.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 })
    : String(number);

export function readName(words: Words): string {
  const name = words.string("a player's name");
  if (name.trim() === '' || name.length > LONGEST_NAME) {
    throw words.problem(`a player's name has 1 to ${LONGEST_NAME} characters`);
  }
  return name;
}

/** One word, or quoted text, with its escapes worked out. */
export function readBytes(words: Words, what: string): Uint8Array {
  const pieces = words.word(what).split(/(\\x[\da-f]{2}|\\u[\da-f]{4}|\\.?)/i);
  return Buffer.concat(
    pieces.map((piece, i) => {
      if (i % 2 === 0) return Buffer.from(piece);
      if (piece.length === 4) return Buffer.from(piece.slice(2), 'hex');
      if (piece.length === 6) return Buffer.from(String.fromCharCode(Number.parseInt(piece.slice(2), 16)));
      if (piece[1] in ESCAPES) return Buffer.from(ESCAPES[piece[1]]);
      throw words.problem(`unknown escape ${quote(piece)}; there are \\e \\n \\r \\t \\\\ \\" and \\xNN`);
    }),
  );
}

export function readDelay(words: Words): number {
  const ticks = words.duration();
  if (ticks > LONGEST_DELAY_TICKS) throw words.problem(`a delay is at most ${LONGEST_DELAY_TICKS} ticks`);
  return ticks;
}

type IntentReader<Value> = (words: Words, what: string) => Value;
const axis: IntentReader<number> = (words, what) => words.number(what, -1, 1);
const degrees: IntentReader<number> = (words, what) => words.number(what, -LARGEST_NUMBER, LARGEST_NUMBER);
const slot: IntentReader<number> = (words, what) => words.integer(what, 1, WEAPON_ACTIONS.length);
const flag: IntentReader<boolean> = () => true;

/** Its type makes sure that a recording holds every field of an intent. */
const INTENT_FIELDS: { readonly [Field in keyof Intent]: readonly [string, IntentReader<Intent[Field]>] } = {
  walk: ['walk', axis],
  strafe: ['strafe', axis],
  turn: ['turn', axis],
  look: ['look', axis],
  aimTurn: ['aim-turn', degrees],
  aimLook: ['aim-look', degrees],
  run: ['run', flag],
  use: ['use', flag],
  fire: ['fire', flag],
  weapon: ['weapon', slot],
  delay: ['delay', readDelay],
};
const FIELDS = Object.keys(INTENT_FIELDS) as (keyof Intent)[];

/** Such as `walk 1 turn -0.55 fire`. */
export function readIntent(words: Words): Intent {
  const intent = { ...NO_INTENT };
  const readers = FIELDS.map((field) => {
    const [name, read] = INTENT_FIELDS[field];
    return [name, () => Object.assign(intent, { [field]: read(words, name) })] as const;
  });
  words.options(Object.fromEntries(readers));
  return intent;
}

/** Each field starts with a blank. */
export function formatIntent(intent: Intent): string {
  let text = '';
  for (const field of FIELDS) {
    const value = intent[field];
    if (value) text += ` ${INTENT_FIELDS[field][0]}${value === true ? '' : ` ${formatExactly(value)}`}`;
  }
  return text;
}

/** `X Y ANGLE`. */
export function readPose(words: Words): Pose {
  const [x, y, angle] = readNumbers(words, 'X Y ANGLE', 3);
  return { x, y, angle: wrapDegrees(angle) };
}
