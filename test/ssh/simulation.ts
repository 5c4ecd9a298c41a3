import { deserialize, serialize } from 'node:v8';
import { VirtualClock } from '../../src/app/clock.ts';
import { Rooms } from '../../src/ssh/hub/rooms.ts';
import { DEFAULT_LIMITS } from '../../src/ssh/limits.ts';
import { readLogin } from '../../src/ssh/names.ts';
import { Scenes } from '../../src/ssh/scenes.ts';
import { RoomCopies } from '../../src/ssh/worker/room-copies.ts';
import { Emulator } from '../support/emulator.ts';
import { arena, sceneFile, TEXTURED_KEYS } from '../support/files.ts';
import { answerQueries, Pipe } from '../support/simulated-link.ts';

export const HALL = sceneFile(TEXTURED_KEYS + arena(9));
/** The hub and the workers read apart, as processes do, so that they share no object. */
const hubScenes = new Scenes();
const workerScenes = new Scenes();

/** A key of the kitty protocol going down and up, so that a test says exactly how long it is held. */
export const down = (key) => `\x1b[${key.charCodeAt(0)};1:1u`;
export const up = (key) => `\x1b[${key.charCodeAt(0)};1:3u`;

/** The real rooms, copies and sessions on a virtual clock, with simulated links in place of SSH. */
export class SimulatedServer {
  clock = new VirtualClock();
  log = [];
  nextId = 0;
  /** How much longer than usual a message takes, as when its process is busy. */
  holdUp = () => 0;

  constructor({ scene = HALL, options, limits, workers = 2, fps = 2, startRecording } = {}) {
    const shared = { limits: { ...DEFAULT_LIMITS, ...limits }, fps };
    this.rooms = new Rooms(this.clock, {
      ...shared,
      scenes: hubScenes,
      setup: { scene, options: { mode: 'coop', seed: 1, ...options } },
      startRecording,
      log: (line) => this.log.push(line),
    });
    // As between processes, a message may be read some time after it is sent, but none overtakes another.
    const channel = (deliver) => {
      const pipe = new Pipe(this.clock, { megabits: Infinity, roundTrip: 0.4, jitter: () => this.holdUp() });
      return (message) => pipe.send(0, () => deliver(deserialize(serialize(message))));
    };
    this.workers = Array.from({ length: workers }, () => {
      const link = { send: channel((event) => worker.receive(event)) };
      const worker = new RoomCopies(this.clock, {
        ...shared,
        scenes: workerScenes,
        send: channel((request) => this.rooms.receive(link, request)),
      });
      return worker;
    });
  }

  /** Each connection goes to the next worker in turn. */
  join(user, { room, key, address = '192.0.2.1', link, size = { columns: 80, rows: 24 }, shown } = {}) {
    const id = this.nextId++;
    const terminal = new SimulatedTerminal(this, size, link, shown);
    const arrival = {
      login: readLogin(user, key),
      address,
      room,
      size,
      environment: {},
    };
    terminal.id = id;
    terminal.code = arrival.login.issuedCode;
    terminal.remote = this.workers[id % this.workers.length].add(id, terminal, arrival);
    this.advance(20);
    return terminal;
  }

  advance(milliseconds) {
    this.clock.advance(milliseconds);
    this.rooms.removeAbandoned();
  }

  match(room = 'main') {
    return this.rooms.byName.get(room).match;
  }

  /** The hub's own. */
  playerOf({ remote }) {
    return this.match(remote.room).players.find(({ name }) => name === remote.name);
  }
}

class SimulatedTerminal {
  /** Why the server hung up. */
  ending = undefined;
  unread = [];

  /** `shown` is called as each frame is drawn, and what it returns, as that frame reaches the screen. */
  constructor(server, size, link = { megabits: Infinity, roundTrip: 0 }, shown) {
    this.server = server;
    this.size = size;
    this.shown = shown;
    this.down = new Pipe(server.clock, link);
    this.up = new Pipe(server.clock, link);
  }

  write(data, done) {
    const bytes = Buffer.from(data);
    const onShown = done && this.shown?.(this);
    this.down.send(bytes.length, () => {
      if (!this.shown) this.unread.push(bytes);
      answerQueries(bytes.toString('latin1', Math.max(0, bytes.length - 60)), (reply) => this.send(reply));
      onShown?.();
    });
    done?.();
  }

  end(reason) {
    this.ending = reason ?? 'quit';
    this.remote.leave(reason === undefined, () => {});
  }

  log(event, detail) {
    this.server.log.push(`${event} ${this.remote.name}: ${detail}`);
  }

  send(text) {
    this.up.send(text.length, () => this.remote.receive(Buffer.from(text)));
  }

  type(text, milliseconds = 50) {
    this.send(text);
    this.server.advance(milliseconds);
  }

  drop() {
    this.remote.leave(false);
    this.server.advance(20);
  }

  async text() {
    this.server.advance(600);
    this.emulator ??= new Emulator(this.size);
    await this.emulator.write(Buffer.concat(this.unread.splice(0)));
    return this.emulator.text();
  }
}
