import { Client } from '../../src/app/client.ts';
import { VirtualClock } from '../../src/app/clock.ts';
import { Loop } from '../../src/app/loop.ts';
import { createModel } from '../../src/app/open.ts';
import { Session } from '../../src/app/session/session.ts';
import { Emulator } from '../support/emulator.ts';
import { KEYS, ROOM, sceneDocument } from '../support/files.ts';

export const PLAIN_SCENE = sceneDocument(KEYS + ROOM);
export const GAME = sceneDocument(`${KEYS}cell X exit\n${ROOM.replace('0', 'X')}`);
/** The smallest window that every menu has to fit. */
const SIZE = { columns: 60, rows: 18 };

/** A person at a session, on the virtual clock. The emulator sees what is sent, and replies, in `look`. */
export class Desk {
  clock = new VirtualClock();
  sent = '';
  unseen = '';
  quits = 0;
  remembered = {};
  /** Each tick's actions, as a recording would get them. */
  ticks = [];

  constructor(document, { size = SIZE, lobby, loop, ...options } = {}) {
    this.clock = loop?.clock ?? this.clock;
    this.loop = loop ?? new Loop(createModel(document), this.clock);
    this.lobby = lobby;
    if (!lobby) this.setPaused = (isPaused) => (this.loop.isPaused = isPaused);
    const client = new Client(this.loop.model.join('player'), size);
    const act = client.screen.act.bind(client.screen);
    client.screen.act = (actions) => {
      this.ticks.push(actions);
      act(actions);
    };
    this.emulator = new Emulator(size, (reply) => this.session.receive(Buffer.from(reply)));
    this.session = new Session(this.loop, this, client, { fps: 60, exact: false, ...options });
    this.session.enter();
    this.loop.start();
  }

  get state() {
    return this.session.client.screen.state();
  }

  write(bytes, done) {
    const text = Buffer.from(bytes).toString();
    this.sent += text;
    this.unseen += text;
    done?.();
  }

  quit() {
    this.quits++;
  }

  remember(settings) {
    Object.assign(this.remembered, settings);
  }

  /** Sends each in turn, and returns the names of the actions that came of them. */
  type(...inputs) {
    const first = this.ticks.length;
    for (const input of inputs) {
      this.session.receive(Buffer.from(input));
      this.clock.advance(150);
    }
    return [...new Set(this.ticks.slice(first).flatMap(Object.keys))].join();
  }

  async look() {
    for (let round = 0; round < 6; round++) {
      const { unseen } = this;
      this.unseen = '';
      await this.emulator.write(unseen);
      this.clock.advance(20);
    }
    return this.emulator.text().replace(/[\u2580-\u259f]/g, ' ');
  }
}
