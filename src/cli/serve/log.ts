import { write } from 'node:fs';
import { printable } from '../../terminal/text.ts';

const STDERR = 2;
const MOST_WAITING_LINES = 10_000;
const RETRY_MS = 100;

/**
 * The server's log. `process.stderr` would stop the whole process while its terminal is paused with Ctrl-S,
 * so lines wait here, and are written from Node's thread pool.
 */
export class Log {
  isWriting = false;
  private waiting: string[] = [];
  private lost = 0;

  add(line: string): void {
    if (this.waiting.length >= MOST_WAITING_LINES) this.lost++;
    else this.waiting.push(stamped(line));
    if (!this.isWriting) this.writeWaiting();
  }

  private writeWaiting(): void {
    if (this.lost > 0) this.waiting.push(stamped(`${this.lost} lines were lost while the log was not read`));
    const text = this.waiting.join('');
    this.waiting = [];
    this.lost = 0;
    this.isWriting = text !== '';
    if (this.isWriting) this.write(Buffer.from(text));
  }

  private write(bytes: Buffer): void {
    write(STDERR, bytes, (error, written) => {
      if (error?.code === 'EAGAIN') setTimeout(() => this.write(bytes), RETRY_MS);
      else if (!error && written < bytes.length) this.write(bytes.subarray(written));
      // Losing the log's reader is no reason to throw the players out.
      else this.writeWaiting();
    });
  }
}

const stamped = (line: string): string => `${new Date().toISOString()} ${printable(line)}\n`;
