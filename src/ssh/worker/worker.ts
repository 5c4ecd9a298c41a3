import type { Socket } from 'node:net';
import type { Clock } from '../../app/clock.ts';
import type { ConnectionId, ToHub, ToWorker } from '../messages.ts';
import { GameConnection } from './connection.ts';
import { Handshakes } from './handshake.ts';
import { RoomCopies, type RoomCopiesOptions } from './room-copies.ts';

const WATCH_EVERY_MS = 500;
/** At zlib's usual level, packing a frame takes longer than drawing it. With this many players, that matters. */
const CROWD = 4;

export interface WorkerOptions extends RoomCopiesOptions {
  readonly hostKey: string;
  /** Undefined admits anyone. */
  readonly authorizedKeys: readonly string[] | undefined;
  readonly send: (message: ToHub) => void;
  /** Called after `stop`, once every player has their terminal back. */
  readonly onStopped: () => void;
}

/** Serves the connections that the hub hands it. All that costs time by the player happens here. */
export class Worker {
  private readonly connections = new Map<ConnectionId, GameConnection>();
  private readonly handshakes: Handshakes;
  private readonly rooms: RoomCopies;
  private cancelWatch: (() => void) | undefined;
  private isStopping = false;

  constructor(
    private readonly clock: Clock,
    private readonly options: WorkerOptions,
  ) {
    this.handshakes = new Handshakes(options.hostKey);
    this.rooms = new RoomCopies(clock, options);
    this.watch();
  }

  receive(message: ToWorker, socket?: Socket): void {
    if (message.type === 'stop') this.stop();
    else if (message.type === 'connection') this.accept(message.id, socket, message.refusal);
    else this.rooms.receive(message);
  }

  stop(reason = 'the server is shutting down'): void {
    if (this.isStopping) return;
    this.isStopping = true;
    this.cancelWatch?.();
    this.options.send({ type: 'stopping' });
    if (this.connections.size === 0) this.options.onStopped();
    for (const connection of this.connections.values()) connection.end(reason);
  }

  private accept(id: ConnectionId, socket: Socket | undefined, refusal: string | undefined): void {
    const { limits, authorizedKeys, send, onStopped } = this.options;
    if (!socket || this.isStopping) {
      socket?.destroy();
      send({ type: 'closed', id });
      return;
    }
    const connection = new GameConnection(socket, {
      clock: this.clock,
      limits,
      authorizedKeys,
      refusal,
      isCrowded: () => this.connections.size > CROWD,
      play: (wire, arrival) => this.rooms.add(id, wire, arrival),
      log: (line) => send({ type: 'log', line }),
    });
    this.connections.set(id, connection);
    this.handshakes.begin(socket, (ssh) => connection.attach(ssh));
    socket.on('close', () => {
      this.connections.delete(id);
      send({ type: 'closed', id });
      if (this.isStopping && this.connections.size === 0) onStopped();
    });
  }

  private watch(): void {
    for (const connection of this.connections.values()) connection.enforceDeadlines();
    const connections = [...this.connections].map(([id, { player, isSilent }]) => ({
      id,
      cells: player?.cellCount ?? 0,
      isSilent,
    }));
    this.options.send({ type: 'status', connections });
    this.cancelWatch = this.clock.after(WATCH_EVERY_MS, () => this.watch());
  }
}
