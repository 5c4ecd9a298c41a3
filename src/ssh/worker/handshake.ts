import type { Socket } from 'node:net';
import ssh2, { type Algorithms, type Connection, type Server } from 'ssh2';
import { skipNextWrite } from './internals.ts';

const SOFTWARE = 'halfcast';
const ZLIB = 'zlib@openssh.com';
/** One call a packet. OpenSSH's first choice, ChaCha20, takes four where ssh2 was installed with no compiler. */
const CHEAPEST_CIPHER = 'aes128-gcm@openssh.com';
/** A client's name and offer come to about 2 kB. With more than this, ssh2 may judge it. */
const LONGEST_OPENING = 35_000;
/** A client that leaves 29 of these unanswered is dropped at the next, after a minute's silence. */
export const KEEPALIVE_MS = 2000;
const KEEPALIVES_MISSED = 29;

/**
 * Starts SSH on a socket. Of the algorithms that both ends know, the client picks, and OpenSSH picks no
 * compression. So we read its offer before making ours, and leave it one choice: the best that it has.
 */
export class Handshakes {
  /** An ssh2 server makes one fixed offer, so there is a server for each. */
  private readonly servers = new Map<string, Server>();
  private readonly waiting = new Map<string, (connection: Connection) => void>();

  constructor(private readonly hostKey: string) {}

  begin(socket: Socket, onConnection: (connection: Connection) => void): void {
    const peer = `${socket.remoteAddress} ${socket.remotePort}`;
    let opening = Buffer.alloc(0);
    const read = (bytes: Buffer): void => {
      opening = Buffer.concat([opening, bytes]);
      const algorithms = algorithmsFor(opening);
      if (!algorithms) return;
      socket.off('data', read).pause().unshift(opening);
      skipNextWrite(socket);
      this.waiting.set(peer, onConnection);
      this.serverOffering(algorithms).injectSocket(socket);
    };
    socket.on('data', read).on('close', () => this.waiting.delete(peer));
    socket.resume().write(`SSH-2.0-${SOFTWARE}\r\n`);
  }

  private serverOffering(algorithms: Algorithms): Server {
    const offer = JSON.stringify(algorithms);
    const config = {
      hostKeys: [this.hostKey],
      ident: SOFTWARE,
      algorithms,
      keepaliveInterval: KEEPALIVE_MS,
      keepaliveCountMax: KEEPALIVES_MISSED,
    };
    const server =
      this.servers.get(offer) ??
      new ssh2.Server(config, (connection, { ip, port }) => {
        const onConnection = this.waiting.get(`${ip} ${port}`);
        if (onConnection) onConnection(connection);
        else connection.on('error', () => {}).end();
      });
    this.servers.set(offer, server);
    return server;
  }
}

/** A client opens with a line that names it, then a packet that lists its algorithms. Undefined if we need more. */
function algorithmsFor(opening: Buffer): Algorithms | undefined {
  const flexible: Algorithms = { compress: [ZLIB, 'none'] };
  if (opening.length > LONGEST_OPENING) return flexible;
  const packetStart = opening.indexOf('\n') + 1;
  if (packetStart === 0) return undefined;
  if (!opening.subarray(0, packetStart).includes('SSH-2.0-OpenSSH')) return flexible;
  const packet = opening.subarray(packetStart);
  if (packet.length < 4) return undefined;
  const length = 4 + packet.readUInt32BE();
  if (length > LONGEST_OPENING) return flexible;
  if (packet.length < length) return undefined;
  return {
    compress: [packet.includes(ZLIB) ? ZLIB : 'none'],
    ...(packet.includes(CHEAPEST_CIPHER) && { cipher: [CHEAPEST_CIPHER] }),
  };
}
