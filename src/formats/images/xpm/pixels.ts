import { Bitmap } from '../../../image/bitmap.ts';
import { quote } from '../../diagnostics.ts';
import type { SizeCheck } from '../image-limits.ts';
import { Palette, UNDEFINED } from './palette.ts';
import type { Strings } from './strings.ts';

const MOST_CHARACTERS = 32;

/** The width, the height, the number of colours, and the characters in a pixel. */
export const VALUES: RegExp = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)/;

/** How XPM and XPM42 differ, once their strings are found. */
export interface Dialect {
  /** Reads what follows a colour's code, which is `offset` characters long. */
  readonly readColor: (definition: string, offset: number) => number | undefined;
  /** What a colour that cannot be read lacks. */
  readonly colorForm: string;
}

/** Reads the colours and the rows that follow a match of `VALUES`. */
export function readPixels(
  strings: Strings,
  values: readonly string[],
  { readColor, colorForm }: Dialect,
  checkSize: SizeCheck,
): Bitmap {
  const [width, height, colors, characters] = values.slice(1, 5).map(Number);
  checkSize(width, height, strings.place()[0]);
  if (characters < 1 || characters > MOST_CHARACTERS) {
    throw strings.problem(`characters per pixel must be from 1 to ${MOST_CHARACTERS}, not ${characters}`);
  }
  if (width * height * characters > strings.bytes.length) {
    throw strings.problem(`the XPM claims ${width}x${height} pixels, but is too short to hold them`);
  }

  const palette = new Palette(strings.bytes, characters);
  for (let i = 0; i < colors; i++) {
    if (!strings.next()) throw strings.problem(`the XPM ends after ${i} of its ${colors} colours`);
    const color = readColor(strings.text.slice(characters), characters);
    if (color === undefined) throw strings.problem(`colour ${i + 1} of ${colors} has no ${colorForm}`);
    palette.set(strings.start, color);
  }
  const image = new Bitmap(width, height);
  for (let y = 0; y < height; y++) {
    if (!strings.next()) throw strings.problem(`the XPM ends after ${y} of its ${height} rows`);
    const found = Math.floor((strings.end - strings.start) / characters);
    if (found < width) throw strings.problem(`this row has ${found} pixels, but the image is ${width} wide`);
    readRow(strings, palette, characters, image.pixels.subarray(y * width, (y + 1) * width));
  }
  return image;
}

function readRow(strings: Strings, palette: Palette, characters: number, row: Int32Array): void {
  palette.lookUp(strings.start, row);
  const offset = row.indexOf(UNDEFINED) * characters;
  if (offset < 0) return;
  const code = strings.bytes.toString('latin1', strings.start + offset, strings.start + offset + characters);
  throw strings.problem(`pixel ${quote(code)} is not in the colour table`, offset);
}
