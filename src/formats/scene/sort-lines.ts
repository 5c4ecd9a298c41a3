import { grouped, type Line, Problem } from '../diagnostics.ts';

export const SIDE_LIMIT = 32_768;
const HEADER_LINES_LIMIT = 10_000;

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
] as const;
export type Keyword = (typeof KEYWORDS)[number];

export interface SortedLines {
  /** Lines that start with one of `KEYWORDS`. */
  readonly statements: { readonly keyword: Keyword; readonly line: Line }[];
  /** Other header lines: cub3D's keys, and ones we do not know. */
  readonly keys: Line[];
  readonly comments: Line[];
  readonly rows: Line[];
}

/** What no row of cells holds: a path, a file's ending, or a list of numbers. */
const VALUE = /[a-z\d.][/\\][a-z\d_]{2}|\.(xpm|png|jpe?g|bmp|wav|mp3|cub)\b|\d\s*,\s*[+-]?\d+\s*,\s*[+-]?\d/i;
const CLASSIC_KEY = /^(NO|SO|WE|EA|F|C)$|^(NO|SO|WE|EA|FT|CT|DO|F|C|R)\s+(?![01](\s|$)|[01]{4})/i;

/**
 * Tells header lines from rows of the grid. No mark divides them, so this goes by what each line looks
 * like.
 */
export function sortLines(lines: Iterable<Line>): SortedLines {
  const sorted: SortedLines = { statements: [], keys: [], comments: [], rows: [] };
  const cellCharacters = new Set('0123456789');
  let count = 0;
  for (const line of lines) {
    const text = line.text.trimStart().slice(0, 1000);
    const word = /^[a-z]+(?!\S)/i.exec(text)?.[0].toLowerCase();
    const keyword = KEYWORDS.find((candidate) => candidate === word);
    const followsRow = sorted.rows.at(-1)?.number === line.number - 1;
    if (keyword) {
      sorted.statements.push({ keyword, line });
      if (keyword === 'cell') cellCharacters.add(text.slice(4).trimStart()[0]);
    } else if (/^(#|\/\/)/.test(text) && !(followsRow && /^#+[01]/.test(text))) {
      sorted.comments.push(line);
    } else if (isRow(text, cellCharacters, followsRow)) {
      sorted.rows.push(line);
      if (line.number - sorted.rows[0].number >= SIDE_LIMIT) {
        throw new Problem(`the map has more rows than the limit of ${grouped(SIDE_LIMIT)}`, line);
      }
    } else {
      sorted.keys.push(line);
    }
    if (++count - sorted.rows.length > HEADER_LINES_LIMIT) {
      throw new Problem(`the header has more lines than the limit of ${grouped(HEADER_LINES_LIMIT)}`, line);
    }
  }
  return sorted;
}

function isRow(text: string, cellCharacters: ReadonlySet<string>, followsRow: boolean): boolean {
  if (/^[01\s]+$/.test(text)) return true;
  const cells = text.replace(/\s/g, '').split('');
  const known = cells.filter((cell) => cellCharacters.has(cell)).length;
  if (known === cells.length && !text.includes(' ') && !CLASSIC_KEY.test(text)) return true;
  if (VALUE.test(text) || CLASSIC_KEY.test(text)) return false;
  if (cellCharacters.has(text[0]) || /^[NSEW]$/.test(text)) return true;
  // A private key, such as "DARK 1" or "T1 100", is a word and then a value.
  const isKeyAndValue = /^[a-z]\w*\s+\S/i.test(text) && !/^.[01]{2}/.test(text);
  return followsRow ? known > 0 || !text.includes(' ') : known >= cells.length / 2 && !isKeyAndValue;
}
