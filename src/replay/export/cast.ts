import { Display } from '../../app/display.ts';
import type { Seat } from '../../app/seat.ts';
import type { Size } from '../../terminal/cells.ts';
import { HIDE_CURSOR_AND_WRAP, SHOW_CURSOR_AND_WRAP } from '../../terminal/modes.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Observer } from '../runner.ts';
import type { OutputFile } from './output-file.ts';

/** An asciicast v2 with one output event a tick: the frame that live play would send on a fast link. */
export class CastExport implements Observer {
  private readonly display: Display;
  private readonly utf8 = new TextDecoder();
  private ticks = 0;
  /** The latest tick's output. It is held back because the last one has to end by restoring the terminal. */
  private pending = HIDE_CURSOR_AND_WRAP;

  constructor(
    private readonly file: OutputFile,
    private size: Size,
    exact: boolean,
  ) {
    this.display = new Display(size, { colorMode: 'truecolor', exact });
    file.write(
      `${JSON.stringify({ version: 2, width: size.columns, height: size.rows, env: { TERM: 'xterm-256color' } })}\n`,
    );
  }

  afterTick(seat: Seat): void {
    if (this.ticks > 0) this.flush();
    this.ticks++;
    const { columns, rows } = seat.cells;
    if (columns !== this.size.columns || rows !== this.size.rows) {
      this.size = { columns, rows };
      this.display.reset(this.size);
      this.event('r', `${columns}x${rows}`);
    }
    if (this.display.hasWork(seat)) this.pending += this.utf8.decode(this.display.frame(seat));
  }

  finish(seat: Seat): void {
    if (this.ticks === 0) this.afterTick(seat);
    this.pending += `\x1b[0m\x1b[${this.size.rows}H${SHOW_CURSOR_AND_WRAP}`;
    this.flush();
  }

  private flush(): void {
    this.event('o', this.pending);
    this.pending = '';
  }

  private event(type: string, data: string): void {
    this.file.write(`${JSON.stringify([Number((this.ticks / TICKS_PER_SECOND).toFixed(6)), type, data])}\n`);
  }
}
