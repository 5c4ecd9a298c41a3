import { type Line, quote, type Report, suggest } from '../../diagnostics.ts';
import { LONGEST_STATEMENT, quotePath } from '../../words.ts';
import { KEYWORDS } from '../sort-lines.ts';

const SUBJECT_KEYS: readonly string[] = ['NO', 'SO', 'WE', 'EA', 'F', 'C'];
/** Other names for a sprite's and a door's image. */
const ALIASES: Readonly<Record<string, string>> = { 2: 'S', DO: 'D' };

/** What other projects' private keys for an image tend to mean. */
const LIKELY_KEYS = [
  { pattern: /door|^d\w?$/i, key: 'D', meaning: 'for doors' },
  { pattern: /sprite|^sp$/i, key: 'S', meaning: 'for the sprite, cell 2' },
  { pattern: /floor|^fl$/i, key: 'FT', meaning: 'for the floor' },
  { pattern: /ceil|^c[el]$/i, key: 'CT', meaning: 'for the ceiling' },
];

/** A key and its value, as in `NO ./north.xpm`. */
export interface Entry {
  readonly key: string;
  readonly value: string;
  readonly line: Line;
  /** Where the value starts in the line. */
  readonly index: number;
}

const KEY = '(?:NO|SO|WE|EA|FT|CT|DO|[FCSRD2])';
/** A key ends at a blank, or runs straight into a path or a colour. */
const KEY_AT_START = new RegExp(
  `^(?:${KEY}(?=[\\s./\\\\]|$)|(?:NO|SO|WE|EA)(?=\\S*[./\\\\])|[FC](?=[+-]?\\d+\\s*,))`,
  'i',
);
/** Another key may follow on the line once a value is whole: after a file's ending, a colour or a size. */
const BETWEEN_ENTRIES = new RegExp(
  `(?<=\\.[a-z]{3,4}|\\.xpm42|,\\s{0,40}[+-]?\\d{1,9}|\\bR\\s+\\d+\\s+\\d+)\\s+(?=${KEY}(?:\\s+\\S|\\./)|[FC][+-]?\\d+\\s*,)`,
  'i',
);

/** Reads cub3D's own header lines. The first of a repeated key wins. */
export function readClassicKeys(lines: readonly Line[], report: Report, strict: boolean): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const severity = strict ? 'error' : 'warning';
  for (const line of lines) {
    const text = line.text.slice(0, LONGEST_STATEMENT).replace(/\s(#|\/\/)\s.*/, '');
    if (strict && text !== line.text) report.error('the subject has no comments', line, text.length + 1);
    let index = 0;
    for (const [place, part] of text.trim().split(BETWEEN_ENTRIES).entries()) {
      index = text.indexOf(part, index);
      const written = KEY_AT_START.exec(part)?.[0].toUpperCase();
      if (written === undefined) {
        report.add(severity, strict ? notInSubject(part.split(/\s/)[0]) : adviceForKey(part), line, index);
      } else {
        const key = ALIASES[written] ?? written;
        const value = part.slice(written.length).trim();
        const first = entries.get(key);
        const fault = strict && SUBJECT_KEYS.includes(key) ? faultOfForm(part, written, place) : undefined;
        if (fault) report.error(fault, line, index);
        if (strict && !SUBJECT_KEYS.includes(key)) report.error(notInSubject(written), line, index);
        else if (first) {
          report.add(severity, `${key} was already given on line ${first.line.number}`, line, index);
        } else entries.set(key, { key, value, line, index: index + part.length - value.length });
      }
      index += part.length;
    }
  }
  return entries;
}

/** What the subject has against the way that a key is written. `place` counts the keys before it on its line. */
function faultOfForm(entry: string, key: string, place: number): string | undefined {
  if (place > 0) return `each key needs a line of its own: start one for ${key}`;
  if (!entry.startsWith(key)) return `write the key in capitals: ${key}`;
  return /\S/.test(entry[key.length] ?? '') ? `put a blank between ${key} and its value` : undefined;
}

export const notInSubject = (key: string): string =>
  `unknown key ${quote(key)}: the subject has only ${SUBJECT_KEYS.join(', ')}`;

/** Says that a line is ignored, and how to write what it may mean. */
function adviceForKey(entry: string): string {
  const [key] = entry.split(/\s/, 1);
  const value = entry.slice(key.length).trim();
  const ignored = `unknown key ${quote(key)} is ignored`;
  const isImage = /^\S+\.(xpm|xpm42|png|jpe?g|bmp)$/i.test(value);
  const guess = isImage ? LIKELY_KEYS.find(({ pattern }) => pattern.test(key)) : undefined;
  if (guess) return `${ignored}; if it is ${guess.meaning}, write the line: ${guess.key} ${value}`;
  const typo = key.length > 2 ? suggest(key, KEYWORDS) : '';
  if (typo.endsWith('?') && !isImage) return ignored + typo;
  if (!isImage) return `${ignored}; to keep it as a comment, start the line with #`;
  return `${ignored}; to use its image in a "cell" line, write the line: material ${quotePath(key.toLowerCase())} ${value}`;
}
