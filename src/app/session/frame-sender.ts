import type { Size } from '../../terminal/cells.ts';
import type { EncoderOptions } from '../../terminal/encoding/encoder.ts';
import { LinkFigures } from '../../terminal/link/link-figures.ts';
import { Pacer } from '../../terminal/link/pacer.ts';
import type { Client } from '../client.ts';
import type { Clock } from '../clock.ts';
import { BYTES_PER_CELL, type Presentation } from '../frame-scheduler.ts';
import { FrameStream } from './frame-stream.ts';
import type { Host } from './host.ts';

/** How long to wait for the terminal to read all that was sent: if it has never answered, and if it has. */
const DRAIN_MS = { blind: 400, least: 500, most: 3000 };

/** About 32 dB at 80x24. Fewer bytes would spoil the picture, and save little time. */
const LEAST_RATION_BYTES = 10_500;

/** Sends one terminal its frames, when the pacer allows and as large as it allows. */
export class FrameSender {
  readonly stream: FrameStream;
  readonly pacer: Pacer;
  readonly figures: LinkFigures = new LinkFigures();
  private isWriting = false;
  private cancelProbe: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly host: Host,
    size: Size,
    options: EncoderOptions & { readonly fps: number },
  ) {
    this.pacer = new Pacer(size, options.fps);
    this.stream = new FrameStream(size, options);
  }

  /** The longest that a reply to a query sent now should take. */
  get drainTime(): number {
    const { roundTrip, inFlight, bandwidth } = this.pacer.link;
    if (roundTrip === undefined) return DRAIN_MS.blind;
    const queued = inFlight.reduce((bytes, message) => bytes + message.bytes, 0) / bandwidth;
    return Math.min(DRAIN_MS.most, DRAIN_MS.least + 2 * roundTrip + queued);
  }

  resize(size: Size): void {
    this.pacer.size = size;
    this.stream.reset(size);
  }

  toggleFigures(): void {
    this.figures.toggle();
    this.stream.refreshCaption();
  }

  present(client: Client, now: number, mostBytesPerCell: number): Presentation {
    const { pacer, stream, figures } = this;
    if (figures.isDue(now)) {
      figures.refresh(now, pacer.roundTrip, stream.encoder.meanSquaredError());
      stream.refreshCaption();
    }
    if (!stream.hasWork(client)) return 'idle';
    if (this.isWriting) return 'waiting';
    if (!pacer.mayFrame(now)) {
      if (pacer.needsReminder(now)) this.probe();
      return 'waiting';
    }
    stream.isHurried = mostBytesPerCell < BYTES_PER_CELL.most;
    const budget = Math.min(
      pacer.budget,
      Math.max(LEAST_RATION_BYTES, mostBytesPerCell * client.cells.text.length),
    );
    const bytes = stream.frame(client, budget, pacer.query);
    if (bytes.length === 0) return stream.encoder.isSettled ? 'idle' : 'drawn';
    const sentAt = this.clock.now();
    pacer.frameSent(bytes.length, now, sentAt);
    figures.countFrame(bytes.length, sentAt);
    this.isWriting = true;
    this.host.write(bytes, () => (this.isWriting = false));
    const delay = pacer.probeDelay(sentAt);
    if (delay !== undefined) this.cancelProbe ??= this.clock.after(delay, () => this.probe());
    return 'drawn';
  }

  /** Asks for a reply, with no frame before it. */
  probe(): void {
    this.stop();
    if (this.isWriting) return;
    const { query } = this.pacer;
    this.pacer.probeSent(this.clock.now());
    this.host.write(query);
  }

  stop(): void {
    this.cancelProbe?.();
    this.cancelProbe = undefined;
  }
}
