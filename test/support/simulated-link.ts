import { deflateSync } from 'node:zlib';
import { Client } from '../../src/app/client.ts';
import { Loop } from '../../src/app/loop.ts';
import { createModel } from '../../src/app/open.ts';
import { Session } from '../../src/app/session/session.ts';

/** The links that halfcast promises to play on, with the frames a second and the lag that it promises. */
export const LINKS = [
  { name: 'local', megabits: Infinity, roundTrip: 0, fps: 60, lag: 35 },
  { name: '10 Mbit/s, 40 ms', megabits: 10, roundTrip: 40, fps: 30, lag: 140 },
  { name: '2 Mbit/s, 80 ms', megabits: 2, roundTrip: 80, fps: 24, lag: 180 },
  { name: '0.5 Mbit/s, 200 ms', megabits: 0.5, roundTrip: 200, fps: 10, lag: 450 },
];

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const decibels = (meanSquaredError) => 10 * Math.log10((255 * 255) / meanSquaredError);

/** One direction of a link: an endless queue that drains at a steady rate, then a delay. Order is kept. */
export class Pipe {
  freeAt = 0;
  queue = [];

  constructor(clock, settings) {
    this.clock = clock;
    this.settings = settings;
  }

  send(bytes, deliver) {
    const { clock, settings } = this;
    this.freeAt =
      Math.max(this.freeAt, clock.now(), settings.stalledUntil ?? 0) + bytes / (settings.megabits * 125);
    const at = this.freeAt + settings.roundTrip / 2 + (settings.jitter?.() ?? 0);
    if (this.queue.push({ at, deliver }) === 1) this.arm();
  }

  arm() {
    this.clock.after(this.queue[0].at - this.clock.now(), () => {
      const { deliver } = this.queue.shift();
      if (this.queue.length > 0) this.arm();
      deliver();
    });
  }
}

/** Answers position queries as a terminal would, without the cost of drawing. */
export function answerQueries(text, reply) {
  for (const [, place] of text.matchAll(/\x1b\[([12];\d+)H\x1b\[6n/g)) reply(`\x1b[${place}R`);
  if (text.includes('\x1b[c')) reply('\x1b[?62c');
}

/**
 * The real loop and session at one end of a simulated link, and a terminal at the other. `terminal` takes
 * bytes, a way to reply, and a call for when it has shown them.
 */
export class RemotePlayer {
  /** Each with its size, its error, and when it was sent and shown. */
  frames = [];
  lags = [];
  bytes = 0;
  quits = 0;
  /** Presses that have reached the game, and those that a tick has acted on. */
  arrived = [];
  acted = [];

  constructor(clock, document, size, settings, terminal, options = {}) {
    this.clock = clock;
    this.terminal =
      terminal ??
      ((bytes, reply, shown) => {
        answerQueries(bytes.toString('latin1', Math.max(0, bytes.length - 60)), reply);
        shown();
      });
    this.down = new Pipe(clock, settings);
    this.up = new Pipe(clock, settings);
    this.loop = new Loop(createModel(document), clock);
    const client = new Client(this.loop.model.join('player'), size);
    this.session = new Session(this.loop, this, client, {
      fps: 60,
      colorMode: 'truecolor',
      exact: false,
      ...options,
    });
    this.loop.add({ beforeTick: () => this.acted.push(...this.arrived.splice(0)) });
    this.session.enter();
    this.loop.start();
  }

  write(data, done) {
    const bytes = Buffer.from(data);
    const isFrame = done !== undefined;
    const frame = { bytes: bytes.length, sentAt: this.clock.now(), shownAt: Infinity };
    const presses = isFrame ? this.acted.splice(0) : [];
    if (isFrame) {
      this.frames.push(Object.assign(frame, { error: this.session.stream.encoder.meanSquaredError() }));
    }
    this.bytes += bytes.length;
    this.down.send(this.down.settings.compresses ? deflateSync(bytes).length : bytes.length, () =>
      this.terminal(
        bytes,
        (reply) => this.send(reply),
        () => {
          frame.shownAt = this.clock.now();
          this.lags.push(...presses.map((pressedAt) => frame.shownAt - pressedAt));
        },
      ),
    );
    done?.();
  }

  quit() {
    this.quits++;
  }

  send(text, arrived) {
    this.up.send(text.length, () => {
      this.session.receive(Buffer.from(text));
      arrived?.();
    });
  }

  /** Its lag ends when the terminal has shown the first frame drawn after the game acted on it. */
  press(text) {
    const pressedAt = this.clock.now();
    this.send(text, () => this.arrived.push(pressedAt));
  }

  /** Turns without pause. A key every so often turns the other way, at times that no frame rate divides. */
  keepTurning(count = 0) {
    const [down, up] = count % 2 ? ['D', 'C'] : ['C', 'D'];
    this.press(`\x1b[1;1:3${up}\x1b[1;1:1${down}`);
    this.stopTimer = this.clock.after(count % 2 ? 97 : 311, () => this.keepTurning(count + 1));
  }

  stopTurning() {
    this.stopTimer();
    this.send('\x1b[1;1:3C\x1b[1;1:3D');
  }

  /** Forgets what was measured so far, and returns a function that sums up what happens from now on. */
  measure() {
    const start = this.clock.now();
    this.lags = [];
    return () => {
      const frames = this.frames.filter(({ shownAt }) => shownAt > start && shownAt < Infinity);
      const sum = (field) => frames.reduce((total, frame) => total + frame[field], 0);
      const seconds = (this.clock.now() - start) / 1000;
      return {
        fps: frames.length / seconds,
        lag: percentile(this.lags, 0.95),
        decibels: decibels(sum('error') / frames.length),
        megabits: sum('bytes') / seconds / 125_000,
      };
    };
  }
}
