import type { Socket } from 'node:net';
import type { ServerChannel } from 'ssh2';
import { Client } from '../app/client.ts';
import type { Loop } from '../app/loop.ts';
import type { Screen } from '../app/screens/screen.ts';
import { type Host, Session, type SessionOptions, usableSize } from '../app/session/session.ts';
import type { Size } from '../terminal/cells.ts';

/** A resize allocates and repaints everything, so a stream of them is thinned to this. */
const RESIZE_EVERY_MS = 100;
const BANNER_MS = 6000;

export interface RemoteOptions extends SessionOptions {
  readonly size: Size;
  readonly largestSize: Size;
  readonly onQuit: () => void;
}

/** The host for one player's SSH channel. */
export class RemoteTerminal implements Host {
  readonly session: Session;
  private wantedSize: Size;
  private cancelResize: (() => void) | undefined;
  private cancelBanner: (() => void) | undefined;
  private hasLeft = false;

  constructor(
    private readonly loop: Loop,
    private readonly screen: Screen,
    private readonly channel: ServerChannel,
    private readonly socket: Socket,
    private readonly options: RemoteOptions,
  ) {
    this.wantedSize = options.size;
    this.session = new Session(loop, this, new Client(screen, this.allowedSize), options);
    this.noteOversize();
  }

  /** The channel's window is megabytes wide, so it is the socket that says whether a frame has gone. */
  write(bytes: Uint8Array | string, done?: () => void): void {
    if (!this.channel.writable) return;
    // ssh2 may hold on to a packet through a key exchange, but copies its bytes as it builds it.
    this.channel.write(bytes, () => {
      if (done && this.socket.writableNeedDrain) this.socket.once('drain', done);
      else done?.();
    });
  }

  quit(): void {
    this.options.onQuit();
  }

  resize(size: Size): void {
    this.wantedSize = size;
    if (this.hasLeft) return;
    this.cancelResize ??= this.loop.clock.after(RESIZE_EVERY_MS, () => {
      this.cancelResize = undefined;
      this.session.resize(this.allowedSize);
      this.noteOversize();
    });
  }

  /** Takes the player out of the world. With `restored`, first puts their terminal back as it was. */
  leave(restored?: () => void): void {
    if (this.hasLeft) return;
    this.hasLeft = true;
    this.cancelResize?.();
    this.cancelBanner?.();
    if (restored) this.session.leave(restored);
    else this.session.release();
    this.screen.leave();
  }

  private get allowedSize(): Size {
    return usableSize(this.wantedSize.columns, this.wantedSize.rows, this.options.largestSize);
  }

  private noteOversize(): void {
    const { columns, rows } = this.options.largestSize;
    if (this.wantedSize.columns <= columns && this.wantedSize.rows <= rows) return;
    this.session.setBanner(`Window limit: this server draws at most ${columns}x${rows}`);
    this.cancelBanner?.();
    this.cancelBanner = this.loop.clock.after(BANNER_MS, () => this.session.setBanner(undefined));
  }
}
