import type { Client } from '../../app/client.ts';
import { FrameStream } from '../../app/session/frame-stream.ts';
import type { OutputFile } from '../../formats/output-file.ts';
import type { Size } from '../../terminal/cells.ts';
import { HIDE_CURSOR_AND_WRAP, SHOW_CURSOR_AND_WRAP } from '../../terminal/modes.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Observer } from '../runner.ts';

/** An asciicast v2 with one output event a tick: the frame that live play would send on a fast link. */
export class CastExport implements Observer {
  private readonly stream: FrameStream;
  private readonly utf8 = new TextDecoder();
  private ticks = 0;
  /** The latest tick's output. It is held back because the last one has to end by restoring the terminal. */
  private pending = HIDE_CURSOR_AND_WRAP;

  constructor(
    private readonly file: OutputFile,
    private size: Size,
    exact: boolean,
  ) {
    this.stream = new FrameStream(size, { colorMode: 'truecolor', exact });
    file.write(
      `${JSON.stringify({ version: 2, width: size.columns, height: size.rows, env: { TERM: 'xterm-256color' } })}\n`,
    );
  }

  afterTick(client: Client): void {
    if (this.ticks > 0) this.flush();
    this.ticks++;
    const { columns, rows } = client.cells;
    if (columns !== this.size.columns || rows !== this.size.rows) {
      this.size = { columns, rows };
      this.stream.reset(this.size);
      this.event('r', `${columns}x${rows}`);
    }
    if (this.stream.hasWork(client)) this.pending += this.utf8.decode(this.stream.frame(client));
  }

  finish(client: Client): void {
    if (this.ticks === 0) this.afterTick(client);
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
