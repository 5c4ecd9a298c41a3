import { OPAQUE, RGB_MASK } from '../image/color.ts';
import type { HeightMap } from '../world/height-map.ts';
import { Problem, quote, type Report } from './diagnostics.ts';
import { MEGABYTE, requireText } from './files.ts';

export const HEIGHT_MAP_BYTES_LIMIT: number = 256 * MEGABYTE;
const POINTS_LIMIT = 16 * 1024 * 1024;
/** What a 64-bit integer becomes when a survey has no data for a point. */
const NO_DATA = Number('-9223372036854775808');
const HIGHEST = 1e30;
const POINT = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:,(?:0x|#)([\da-f]{1,8}))?$/i;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const COMMA = 0x2c;
const MINUS = 0x2d;
const ZERO = 0x30;
/** The value of each byte as a hexadecimal digit, or 255. */
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

export function readHeightMap(file: Buffer, report: Report): HeightMap {
  requireText(file);
  const bytes = file.subarray(file.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0);
  // Maps pasted from a web page have no-break spaces.
  for (let at = bytes.indexOf('\u00a0'); at >= 0; at = bytes.indexOf('\u00a0', at)) {
    bytes.fill(SPACE, at, at + 2);
  }

  const reader = new PointReader(bytes, report);
  const rowEnds: number[] = [];
  let columns = 0;
  for (let at = 0, line = 1; at < bytes.length && !report.isFull; line++) {
    const before = reader.count;
    at = reader.readLine(at, line);
    at += bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1;
    if (reader.count === before) continue;
    columns = Math.max(columns, reader.count - before);
    if (columns * rowEnds.push(reader.count) > POINTS_LIMIT) {
      throw new Problem('the map has more points than the limit of 16M');
    }
  }
  const { heights, colors, min, max, count } = reader;
  if (count === 0) throw new Problem('no heights: a map is rows of numbers with blanks between');
  if (min > max && report.errorCount === 0) throw new Problem('no heights: every point is marked as missing');
  return {
    columns,
    rows: rowEnds.length,
    heights: toRectangle(heights, rowEnds, columns, (length) => new Float32Array(length).fill(Number.NaN)),
    colors: colors && toRectangle(colors, rowEnds, columns, (length) => new Int32Array(length)),
    min,
    max,
  };
}

/** Pads ragged rows out to the widest. */
function toRectangle<T extends Float32Array | Int32Array>(
  points: T,
  rowEnds: number[],
  columns: number,
  blank: (length: number) => T,
): T {
  const length = columns * rowEnds.length;
  if (rowEnds.at(-1) === length) return points.subarray(0, length) as T;
  const padded = blank(length);
  for (const [row, end] of rowEnds.entries()) {
    padded.set(points.subarray(rowEnds[row - 1] ?? 0, end), row * columns);
  }
  return padded;
}

/** Reads points end to end. Maps run to millions of them, so the usual forms never become strings. */
class PointReader {
  /** As long as the file could need. The system commits only the part that gets written. */
  readonly heights: Float32Array;
  colors: Int32Array | undefined;
  count = 0;
  min = Infinity;
  max = -Infinity;

  constructor(
    private readonly bytes: Buffer,
    private readonly report: Report,
  ) {
    this.heights = new Float32Array(Math.min(POINTS_LIMIT + 1, (bytes.length >> 1) + 1));
  }

  /** Returns where the line ends. */
  readLine(lineStart: number, line: number): number {
    const { bytes } = this;
    const { length } = bytes;
    let at = lineStart;
    while (at < length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN && this.count <= POINTS_LIMIT) {
      if (bytes[at] <= SPACE) {
        at++;
        continue;
      }
      const start = at;
      if (bytes[at] === MINUS) at++;
      const first = at;
      let height = 0;
      while (at < length && DIGITS[bytes[at]] < 10) height = height * 10 + bytes[at++] - ZERO;
      const isInteger = at > first && at - first < 16;
      let color = -1;
      if (
        at + 3 < length &&
        bytes[at] === COMMA &&
        bytes[at + 1] === ZERO &&
        (bytes[at + 2] | 0x20) === 0x78 &&
        DIGITS[bytes[at + 3]] < 16
      ) {
        const end = Math.min(length, at + 11);
        for (at += 3, color = 0; at < end && DIGITS[bytes[at]] < 16; ) {
          color = ((color << 4) | DIGITS[bytes[at++]]) & RGB_MASK;
        }
      }
      if (isInteger && (at === length || bytes[at] <= SPACE)) {
        this.store(first > start ? 0 - height : height, color);
      } else at = this.readUnusual(start, lineStart, line);
      if (this.report.isFull) break;
    }
    return at;
  }

  private readUnusual(start: number, lineStart: number, number: number): number {
    const { bytes, report } = this;
    let end = start;
    while (end < bytes.length && bytes[end] > SPACE) end++;
    const word = bytes.toString('utf8', start, Math.min(end, start + 200));
    const match = POINT.exec(word);
    const height = Number(match?.[1]);
    if (Math.abs(height) <= HIGHEST) {
      this.store(
        height === NO_DATA ? Number.NaN : height,
        match?.[2] ? Number.parseInt(match[2], 16) & RGB_MASK : -1,
      );
      return end;
    }
    let message = `the height ${quote(word)} ${match ? `is past the limit of ${HIGHEST}` : 'is not a number'}`;
    if (!match && POINT.test(word.split(',')[0])) {
      message = `in ${quote(word)}, a comma must be followed by a colour such as 0xFF8800; blanks separate heights`;
    }
    const text = bytes.toString('utf8', lineStart, start + 200).split(/[\r\n]/)[0];
    report.error(message, { file: report.file, number, text }, start - lineStart);
    this.store(Number.NaN, -1);
    return end;
  }

  private store(height: number, color: number): void {
    if (height < this.min) this.min = height;
    if (height > this.max) this.max = height;
    if (color >= 0) (this.colors ??= new Int32Array(this.heights.length))[this.count] = OPAQUE | color;
    this.heights[this.count++] = height;
  }
}
