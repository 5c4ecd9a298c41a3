import { type Line, quote, type Report, suggest } from '../../diagnostics.ts';
import { LONGEST_STATEMENT } from '../../words.ts';
import { KEYWORDS } from '../sort-lines.ts';

const SUBJECT_KEYS: readonly string[] = ['NO', 'SO', 'WE', 'EA', 'F', 'C'];
/** Other names for a sprite's and a door's image. */
const ALIASES: Readonly<Record<string, string>> = { 2: 'S', DO: 'D' };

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
  `(?<=\\.[a-z]{3,4}|,\\s{0,40}[+-]?\\d{1,9}|\\bR\\s+\\d+\\s+\\d+)\\s+(?=${KEY}(?:\\s+\\S|\\./)|[FC][+-]?\\d+\\s*,)`,
  'i',
);

/** Reads cub3D's own header lines. The first of a repeated key wins. */
export function readClassicKeys(lines: readonly Line[], report: Report, strict: boolean): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const severity = strict ? 'error' : 'warning';
  for (const line of lines) {
    const text = line.text.slice(0, LONGEST_STATEMENT).replace(/\s(#|\/\/)\s.*/, '');
    let index = 0;
    for (const part of text.trim().split(BETWEEN_ENTRIES)) {
      index = text.indexOf(part, index);
      const written = KEY_AT_START.exec(part)?.[0].toUpperCase();
      if (written === undefined) {
        report.add(severity, unknownKey(part.split(/\s/)[0], strict), line, index);
      } else {
        const key = ALIASES[written] ?? written;
        const value = part.slice(written.length).trim();
        const first = entries.get(key);
        if (strict && !SUBJECT_KEYS.includes(key)) report.error(unknownKey(written, strict), line, index);
        else if (first) {
          report.add(severity, `${key} was already given on line ${first.line.number}`, line, index);
        } else entries.set(key, { key, value, line, index: index + part.length - value.length });
      }
      index += part.length;
    }
  }
  return entries;
}

export function unknownKey(key: string, strict: boolean): string {
  if (strict) return `unknown key ${quote(key)}: the subject has only ${SUBJECT_KEYS.join(', ')}`;
  const hint = key.length > 2 ? suggest(key, KEYWORDS) : '';
  return `unknown key ${quote(key)} is ignored${hint.endsWith('?') ? hint : ''}`;
}
