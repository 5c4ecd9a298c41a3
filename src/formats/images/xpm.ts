import { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE, rgb } from '../../image/color.ts';
import { type Line, Problem, quote, type Report } from '../diagnostics.ts';
import { requireText } from '../files.ts';
import { checkImageSize } from './image-limits.ts';
import { x11Color } from './x11-colors.ts';

const QUOTE = 0x22;
const SLASH = 0x2f;
const STAR = 0x2a;
/** The keys that can give a colour, best first. `s` gives a symbol instead. */
const COLOR_KEYS = ['c', 'g', 'g4', 'm'];
/** No colour has this value: it is transparent, yet not black. */
const UNDEFINED = 1;
const MOST_CHARACTERS = 32;
const USUAL_DEFINITION = /^\s+c (#\w+)$/;

/** Walks the C strings of an XPM. Inside one, comment marks and backslashes are plain characters. */
class Strings {
  start = 0;
  end = -1;

  constructor(
    readonly bytes: Buffer,
    private readonly file: string,
  ) {}

  get text(): string {
    return this.bytes.toString('latin1', this.start, Math.min(this.end, this.start + 1000));
  }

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

  /** Counts lines only when there is something to report. */
  place(offset = 0): [Line, number] {
    const { bytes } = this;
    let number = 1;
    let start = 0;
    for (let at = 0; at < this.start; at++) {
      if (!isLineEnd(bytes[at])) continue;
      if (bytes[at] === 0x0a || bytes[at + 1] !== 0x0a) number++;
      start = at + 1;
    }
    let end = this.start;
    while (end < bytes.length && !isLineEnd(bytes[end])) end++;
    return [
      { file: this.file, number, text: bytes.toString('latin1', start, end) },
      this.start + offset - start,
    ];
  }

  problem(message: string, offset = 0): Problem {
    return new Problem(message, ...this.place(offset));
  }
}

const isLineEnd = (byte: number): boolean => byte === 0x0a || byte === 0x0d;

/** Colours by pixel code. One or two characters index a table, which is several times faster than a Map. */
class Palette {
  private readonly table: Int32Array;
  private readonly map = new Map<string | number, number>();

  constructor(
    private readonly bytes: Buffer,
    private readonly characters: number,
  ) {
    this.table = new Int32Array(characters <= 2 ? 1 << (8 * characters) : 0).fill(UNDEFINED);
  }

  set(at: number, color: number): void {
    if (this.characters <= 2) this.table[this.bytes.readUIntBE(at, this.characters)] = color;
    else this.map.set(this.longCode(at), color);
  }

  /** Fills a row with the colours of the codes from `start` on. */
  lookUp(start: number, row: Int32Array): void {
    const { bytes, characters, table } = this;
    if (characters === 1) {
      for (let x = 0; x < row.length; x++) row[x] = table[bytes[start + x]];
    } else if (characters === 2) {
      for (let x = 0, at = start; x < row.length; x++, at += 2) {
        row[x] = table[(bytes[at] << 8) | bytes[at + 1]];
      }
    } else {
      for (let x = 0; x < row.length; x++) {
        row[x] = this.map.get(this.longCode(start + x * characters)) ?? UNDEFINED;
      }
    }
  }

  private longCode(at: number): string | number {
    const { bytes, characters } = this;
    if (characters > 4) return bytes.toString('latin1', at, at + characters);
    return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + characters - 1];
  }
}

export function readXpm(bytes: Buffer, report: Report): Bitmap {
  const strings = new Strings(bytes, report.file);
  if (bytes.toString('latin1', 0, 256).includes('\0')) requireText(bytes);
  if (!strings.next()) throw new Problem('not a PNG or XPM image');
  const values = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)/.exec(strings.text);
  if (!values) {
    throw strings.problem('an XPM starts with its values: "width height colours characters-per-pixel"');
  }
  const [width, height, colors, characters] = values.slice(1).map(Number);
  checkImageSize(width, height, strings.place()[0]);
  if (characters < 1 || characters > MOST_CHARACTERS) {
    throw strings.problem(`characters per pixel must be from 1 to ${MOST_CHARACTERS}, not ${characters}`);
  }
  if (width * height * characters > bytes.length) {
    throw strings.problem(`the XPM claims ${width}x${height} pixels, but is too short to hold them`);
  }

  const palette = readPalette(strings, colors, characters, report);
  const image = new Bitmap(width, height);
  for (let y = 0; y < height; y++) {
    if (!strings.next()) throw strings.problem(`the XPM ends after ${y} of its ${height} rows`);
    const found = Math.floor((strings.end - strings.start) / characters);
    if (found < width) throw strings.problem(`this row has ${found} pixels, but the image is ${width} wide`);
    readRow(strings, palette, characters, image.pixels.subarray(y * width, (y + 1) * width));
  }
  return image;
}

function readPalette(strings: Strings, colors: number, characters: number, report: Report): Palette {
  const palette = new Palette(strings.bytes, characters);
  const unknownNames = new Set<string>();
  for (let i = 0; i < colors; i++) {
    if (!strings.next()) throw strings.problem(`the XPM ends after ${i} of its ${colors} colours`);
    const definition = strings.text.slice(characters);
    const name = USUAL_DEFINITION.exec(definition)?.[1] ?? colorName(definition);
    if (name === undefined) throw strings.problem(`colour ${i + 1} of ${colors} has no "c" value`);
    const color = parseColor(name);
    if (color === undefined && unknownNames.size < 20 && !unknownNames.has(name)) {
      unknownNames.add(name);
      report.warn(`unknown colour ${quote(name)}; using black`, ...strings.place(characters));
    }
    palette.set(strings.start, color ?? OPAQUE);
  }
  return palette;
}

function readRow(strings: Strings, palette: Palette, characters: number, row: Int32Array): void {
  palette.lookUp(strings.start, row);
  const offset = row.indexOf(UNDEFINED) * characters;
  if (offset < 0) return;
  const code = strings.bytes.toString('latin1', strings.start + offset, strings.start + offset + characters);
  throw strings.problem(`pixel ${quote(code)} is not in the colour table`, offset);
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
    const channel = (i: number): number =>
      Number.parseInt(
        name
          .slice(1 + i * digits, 1 + (i + 1) * digits)
          .repeat(2)
          .slice(0, 2),
        16,
      );
    return OPAQUE | rgb(channel(0), channel(1), channel(2));
  }
  if (/^(none|transparent)$/i.test(name)) return 0;
  const color = x11Color(name);
  return color === undefined ? undefined : OPAQUE | color;
}
