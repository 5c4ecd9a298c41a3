import type { Bitmap } from '../../../image/bitmap.ts';
import { OPAQUE, rgb } from '../../../image/color.ts';
import { Problem, quote, type Report } from '../../diagnostics.ts';
import { requireText } from '../../files.ts';
import type { SizeCheck } from '../image-limits.ts';
import { readPixels, VALUES } from './pixels.ts';
import { isLineEnd, Strings } from './strings.ts';
import { x11Color } from './x11-colors.ts';

const QUOTE = 0x22;
const SLASH = 0x2f;
const STAR = 0x2a;
/** The keys that can give a colour, best first. `s` gives a symbol instead. */
const COLOR_KEYS = ['c', 'g', 'g4', 'm'];
const USUAL_DEFINITION = /^\s+c (#\w+)$/;
const MOST_WARNINGS = 20;

/** The C strings of an XPM. Inside one, comment marks and backslashes are plain characters. */
class QuotedStrings extends Strings {
  next(): boolean {
    const { bytes } = this;
    for (let at = this.end + 1; at < bytes.length; at++) {
      if (bytes[at] === QUOTE) {
        this.start = at + 1;
        this.end = bytes.indexOf(QUOTE, this.start);
        if (this.end < 0) throw this.problem('this string is never closed');
        return true;
      }
      if (bytes[at] === SLASH && bytes[at + 1] === STAR) {
        const close = bytes.indexOf('*/', at + 2);
        if (close < 0) return false;
        at = close + 1;
      } else if (bytes[at] === SLASH && bytes[at + 1] === SLASH) {
        while (at < bytes.length && !isLineEnd(bytes[at])) at++;
      }
    }
    return false;
  }
}

export function readXpm(bytes: Buffer, report: Report, checkSize: SizeCheck): Bitmap {
  const strings = new QuotedStrings(bytes, report.file);
  if (bytes.toString('latin1', 0, 256).includes('\0')) requireText(bytes);
  if (!strings.next()) throw new Problem('not an XPM, PNG, JPEG or BMP image');
  const values = VALUES.exec(strings.text);
  if (!values) {
    throw strings.problem('an XPM starts with its values: "width height colours characters-per-pixel"');
  }
  const unknownNames = new Set<string>();
  const readColor = (definition: string, offset: number): number | undefined => {
    const name = USUAL_DEFINITION.exec(definition)?.[1] ?? colorName(definition);
    if (name === undefined) return undefined;
    const color = parseColor(name);
    if (color === undefined && unknownNames.size < MOST_WARNINGS && !unknownNames.has(name)) {
      unknownNames.add(name);
      report.warn(`unknown colour ${quote(name)}; using black`, ...strings.place(offset));
    }
    return color ?? OPAQUE;
  };
  return readPixels(strings, values, { readColor, colorForm: '"c" value' }, checkSize);
}

/** The best value in a list such as `s edge m black c light grey`. */
function colorName(definition: string): string | undefined {
  const values: Record<string, string[]> = {};
  let words: string[] | undefined;
  for (const word of definition.trim().split(/\s+/)) {
    const isKey = (word === 's' || COLOR_KEYS.includes(word)) && words?.length !== 0;
    if (isKey) words = values[word] = [];
    else words?.push(word);
  }
  return COLOR_KEYS.map((key) => values[key]?.join(' ')).find(Boolean);
}

function parseColor(name: string): number | undefined {
  if (/^#([\da-f]{3}){1,4}$/i.test(name)) {
    if (name.length === 7) return OPAQUE | Number.parseInt(name.slice(1), 16);
    const digits = (name.length - 1) / 3;
    return fromHex([0, 1, 2].map((i) => name.slice(1 + i * digits, 1 + (i + 1) * digits)));
  }
  if (/^rgb:([\da-f]{1,4}\/){2}[\da-f]{1,4}$/i.test(name)) return fromHex(name.slice(4).split('/'));
  if (/^(none|transparent)$/i.test(name)) return 0;
  const color = x11Color(name);
  return color === undefined ? undefined : OPAQUE | color;
}

/** From channels of one to four digits each. */
function fromHex(channels: readonly string[]): number {
  const [red, green, blue] = channels.map((digits) => Number.parseInt(digits.repeat(2).slice(0, 2), 16));
  return OPAQUE | rgb(red, green, blue);
}
