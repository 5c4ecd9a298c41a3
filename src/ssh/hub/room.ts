import { parse } from 'node:path';
import type { RoomSummary } from '../../app/menu/rooms-page.ts';
import type { Player } from '../../world/actors/player.ts';
import { Match } from '../../world/rules/match.ts';
import { takeSnapshot } from '../../world/rules/snapshot.ts';
import { HeldIntent, isSameIntent } from '../held-intent.ts';
import type { ConnectionId, IntentChanges, RoomEvent } from '../messages.ts';
import type { Login } from '../names.ts';
import type { RoomSetup, Scenes } from '../scenes.ts';
import { type Place, Places } from './places.ts';

/** A worker, as the rooms see it. */
export interface Subscriber {
  send(event: RoomEvent): void;
}

/** A connection that is playing, in whichever room. */
export interface Guest {
  readonly id: ConnectionId;
  readonly worker: Subscriber;
  readonly login: Login;
  readonly address: string;
}

/** Is told all that a match is told, in the same order. */
export interface Recording {
  join(name: string, options: { afresh: boolean }): void;
  leave(name: string): void;
  tick(match: Match): void;
  finish(match: Match): void;
}

export type StartRecording = (room: string, setup: RoomSetup) => Recording | undefined;

interface Member {
  readonly place: Place;
  readonly input: HeldIntent;
  player?: Player | undefined;
}

/** The true state of one room. Every change is passed on to the workers that have a copy of it. */
export class Room {
  readonly members: Map<Guest, Member> = new Map();
  readonly places: Places = new Places();
  /** Undefined for a height map or an image, where each has a view of their own and nothing is shared. */
  match: Match | undefined;
  private readonly workers = new Set<Subscriber>();
  private recording: Recording | undefined;

  constructor(
    readonly name: string,
    private setup: RoomSetup,
    private readonly scenes: Scenes,
    private readonly startRecording: StartRecording | undefined,
  ) {
    this.match = this.newMatch();
  }

  get summary(): RoomSummary {
    const { name, match, setup, members } = this;
    const map = match?.world.level.title || parse(setup.scene).name;
    return { name, mode: match ? setup.options.mode : 'view', map, players: members.size };
  }

  /** Returns the name that they play under. */
  join(guest: Guest): string {
    const { place, isAfresh } = this.places.take(guest.login, guest.address);
    const member = { place, input: new HeldIntent() };
    if (!this.workers.has(guest.worker)) this.copyTo(guest.worker);
    this.members.set(guest, member);
    this.enterMatch(guest, member, isAfresh);
    return place.name;
  }

  leave(guest: Guest, now: number, hasQuit: boolean): void {
    const { place, player } = this.members.get(guest) as Member;
    this.members.delete(guest);
    this.places.keep(place, now, hasQuit);
    if (player) this.match?.leave(player);
    this.recording?.leave(place.name);
    this.broadcast({ type: 'left', room: this.name, name: place.name });
    if ([...this.members.keys()].some(({ worker }) => worker === guest.worker)) return;
    this.workers.delete(guest.worker);
    guest.worker.send({ type: 'forget-room', room: this.name });
  }

  /** Runs a tick, and returns what a copy needs to run the same one. */
  step(): IntentChanges {
    if (!this.match) return [];
    let changes = this.takeIntents();
    // It can be an intent that ends a match, so this comes second.
    if (this.match.isOver) {
      this.startNextMatch(this.match.nextLevelIndex);
      changes = this.takeIntents();
    }
    this.recording?.tick(this.match);
    this.match.step();
    return changes;
  }

  get subscribers(): ReadonlySet<Subscriber> {
    return this.workers;
  }

  broadcast(event: RoomEvent): void {
    for (const worker of this.workers) worker.send(event);
  }

  /** Whoever comes next should not join a contest that the bots have nearly won. A co-op game just waits. */
  endContest(): void {
    if (this.match?.rules.isVersus && this.match.tick > 0) this.startNextMatch(0);
  }

  finishRecording(): void {
    if (this.match) this.recording?.finish(this.match);
    this.recording = undefined;
  }

  private takeIntents(): IntentChanges {
    const changes: IntentChanges[number][] = [];
    for (const { player, input } of this.members.values()) {
      const intent = input.take();
      if (!player || isSameIntent(player.intent, intent)) continue;
      player.intent = intent;
      changes.push([player.name, intent]);
    }
    return changes;
  }

  private newMatch(): Match | undefined {
    const { document } = this.scenes.open(this.setup.scene);
    return document.kind === 'scene' ? new Match(document.levels[0], this.setup.options) : undefined;
  }

  copyTo(worker: Subscriber): void {
    this.workers.add(worker);
    const { name: room, setup, match } = this;
    // A snapshot shares typed arrays with its match, and Node holds messages back while it hands over a socket.
    const snapshot = match && structuredClone(takeSnapshot(match));
    worker.send({ type: 'copy-room', room, scene: setup.scene, snapshot });
  }

  private enterMatch({ id }: Guest, member: Member, isAfresh: boolean): void {
    const { name } = member.place;
    // A recording has to start with its match, and a match that nobody joins needs none.
    if (this.match?.tick === 0) this.recording ??= this.startRecording?.(this.name, this.setup);
    member.player = this.match?.join(name, { afresh: isAfresh });
    this.recording?.join(name, { afresh: isAfresh });
    this.broadcast({ type: 'joined', room: this.name, id, name, isAfresh });
  }

  /** A new Match for each, so that each has a recording of its own. */
  private startNextMatch(firstLevel: number): void {
    this.finishRecording();
    const { seed } = this.setup.options;
    this.setup = { ...this.setup, options: { ...this.setup.options, seed: seed + 1, firstLevel } };
    this.match = this.newMatch();
    for (const worker of this.workers) this.copyTo(worker);
    for (const [guest, member] of this.members) {
      this.enterMatch(guest, member, true);
      guest.worker.send({ type: 'tell', id: guest.id, text: `A new match: ${this.summary.map}` });
    }
  }
}
