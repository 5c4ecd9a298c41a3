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
const [LINE_FEED, RETURN, SPACE, COMMA, MINUS, ZERO] = [0x0a, 0x0d, 0x20, 0x2c, 0x2d, 0x30];

/**
 * Reads an FdF height map. Maps run to millions of points, so this works on bytes: one pass to size
 * the grid, and one to fill it.
 */
export function readHeightMap(file: Buffer, report: Report): HeightMap {
  requireText(file);
  const bytes = file.subarray(file.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0);
  // Maps pasted from a web page have no-break spaces.
  for (let at = bytes.indexOf('\u00a0'); at >= 0; at = bytes.indexOf('\u00a0', at))
    bytes.fill(SPACE, at, at + 2);
  const { columns, rows } = measure(bytes);
  if (rows === 0) throw new Problem('no heights: a map is rows of numbers with blanks between');
  const reader = new PointReader(bytes, columns * rows);
  for (let at = 0, row = 0, column = 0, line = 1, lineStart = 0; at < bytes.length && !report.isFull; ) {
    const byte = bytes[at];
    if (byte > SPACE) {
      const start = at;
      at = reader.read(start, row * columns + column++);
      if (reader.complaint === undefined) continue;
      const text = bytes.toString('utf8', lineStart, at + 200).split(/[\r\n]/)[0];
      report.error(reader.complaint, { file: report.file, number: line, text }, start - lineStart);
      reader.complaint = undefined;
    } else if (++at && (byte === LINE_FEED || byte === RETURN)) {
      if (byte === LINE_FEED || bytes[at] !== LINE_FEED) line++;
      if (column > 0) row++;
      column = 0;
      lineStart = at;
    }
  }
  const { heights, colors, min, max } = reader;
  if (min > max && report.errorCount === 0) throw new Problem('no heights: every point is marked as missing');
  return { columns, rows, heights, colors, min, max };
}

function measure(bytes: Buffer): { columns: number; rows: number } {
  let columns = 0;
  let rows = 0;
  let count = 0;
  let previous = SPACE;
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? bytes[at] : LINE_FEED;
    if (byte > SPACE) {
      if (previous <= SPACE) count++;
    } else if (count > 0 && (byte === LINE_FEED || byte === RETURN)) {
      columns = Math.max(columns, count);
      count = 0;
      if (columns * ++rows > POINTS_LIMIT) throw new Problem('the map has more points than the limit of 16M');
    }
    previous = byte;
  }
  return { columns, rows };
}

class PointReader {
  readonly heights: Float32Array;
  colors: Int32Array | undefined;
  min = Infinity;
  max = -Infinity;
  complaint: string | undefined;

  constructor(
    private readonly bytes: Buffer,
    points: number,
  ) {
    this.heights = new Float32Array(points).fill(Number.NaN);
  }

  /** Reads the word at `start` into a point, and returns where it ends. Plain integers never become strings. */
  read(start: number, point: number): number {
    const { bytes } = this;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let height = 0;
    for (; at < bytes.length && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++)
      height = height * 10 + bytes[at] - ZERO;
    const isPlain = at > first && at - first < 16;
    let color = -1;
    if (
      bytes[at] === COMMA &&
      bytes[at + 1] === ZERO &&
      (bytes[at + 2] | 0x20) === 0x78 &&
      hexDigit(bytes[at + 3]) >= 0
    ) {
      const limit = at + 11;
      for (at += 3, color = 0; at < limit && hexDigit(bytes[at]) >= 0; at++)
        color = color * 16 + hexDigit(bytes[at]);
    }
    if (!isPlain || bytes[at] > SPACE) return this.readUnusual(start, point);
    this.store(point, first > start ? 0 - height : height, color);
    return at;
  }

  private readUnusual(start: number, point: number): number {
    let end = start;
    while (this.bytes[end] > SPACE) end++;
    const word = this.bytes.toString('utf8', start, Math.min(end, start + 200));
    const match = POINT.exec(word);
    if (match && Math.abs(Number(match[1])) <= HIGHEST) {
      const height = Number(match[1]);
      if (height !== NO_DATA) this.store(point, height, match[2] ? Number.parseInt(match[2], 16) : -1);
    } else if (match) {
      this.complaint = `the height ${quote(word)} is past the limit of ${HIGHEST}`;
    } else if (POINT.test(word.split(',')[0])) {
      this.complaint = `in ${quote(word)}, a comma must be followed by a colour such as 0xFF8800; blanks separate heights`;
    } else {
      this.complaint = `the height ${quote(word)} is not a number`;
    }
    return end;
  }

  private store(point: number, height: number, color: number): void {
    this.heights[point] = height;
    if (height < this.min) this.min = height;
    if (height > this.max) this.max = height;
    if (color < 0) return;
    this.colors ??= new Int32Array(this.heights.length);
    this.colors[point] = OPAQUE | (color & RGB_MASK);
  }
}

function hexDigit(byte: number): number {
  if (byte >= ZERO && byte <= ZERO + 9) return byte - ZERO;
  const letter = (byte | 0x20) - 0x61;
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}
