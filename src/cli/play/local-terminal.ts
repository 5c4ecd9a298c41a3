import { writeSync } from 'node:fs';
import { constants } from 'node:os';
import { Client } from '../../app/client.ts';
import { Loop } from '../../app/loop.ts';
import type { Model } from '../../app/screens/screen.ts';
import { type Host, Session, usableSize } from '../../app/session/session.ts';
import type { Size } from '../../terminal/cells.ts';
import { type ColorMode, guessColorMode } from '../../terminal/encoding/palette.ts';
import { CommandError, EXIT_USAGE } from '../exit.ts';
import { systemClock } from '../system-clock.ts';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export interface TerminalOptions {
  readonly fps?: number;
  readonly color?: ColorMode;
  readonly exact?: boolean;
}

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb') return;
  const advice = 'For one frame, use "halfcast shot". Over SSH, connect with "ssh -t".';
  throw new CommandError(`playing needs a terminal, and this is not one. ${advice}`, EXIT_USAGE);
}

const windowSize = (): Size => usableSize(process.stdout.columns, process.stdout.rows);

/** The host for the terminal that started us. However the process ends, it leaves that terminal as it was. */
export class LocalTerminal implements Host {
  readonly session: Session;
  private readonly loop: Loop;
  private isLeaving = false;
  private isLost = false;
  private onEnd: (() => void) | undefined;

  constructor(model: Model, { fps = 60, color, exact = false }: TerminalOptions) {
    this.loop = new Loop(model, systemClock);
    const client = new Client(model.join('player'), windowSize());
    this.session = new Session(this.loop, this, client, {
      fps,
      exact,
      colorMode: color ?? guessColorMode(process.env),
    });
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
    for (const signal of ENDING_SIGNALS) {
      process.on(signal, () => {
        process.exitCode = 128 + constants.signals[signal];
        this.quit();
      });
    }
    process.on('SIGTSTP', () => this.suspend());
    // A crash leaves as a quit does, so that replies in flight do not land in the shell. It is then rethrown.
    const crashes: Error[] = [];
    const crash = (error: Error): void => {
      crashes.push(error);
      this.quit();
    };
    process.once('uncaughtException', crash).on('exit', () => this.restoreAtOnce());

    const ended = new Promise<void>((resolve) => (this.onEnd = resolve));
    this.takeOver();
    await ended;
    stdin.destroy();
    process.off('uncaughtException', crash);
    if (crashes.length > 0) throw crashes[0];
  }

  /** Puts another model in place of this one. */
  replaceModel(model: Model): Client {
    this.loop.model = model;
    this.session.client = new Client(model.join('player'), this.session.client.cells);
    this.session.stream.refreshCaption();
    return this.session.client;
  }

  write(bytes: Uint8Array | string, done?: () => void): void {
    if (!this.isLost) process.stdout.write(bytes, done);
  }

  quit(): void {
    this.onLeft = (): void => this.onEnd?.();
    this.handBack();
  }

  suspend(): void {
    if (this.isLeaving || process.platform === 'win32') return;
    this.onLeft = (): void => {
      // Raw mode kept the terminal from stopping the job, so we do: all of it, or the shell would wait on a
      // parent.
      const listeners = process.listeners('SIGTSTP');
      process.removeAllListeners('SIGTSTP');
      process.kill(0, 'SIGTSTP');
      for (const listener of listeners) process.on('SIGTSTP', listener);
      // A stopped process misses SIGWINCH, and this makes Node ask for the size again.
      process.emit('SIGWINCH');
      this.session.resize(windowSize());
      this.takeOver();
    };
    this.handBack();
  }

  private onLeft = (): void => {};

  private takeOver(): void {
    this.isLeaving = false;
    process.stdin.setRawMode(true);
    this.session.enter();
    this.loop.start();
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

  private restoreAtOnce(): void {
    const restore = this.session.release();
    if (restore === '' || this.isLost) return;
    writeSync(process.stdout.fd, restore);
    process.stdin.setRawMode(false);
  }
}
