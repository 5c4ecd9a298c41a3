import { blueOf, greenOf, redOf } from '../../image/color.ts';
import { type ColorMode, paletteIndex } from './palette.ts';

/** The four ways to fill a cell with a pen's two colours. */
export const SPACE = 0x20;
export const UPPER_HALF = 0x2580;
export const LOWER_HALF = 0x2584;
export const FULL_BLOCK = 0x2588;

/** The pen colour or cursor place that we do not know. */
export const UNSET = -1;

/** Up to four ASCII characters as the one integer that writes them. */
const pack = (text: string): number =>
  text.split('').reduceRight((word, c) => (word << 8) | c.charCodeAt(0), 0);
const CSI = pack('\x1b[');
const NEW_LINE = pack('\r\n');
const FOREGROUND = pack('38;');
const BACKGROUND = pack('48;');
const DIRECT = pack('2;') << 24;
const INDEXED = pack('5;') << 24;
const SEMICOLON = pack(';');
/** "0;" to "255;". */
const CHANNELS = Int32Array.from({ length: 256 }, (_, value) => pack(`${value};`));
const CHANNEL_LENGTHS = Uint8Array.from({ length: 256 }, (_, value) => `${value};`.length);

/**
 * Writes escape sequences into one reused buffer, and tracks the pen and the cursor so as to write no
 * more than it must. It stores four bytes at a time, and lets the next store cover any excess.
 */
export class AnsiWriter {
  length = 0;
  foreground = UNSET;
  background = UNSET;
  private column = UNSET;
  private row = UNSET;
  private bytes = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);
  private readonly isIndexed: boolean;

  constructor(
    private readonly columns: number,
    colorMode: ColorMode,
  ) {
    this.isIndexed = colorMode === '256';
  }

  /** Valid until the next `restart`. */
  get output(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Empties the buffer, and assumes nothing about the terminal. */
  restart(): void {
    this.length = 0;
    this.foreground = this.background = this.column = this.row = UNSET;
  }

  /** Makes room for a whole row at its worst, so that no cell has to check. */
  reserveRow(): void {
    const needed = this.length + 64 * this.columns + 256;
    if (needed <= this.bytes.length) return;
    const larger = new Uint8Array(2 * needed);
    larger.set(this.output);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /** A short sequence that leaves the pen and the cursor alone. */
  ascii(text: string): void {
    this.reserveRow();
    for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
  }

  /** Takes it that the cursor is at the start of a row, with the default pen. For output that scrolls by. */
  assumeLineStart(row: number): void {
    this.foreground = this.background = UNSET;
    this.column = 0;
    this.row = row;
  }

  moveTo(column: number, row: number): void {
    if (row === this.row && column === this.column) return;
    if (row === this.row + 1 && this.row !== UNSET) {
      this.view.setUint16(this.length, NEW_LINE, true);
      this.length += 2;
      if (column > 0) this.command(column, 'C');
    } else if (row !== this.row) {
      this.command(row + 1, ';');
      this.parameter(column + 1, 'H');
    } else if (this.column !== UNSET && column > this.column) {
      this.command(column - this.column, 'C');
    } else {
      this.command(column + 1, 'G');
    }
    this.column = column;
    this.row = row;
  }

  /** A control sequence with one parameter, which is left out where it is the default of 1. */
  command(value: number, final: string): void {
    this.view.setUint16(this.length, CSI, true);
    this.length += 2;
    this.parameter(value, final);
  }

  /** Sets what differs of the pen in one sequence, then writes a character. UNSET keeps a colour. */
  put(character: number, foreground: number, background: number): void {
    const { view } = this;
    let at = this.length;
    const setsForeground = foreground !== UNSET && foreground !== this.foreground;
    const setsBackground = background !== UNSET && background !== this.background;
    if (setsForeground || setsBackground) {
      view.setUint16(at, CSI, true);
      at += 2;
      if (setsForeground) at = this.color(at, FOREGROUND, (this.foreground = foreground));
      if (setsBackground) at = this.color(at, BACKGROUND, (this.background = background));
      view.setUint8(at - 1, 0x6d);
    }
    if (character >= 0x800) {
      view.setInt32(
        at,
        0x8080e0 | (character >> 12) | ((character << 2) & 0x3f00) | ((character & 0x3f) << 16),
        true,
      );
      at += 3;
    } else if (character >= 0x80) {
      view.setUint16(at, 0x80c0 | (character >> 6) | ((character & 0x3f) << 8), true);
      at += 2;
    } else {
      view.setUint8(at++, character);
    }
    this.length = at;
    // Terminals disagree on where the cursor is after the last column.
    this.column = this.column + 1 < this.columns ? this.column + 1 : UNSET;
  }

  private color(start: number, layer: number, color: number): number {
    const { view } = this;
    view.setInt32(start, layer | (this.isIndexed ? INDEXED : DIRECT), true);
    view.setUint8(start + 4, SEMICOLON);
    if (this.isIndexed) return channel(view, start + 5, paletteIndex(color));
    return channel(
      view,
      channel(view, channel(view, start + 5, redOf(color)), greenOf(color)),
      blueOf(color),
    );
  }

  private parameter(value: number, final: string): void {
    const { bytes } = this;
    if (value >= 1000) bytes[this.length++] = 0x30 + ((value / 1000) | 0);
    if (value >= 100) bytes[this.length++] = 0x30 + (((value / 100) | 0) % 10);
    if (value >= 10) bytes[this.length++] = 0x30 + (((value / 10) | 0) % 10);
    if (value !== 1) bytes[this.length++] = 0x30 + (value % 10);
    bytes[this.length++] = final.charCodeAt(0);
  }
}

function channel(view: DataView, at: number, value: number): number {
  view.setInt32(at, CHANNELS[value], true);
  return at + CHANNEL_LENGTHS[value];
}
