import type { Client } from '../../app/client.ts';

export interface Sink {
  write(data: Uint8Array | string): void;
}

/** A GIF or a cast that is being written. Times are in seconds from its start. */
export interface Animation {
  /** No higher quality makes a difference. */
  readonly bestQuality: number;
  /** `quality` is roughly in proportion to the bytes that a frame takes. At 1 the picture is still good, at a little over 30 dB. */
  frame(client: Client, time: number, quality: number): void;
  /** Writes the latest frame, which is otherwise held back until it is known what follows. */
  flush(time: number): void;
  finish(client: Client, time: number, quality: number): void;
  /** How far the latest frame is from the true picture, for each channel of a pixel. */
  meanSquaredError(): number;
}
