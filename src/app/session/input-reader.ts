import type { InputEvent } from '../../terminal/input/events.ts';
import { InputDecoder } from '../../terminal/input/input-decoder.ts';
import type { Clock } from '../clock.ts';
import type { FrameSender } from './frame-sender.ts';

/** How long a lone Esc waits for the rest of a sequence, if the terminal answers no queries and if it does. */
const ESCAPE_WAIT_MS = { blind: 100, probed: 1000 };

/** Decodes a live terminal's bytes, and tells the Esc key from a sequence that the network has split. */
export class InputReader {
  private readonly decoder: InputDecoder;
  private cancelWait: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly sender: FrameSender,
    emit: (event: InputEvent) => void,
  ) {
    this.decoder = new InputDecoder(emit);
  }

  read(bytes: Uint8Array): void {
    this.stop();
    this.decoder.write(bytes);
  }

  /** The rest of a split sequence comes before the reply to a new query, so the reply settles it. */
  settle(): void {
    if (!this.decoder.isUndecided) return;
    const { hearsReplies } = this.sender.pacer;
    if (hearsReplies) this.sender.probe();
    const wait = ESCAPE_WAIT_MS[hearsReplies ? 'probed' : 'blind'];
    this.cancelWait = this.clock.after(wait, () => this.decoder.flush());
  }

  stop(): void {
    this.cancelWait?.();
  }
}
