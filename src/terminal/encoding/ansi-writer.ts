import { blueOf, greenOf, redOf } from '../../image/color.ts';
import type { Size } from '../cells.ts';
import { CursorMoves, Sequences, UNSET } from './cursor-moves.ts';
import { type ColorMode, paletteIndex } from './palette.ts';

export const SPACE = 0x20;

/** "0;" to "255;". */
const { words: CHANNEL_WORDS, lengths: CHANNEL_LENGTHS } = new Sequences(256, (value) => `${value};`);
/** What comes before a colour: by the layer, then by whether it is the first colour of its sequence. */
const layerSequences = (kind: number): Sequences =>
  new Sequences(4, (index) => `${index & 1 ? '\x1b[' : ''}${index & 2 ? 48 : 38};${kind};`);
const LAYERS: Record<ColorMode, Sequences> = { truecolor: layerSequences(2), '256': layerSequences(5) };
const FOREGROUND = 0;
const BACKGROUND = 2;
const END_OF_COLORS = 'm'.charCodeAt(0);
/** A jump, two colours and a glyph come to less than this. */
const MOST_BYTES_A_CELL = 64;

/**
 * Writes escape sequences into one reused buffer, and tracks the pen and the cursor so as to write no
 * more than it must. It stores four bytes at a time, and lets the next store cover any excess.
 */
export class AnsiWriter {
  length = 0;
  readonly moves: CursorMoves;
  private foreground = UNSET;
  private background = UNSET;
  private column = 0;
  private row = UNSET;
  private bytes = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);
  private readonly columns: number;
  private readonly rows: number;
  private readonly layers: Sequences;
  private readonly isIndexed: boolean;

  constructor(size: Size, colorMode: ColorMode) {
    this.columns = size.columns;
    this.rows = size.rows;
    this.moves = new CursorMoves(size);
    this.layers = LAYERS[colorMode];
    this.isIndexed = colorMode === '256';
  }

  /** Valid until the next `restart`. */
  get output(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Empties the buffer, and assumes nothing about the terminal. */
  restart(): void {
    this.length = 0;
    this.foreground = this.background = this.row = UNSET;
  }

  /** Makes room for so many cells at their worst, so that no write has to check. */
  reserve(cells: number): void {
    const needed = this.length + MOST_BYTES_A_CELL * cells;
    if (needed > this.bytes.length) this.grow(2 * needed);
  }

  /** A sequence that leaves the pen and the cursor alone. */
  ascii(text: string): void {
    this.reserve(text.length);
    for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
  }

  /** Takes it that the cursor is at the start of a row, with the default pen. For output that scrolls by. */
  assumeLineStart(row: number): void {
    this.foreground = this.background = UNSET;
    this.column = 0;
    this.row = row;
  }

  moveTo(column: number, row: number): void {
    if (row !== this.row || column !== this.column) this.jump(column, row);
  }

  /** Sets what differs of the pen, in one sequence. UNSET keeps a colour. */
  setPen(foreground: number, background: number): void {
    const start = this.length;
    let at = start;
    if (foreground !== UNSET && foreground !== this.foreground) {
      at = this.color(at, FOREGROUND + 1, (this.foreground = foreground));
    }
    if (background !== UNSET && background !== this.background) {
      at = this.color(at, BACKGROUND + (at === start ? 1 : 0), (this.background = background));
    }
    if (at > start) this.view.setUint8(at - 1, END_OF_COLORS);
    this.length = at;
  }

  /** Writes a character, as UTF-8. */
  put(character: number): void {
    const { view, length } = this;
    if (character >= 0x800) {
      view.setInt32(
        length,
        0x8080e0 | (character >> 12) | ((character << 2) & 0x3f00) | ((character & 0x3f) << 16),
        true,
      );
      this.length += 3;
    } else if (character >= 0x80) {
      view.setUint16(length, 0x80c0 | (character >> 6) | ((character & 0x3f) << 8), true);
      this.length += 2;
    } else {
      view.setUint8(this.length++, character);
    }
    this.column++;
  }

  /** Takes the shortest way. */
  private jump(column: number, row: number): void {
    const { moves, view } = this;
    const stepBytes = moves.stepBytes(this.column, column);
    const columnBytes = moves.toColumn.lengths[column];
    const jumpBytes = moves.jumpRow.lengths[row] + moves.jumpColumn.lengths[column];
    if (
      this.row === UNSET ||
      jumpBytes <= moves.verticalBytes(this.row, row) + Math.min(stepBytes, columnBytes)
    ) {
      this.length = store(view, store(view, this.length, moves.jumpRow, row), moves.jumpColumn, column);
    } else {
      const at = store(view, this.length, moves.down, row - this.row + this.rows);
      this.length =
        columnBytes < stepBytes
          ? store(view, at, moves.toColumn, column)
          : store(view, at, moves.right, column - this.column + this.columns);
    }
    this.column = column;
    this.row = row;
  }

  private color(start: number, layer: number, color: number): number {
    const { view } = this;
    const at = store(view, start, this.layers, layer);
    if (this.isIndexed) return channel(view, at, paletteIndex(color));
    return channel(view, channel(view, channel(view, at, redOf(color)), greenOf(color)), blueOf(color));
  }

  private grow(capacity: number): void {
    const larger = new Uint8Array(capacity);
    larger.set(this.output);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

// These two write at an offset, and return the offset after what they wrote.

function store(view: DataView, at: number, { words, lengths }: Sequences, index: number): number {
  view.setInt32(at, words[index << 1], true);
  view.setInt32(at + 4, words[(index << 1) | 1], true);
  return at + lengths[index];
}

function channel(view: DataView, at: number, value: number): number {
  view.setInt32(at, CHANNEL_WORDS[value << 1], true);
  return at + CHANNEL_LENGTHS[value];
}
