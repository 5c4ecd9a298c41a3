// All that the hub and a worker say to each other. The hub decides what happens in each room, and in what
// order. A worker does the same to its own copy of the room, and draws that for its own connections.

import type { Lobby, RoomSummary } from '../app/menu/rooms-page.ts';
import type { Intent } from '../world/actors/intent.ts';
import type { Snapshot } from '../world/rules/snapshot.ts';
import type { Login } from './names.ts';

/** The hub numbers each connection as it accepts it. */
export type ConnectionId = number;

export type RoomChoice = Parameters<Lobby['enter']>[0];

/** The intents that differ from the tick before, by player. */
export type IntentChanges = readonly (readonly [name: string, intent: Intent])[];

export interface RoomTick {
  readonly room: string;
  readonly changes: IntentChanges;
  /** Of the match after this tick. */
  readonly checksum: number | undefined;
}

export interface ConnectionStatus {
  readonly id: ConnectionId;
  /** The size of its window, which is what drawing for it costs. */
  readonly cells: number;
  /** It answers nothing, so its link has probably gone. */
  readonly isSilent: boolean;
}

/** From a worker, about its players and their rooms. */
export type RoomRequest =
  | {
      readonly type: 'join';
      readonly id: ConnectionId;
      readonly login: Login;
      readonly address: string;
      readonly room: string | undefined;
    }
  | { readonly type: 'move'; readonly id: ConnectionId; readonly room: RoomChoice }
  | { readonly type: 'leave'; readonly id: ConnectionId; readonly hasQuit: boolean }
  | { readonly type: 'say'; readonly id: ConnectionId; readonly text: string }
  | { readonly type: 'out-of-step'; readonly room: string }
  | { readonly type: 'intents'; readonly intents: readonly (readonly [ConnectionId, Intent])[] };

/** From the hub, about its rooms. */
export type RoomEvent =
  | {
      readonly type: 'copy-room';
      readonly room: string;
      readonly scene: string;
      readonly snapshot: Snapshot | undefined;
    }
  | { readonly type: 'forget-room'; readonly room: string }
  | {
      readonly type: 'joined';
      readonly room: string;
      readonly id: ConnectionId;
      readonly name: string;
      readonly isAfresh: boolean;
    }
  | { readonly type: 'left'; readonly room: string; readonly name: string }
  | { readonly type: 'tick'; readonly rooms: readonly RoomTick[] }
  | { readonly type: 'chat'; readonly room: string; readonly from: string; readonly text: string }
  | { readonly type: 'room-list'; readonly rooms: readonly RoomSummary[] }
  | { readonly type: 'tell'; readonly id: ConnectionId; readonly text: string }
  | { readonly type: 'dismiss'; readonly id: ConnectionId; readonly reason: string };

export type ToWorker =
  | RoomEvent
  /** Comes with its socket. One with a `refusal` is let in only far enough to be told it. */
  | { readonly type: 'connection'; readonly id: ConnectionId; readonly refusal: string | undefined }
  | { readonly type: 'stop' };

export type ToHub =
  | RoomRequest
  /** Twice a second, from when the worker is ready. */
  | { readonly type: 'status'; readonly connections: readonly ConnectionStatus[] }
  /** It takes no more connections, and will end once it has none. */
  | { readonly type: 'stopping' }
  | { readonly type: 'closed'; readonly id: ConnectionId }
  | { readonly type: 'log'; readonly line: string };
