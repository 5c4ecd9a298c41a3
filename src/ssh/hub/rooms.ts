import type { Clock } from '../../app/clock.ts';
import { Loop } from '../../app/loop.ts';
import { cellText } from '../../terminal/text.ts';
import { RULES } from '../../world/rules/rules.ts';
import { checksumOf } from '../checksum.ts';
import { type Limits, TokenBucket } from '../limits.ts';
import type { ConnectionId, IntentChanges, RoomChoice, RoomRequest, RoomTick } from '../messages.ts';
import { MAIN_ROOM, ROOM_NAME_RULE, readRoomName } from '../names.ts';
import { defaultBots, type RoomSetup, type Scenes } from '../scenes.ts';
import { type Guest, Room, type StartRecording, type Subscriber } from './room.ts';

const LONGEST_CHAT = 120;
const CHAT = { everySeconds: 2, burst: 5 };
/** Entering a room can cost a new match and a snapshot. */
const MOVES = { everySeconds: 1, burst: 5 };

export interface RoomsOptions {
  readonly limits: Limits;
  readonly scenes: Scenes;
  /** Of the main room, and of any other but for what its maker chooses. */
  readonly setup: RoomSetup;
  readonly startRecording?: StartRecording | undefined;
  /** Lines hold text from clients: sanitise them to show them. */
  readonly log: (line: string) => void;
}

interface GuestInRoom extends Guest {
  room: Room;
  isSilent: boolean;
  readonly chat: TokenBucket;
  readonly moves: TokenBucket;
}

/** Every room, and who is in which. Its clock is the one that all copies follow. */
export class Rooms {
  readonly byName: Map<string, Room> = new Map();
  private readonly guests = new Map<ConnectionId, GuestInRoom>();
  private readonly loop: Loop<{ step(): void }>;
  private isClosed = false;

  constructor(
    private readonly clock: Clock,
    private readonly options: RoomsOptions,
  ) {
    this.loop = new Loop({ step: () => this.step() }, clock);
    // The loop would doze, with nothing of its own to draw.
    this.loop.add({ beforeTick: () => {}, present: () => 'waiting' });
    this.open(MAIN_ROOM, options.setup);
  }

  get playerCount(): number {
    return this.guests.size;
  }

  receive(worker: Subscriber, request: RoomRequest): void {
    if (this.isClosed) return;
    if (request.type === 'join') {
      this.join({ id: request.id, worker, login: request.login, address: request.address }, request.room);
    } else if (request.type === 'out-of-step') {
      const room = this.byName.get(request.room);
      this.options.log(`a copy of room ${request.room} was out of step, and is made again`);
      if (room?.subscribers.has(worker)) room.copyTo(worker);
    } else if (request.type === 'intents') {
      for (const [id, intent] of request.intents) {
        const guest = this.guests.get(id);
        guest?.room.members.get(guest)?.input.add(intent);
      }
    } else {
      // The hub may have dismissed them while this was on its way.
      const guest = this.guests.get(request.id);
      if (!guest) return;
      if (request.type === 'leave') this.leave(guest, request.hasQuit);
      else if (request.type === 'move') this.move(guest, request.room);
      else this.say(guest, request.text);
    }
  }

  noteSilence(id: ConnectionId, isSilent: boolean): void {
    const guest = this.guests.get(id);
    if (guest) guest.isSilent = isSilent;
  }

  /** Their places are kept, as after any lost link. */
  dropPlayersOf(worker: Subscriber): void {
    for (const guest of this.guests.values()) {
      if (guest.worker !== worker) continue;
      this.options.log(`left ${nameOf(guest)} from ${guest.address}: its worker ended`);
      this.leave(guest, false);
    }
  }

  /** Call about once a second. */
  removeAbandoned(): void {
    for (const room of this.byName.values()) {
      room.places.expire(this.clock.now());
      if (room.members.size > 0 || room.places.awaitsSomeone) continue;
      if (room.name === MAIN_ROOM) room.endContest();
      else this.remove(room);
    }
  }

  close(): void {
    this.isClosed = true;
    this.loop.stop();
    for (const room of this.byName.values()) room.finishRecording();
  }

  private join(newcomer: Guest, roomName: string | undefined): void {
    const { id, worker, login } = newcomer;
    const { limits, setup } = this.options;
    this.dismissStaleConnection(newcomer);
    if (this.guests.size >= limits.players) {
      worker.send({
        type: 'dismiss',
        id,
        reason: `the game is full: the limit is ${limits.players} players`,
      });
      return;
    }
    const droppedFrom = [...this.byName.values()].find(({ places }) =>
      places.ownedBy(login).some(({ left }) => left && !left.hasQuit),
    );
    const name = roomName ?? droppedFrom?.name ?? MAIN_ROOM;
    const room = this.byName.get(name) ?? this.open(name, setup);
    if (typeof room === 'string') {
      worker.send({ type: 'dismiss', id, reason: room });
      return;
    }
    const guest = {
      ...newcomer,
      room,
      isSilent: false,
      chat: new TokenBucket(1 / CHAT.everySeconds, CHAT.burst),
      moves: new TokenBucket(1 / MOVES.everySeconds, MOVES.burst),
    };
    this.guests.set(id, guest);
    this.enter(guest, room);
    this.loop.start();
  }

  /**
   * A link can die a minute before the server learns of it, and its owner comes back sooner. One key may serve
   * two terminals at once, so a key takes over only from a connection that has gone silent.
   */
  private dismissStaleConnection({ login }: Guest): void {
    const stale = [...this.guests.values()].find(
      (old) =>
        old.login.name === login.name && old.login.proof === login.proof && (old.isSilent || !login.hasKey),
    );
    if (stale) this.dismiss(stale, 'you have joined again from another terminal');
  }

  private move(guest: GuestInRoom, choice: RoomChoice): void {
    const room = guest.moves.take(1, this.clock.now())
      ? this.roomFor(choice)
      : 'too many changes of room; wait a moment';
    if (typeof room === 'string') {
      tell(guest, room);
    } else if (room !== guest.room) {
      guest.room.leave(guest, this.clock.now(), true);
      this.enter(guest, room);
      this.options.log(`moved ${nameOf(guest)} from ${guest.address}: room ${room.name}`);
    }
  }

  /** The room, or why it cannot be had. */
  private roomFor({ name: text, mode, map }: RoomChoice): Room | string {
    const name = readRoomName(text);
    if (name === undefined) return ROOM_NAME_RULE;
    const room = this.byName.get(name);
    if (room && mode === undefined) return room;
    if (room && !isSpare(room)) return `there is already a room called ${name}`;
    const { setup, scenes } = this.options;
    if (mode === undefined || map === undefined) return this.open(name, setup);
    const scene = scenes.maps.get(map);
    if (scene === undefined) return 'there is no such map';
    if (room) this.remove(room);
    const isAlike = RULES[mode].isVersus === RULES[setup.options.mode].isVersus;
    const bots = isAlike ? setup.options.bots : defaultBots(mode);
    return this.open(name, { scene, options: { ...setup.options, mode, bots } });
  }

  private enter(guest: GuestInRoom, room: Room): void {
    const { name, issuedCode } = guest.login;
    guest.room = room;
    if (room.join(guest) !== name && issuedCode !== undefined && room.places.isKept(name)) {
      tell(guest, `A place is kept for ${name}. If it is yours, rejoin as ${name}+CODE`);
    }
    this.publishList();
  }

  private leave(guest: GuestInRoom, hasQuit: boolean): void {
    this.guests.delete(guest.id);
    guest.room.leave(guest, this.clock.now(), hasQuit);
    this.publishList();
    if (this.guests.size === 0) this.loop.stop();
  }

  private dismiss(guest: GuestInRoom, reason: string): void {
    guest.worker.send({ type: 'dismiss', id: guest.id, reason });
    this.leave(guest, false);
  }

  private say(guest: GuestInRoom, typed: string): void {
    const text = cellText(typed.slice(0, LONGEST_CHAT)).trim();
    if (text === '') return;
    if (guest.chat.take(1, this.clock.now())) {
      guest.room.broadcast({ type: 'chat', room: guest.room.name, from: nameOf(guest), text });
    } else {
      tell(guest, `Not sent: the limit is a line every ${CHAT.everySeconds} seconds`);
    }
  }

  /** A new room, or why there cannot be one. */
  private open(name: string, setup: RoomSetup): Room | string {
    const { limits, scenes, startRecording } = this.options;
    if (this.byName.size >= limits.rooms) {
      // Otherwise one person could use up every room, by dropping out of each.
      const spare = [...this.byName.values()].find(isSpare);
      if (!spare) return `there are too many rooms: the limit is ${limits.rooms}`;
      this.remove(spare);
    }
    const room = new Room(name, setup, scenes, startRecording);
    this.byName.set(name, room);
    return room;
  }

  private remove(room: Room): void {
    room.finishRecording();
    this.byName.delete(room.name);
  }

  private publishList(): void {
    const rooms = [...this.byName.values()].filter((room) => !isSpare(room)).map(({ summary }) => summary);
    const workers = new Set([...this.guests.values()].map(({ worker }) => worker));
    for (const worker of workers) worker.send({ type: 'room-list', rooms });
  }

  /** One message a tick for each worker, however many rooms it has. An empty room waits. */
  private step(): void {
    const news = new Map<Subscriber, RoomTick[]>();
    let hasNewMap = false;
    for (const room of this.byName.values()) {
      if (room.members.size === 0) continue;
      const level = room.match?.world.level;
      const changes = this.stepOrAbandon(room);
      const tick = { room: room.name, changes, checksum: checksumOf(room.match) };
      hasNewMap ||= level !== room.match?.world.level;
      for (const worker of room.subscribers) {
        news.set(worker, [...(news.get(worker) ?? []), tick]);
      }
    }
    for (const [worker, rooms] of news) worker.send({ type: 'tick', rooms });
    if (hasNewMap) this.publishList();
  }

  /** A fault in one room's match should not end the evening in the others. */
  private stepOrAbandon(room: Room): IntentChanges {
    try {
      return room.step();
    } catch (error) {
      this.options.log(`room ${room.name} had a fault: ${(error as Error).stack}`);
      for (const guest of this.guests.values()) {
        if (guest.room === room) this.dismiss(guest, 'the room had a fault; you can join again');
      }
      this.remove(room);
      if (room.name === MAIN_ROOM) this.open(MAIN_ROOM, this.options.setup);
      return [];
    }
  }
}

/** It is kept only in case someone comes back, and is not listed. */
const isSpare = (room: Room): boolean => room.members.size === 0 && room.name !== MAIN_ROOM;
const nameOf = (guest: GuestInRoom): string => guest.room.members.get(guest)?.place.name ?? guest.login.name;
const tell = ({ worker, id }: Guest, text: string): void => worker.send({ type: 'tell', id, text });
