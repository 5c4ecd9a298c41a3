import type { Clock } from '../../app/clock.ts';
import { Loop } from '../../app/loop.ts';
import type { RoomSummary } from '../../app/menu/rooms-page.ts';
import type { Snapshot } from '../../world/rules/snapshot.ts';
import { TICK_MS } from '../../world/time.ts';
import { checksumOf } from '../checksum.ts';
import type { ConnectionId, RoomEvent, RoomRequest, RoomTick } from '../messages.ts';
import type { Scenes } from '../scenes.ts';
import { type Arrival, type PlayerOptions, RemotePlayer, type Wire } from './remote-player.ts';
import { RoomCopy } from './room-copy.ts';

/** Keys are read this long before the hub's next tick: in time for it, and otherwise as late as can be. */
const POLL_LEAD_MS = 3;

export interface RoomCopiesOptions extends PlayerOptions {
  readonly scenes: Scenes;
  /** Degrees across. */
  readonly fov: number | undefined;
  readonly send: (request: RoomRequest) => void;
}

/** A worker's players, and the rooms that they are in. It keeps no time of its own: it follows the hub's ticks. */
export class RoomCopies {
  readonly byName: Map<string, RoomCopy> = new Map();
  private readonly players = new Map<ConnectionId, RemotePlayer>();
  private readonly loop: Loop<{ step(): void }>;
  private list: readonly RoomSummary[] = [];
  private cancelPoll: (() => void) | undefined;
  private isDrawDue = false;

  constructor(
    private readonly clock: Clock,
    private readonly options: RoomCopiesOptions,
  ) {
    this.loop = new Loop({ step: () => {} }, clock);
  }

  add(id: ConnectionId, wire: Wire, arrival: Arrival): RemotePlayer {
    const { scenes, send } = this.options;
    const player = new RemotePlayer(id, wire, arrival, this.options, {
      loop: this.loop,
      maps: [...scenes.maps.keys()],
      rooms: () => this.list,
      send,
      onLeft: () => this.players.delete(id),
    });
    this.players.set(id, player);
    send({ type: 'join', id, login: arrival.login, address: arrival.address, room: arrival.room });
    return player;
  }

  receive(event: RoomEvent): void {
    switch (event.type) {
      case 'copy-room':
        this.copy(event.room, event.scene, event.snapshot);
        break;
      case 'forget-room':
        this.byName.delete(event.room);
        break;
      case 'joined': {
        const copy = this.copyOf(event.room);
        copy.join(event.name, event.isAfresh);
        this.players.get(event.id)?.show(event.room, event.name, copy.viewFor(event.name));
        break;
      }
      case 'left':
        this.copyOf(event.room).leave(event.name);
        break;
      case 'tick':
        this.tick(event.rooms);
        break;
      case 'chat': {
        const line = {
          from: event.from,
          text: event.text,
          color: this.copyOf(event.room).playerCalled(event.from)?.color,
        };
        for (const player of this.players.values()) {
          if (player.room === event.room) player.session?.hear(line);
        }
        break;
      }
      case 'room-list':
        this.list = event.rooms;
        for (const player of this.players.values()) player.session?.refresh();
        break;
      case 'tell':
        this.players.get(event.id)?.session?.notify(event.text);
        break;
      case 'dismiss':
        this.players.get(event.id)?.wire.end(event.reason);
    }
  }

  private copyOf(room: string): RoomCopy {
    return this.byName.get(room) as RoomCopy;
  }

  private copy(room: string, scene: string, snapshot: Snapshot | undefined): void {
    const { scenes, fov } = this.options;
    const copy = new RoomCopy(scenes.open(scene).document, snapshot, fov);
    this.byName.set(room, copy);
    // Our players are in it already only if it replaces a copy that was out of step.
    for (const player of this.players.values()) {
      const { name = '' } = player;
      if (player.room === room && copy.playerCalled(name)) player.show(room, name, copy.viewFor(name));
    }
  }

  private tick(rooms: readonly RoomTick[]): void {
    if (this.cancelPoll) this.poll();
    this.cancelPoll = this.clock.after(TICK_MS - POLL_LEAD_MS, () => this.poll());
    for (const { room, changes, checksum } of rooms) {
      const copy = this.copyOf(room);
      copy.step(changes);
      if (checksumOf(copy.match) !== checksum) this.options.send({ type: 'out-of-step', room });
    }
    // A worker that has fallen behind first takes all the ticks that are waiting, and then draws once.
    if (!this.isDrawDue) this.clock.after(0, () => this.draw());
    this.isDrawDue = true;
  }

  private poll(): void {
    this.cancelPoll?.();
    this.cancelPoll = undefined;
    for (const { view } of this.players.values()) view?.beforePoll();
    this.loop.tick(this.clock.now());
    const intents = [...this.players].flatMap(([id, { view }]) => {
      const intent = view?.afterPoll();
      return intent ? [[id, intent] as const] : [];
    });
    if (intents.length > 0) this.options.send({ type: 'intents', intents });
  }

  private draw(): void {
    this.isDrawDue = false;
    this.loop.draw();
  }
}
