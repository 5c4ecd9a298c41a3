import { LONGEST_DRAG } from '../app/client.ts';
import { ACTIONS, type Action, type Actions, FULL, NO_ACTIONS } from '../app/input/actions.ts';
import { type Line, quote } from '../formats/diagnostics.ts';
import type { Words } from '../formats/words.ts';
import { LARGEST_SIZE, type Size } from '../terminal/cells.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';

export const STEP_KEYWORDS = ['hold', 'press', 'wait', 'drag', 'wheel', 'resize', 'input', 'expect'] as const;
export const LONGEST_SCRIPT_TICKS: number = 24 * 3600 * TICKS_PER_SECOND;
const DEFAULT_TOLERANCE = 0.01;
const ACTION_NAMES = Object.keys(ACTIONS) as Action[];
const TICKS_PER_UNIT = {
  ticks: 1,
  ms: TICKS_PER_SECOND / 1000,
  s: TICKS_PER_SECOND,
  m: 60 * TICKS_PER_SECOND,
};
const ESCAPES: Readonly<Record<string, string>> = {
  e: '\x1b',
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  '"': '"',
};

/** How many numbers each part of a screen's state is. 0 is a word. */
const STATE_SHAPES = {
  position: 2,
  angle: 1,
  pitch: 1,
  health: 1,
  score: 1,
  kills: 1,
  keys: 0,
  level: 1,
  status: 0,
  zoom: 1,
  pan: 2,
  rotation: 3,
  height: 1,
  projection: 0,
  spin: 0,
  style: 0,
  fit: 0,
  address: 0,
};
const SUBJECTS = ['text', 'no-text', 'frame', ...Object.keys(STATE_SHAPES)];

export type Expectation = { readonly line: Line } & (
  | { readonly kind: 'text'; readonly text: string; readonly isShown: boolean }
  | { readonly kind: 'frame'; readonly path: string }
  | {
      readonly kind: 'state';
      readonly name: string;
      readonly value: string | number[];
      readonly tolerance: number;
    }
);

/** Only `hold` takes time. */
export type Step =
  | { readonly kind: 'hold'; readonly actions: Actions; readonly ticks: number }
  | { readonly kind: 'drag'; readonly columns: number; readonly rows: number }
  | { readonly kind: 'wheel'; readonly steps: number }
  | { readonly kind: 'resize'; readonly size: Size }
  | { readonly kind: 'input'; readonly bytes: Uint8Array }
  | { readonly kind: 'expect'; readonly expectation: Expectation };

const READERS: Readonly<Record<(typeof STEP_KEYWORDS)[number], (words: Words) => Step>> = {
  hold: (words) => ({ kind: 'hold', actions: readActions(words), ticks: readDuration(words) }),
  press: (words) => ({ kind: 'hold', actions: readActions(words), ticks: 1 }),
  wait: (words) => ({ kind: 'hold', actions: NO_ACTIONS, ticks: readDuration(words) }),
  drag: (words) => ({ kind: 'drag', columns: readMotion(words, 'columns'), rows: readMotion(words, 'rows') }),
  wheel: (words) => ({ kind: 'wheel', steps: readMotion(words, 'steps') }),
  resize: (words) => ({ kind: 'resize', size: readSize(words) }),
  input: (words) => ({ kind: 'input', bytes: readBytes(words, 'the bytes, in quotes') }),
  expect: (words) => ({ kind: 'expect', expectation: readExpectation(words) }),
};

export function readStep(keyword: (typeof STEP_KEYWORDS)[number], words: Words): Step {
  const step = READERS[keyword](words);
  words.end();
  return step;
}

export function readSize(words: Words): Size {
  const [columns, rows] = words.parts('COLUMNSxROWS', words.joined('COLUMNSxROWS', 'x×'));
  return {
    columns: words.integer('columns', 1, LARGEST_SIZE.columns, columns),
    rows: words.integer('rows', 1, LARGEST_SIZE.rows, rows),
  };
}

/** Such as `forward+turn-left:55%`. */
function readActions(words: Words): Actions {
  const actions: Partial<Record<Action, number>> = {};
  for (const part of words.joined('an action', '+').split('+')) {
    const [name, strength] = part.split(/:(.*)/);
    const action = words.choice('action', ACTION_NAMES, name.replaceAll('_', '-'));
    actions[action] =
      strength === undefined ? FULL : words.integer('a strength', 1, FULL, strength.replace(/%$/, ''));
  }
  return actions;
}

function readDuration(words: Words): number {
  const [, amount, suffix] =
    /^(.*?)([a-z]*)$/i.exec(words.word('a duration, such as 30 (ticks) or 1.5s')) ?? [];
  const units = Object.keys(TICKS_PER_UNIT) as (keyof typeof TICKS_PER_UNIT)[];
  const value = words.number('a duration', 0, Infinity, amount || suffix);
  const unit = suffix || !words.isDone ? words.choice('unit', units, suffix || undefined) : 'ticks';
  if (unit === 'ticks' && !Number.isInteger(value)) {
    throw words.problem(`ticks are whole; for seconds, write ${value}s`);
  }
  return Math.round(value * TICKS_PER_UNIT[unit]);
}

const readMotion = (words: Words, what: string): number => words.integer(what, -LONGEST_DRAG, LONGEST_DRAG);

function readBytes(words: Words, what: string): Buffer {
  const pieces = words.rest(what).split(/(\\x[\da-f]{2}|\\u[\da-f]{4}|\\.?)/i);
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

function readExpectation(words: Words): Expectation {
  const { line } = words;
  const name = words.choice('expectation', SUBJECTS);
  if (name === 'frame') return { line, kind: 'frame', path: words.rest('a PNG file').replaceAll('\\', '/') };
  if (name === 'text' || name === 'no-text') {
    return {
      line,
      kind: 'text',
      text: readBytes(words, 'the text, in quotes').toString(),
      isShown: name === 'text',
    };
  }
  const count = STATE_SHAPES[name as keyof typeof STATE_SHAPES];
  if (count === 0) {
    return { line, kind: 'state', name, value: words.word('a value').toLowerCase(), tolerance: 0 };
  }
  const value = Array.from({ length: count }, () => words.number(name, -1e12, 1e12));
  const tolerance = words.accept('within') ? words.number('the tolerance', 0, 1e12) : DEFAULT_TOLERANCE;
  return { line, kind: 'state', name, value, tolerance };
}
