import type { Size } from '../cells.ts';

/** The pen colour or cursor place that we do not know. */
export const UNSET = -1;

/** The ASCII strings of a range of numbers, each of at most eight bytes, packed for writing four at a time. */
export class Sequences {
  readonly lengths: Uint8Array;
  readonly words: Int32Array;

  constructor(count: number, textOf: (index: number) => string) {
    this.lengths = new Uint8Array(count);
    this.words = new Int32Array(2 * count);
    for (let index = 0; index < count; index++) {
      const text = textOf(index);
      this.lengths[index] = text.length;
      for (let i = 0; i < text.length; i++) this.words[2 * index + (i >> 2)] |= text.charCodeAt(i) << (8 * i);
    }
  }
}

/** A parameter of 1 is the default, and is left out. */
const parameter = (value: number): string => (value === 1 ? '' : String(value));
export const controlSequence = (value: number, final: string): string => `\x1b[${parameter(value)}${final}`;

/** Longer than any real move. */
const NO_WAY = 99;
/** Up to this many backspaces or vertical tabs are no longer than a control sequence. */
const MOST_SINGLE_STEPS = 3;

/** A line feed would do as well as a vertical tab, but a tty adds a carriage return to it. */
function moveDown(rows: number): string {
  if (rows < 0) return rows === -1 ? '\x1bM' : controlSequence(-rows, 'A');
  return rows <= MOST_SINGLE_STEPS ? '\v'.repeat(rows) : controlSequence(rows, 'B');
}

function moveRight(columns: number): string {
  if (columns > 0) return controlSequence(columns, 'C');
  return -columns <= MOST_SINGLE_STEPS ? '\b'.repeat(-columns) : controlSequence(-columns, 'D');
}

/** Every way to move the cursor on a screen of one size. */
export class CursorMoves {
  /** By the distance, plus the screen's rows or columns. */
  readonly down: Sequences;
  readonly right: Sequences;
  /** By the column, along the same row. */
  readonly toColumn: Sequences;
  /** The two halves of a jump from anywhere (CUP), by the row and by the column. */
  readonly jumpRow: Sequences;
  readonly jumpColumn: Sequences;
  private readonly columns: number;
  private readonly rows: number;

  constructor({ columns, rows }: Size) {
    this.columns = columns;
    this.rows = rows;
    this.down = new Sequences(2 * rows, (index) => moveDown(index - rows));
    this.right = new Sequences(2 * columns + 1, (index) => moveRight(index - columns));
    this.toColumn = new Sequences(columns, (column) =>
      column === 0 ? '\r' : controlSequence(column + 1, 'G'),
    );
    this.jumpRow = new Sequences(rows, (row) => controlSequence(row + 1, ''));
    this.jumpColumn = new Sequences(columns, (column) => (column === 0 ? 'H' : `;${column + 1}H`));
  }

  verticalBytes(from: number, to: number): number {
    return this.down.lengths[to - from + this.rows];
  }

  /** `from` may be just past the last column. Terminals disagree on where the cursor is then. */
  stepBytes(from: number, to: number): number {
    return from < this.columns ? this.right.lengths[to - from + this.columns] : NO_WAY;
  }
}
