import { rgb } from '../image/color.ts';
import { grouped, type Line, Problem, quote, suggest } from './diagnostics.ts';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
/** A string in straight or curly quotes, or a run of non-blanks in which blanks may stand beside a comma. */
const WORD = /["“]((?:[^"”\\]|\\.)*)["”]|'([^']*)'(?!\S)|[^\s,]+(?:(?:(?<=\d)\s+)?,\s*[^\s,]*)*|,/y;
export const LONGEST_STATEMENT = 20_000;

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
  private peek(): string | undefined {
    if (this.isDone) return undefined;
    const { position, index } = this;
    const word = this.word('a word');
    this.position = position;
    this.index = index;
    return word.toLowerCase();
  }

  /** Reads the next word only if it is this one. */
  accept(keyword: string): boolean {
    return this.peek() === keyword && this.word(keyword) !== '';
  }

  /** All that is left before a comment, such as a path with spaces. */
  rest(what: string): string {
    const first = this.word(what);
    if (this.isDone) return first;
    const start = this.index;
    while (!this.isDone) this.position += /^\S+/.exec(this.line.text.slice(this.position))?.[0].length ?? 1;
    return this.line.text.slice(start, this.position).trimEnd();
  }

  choice<T extends string>(
    what: string,
    known: readonly T[],
    word = this.word(`${what}: ${known.join(', ')}`),
  ): T {
    const found = known.find((candidate) => candidate === word.trim().toLowerCase());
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

  /** Reads options to the end of the statement, in any order. Returns where each one given stands. */
  options(readers: Readonly<Record<string, () => unknown>>): Map<string, number> {
    const given = new Map<string, number>();
    while (!this.isDone) {
      const option = this.choice('option', Object.keys(readers));
      if (given.has(option)) throw this.problem(`"${option}" is given twice`);
      given.set(option, this.index);
      readers[option]();
    }
    return given;
  }

  end(): void {
    if (!this.isDone) {
      throw this.problem(`unexpected ${quote(this.word('nothing more'))} at the end of the line`);
    }
  }
}
