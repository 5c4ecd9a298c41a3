import { rgb } from '../image/color.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';
import { grouped, type Line, Problem, quote, suggest } from './diagnostics.ts';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
/** A string in straight or curly quotes, or a run of non-blanks in which blanks may stand beside a comma. */
const WORD = /["“]((?:[^"”\\]|\\.)*)["”]|'([^']*)'(?!\S)|[^\s,]+(?:(?:(?<=\d)\s+)?,\s*[^\s,]*)*|,/y;
export const LONGEST_STATEMENT = 20_000;

/** In quotes, these stand for a quote and for any character. Other backslashes are a Windows path's own. */
const ESCAPE = /\\(?:(["”])|u\{(10[\da-f]{4}|[\da-f]{1,5})\}|\\)/gi;
const TICKS_PER_UNIT = {
  ticks: 1,
  ms: TICKS_PER_SECOND / 1000,
  s: TICKS_PER_SECOND,
  m: 60 * TICKS_PER_SECOND,
};

/** Writes a file's name so that `Words.path` reads it back, whatever it holds. */
export function quotePath(path: string): string {
  if (/^[\p{L}\p{N}_./:+@=~-]+$/u.test(path)) return path;
  const escape = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `"${path.replace(/[\\\p{C}\u2028\u2029]/gu, escape).replace(/["”]/g, '\\$&')}"`;
}

const withoutEscapes = (text: string): string =>
  text.replace(ESCAPE, (all, mark?: string, code?: string) =>
    code === undefined ? (mark ?? all) : String.fromCodePoint(Number.parseInt(code, 16)),
  );

/** Reads one statement of a scene or a script word by word. Whatever is wrong throws a Problem at its place. */
export class Words {
  /** Where the word last read begins. */
  index = 0;
  private position: number;

  constructor(
    readonly line: Line,
    start = 0,
  ) {
    if (line.text.length > LONGEST_STATEMENT) {
      throw new Problem(
        `the line is longer than the limit of ${grouped(LONGEST_STATEMENT)} characters`,
        line,
      );
    }
    this.position = start;
  }

  /** A `#` where a word could start begins a comment. */
  get isDone(): boolean {
    const { text } = this.line;
    while (/\s/.test(text[this.position] ?? '')) this.position++;
    return this.position >= text.length || text[this.position] === '#';
  }

  problem(message: string): Problem {
    return new Problem(message, this.line, this.index);
  }

  /** The next word. `what` names it in the message if it is missing. */
  word(what: string): string {
    const isDone = this.isDone;
    this.index = this.position;
    WORD.lastIndex = this.position;
    const match = isDone ? null : WORD.exec(this.line.text);
    if (!match) throw this.problem(`expected ${what}`);
    if (/^["“]/.test(match[0]) && match[1] === undefined) throw this.problem('this quote is never closed');
    this.position = WORD.lastIndex;
    return match[1] ?? match[2] ?? match[0];
  }

  /** The next word, with any that one of the `joiners` ties to it across blanks, as in `160 x 48`. */
  joined(what: string, joiners: string): string {
    let word = this.word(what);
    const { index } = this;
    const ties = (character = ' '): boolean => joiners.includes(character.toLowerCase());
    while (!this.isDone && (ties(word.at(-1)) || ties(this.line.text[this.position]))) {
      word += this.word(what);
    }
    this.index = index;
    return word;
  }

  /** The next word in lower case, left unread. */
  peek(): string | undefined {
    if (this.isDone) return undefined;
    const { position, index } = this;
    const word = this.symbol('a word');
    this.position = position;
    this.index = index;
    return word.toLowerCase();
  }

  /** Reads the next word only if it is this one. */
  accept(keyword: string): boolean {
    return this.peek() === keyword && this.word(keyword) !== '';
  }

  /** Reads what a sticky pattern matches next, if it does. */
  match(pattern: RegExp): string | undefined {
    if (this.isDone) return undefined;
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.line.text)?.[0];
    if (found === undefined) return undefined;
    this.index = this.position;
    this.position += found.length;
    return found;
  }

  /** Reads a word that has to be this one. */
  expect(keyword: string): void {
    const word = this.symbol(`"${keyword}"`);
    if (word.toLowerCase() !== keyword) throw this.problem(`expected "${keyword}", not ${quote(word)}`);
  }

  /** Like `word`, but any character that stands alone is itself, even a quote or a comma. */
  symbol(what: string): string {
    return this.match(/\S(?!\S)/y) ?? this.word(what);
  }

  /** One word, or any text in quotes. */
  string(what: string): string {
    const word = this.word(what);
    return /["“]/.test(this.line.text[this.index]) ? withoutEscapes(word) : word;
  }

  /** Whether the next word is in quotes. */
  get isAtQuote(): boolean {
    return !this.isDone && /^(["“]|'[^']*'(?!\S))/.test(this.line.text.slice(this.position));
  }

  /** The end of the statement: text in quotes with nothing after it, or bare words. Escapes are left in. */
  text(what: string): string {
    return this.last(what, () => this.word(what));
  }

  /** A file's name that ends the statement. It needs quotes only if it starts with one or holds ` #`. */
  path(what: string): string {
    return this.last(what, () => this.string(what));
  }

  private last(what: string, readQuoted: () => string): string {
    if (!this.isAtQuote) return this.rest(what);
    const text = readQuoted();
    this.end();
    return text;
  }

  /** All that is left before a comment, with any quotes but those round the whole. */
  rest(what: string): string {
    const first = this.word(what);
    if (this.isDone) return first;
    const start = this.index;
    while (!this.isDone) this.position += /^\S+/.exec(this.line.text.slice(this.position))?.[0].length ?? 1;
    return this.line.text.slice(start, this.position).trimEnd();
  }

  choice<T extends string>(what: string, known: readonly T[], given?: string): T {
    const word = given ?? this.word(this.isDone ? `${what}: ${known.join(', ')}` : what);
    const wanted = word.trim().toLowerCase();
    const found = known.find((candidate) => candidate === wanted);
    if (found === undefined) throw this.problem(`unknown ${what} ${quote(word)}${suggest(word, known)}`);
    return found;
  }

  number(what: string, low: number, high: number, word = this.word(what)): number {
    const text = word.trim();
    if (!NUMBER.test(text)) {
      const hint = /^[+-]?\d+,\d+$/.test(text) ? '; write decimals with a point' : '';
      throw this.problem(`${what} must be a number, not ${quote(text)}${hint}`);
    }
    const value = Number(text);
    if (value < low || value > high) {
      throw this.problem(`${what} must be from ${grouped(low)} to ${grouped(high)}, not ${quote(text)}`);
    }
    return value;
  }

  integer(what: string, low: number, high: number, word = this.word(what)): number {
    const value = this.number(what, low, high, word);
    if (!Number.isInteger(value)) throw this.problem(`${what} must be a whole number, not ${quote(word)}`);
    return value;
  }

  /** Ticks, written as `30`, `30 ticks`, `1.5s` or `500 ms`. */
  duration(): number {
    const word = this.word('a duration, such as 30 (ticks) or 1.5s');
    const suffixAt = word.search(/(?<![a-z])[a-z]*$/i);
    const value = this.number('a duration', 0, Infinity, word.slice(0, suffixAt) || word);
    const units = Object.keys(TICKS_PER_UNIT) as (keyof typeof TICKS_PER_UNIT)[];
    const suffix = word.slice(suffixAt) || (units.find((unit) => this.accept(unit)) ?? 'ticks');
    const unit = this.choice('unit', units, suffix);
    if (unit === 'ticks' && !Number.isInteger(value)) {
      throw this.problem(`ticks are whole; for seconds, write ${value}s`);
    }
    return Math.round(value * TICKS_PER_UNIT[unit]);
  }

  /** A word in the form that `shape` shows, such as "X,Y" or "COLSxROWS", split into its parts. */
  parts(shape: string, word = this.word(shape)): string[] {
    const separator = shape.includes(',') ? /,/ : /[x×]/;
    const parts = word.toLowerCase().split(separator);
    if (parts.length !== shape.split(separator).length) {
      throw this.problem(`expected ${shape}, not ${quote(word)}`);
    }
    return parts;
  }

  color(word = this.word('a colour, R,G,B')): number {
    const parts = word.split(',');
    if (parts.length !== 3 || parts.some((part) => part.trim() === '')) {
      throw this.problem(`a colour is three numbers from 0 to 255 with commas between, not ${quote(word)}`);
    }
    const [red, green, blue] = parts.map((part, i) =>
      this.integer(['red', 'green', 'blue'][i], 0, 255, part),
    );
    return rgb(red, green, blue);
  }

  /**
   * Reads options to the end of the statement, in any order. Returns where each one given stands.
   * `advise` may have a better end for the message about a word that is no option.
   */
  options(
    readers: Readonly<Record<string, () => unknown>>,
    advise?: (word: string) => string | undefined,
  ): Map<string, number> {
    const given = new Map<string, number>();
    const known = Object.keys(readers);
    while (!this.isDone) {
      const word = this.word('an option');
      const advice = known.includes(word.toLowerCase()) ? undefined : advise?.(word);
      if (advice) throw this.problem(`unknown option ${quote(word)}${advice}`);
      const option = this.choice('option', known, word);
      if (given.has(option)) throw this.problem(`"${option}" is given twice`);
      given.set(option, this.index);
      readers[option]();
    }
    return given;
  }

  end(): void {
    if (this.isDone) return;
    const stray = this.symbol('nothing more');
    const hint = stray.startsWith('//') ? '; after a statement, a comment starts with #' : '';
    throw this.problem(`unexpected ${quote(stray)} at the end of the line${hint}`);
  }
}
