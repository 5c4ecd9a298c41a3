import type { Client } from '../../app/client.ts';
import { FrameStream } from '../../app/session/frame-stream.ts';
import type { Size } from '../../terminal/cells.ts';
import type { EncoderOptions } from '../../terminal/encoding/encoder.ts';
import { HIDE_CURSOR_AND_WRAP, SHOW_CURSOR_AND_WRAP } from '../../terminal/modes.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Animation, Sink } from './animation.ts';

export const CAST_FPS = { usual: TICKS_PER_SECOND, most: TICKS_PER_SECOND } as const;
const BUDGET_FACTOR = 23.5;
/** The encoder's budget for a frame of quality 1. A larger window has less detail to a cell, so it grows as cells^¾. */
const usualBudget = (cells: number): number => BUDGET_FACTOR * Math.sqrt(cells * Math.sqrt(cells));

/** An asciicast v2, with an output event for each frame: the bytes that live play would send. */
export class CastAnimation implements Animation {
  readonly bestQuality = 3;
  private readonly stream: FrameStream;
  private readonly utf8 = new TextDecoder();
  private client: Client | undefined;
  /** The latest frame's output. It is held back because the last one has to end by restoring the terminal. */
  private held: { readonly time: number; output: string } | undefined;

  constructor(
    private readonly sink: Sink,
    private size: Size,
    encoding: Omit<EncoderOptions, 'colorMode'>,
  ) {
    this.stream = new FrameStream(size, { colorMode: 'truecolor', ...encoding });
    this.writeLine({ version: 2, width: size.columns, height: size.rows, env: { TERM: 'xterm-256color' } });
  }

  frame(client: Client, time: number, quality: number): void {
    this.flush();
    // An event is stamped with the end of the tick that it shows.
    const stamp = Number((time + 1 / TICKS_PER_SECOND).toFixed(6));
    const { columns, rows } = client.cells;
    const isResized = columns !== this.size.columns || rows !== this.size.rows;
    if (isResized) this.writeLine([stamp, 'r', `${columns}x${rows}`]);
    const opening = this.client ? '' : HIDE_CURSOR_AND_WRAP;
    const isFresh = isResized || client !== this.client;
    this.size = { columns, rows };
    this.client = client;
    if (isFresh) this.stream.reset(this.size);
    // A frame that starts from a blank screen is not rationed: it is the one that a player shows as a poster.
    this.held = { time: stamp, output: opening + this.paint(client, isFresh ? Infinity : quality) };
  }

  flush(): void {
    if (this.held) this.writeLine([this.held.time, 'o', this.held.output]);
    this.held = undefined;
  }

  finish(client: Client, time: number, quality: number): void {
    const end = Number(time.toFixed(6));
    // At one event a tick, the last tick's event is the end. At fewer, the end needs one of its own.
    if (!this.held || this.held.time < end) {
      this.frame(client, Math.max(0, time - 1 / TICKS_PER_SECOND), quality);
    }
    if (this.held) this.held.output += `\x1b[0m\x1b[${this.size.rows}H${SHOW_CURSOR_AND_WRAP}`;
    this.flush();
  }

  meanSquaredError(): number {
    return this.stream.encoder.meanSquaredError();
  }

  private paint(client: Client, quality: number): string {
    const budget = quality < this.bestQuality ? quality * usualBudget(client.cells.text.length) : Infinity;
    return this.stream.hasWork(client) ? this.utf8.decode(this.stream.frame(client, budget)) : '';
  }

  private writeLine(value: unknown): void {
    this.sink.write(`${JSON.stringify(value)}\n`);
  }
}
