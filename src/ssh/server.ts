import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import ssh2, { type CompressionAlgorithm, type ParsedKey, type Server } from 'ssh2';
import type { Clock } from '../app/clock.ts';
import { Loop } from '../app/loop.ts';
import type { Stage } from '../app/stage.ts';
import type { Limits } from './limits.ts';
import { type Venue, Visitor } from './visitor.ts';

/** Most clients name themselves at once. Some wait for the server to speak first. */
const GREETING_WAIT_MS = 300;
const WATCH_EVERY_MS = 500;
/** This many connections past an address's limit are told why. Any more are just closed. */
const POLITE_REFUSALS = 4;

export interface ServerOptions {
  readonly hostKey: Buffer;
  readonly authorizedKeys: readonly ParsedKey[] | undefined;
  readonly limits: Limits;
  readonly fps: number;
  /** Lines hold text from clients: sanitise them to show them. */
  readonly log: (line: string) => void;
}

/** Accepts connections to one shared stage. */
export class GameServer {
  private readonly listener = createServer((socket) => this.admit(socket));
  /** By address and port. */
  private readonly visitors = new Map<string, Visitor>();
  private readonly venue: Venue;
  private readonly compressing: Server;
  private readonly flexible: Server;
  private cancelWatch: (() => void) | undefined;

  constructor(stage: Stage, clock: Clock, options: ServerOptions) {
    this.venue = { ...options, loop: new Loop(stage, clock), playerNames: new Set() };
    const offering = (compress: CompressionAlgorithm[]): Server =>
      new ssh2.Server(
        { hostKeys: [options.hostKey], ident: 'halfcast', algorithms: { compress } },
        (connection, { ip, port }) => {
          const visitor = this.visitors.get(`${ip} ${port}`);
          if (visitor) visitor.greet(connection);
          else connection.on('error', () => {}).end();
        },
      );
    // OpenSSH compresses only if it has no choice. Other clients may not be able to, so they get one.
    this.compressing = offering(['zlib@openssh.com']);
    this.flexible = offering(['zlib@openssh.com', 'none']);
  }

  /** Returns the port. */
  async listen(host: string, port: number): Promise<number> {
    await once(this.listener.listen(port, host), 'listening');
    this.listener.on('error', (error) => this.venue.log(`cannot accept a connection: ${error.message}`));
    this.watch();
    return (this.listener.address() as AddressInfo).port;
  }

  /** Resolves once every player has their terminal back. */
  async close(): Promise<void> {
    const closed = once(this.listener.close(), 'close');
    this.cancelWatch?.();
    for (const visitor of this.visitors.values()) visitor.end('the server is shutting down');
    await closed;
    this.venue.loop.stop();
  }

  private admit(socket: Socket): void {
    const { limits, playerNames, loop } = this.venue;
    const address = socket.remoteAddress;
    const key = `${address} ${socket.remotePort}`;
    const excess =
      [...this.visitors.keys()].filter((other) => other.startsWith(`${address} `)).length +
      1 -
      limits.connectionsPerAddress;
    const isCrowded = this.visitors.size - playerNames.size >= limits.waitingConnections;
    let refusal: string | undefined;
    if (excess > 0) {
      refusal = `too many connections from one address: the limit is ${limits.connectionsPerAddress}`;
    } else if (isCrowded) {
      refusal = `too many connections are logging in: the limit is ${limits.waitingConnections}`;
    }
    if (address === undefined || isCrowded || excess > POLITE_REFUSALS) {
      this.venue.log(`refused - from ${address}: ${refusal ?? 'disconnected'}`);
      socket.destroy();
      return;
    }

    this.visitors.set(key, new Visitor(socket, this.venue, refusal));
    const handOver = (greeting?: Buffer): void => {
      cancel();
      socket.off('data', handOver).pause();
      if (greeting) socket.unshift(greeting);
      (greeting?.includes('SSH-2.0-OpenSSH') ? this.compressing : this.flexible).injectSocket(socket);
    };
    const cancel = loop.clock.after(GREETING_WAIT_MS, handOver);
    socket.on('data', handOver).on('close', () => {
      cancel();
      this.visitors.delete(key);
    });
  }

  private watch(): void {
    const { loop, playerNames } = this.venue;
    for (const visitor of this.visitors.values()) visitor.enforceDeadlines(loop.clock.now());
    // An empty world waits.
    if (playerNames.size === 0) loop.stop();
    this.cancelWatch = loop.clock.after(WATCH_EVERY_MS, () => this.watch());
  }
}
