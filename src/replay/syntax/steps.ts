import { type Actions, NO_ACTIONS } from '../../app/input/actions.ts';
import { LONGEST_DRAG } from '../../app/input/mouse.ts';
import type { Line } from '../../formats/diagnostics.ts';
import type { Words } from '../../formats/words.ts';
import type { Size } from '../../terminal/cells.ts';
import type { Intent } from '../../world/actors/intent.ts';
import { STEEPEST_PITCH } from '../../world/actors/player.ts';
import type { Point, Pose } from '../../world/map/level.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import { type Condition, readCondition } from './conditions.ts';
import {
  LARGEST_NUMBER,
  readActions,
  readBytes,
  readDelay,
  readIntent,
  readName,
  readNumbers,
  readPoint,
  readPose,
  readSize,
} from './values.ts';
import { type Kind, requireGame } from './vocabularies.ts';

export const LONGEST_SCRIPT_HOURS = 24;
export const LONGEST_SCRIPT_TICKS: number = LONGEST_SCRIPT_HOURS * 3600 * TICKS_PER_SECOND;
export const DEFAULT_TIMEOUT_TICKS: number = 60 * TICKS_PER_SECOND;
const HIGHEST_FLIGHT = 1000;

/** A place that the free camera passes. What is left out is worked out from the path. */
export interface Waypoint extends Point {
  height?: number;
  angle?: number;
  pitch?: number;
  /** From the waypoint before. */
  ticks?: number;
}

/** With a condition, `ticks` is the time limit. */
export interface Span {
  readonly ticks: number;
  readonly until?: Condition;
}

/** What one player does. */
export type Move =
  | ({ readonly kind: 'hold'; readonly actions: Actions } & Span)
  | { readonly kind: 'walk-to' | 'fight-to'; readonly goal: Point }
  | { readonly kind: 'turn-to'; readonly target: number | Point }
  | { readonly kind: 'fly-to'; readonly waypoints: Waypoint[] }
  | { readonly kind: 'land' }
  | { readonly kind: 'skip-to'; readonly level: number }
  | { readonly kind: 'start'; readonly pose: Pose }
  | { readonly kind: 'intent'; readonly intent: Intent }
  | { readonly kind: 'delay'; readonly ticks: number }
  | { readonly kind: 'drag'; readonly columns: number; readonly rows: number }
  | { readonly kind: 'wheel'; readonly steps: number }
  | { readonly kind: 'input'; readonly bytes: Uint8Array };

type Statement =
  | Move
  | { readonly kind: 'meanwhile'; readonly move: Move }
  | ({ readonly kind: 'wait' } & Span)
  | { readonly kind: 'wait-for-all' | 'leave' }
  | { readonly kind: 'player'; readonly name: string; readonly isAfresh: boolean }
  | { readonly kind: 'bot'; readonly name: string }
  | { readonly kind: 'resize'; readonly size: Size }
  | { readonly kind: 'expect'; readonly condition: Condition }
  | { readonly kind: 'expect-frame'; readonly path: string };

/** A step that the library makes has no line. */
export type Step = Statement & { readonly line?: Line };

type Reader<T> = (words: Words, kind: Kind) => T;

const MOVES = {
  hold: (words, kind) => ({ kind: 'hold', actions: readActions(words, kind), ...readSpan(words, kind) }),
  press: (words, kind) => ({ kind: 'hold', actions: readActions(words, kind), ticks: 1 }),
  wait: (words, kind) => ({ kind: 'hold', actions: NO_ACTIONS, ...readSpan(words, kind) }),
  'walk-to': (words) => ({ kind: 'walk-to', goal: readPoint(words) }),
  'fight-to': (words) => ({ kind: 'fight-to', goal: readPoint(words) }),
  'turn-to': (words) => {
    const [x, y] = readNumbers(words, 'an angle, or X Y', 1, 2);
    return { kind: 'turn-to', target: y === undefined ? x : { x, y } };
  },
  'fly-to': (words) => ({ kind: 'fly-to', waypoints: [readWaypoint(words)] }),
  land: () => ({ kind: 'land' }),
  intent: (words) => ({ kind: 'intent', intent: readIntent(words) }),
  delay: (words) => ({ kind: 'delay', ticks: readDelay(words) }),
  drag: (words) => ({ kind: 'drag', columns: readMotion(words, 'columns'), rows: readMotion(words, 'rows') }),
  wheel: (words) => ({ kind: 'wheel', steps: readMotion(words, 'steps') }),
  input: (words) => ({ kind: 'input', bytes: readBytes(words, 'the bytes, in quotes') }),
} satisfies Record<string, Reader<Move>>;

const READERS = {
  ...MOVES,
  // On its own, a wait is nobody's move: it lets time pass for all.
  wait: (words, kind) => {
    if (!words.accept('for')) return { kind: 'wait', ...readSpan(words, kind) };
    words.expect('all');
    return { kind: 'wait-for-all' };
  },
  meanwhile: (words, kind) => {
    const keyword = words.choice('move', Object.keys(MOVES) as (keyof typeof MOVES)[]);
    if (GAME_KEYWORDS.includes(keyword)) requireGame(words, keyword, kind);
    return { kind: 'meanwhile', move: MOVES[keyword](words, kind) };
  },
  player: (words) => ({ kind: 'player', name: readName(words), isAfresh: words.accept('afresh') }),
  bot: (words) => ({ kind: 'bot', name: readName(words) }),
  'skip-to': (words) => ({ kind: 'skip-to', level: words.integer('the level', 1, LARGEST_NUMBER) }),
  start: (words) => ({ kind: 'start', pose: readPose(words) }),
  leave: () => ({ kind: 'leave' }),
  resize: (words) => ({ kind: 'resize', size: readSize(words) }),
  expect: (words, kind) =>
    words.accept('frame')
      ? { kind: 'expect-frame', path: readGoldenPath(words) }
      : { kind: 'expect', condition: readCondition(words, kind, ['frame']) },
} satisfies Record<string, Reader<Statement>>;

export type StepKeyword = keyof typeof READERS;
export const STEP_KEYWORDS = Object.keys(READERS) as StepKeyword[];
const GAME_KEYWORDS: readonly string[] = [
  'walk-to',
  'fight-to',
  'turn-to',
  'fly-to',
  'land',
  'intent',
  'delay',
  'player',
  'bot',
  'start',
  'skip-to',
  'leave',
];

/** Reads the rest of a line, for a document of this kind. */
export function readStep(keyword: StepKeyword, words: Words, kind: Kind): Step {
  if (GAME_KEYWORDS.includes(keyword)) requireGame(words, keyword, kind);
  const statement = READERS[keyword](words, kind);
  words.end();
  return Object.assign(statement, { line: words.line });
}

/** `2s`, or `until health < 50`, which may end in `timeout 2m`. */
function readSpan(words: Words, kind: Kind): Span {
  if (!words.accept('until')) return { ticks: words.duration() };
  const until = readCondition(words, kind);
  if (words.isDone) return { until, ticks: DEFAULT_TIMEOUT_TICKS };
  words.expect('timeout');
  return { until, ticks: words.duration() };
}

const readMotion = (words: Words, what: string): number => words.integer(what, -LONGEST_DRAG, LONGEST_DRAG);

function readWaypoint(words: Words): Waypoint {
  const waypoint: Waypoint = readPoint(words);
  words.options({
    height: () => (waypoint.height = words.number('the height', -HIGHEST_FLIGHT, HIGHEST_FLIGHT)),
    angle: () => (waypoint.angle = words.number('the angle', -LARGEST_NUMBER, LARGEST_NUMBER)),
    pitch: () => (waypoint.pitch = words.number('the pitch', -STEEPEST_PITCH, STEEPEST_PITCH)),
    in: () => (waypoint.ticks = words.duration()),
  });
  return waypoint;
}

/** A name needs no quotes for its blanks, so words after its ending are what shows a stray one. */
function readGoldenPath(words: Words): string {
  const isQuoted = words.isAtQuote;
  const path = words.path('a PNG file').replaceAll('\\', '/');
  const stray = isQuoted ? undefined : /\.png\s+(\S+)/i.exec(path)?.[1];
  if (stray !== undefined) throw words.problem(`unexpected "${stray}" after the file's name`);
  return path;
}
