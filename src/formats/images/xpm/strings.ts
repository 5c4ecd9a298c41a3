import { type Line, Problem } from '../../diagnostics.ts';

/** Walks the strings of an image that is text: its values, then its colours, then its rows. */
export abstract class Strings {
  start = 0;
  end = -1;

  constructor(
    readonly bytes: Buffer,
    private readonly file: string,
  ) {}

  get text(): string {
    return this.bytes.toString('latin1', this.start, Math.min(this.end, this.start + 1000));
  }

  /** Goes on to the next string. Says whether there is one. */
  abstract next(): boolean;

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

export const isLineEnd = (byte: number): boolean => byte === 0x0a || byte === 0x0d;
