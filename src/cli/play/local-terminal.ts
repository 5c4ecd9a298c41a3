import { spawnSync } from 'node:child_process';
import { writeSync } from 'node:fs';
import { constants } from 'node:os';
import { Client } from '../../app/client.ts';
import { Loop } from '../../app/loop.ts';
import type { MenuItem } from '../../app/menu/page.ts';
import type { Model } from '../../app/screens/screen.ts';
import { type Host, usableSize } from '../../app/session/host.ts';
import { Session } from '../../app/session/session.ts';
import type { Settings } from '../../app/settings.ts';
import type { Size } from '../../terminal/cells.ts';
import type { ColorMode } from '../../terminal/encoding/palette.ts';
import { CommandError, ENDING_SIGNALS, EXIT_USAGE } from '../exit.ts';
import { systemClock } from '../system-clock.ts';

/** To kill a stopped job, a shell sends two signals. The one that continues it may be heard first. */
const KILL_GRACE_MS = 50;

/** Bytes a millisecond, until measured, for a terminal that no network separates from us: 20 Mbit/s. */
const LOCAL_BANDWIDTH = 2500;

export interface TerminalOptions {
  readonly fps?: number;
  readonly color?: ColorMode;
  readonly exact?: boolean;
  readonly glyphs?: Settings['glyphs'];
  readonly layout?: Settings['layout'];
  /** Those that were kept from earlier runs. The other options come before them. */
  readonly settings?: Partial<Settings>;
}

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb') return;
  const advice = 'For one frame, use "halfcast shot". Over SSH, connect with "ssh -t".';
  throw new CommandError(`playing needs a terminal, and this is not one. ${advice}`, EXIT_USAGE);
}

export const windowSize = (): Size => usableSize(process.stdout.columns, process.stdout.rows);

/** Whether the shell has the terminal, so that touching its settings would stop us. Node cannot tell. */
function isInBackground(): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'pgid=', '-o', 'tpgid=', '-p', String(process.pid)]);
  const [ours, foreground] = String(stdout).trim().split(/\s+/).map(Number);
  return foreground > 0 && foreground !== ours;
}

/** The host for the terminal that started us. However the process ends, it leaves that terminal as it was. */
export class LocalTerminal implements Host {
  readonly session: Session;
  readonly loop: Loop<Model>;
  menuItems: readonly MenuItem[] = [];
  remember: (settings: Partial<Settings>) => void = () => {};
  private readonly signalHandlers = new Map<NodeJS.Signals, () => void>([
    ...ENDING_SIGNALS.map((signal) => [signal, (): void => this.endBy(signal)] as const),
    ['SIGTSTP', (): void => this.suspend()],
    ['SIGCONT', (): void => this.recover()],
  ]);
  private isLeaving = false;
  private isLost = false;
  private recovery: NodeJS.Timeout | undefined;
  private onLeft = (): void => {};
  private onEnd = (): void => {};

  constructor(
    model: Model,
    { fps = 60, color, exact = false, glyphs, layout, settings }: TerminalOptions,
    client: Client = new Client(model.join('player'), windowSize()),
  ) {
    this.loop = new Loop(model, systemClock);
    client.resize(windowSize());
    this.session = new Session(this.loop, this, client, {
      fps,
      exact,
      colorMode: color,
      environment: process.env,
      settings: { ...settings, ...(glyphs && { glyphs }), ...(layout && { layout }) },
    });
    const isRemote = ['SSH_CONNECTION', 'SSH_CLIENT', 'SSH_TTY'].some((name) => name in process.env);
    if (!isRemote) this.session.pacer.link.bandwidth = LOCAL_BANDWIDTH;
  }

  /** Plays until the player quits. */
  async run(): Promise<void> {
    const { stdin, stdout } = process;
    const lose = (): void => {
      this.isLost = true;
      this.quit();
    };
    // The usual handler would end the process before a recording was finished.
    stdout.removeAllListeners('error').on('error', lose);
    stdin
      .on('data', (bytes: Buffer) => this.session.receive(bytes))
      .on('end', lose)
      .on('error', lose);
    stdout.on('resize', () => this.session.resize(windowSize()));
    // A crash leaves as a quit does, so that replies in flight do not land in the shell. It is then rethrown.
    const crashes: Error[] = [];
    const crash = (error: Error): void => {
      crashes.push(error);
      this.quit();
    };
    process.once('uncaughtException', crash).on('exit', () => {
      if (this.restoreModes()) stdin.setRawMode(false);
    });

    const ended = new Promise<void>((resolve) => (this.onEnd = resolve));
    this.takeOver();
    await ended;
    this.stopListening();
    stdin.destroy();
    process.off('uncaughtException', crash);
    if (crashes.length > 0) throw crashes[0];
  }

  /** Puts another model in place of this one. */
  replaceModel(model: Model, client: Client = new Client(model.join('player'), windowSize())): Client {
    this.loop.model = model;
    this.session.client = client;
    return client;
  }

  write(bytes: Uint8Array | string, done?: () => void): void {
    if (!this.isLost) process.stdout.write(bytes, done);
  }

  setPaused(isPaused: boolean): void {
    this.loop.isPaused = isPaused;
  }

  quit(): void {
    this.onLeft = this.onEnd;
    this.handBack();
  }

  suspend(): void {
    if (this.isLeaving || process.platform === 'win32') return;
    this.onLeft = (): void => {
      // Raw mode kept the terminal from stopping the job, so we do: all of it, or the shell would wait on a
      // parent.
      this.stopListening();
      process.kill(0, 'SIGTSTP');
      this.resume();
    };
    this.handBack();
  }

  private takeOver(): void {
    this.isLeaving = false;
    // In the background this stops the process until `fg`. With no handlers yet, `kill` can still end it.
    process.stdin.setRawMode(true);
    for (const [signal, handler] of this.signalHandlers) process.on(signal, handler);
    this.session.enter();
    this.loop.start();
  }

  private stopListening(): void {
    for (const [signal, handler] of this.signalHandlers) process.off(signal, handler);
  }

  private resume(): void {
    this.session.stream.reset();
    this.takeOver();
    // A stopped process misses SIGWINCH, and this makes Node ask for the size again.
    process.emit('SIGWINCH');
  }

  /** After a SIGSTOP, which gives no warning, the shell has changed the terminal behind our back. */
  private recover(): void {
    if (this.isLeaving || this.recovery) return;
    this.loop.stop();
    this.recovery = setTimeout(() => {
      this.recovery = undefined;
      if (this.isLeaving) return;
      this.restoreModes();
      this.stopListening();
      // Node takes it that raw mode is still on, and would not set it again.
      process.stdin.setRawMode(false);
      this.resume();
    }, KILL_GRACE_MS);
  }

  private endBy(signal: (typeof ENDING_SIGNALS)[number]): void {
    process.exitCode = 128 + constants.signals[signal];
    if (!isInBackground()) return this.quit();
    this.restoreModes();
    this.stopListening();
    process.kill(process.pid, signal);
  }

  private handBack(): void {
    if (this.isLeaving) return;
    this.isLeaving = true;
    this.loop.stop();
    this.session.leave(() => {
      if (!this.isLost) process.stdin.setRawMode(false);
      this.onLeft();
    });
  }

  /** Waits for nothing. Returns whether there was anything to restore. */
  private restoreModes(): boolean {
    const restore = this.session.release();
    if (restore === '' || this.isLost) return false;
    writeSync(process.stdout.fd, restore);
    return true;
  }
}
