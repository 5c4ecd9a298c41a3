import type { Socket } from 'node:net';
import { constants } from 'node:zlib';
import type { Connection } from 'ssh2';

// What we need of ssh2 and that it has no setting for. Tests fail if a new version moves these.

interface Protocol {
  readonly _queue?: readonly unknown[];
  readonly _packetRW?: {
    readonly write?: {
      readonly _zlib?: {
        readonly _outOffset?: number;
        readonly _handle?: { params?(level: number, strategy: number): void };
      };
    };
  };
}

const protocolOf = (connection: Connection): Protocol =>
  (connection as { _protocol?: Protocol })._protocol ?? {};

/**
 * Trades a quarter more bytes for a third of the time. Call as login succeeds: compression starts then,
 * and its level can be set only before its first byte.
 */
export function lightenCompression(connection: Connection): boolean {
  const zlib = protocolOf(connection)._packetRW?.write?._zlib;
  if (zlib?._outOffset !== 0 || !zlib._handle?.params) return false;
  zlib._handle.params(constants.Z_BEST_SPEED, constants.Z_DEFAULT_STRATEGY);
  return true;
}

/** A client that starts a key exchange and never ends it makes ssh2 queue all that we send. */
export function queuedPackets(connection: Connection): number {
  return protocolOf(connection)._queue?.length ?? 0;
}

/** Loses the next write to a socket. ssh2 begins by sending the server's name, which we have sent already. */
export function skipNextWrite(socket: Socket): void {
  socket.write = (): boolean => Reflect.deleteProperty(socket, 'write');
}
