import { type Cells, LARGEST_SIZE, type Size } from '../../terminal/cells.ts';
import type { EncoderOptions } from '../../terminal/encoding/encoder.ts';
import { InputDecoder, type InputEvent, type KeyEvent } from '../../terminal/input/input-decoder.ts';
import { LinkFigures } from '../../terminal/link/link-figures.ts';
import { Pacer } from '../../terminal/link/pacer.ts';
import {
  ENTER_SCREEN,
  IGNORE_MOUSE_AND_FOCUS,
  LEAVE_SCREEN,
  POP_KEYBOARD,
  PUSH_KEYBOARD,
  QUERY_ATTRIBUTES,
  QUERY_KEYBOARD,
  REPORT_MOUSE_AND_FOCUS,
} from '../../terminal/modes.ts';
import type { Client } from '../client.ts';
import type { Clock } from '../clock.ts';
import type { Loop, LoopMember } from '../loop.ts';
import { ACCENT, INK, PAPER, writeCentred } from '../screens/panels.ts';
import { FrameStream } from './frame-stream.ts';

/** How long a lone Esc waits for the rest of a sequence, if the terminal answers no queries and if it does. */
const ESCAPE_WAIT_MS = { blind: 100, probed: 1000 };
const QUIT_KEYS = ['escape', 'q', 'ctrl-c'];

/** The far side of a session: the local terminal, an SSH channel, or a simulated link. */
export interface Host {
  /** `done` says that the bytes are on their way, and their buffer may be used again. */
  write(bytes: Uint8Array | string, done?: () => void): void;
  quit(): void;
  suspend?(): void;
}

export interface SessionOptions extends EncoderOptions {
  readonly fps: number;
}

/** While it is set, a script has the client, and the keyboard does not. */
export interface Autopilot {
  beforeTick(): void;
  keyPressed(): void;
}

/** A window's size as we use it. Some hosts report 0 for one they do not know. */
export function usableSize(columns: number, rows: number, largest: Size = LARGEST_SIZE): Size {
  return { columns: Math.min(columns || 80, largest.columns), rows: Math.min(rows || 24, largest.rows) };
}

/** A client with a terminal attached: sets its modes, reads its input, and paces frames to it. */
export class Session implements LoopMember {
  autopilot: Autopilot | undefined;
  /** When a key or the mouse was last used. */
  lastInputAt: number;
  readonly stream: FrameStream;
  readonly pacer: Pacer;
  private readonly clock: Clock;
  private readonly decoder = new InputDecoder((event) => this.handle(event));
  private readonly figures = new LinkFigures();
  private isActive = false;
  private isWriting = false;
  private hasPushedKeyboard = false;
  private banner: string | undefined;
  private cancelEscape: (() => void) | undefined;
  private cancelProbe: (() => void) | undefined;
  private onDrained: (() => void) | undefined;

  constructor(
    private readonly loop: Loop,
    private readonly host: Host,
    public client: Client,
    options: SessionOptions,
  ) {
    this.clock = loop.clock;
    this.lastInputAt = this.clock.now();
    this.pacer = new Pacer(client.cells, options.fps);
    this.stream = new FrameStream(client.cells, options);
    this.stream.caption = (cells): void => this.writeCaption(cells);
  }

  /** Takes over the terminal, and draws the first frame. */
  enter(): void {
    this.isActive = true;
    this.host.write(ENTER_SCREEN + REPORT_MOUSE_AND_FOCUS + QUERY_KEYBOARD);
    this.probe();
    this.present(this.clock.now());
    this.loop.add(this);
    this.loop.wake();
  }

  /** Stops drawing, and returns what puts the terminal back as it was found. */
  release(): string {
    if (!this.isActive) return '';
    this.isActive = false;
    this.loop.remove(this);
    this.cancelEscape?.();
    this.cancelProbe?.();
    this.cancelProbe = undefined;
    this.client.keyboard.releaseAll();
    const pop = this.hasPushedKeyboard ? POP_KEYBOARD : '';
    this.hasPushedKeyboard = false;
    return pop + IGNORE_MOUSE_AND_FOCUS + LEAVE_SCREEN;
  }

  /** Releases the terminal, then reads what is still in flight, which would otherwise land in the shell. */
  leave(done: () => void): void {
    const { roundTrip, inFlight, bandwidth } = this.pacer.link;
    const queued = inFlight.reduce((bytes, message) => bytes + message.bytes, 0) / bandwidth;
    const patience = roundTrip === undefined ? 400 : Math.min(3000, 500 + 2 * roundTrip + queued);
    const finish = (): void => {
      cancel();
      this.onDrained = undefined;
      done();
    };
    const cancel = this.clock.after(patience, finish);
    this.onDrained = finish;
    this.host.write(this.release() + QUERY_ATTRIBUTES);
  }

  receive(bytes: Uint8Array): void {
    this.cancelEscape?.();
    this.decoder.write(bytes);
    if (!this.decoder.isUndecided || !this.isActive) return;
    // The rest of a split sequence comes before the reply to a new query, so the reply settles it.
    const { hearsReplies } = this.pacer;
    if (hearsReplies) this.probe();
    this.cancelEscape = this.clock.after(ESCAPE_WAIT_MS[hearsReplies ? 'probed' : 'blind'], () =>
      this.decoder.flush(),
    );
  }

  resize(size: Size): void {
    this.loop.wake();
    this.client.resize(size);
    this.pacer.size = size;
    this.stream.reset(size);
  }

  /** Shows a word from the host near the bottom of the screen, or takes it away. */
  setBanner(banner: string | undefined): void {
    this.banner = banner;
    this.stream.refreshCaption();
  }

  beforeTick(now: number): void {
    this.autopilot?.beforeTick();
    this.client.beforeTick(now);
  }

  present(now: number, mostBytesPerCell = Infinity): boolean {
    const { pacer, stream, client } = this;
    if (this.figures.isDue(now)) {
      this.figures.refresh(now, pacer.link.roundTrip, stream.encoder.meanSquaredError());
      stream.refreshCaption();
    }
    if (!stream.hasWork(client)) return false;
    if (this.isWriting) return true;
    if (!pacer.mayFrame(now)) {
      if (pacer.needsReminder(now)) this.probe();
      return true;
    }
    const budget = Math.min(pacer.budget, mostBytesPerCell * client.cells.text.length);
    const bytes = stream.frame(client, budget, pacer.query);
    if (bytes.length === 0) return !stream.encoder.isSettled;
    const sentAt = this.clock.now();
    pacer.frameSent(bytes.length, now, sentAt);
    this.figures.countFrame(bytes.length, sentAt);
    this.isWriting = true;
    this.host.write(bytes, () => (this.isWriting = false));
    const delay = pacer.probeDelay(sentAt);
    if (delay !== undefined) this.cancelProbe ??= this.clock.after(delay, () => this.probe());
    return true;
  }

  private probe(): void {
    this.cancelProbe?.();
    this.cancelProbe = undefined;
    if (this.isWriting) return;
    const { query } = this.pacer;
    this.pacer.probeSent(this.clock.now());
    this.host.write(query);
  }

  private handle(event: InputEvent): void {
    const now = this.clock.now();
    if (event.type === 'cursor') {
      this.pacer.replied(event.column, now);
      this.client.screen.setRoundTrip?.(this.pacer.link.roundTrip ?? 0);
    } else if (event.type === 'attributes') {
      this.onDrained?.();
    } else if (!this.isActive) {
      return;
    } else if (event.type === 'keyboard-flags') {
      // The second answer says which of the flags the terminal took.
      if (!this.hasPushedKeyboard) this.host.write(PUSH_KEYBOARD + QUERY_KEYBOARD);
      this.hasPushedKeyboard = true;
    } else {
      this.loop.wake();
      this.lastInputAt = now;
      this.pacer.inputReceived(now);
      const isPress = event.type === 'key' && (event.phase === 'press' || event.phase === 'typed');
      if (isPress && this.handleOwnKey(event)) return;
      if (isPress) this.autopilot?.keyPressed();
      if (!this.autopilot) this.client.handle(event, now);
    }
  }

  /** The keys that concern the terminal, and so are the same on every screen and in no recording. */
  private handleOwnKey({ key }: KeyEvent): boolean {
    const { stream } = this;
    if (QUIT_KEYS.includes(key)) {
      this.host.quit();
    } else if (key === 'ctrl-z') {
      this.host.suspend?.();
    } else if (key === 'ctrl-l') {
      stream.reset();
    } else if (key === 'c') {
      stream.options = {
        ...stream.options,
        colorMode: stream.options.colorMode === '256' ? 'truecolor' : '256',
      };
      stream.reset();
    } else if (key === 'f') {
      this.figures.toggle();
      stream.refreshCaption();
    } else {
      return false;
    }
    return true;
  }

  private writeCaption(cells: Cells): void {
    if (this.banner) writeCentred(cells, cells.rows - 2, this.banner, ACCENT);
    if (this.figures.text) cells.write(0, 0, this.figures.text, INK, PAPER);
  }
}
