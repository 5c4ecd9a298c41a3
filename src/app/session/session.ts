import type { Cells, Size } from '../../terminal/cells.ts';
import type { Environment } from '../../terminal/color-support.ts';
import type { EncoderOptions } from '../../terminal/encoding/encoder.ts';
import type { ColorMode } from '../../terminal/encoding/palette.ts';
import { isReply, type Reply, type UserEvent } from '../../terminal/input/events.ts';
import type { Pacer } from '../../terminal/link/pacer.ts';
import { PACING_ROW, QUERY_ATTRIBUTES } from '../../terminal/modes.ts';
import { keepToAscii } from '../../terminal/narrow-text.ts';
import { TerminalSetup } from '../../terminal/terminal-setup.ts';
import { Client } from '../client.ts';
import type { Clock } from '../clock.ts';
import type { Presentation } from '../frame-scheduler.ts';
import type { Loop, LoopMember } from '../loop.ts';
import type { Message } from '../menu/chat.ts';
import type { Screen } from '../screens/screen.ts';
import type { Settings } from '../settings.ts';
import { Captions } from './captions.ts';
import { FrameSender } from './frame-sender.ts';
import type { FrameStream } from './frame-stream.ts';
import type { Host } from './host.ts';
import { InputReader } from './input-reader.ts';
import { type Autopilot, InputRouter } from './input-router.ts';
import { Overlay } from './overlay.ts';
import { Preferences } from './preferences.ts';

/** A measured delay is noisy. One that differs by less than this, in milliseconds, is not worth saving. */
const DELAY_NOISE = 20;
const WIDE_BLOCKS =
  'This terminal draws blocks two cells wide, so the picture is coarser. Turn off wide ambiguous characters, and use UTF-8.';

export interface SessionOptions extends Omit<EncoderOptions, 'colorMode'> {
  readonly fps: number;
  /** Left out, it is worked out from the environment, and from what the terminal says of itself. */
  readonly colorMode?: ColorMode | undefined;
  readonly environment?: Environment;
  readonly settings?: Partial<Settings>;
}

/** A client with a terminal attached. It joins the parts that set modes, read input and send frames. */
export class Session implements LoopMember {
  /** When a key or the mouse was last used. */
  lastInputAt: number;
  readonly stream: FrameStream;
  readonly pacer: Pacer;
  readonly overlay: Overlay;
  private readonly clock: Clock;
  private readonly setup = new TerminalSetup();
  private readonly captions = new Captions();
  private readonly preferences: Preferences;
  private readonly sender: FrameSender;
  private readonly reader: InputReader;
  private readonly router: InputRouter;
  private isActive = false;
  private onDrained: (() => void) | undefined;

  constructor(
    private readonly loop: Pick<Loop, 'clock' | 'add' | 'remove' | 'wake'>,
    private readonly host: Host,
    private shown: Client,
    { colorMode, environment = {}, settings, ...options }: SessionOptions,
  ) {
    this.clock = loop.clock;
    this.lastInputAt = this.clock.now();
    this.preferences = new Preferences(
      { ...settings, ...(colorMode && { colors: colorMode }) },
      environment,
      this.setup,
    );
    this.sender = new FrameSender(this.clock, host, shown.cells, {
      ...options,
      colorMode: this.preferences.colorMode,
    });
    this.reader = new InputReader(this.clock, this.sender, (event) =>
      isReply(event) ? this.handleReply(event) : this.handle(event),
    );
    this.overlay = new Overlay(host, this);
    this.router = new InputRouter(this.commands(), this.overlay);
    ({ stream: this.stream, pacer: this.pacer } = this.sender);
    this.stream.caption = (cells): void => this.writeCaptions(cells);
  }

  get client(): Client {
    return this.shown;
  }

  set client(client: Client) {
    client.resize(this.shown.cells);
    this.shown = client;
    this.applySettings();
  }

  get autopilot(): Autopilot | undefined {
    return this.router.autopilot;
  }

  set autopilot(autopilot: Autopilot | undefined) {
    this.router.autopilot = autopilot;
    this.applySettings();
  }

  get settings(): Settings {
    return this.preferences.settings;
  }

  get allowsFov(): boolean {
    return this.client.screen.setFov !== undefined && !this.client.log && !this.host.lobby;
  }

  /** Takes over the terminal, and draws the first frame. */
  enter(): void {
    this.isActive = true;
    this.host.write(this.setup.enter());
    this.applySettings();
    this.sender.probe();
    this.present(this.clock.now());
    this.loop.add(this);
  }

  /** Stops drawing, and returns what puts the terminal back as it was found. */
  release(): string {
    if (!this.isActive) return '';
    this.isActive = false;
    this.loop.remove(this);
    this.reader.stop();
    this.sender.stop();
    this.client.releaseAll();
    return this.setup.leave();
  }

  /** Releases the terminal, then reads what is still in flight, which would otherwise land in the shell. */
  leave(done: () => void): void {
    const finish = (): void => {
      cancel();
      this.onDrained = undefined;
      done();
    };
    const cancel = this.clock.after(this.sender.drainTime, finish);
    this.onDrained = finish;
    this.host.write(this.release() + QUERY_ATTRIBUTES);
  }

  receive(bytes: Uint8Array): void {
    this.reader.read(bytes);
    if (this.isActive) this.reader.settle();
  }

  resize(size: Size): void {
    this.loop.wake();
    this.client.resize(size);
    this.sender.resize(size);
  }

  /** Turns to another screen, such as another room's. */
  show(screen: Screen): void {
    this.client = new Client(screen, this.client.cells);
  }

  change(settings: Partial<Settings>, isKept = true): void {
    this.preferences.settings = { ...this.settings, ...settings };
    if (settings.fov !== undefined) this.client.screen.setFov?.(settings.fov);
    if (isKept) this.host.remember?.(settings);
    this.applySettings();
  }

  /** Call when something that a menu or a caption shows has changed. */
  refresh(): void {
    this.stream.refreshCaption();
    this.loop.wake();
  }

  /** Shows a word from the host near the bottom of the screen, or takes it away. */
  setBanner(banner: string | undefined): void {
    this.captions.banner = banner;
    this.refresh();
  }

  /** A banner that goes by itself. */
  notify(text: string): void {
    this.captions.notify(text, this.clock.now());
    this.refresh();
  }

  setFootnote(footnote: string | undefined): void {
    this.captions.footnote = footnote;
    this.refresh();
  }

  setProblem(lines: readonly string[]): void {
    this.captions.problem = lines;
    this.refresh();
  }

  hear(message: Message): void {
    this.overlay.chat.hear(message, this.clock.now());
    this.refresh();
  }

  beforeTick(now: number): void {
    (this.autopilot ?? this.client).beforeTick(now);
  }

  present(now: number, mostBytesPerCell = Infinity): Presentation {
    if (this.captions.expire(now) || this.overlay.chat.expire(now)) this.stream.refreshCaption();
    return this.sender.present(this.client, now, mostBytesPerCell);
  }

  private applySettings(): void {
    const { preferences, stream, client } = this;
    preferences.fitPicture(client);
    if (!this.autopilot) preferences.fitControls(client, this.host.lobby !== undefined);
    client.redraw();
    if (stream.options.colorMode !== preferences.colorMode) {
      stream.options = { ...stream.options, colorMode: preferences.colorMode };
      stream.reset();
    }
    if (this.isActive) this.send(this.setup.reportMouse(client.mouse.steers));
    this.refresh();
  }

  private send(text: string): void {
    if (text !== '') this.host.write(text);
  }

  private handleReply(reply: Reply): void {
    const { setup } = this;
    if (reply.type === 'attributes') this.onDrained?.();
    if (reply.type === 'cursor' && reply.row === Math.min(PACING_ROW, this.client.cells.rows - 1)) {
      this.pacer.replied(reply.column, this.clock.now());
      this.client.screen.setRoundTrip?.(this.pacer.roundTrip ?? 0);
    } else if (this.isActive) {
      const { hasWideBlocks, identity } = setup;
      this.send(setup.hear(reply));
      if (setup.hasWideBlocks !== hasWideBlocks) this.stream.reset();
      if (setup.hasWideBlocks && !hasWideBlocks) this.notify(WIDE_BLOCKS);
      if (setup.hasWideBlocks !== hasWideBlocks || setup.identity !== identity) this.applySettings();
    }
  }

  private handle(event: UserEvent): void {
    if (!this.isActive) return;
    const now = this.clock.now();
    this.loop.wake();
    this.lastInputAt = now;
    this.pacer.inputReceived(now);
    this.router.route(event, this.client, now);
    const { repeatDelay } = this.settings;
    const { delay = repeatDelay } = this.client.keyboard.typed;
    if (Math.abs(delay - repeatDelay) > DELAY_NOISE && !this.autopilot) {
      this.change({ repeatDelay: Math.round(delay) });
    }
  }

  private commands(): Map<string, () => void> {
    const { host, sender, preferences } = this;
    return new Map<string, () => void>([
      ['ctrl-c', () => host.quit()],
      ['ctrl-z', () => host.suspend?.()],
      ['ctrl-l', () => this.stream.reset()],
      ['g', () => this.change({ glyphs: this.settings.glyphs === 'fine' ? 'half' : 'fine' })],
      // This suits one terminal, and is not kept for the next.
      ['c', () => this.change({ colors: preferences.colorMode === '256' ? 'truecolor' : '256' }, false)],
      ['f', () => sender.toggleFigures()],
    ]);
  }

  private writeCaptions(cells: Cells): void {
    const figures = this.sender.figures.text;
    const whereabouts = figures && this.client.screen.whereabouts?.();
    this.captions.write(cells, [figures, whereabouts && ` ${whereabouts} `], this.overlay.showsMenu);
    this.overlay.write(cells, cells.rows - 2);
    if (this.setup.hasWideBlocks) keepToAscii(cells);
  }
}
