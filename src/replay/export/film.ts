import type { Client } from '../../app/client.ts';
import type { GlyphMode } from '../../terminal/encoding/glyphs.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import { Playback } from '../play/playback.ts';
import type { Script } from '../script.ts';
import { Simulation } from '../simulation.ts';

export interface View {
  /** Whose eyes. By default, those of whoever has been playing longest. */
  readonly player?: string | undefined;
  readonly glyphs?: GlyphMode | undefined;
  /** Leaves out the weapon, the sights and the text. */
  readonly bare?: boolean | undefined;
}

export interface Frame {
  readonly client: Client;
  /** Seconds from the film's start. */
  readonly time: number;
}

/** A script as one player sees it. Ticks in which that player is not there are cut. It can be run many times. */
export class Film {
  readonly seconds: number;
  /** Undefined if the player never appears. */
  readonly lastView: Client | undefined;
  /** Everyone who is there at some time. */
  readonly names = new Set<string>();

  /** Runs the script once, without drawing, to see how long it is. */
  constructor(
    readonly script: Script,
    private readonly view: View,
  ) {
    const ticks = this.ticks(this.names);
    let count = 0;
    let tick = ticks.next();
    for (; !tick.done; tick = ticks.next()) count++;
    this.seconds = count / TICKS_PER_SECOND;
    this.lastView = tick.value;
  }

  /** Returns the end. A frame is drawn only if its client is asked for a picture. */
  *frames(fps: number): Generator<Frame, Frame> {
    const ticks = this.ticks();
    for (let count = 0, frames = 0; ; count++) {
      const { done, value: client } = ticks.next();
      if (done) return { client: client as Client, time: this.seconds };
      if (count * fps >= frames * TICKS_PER_SECOND) yield { client, time: frames++ / fps };
    }
  }

  /** Yields the view after each tick, and returns the last one. */
  private *ticks(names?: Set<string>): Generator<Client, Client | undefined> {
    const { player, glyphs = 'half', bare = false } = this.view;
    const simulation = new Simulation(this.script.document, this.script.settings);
    const playback = new Playback(this.script, simulation.director);
    for (let last: Client | undefined; ; ) {
      const isOver = !playback.beforeTick();
      if (!isOver) simulation.model.step();
      if (names) for (const name of simulation.names()) names.add(name);
      const client = simulation.viewOf(player);
      if (client && client !== last) last = Object.assign(client, { glyphs, isBare: bare });
      if (isOver) return last;
      if (client) yield client;
    }
  }
}
