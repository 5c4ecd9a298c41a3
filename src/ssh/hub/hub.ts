import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Clock } from '../../app/clock.ts';
import type { ConnectionId, ConnectionStatus, ToHub } from '../messages.ts';
import { Rooms, type RoomsOptions } from './rooms.ts';
import { type StartWorker, type WorkerLink, WorkerPool } from './worker-pool.ts';

const WATCH_EVERY_MS = 1000;
/** This many connections past an address's limit are told why. Any more are just closed. */
const POLITE_REFUSALS = 4;
/** What a window is taken to cost until its size is known, and at the least. */
const USUAL_CELLS = 80 * 24;
/** Longer than a worker takes to restore its players' terminals on the slowest link. */
const STOP_WAIT_MS = 8000;

export interface HubOptions extends RoomsOptions {
  readonly workers: number;
  readonly startWorker: StartWorker;
}

interface Accepted {
  readonly worker: WorkerLink;
  readonly address: string;
  readonly socket: Socket;
  cells: number;
}

/** The server's main process. It accepts connections and hands each to a worker, and never reads one itself. */
export class Hub {
  readonly rooms: Rooms;
  private readonly pool: WorkerPool;
  private readonly listener = createServer({ pauseOnConnect: true }, (socket) => this.admit(socket));
  private readonly connections = new Map<ConnectionId, Accepted>();
  private nextId = 0;
  private cancelWatch: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly options: HubOptions,
  ) {
    this.rooms = new Rooms(clock, options);
    this.pool = new WorkerPool(options.workers, options.startWorker, clock, {
      message: (worker, message) => this.receive(worker, message),
      exit: (worker) => this.dropConnectionsOf(worker),
      log: options.log,
    });
    this.watch();
  }

  /** Resolves when no worker is left: after `close`, or because none will start. */
  get ended(): Promise<void> {
    return this.pool.ended;
  }

  get hasWorkers(): boolean {
    return this.pool.available.length > 0;
  }

  /** Returns the port, once the workers are ready. */
  async listen(host: string, port: number): Promise<number> {
    await once(this.listener.listen(port, host), 'listening');
    this.listener.on('error', (error) => this.options.log(`cannot accept a connection: ${error.message}`));
    await this.pool.started;
    return (this.listener.address() as AddressInfo).port;
  }

  /** Resolves once every player has their terminal back. */
  async close(): Promise<void> {
    this.listener.close();
    this.cancelWatch?.();
    this.rooms.close();
    this.pool.stop();
    const cancel = this.clock.after(STOP_WAIT_MS, () => this.pool.kill());
    await this.pool.ended;
    cancel();
  }

  private admit(socket: Socket): void {
    const { limits, log } = this.options;
    const address = socket.remoteAddress;
    const neighbours = [...this.connections.values()].filter((other) => other.address === address);
    const excess = neighbours.length + 1 - limits.connectionsPerAddress;
    const isCrowded = this.connections.size - this.rooms.playerCount >= limits.waitingConnections;
    const worker = this.leastBusyWorker();
    let refusal: string | undefined;
    if (excess > 0) {
      refusal = `too many connections from one address: the limit is ${limits.connectionsPerAddress}`;
    } else if (isCrowded) {
      refusal = `too many connections are logging in: the limit is ${limits.waitingConnections}`;
    } else if (!worker) {
      refusal = 'no worker is running';
    }
    socket.on('error', () => {});
    if (address === undefined || !worker || isCrowded || excess > POLITE_REFUSALS) {
      log(`refused - from ${address}: ${refusal ?? 'disconnected'}`);
      socket.destroy();
      return;
    }
    const id = this.nextId++;
    this.connections.set(id, { worker, address, socket, cells: USUAL_CELLS });
    worker.send({ type: 'connection', id, refusal }, socket);
  }

  private leastBusyWorker(): WorkerLink | undefined {
    const cellsOf = (worker: WorkerLink): number =>
      [...this.connections.values()].reduce(
        (sum, other) => sum + (other.worker === worker ? other.cells : 0),
        0,
      );
    return this.pool.available.sort((a, b) => cellsOf(a) - cellsOf(b))[0];
  }

  private receive(worker: WorkerLink, message: ToHub): void {
    if (message.type === 'log') this.options.log(message.line);
    else if (message.type === 'closed') this.connections.delete(message.id);
    else if (message.type === 'status') for (const status of message.connections) this.note(status);
    else if (message.type !== 'stopping') this.rooms.receive(worker, message);
  }

  private note({ id, cells, isSilent }: ConnectionStatus): void {
    const connection = this.connections.get(id);
    if (connection) connection.cells = Math.max(USUAL_CELLS, cells);
    this.rooms.noteSilence(id, isSilent);
  }

  private dropConnectionsOf(worker: WorkerLink): void {
    for (const [id, connection] of this.connections) {
      if (connection.worker !== worker) continue;
      // The worker may not have lived to receive it.
      connection.socket.destroy();
      this.connections.delete(id);
    }
    this.rooms.dropPlayersOf(worker);
  }

  private watch(): void {
    this.pool.endHungWorkers();
    this.rooms.removeAbandoned();
    this.cancelWatch = this.clock.after(WATCH_EVERY_MS, () => this.watch());
  }
}
