import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import ssh2, { type CompressionAlgorithm, type ParsedKey, type Server } from 'ssh2';
import type { Clock } from '../app/clock.ts';
import { Loop } from '../app/loop.ts';
import type { Model } from '../app/screens/screen.ts';
import type { Limits } from './limits.ts';
import { type ServerContext, SshConnection } from './ssh-connection.ts';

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

/** Accepts connections to one shared model. */
export class GameServer {
  private readonly listener = createServer((socket) => this.admit(socket));
  /** By address and port. */
  private readonly connections = new Map<string, SshConnection>();
  private readonly server: ServerContext;
  private readonly compressing: Server;
  private readonly flexible: Server;
  private cancelWatch: (() => void) | undefined;

  constructor(model: Model, clock: Clock, options: ServerOptions) {
    this.server = { ...options, loop: new Loop(model, clock), playerNames: new Set() };
    const offering = (compress: CompressionAlgorithm[]): Server =>
      new ssh2.Server(
        { hostKeys: [options.hostKey], ident: 'halfcast', algorithms: { compress } },
        (connection, { ip, port }) => {
          const ours = this.connections.get(`${ip} ${port}`);
          if (ours) ours.greet(connection);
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
    this.listener.on('error', (error) => this.server.log(`cannot accept a connection: ${error.message}`));
    this.watch();
    return (this.listener.address() as AddressInfo).port;
  }

  /** Resolves once every player has their terminal back. */
  async close(): Promise<void> {
    const closed = once(this.listener.close(), 'close');
    this.cancelWatch?.();
    for (const ours of this.connections.values()) ours.end('the server is shutting down');
    await closed;
    this.server.loop.stop();
  }

  private admit(socket: Socket): void {
    const { limits, playerNames, loop } = this.server;
    const address = socket.remoteAddress;
    const key = `${address} ${socket.remotePort}`;
    const excess =
      [...this.connections.keys()].filter((other) => other.startsWith(`${address} `)).length +
      1 -
      limits.connectionsPerAddress;
    const isCrowded = this.connections.size - playerNames.size >= limits.waitingConnections;
    let refusal: string | undefined;
    if (excess > 0) {
      refusal = `too many connections from one address: the limit is ${limits.connectionsPerAddress}`;
    } else if (isCrowded) {
      refusal = `too many connections are logging in: the limit is ${limits.waitingConnections}`;
    }
    if (address === undefined || isCrowded || excess > POLITE_REFUSALS) {
      this.server.log(`refused - from ${address}: ${refusal ?? 'disconnected'}`);
      socket.destroy();
      return;
    }

    this.connections.set(key, new SshConnection(socket, this.server, refusal));
    const handOver = (greeting?: Buffer): void => {
      cancel();
      socket.off('data', handOver).pause();
      if (greeting) socket.unshift(greeting);
      (greeting?.includes('SSH-2.0-OpenSSH') ? this.compressing : this.flexible).injectSocket(socket);
    };
    const cancel = loop.clock.after(GREETING_WAIT_MS, handOver);
    socket.on('data', handOver).on('close', () => {
      cancel();
      this.connections.delete(key);
    });
  }

  private watch(): void {
    const { loop, playerNames } = this.server;
    for (const ours of this.connections.values()) ours.enforceDeadlines(loop.clock.now());
    // An empty world waits.
    if (playerNames.size === 0) loop.stop();
    this.cancelWatch = loop.clock.after(WATCH_EVERY_MS, () => this.watch());
  }
}
