import { CAUSES } from '../../world/map/trigger.ts';
import { grouped, type Line, nearestOf, Problem, type Severity } from '../diagnostics.ts';

export const SIDE_LIMIT = 32_768;
const HEADER_LINES_LIMIT = 10_000;
/** Room for the header, the map, and three grids of heights. */
const LINES_LIMIT = 150_000;

/** halfcast's own keys. They are whole words, so as not to collide with other projects' short ones. */
export const KEYWORDS = [
  'title',
  'include',
  'next',
  'shade',
  'fog',
  'ambient',
  'material',
  'clip',
  'cell',
  'weapon',
  'avatar',
  'sun',
  'ammo',
  'heights',
  'group',
  'when',
] as const;
export type Keyword = (typeof KEYWORDS)[number];

export interface Statement {
  readonly keyword: Keyword;
  readonly line: Line;
  /** A fault is only a warning where the line may be another project's private key. */
  readonly severity: Severity;
  /** The lines after a `heights` line, up to and with its `end`. */
  readonly body: readonly Line[];
}

export interface SortedLines {
  /** Lines that start with one of `KEYWORDS`. */
  readonly statements: Statement[];
  /** Other header lines: cub3D's keys, and ones we do not know. */
  readonly keys: Line[];
  readonly comments: Line[];
  readonly rows: Line[];
}

const FILE_ENDING = /\.(xpm|xpm42|png|jpe?g|bmp|wav|mp3|cub)\b/i;
/** What a row of cells seldom holds: a path, a file's ending, or a list of numbers. */
const VALUE = new RegExp(
  String.raw`[a-z\d.][/\\][a-z\d_]{2}|${FILE_ENDING.source}|\d\s*,\s*[+-]?\d+\s*,\s*[+-]?\d`,
  'i',
);
const CLASSIC_KEY = /^(NO|SO|WE|EA|F|C)$|^(NO|SO|WE|EA|FT|CT|DO|F|C|R)\s+(?![01](\s|$)|[01]{4})/i;

export const isComment = (line: Line): boolean => /^\s*(#|\/\/)/.test(line.text);

const CELL = /^\s*cell\s+(?:["“'](\S)["”'](?!\S)|(\S))/i;
const END = /^\s*end(?!\S)/i;
const TRIGGER = new RegExp(
  `^\\s*when\\s+(?:start|(?:${CAUSES.join('|')})\\s+\\S+)\\s+(?:then|after|again)\\s`,
  'i',
);

/**
 * Tells header lines from rows of the grid. No mark divides them, so this goes by what each line looks
 * like.
 */
export function sortLines(source: Iterable<Line>): SortedLines {
  const lines: Line[] = [];
  for (const line of source) if (lines.push(line) > LINES_LIMIT) break;
  const sorted: SortedLines = { statements: [], keys: [], comments: [], rows: [] };
  const cellCharacters = new Set('0123456789');
  for (const { text } of lines) {
    const declared = CELL.exec(text);
    if (declared) cellCharacters.add(declared[1] ?? declared[2]);
  }
  const shapes = shapesIn(lines, cellCharacters);
  let headerLines = 0;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const text = line.text.trimStart().slice(0, 1000);
    const keyword = keywordOf(text);
    const isSure = keyword !== undefined && (shapes[keyword]?.(text) ?? true);
    const followsRow = sorted.rows.at(-1)?.number === line.number - 1;
    if (isComment(line) && !(followsRow && isRowAfterAll(text, cellCharacters))) {
      sorted.comments.push(line);
    } else if (!isSure && isRow(text, cellCharacters, followsRow)) {
      sorted.rows.push(line);
      if (line.number - sorted.rows[0].number < SIDE_LIMIT) continue;
      throw new Problem(`the map has more rows than the limit of ${grouped(SIDE_LIMIT)}`, line);
    } else if (keyword) {
      const body = keyword === 'heights' && isSure ? bodyAfter(lines, i) : [];
      const severity = isSure && !/^[A-Z]+\b/.test(text) ? 'error' : 'warning';
      sorted.statements.push({ keyword, line, severity, body });
      i += body.length;
    } else {
      sorted.keys.push(line);
    }
    if (++headerLines > HEADER_LINES_LIMIT) {
      throw new Problem(`the header has more lines than the limit of ${grouped(HEADER_LINES_LIMIT)}`, line);
    }
  }
  if (lines.length > LINES_LIMIT) throw tooLong(lines);
  return sorted;
}

const tooLong = (lines: readonly Line[]): Problem =>
  new Problem(`the scene has more lines than the limit of ${grouped(LINES_LIMIT)}`, lines.at(-1));

function keywordOf(text: string): Keyword | undefined {
  const word = /^\s*([a-z]+)(?!\S)/i.exec(text)?.[1].toLowerCase();
  return KEYWORDS.find((keyword) => keyword === word);
}

/**
 * Stored scenes use some keywords as private keys, and may even spell them in a row. A line that starts
 * with one of these is surely ours only if the rest has the right shape, or if it is words in a scene that has
 * `cell` lines, which no other project's has.
 */
function shapesIn(
  lines: readonly Line[],
  cellCharacters: ReadonlySet<string>,
): Partial<Record<Keyword, (text: string) => boolean>> {
  const hasEnd = lines.some(({ text }) => END.test(text));
  const hasTriggers = lines.some(({ text }) => TRIGGER.test(text));
  const hasCells = lines.some(({ text }) => CELL.test(text));
  const isWords = (text: string): boolean => {
    const [, ...rest] = text.split(/\s+/);
    const couldBeRow = rest.length < 3 && isAllCells(text, cellCharacters);
    return (
      hasCells && !couldBeRow && !FILE_ENDING.test(text) && (rest.length > 1 || /^[a-z]/i.test(rest[0] ?? ''))
    );
  };
  return {
    sun: (text) => isWords(text) || /^sun\s+[\d.+-]+\s+[\d.+-]+\s+\d+\s*,/i.test(text),
    ammo: (text) => isWords(text) || /^ammo\s+\S+\s+(start|most)\s/i.test(text),
    heights: (text) =>
      isWords(text) ||
      /^heights\s+(bottom|top|roof)\s+(step|from)\s/i.test(text) ||
      (hasEnd &&
        (/\s(bottom|top|roof|step)(?!\S)/i.test(text) || (hasCells && !isAllCells(text, cellCharacters)))),
    group: (text) => isWords(text) || hasTriggers,
    when: (text) => isWords(text) || TRIGGER.test(text) || (hasTriggers && !VALUE.test(text)),
  };
}

const isAllCells = (text: string, cellCharacters: ReadonlySet<string>): boolean =>
  text.split('').every((cell) => cellCharacters.has(cell) || /[NSEWD\s]/.test(cell));

function bodyAfter(lines: readonly Line[], start: number): Line[] {
  for (let i = start + 1; i < lines.length && lines[i].file === lines[start].file; i++) {
    if (END.test(lines[i].text)) return lines.slice(start + 1, i + 1);
    if (/^\s*heights\s/i.test(lines[i].text)) break;
  }
  if (lines.length > LINES_LIMIT) throw tooLong(lines);
  throw new Problem('these heights never end: after their rows, add the line "end"', lines[start]);
}

/** A row may start with a wall written `#`, or with two diagonals. */
const isRowAfterAll = (text: string, cellCharacters: ReadonlySet<string>): boolean =>
  /^#+[01]/.test(text) || (cellCharacters.has('/') && /^\/\/\S*[01]/.test(text));

/** It starts with nearly a keyword, whose first letter may well be a cell, and does not end in a wall. */
function isMistypedStatement(text: string): boolean {
  const word = /^[a-z]{3,}(?=\s+\S)/i.exec(text)?.[0];
  return (
    word !== undefined &&
    new Set(word).size > 2 &&
    nearestOf(word, KEYWORDS) !== undefined &&
    !/[^\s,.]1$/.test(text)
  );
}

function isRow(text: string, cellCharacters: ReadonlySet<string>, followsRow: boolean): boolean {
  if (/^[01\s]+$/.test(text)) return true;
  const cells = text.replace(/\s/g, '').split('');
  const known = cells.filter((cell) => cellCharacters.has(cell)).length;
  if (known === cells.length && !text.includes(' ') && !CLASSIC_KEY.test(text)) return true;
  if (CLASSIC_KEY.test(text) || FILE_ENDING.test(text)) return false;
  // A private key, such as "DARK 1" or "T1 100", is a word and then a value.
  const isKeyAndValue = /^[a-z]\w*\s+\S/i.test(text) && !/^.[01]{2}/.test(text);
  // Where / or a comma is a cell, a row can look like a path or a list of numbers.
  if (VALUE.test(text)) return isAllCells(text, cellCharacters) && (followsRow || !isKeyAndValue);
  if (isMistypedStatement(text) && !isAllCells(text, cellCharacters)) return false;
  if (cellCharacters.has(text[0]) || /^[NSEW]$/.test(text)) return true;
  return followsRow ? known > 0 || !text.includes(' ') : known >= cells.length / 2 && !isKeyAndValue;
}
