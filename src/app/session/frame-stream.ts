import type { Cells, Size } from '../../terminal/cells.ts';
import { Encoder, type EncoderOptions } from '../../terminal/encoding/encoder.ts';
import { CLEAR_SCREEN } from '../../terminal/modes.ts';
import type { Client } from '../client.ts';

/** Turns what a client shows into one terminal's bytes, for live play and for exports alike. */
export class FrameStream {
  /** Text of the host's own, written over every frame. */
  caption: ((cells: Cells) => void) | undefined;
  /** A host that is short of CPU sets this, to get cheaper frames for a few more bytes. */
  isHurried = false;
  private madeEncoder: Encoder | undefined;
  private version = -1;
  private needsClearing = true;
  private isCaptionStale = false;

  constructor(
    private size: Size,
    public options: EncoderOptions,
  ) {}

  /** Made when first needed, so that a flood of resets costs nothing. */
  get encoder(): Encoder {
    return (this.madeEncoder ??= new Encoder(this.size, this.options));
  }

  /** Forgets what the terminal shows. After a resize or a suspend, that is anyone's guess. */
  reset(size: Size = this.size): void {
    this.size = size;
    this.madeEncoder = undefined;
    this.needsClearing = true;
  }

  refreshCaption(): void {
    this.isCaptionStale = true;
  }

  hasWork(client: Client): boolean {
    return client.version !== this.version || !this.madeEncoder?.isSettled || this.isCaptionStale;
  }

  /** The next frame, which may be empty. The bytes are valid until the next call. */
  frame(client: Client, budget = Infinity, trailer = ''): Uint8Array {
    const redraws = client.version !== this.version;
    this.version = client.version;
    // With the whole screen to fill and under two bytes a cell, no detail would get through anyway.
    const isCoarse = this.needsClearing && !this.options.exact && budget < 2 * client.cells.text.length;
    const cells = isCoarse ? client.sketch() : client.compose();
    this.caption?.(cells);
    const header = this.needsClearing ? CLEAR_SCREEN : '';
    this.needsClearing = this.isCaptionStale = false;
    return this.encoder.encode(cells, {
      budget,
      drift: redraws ? client.screen.drift : undefined,
      isHurried: this.isHurried,
      header,
      trailer,
    });
  }
}
