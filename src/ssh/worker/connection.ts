import type { Socket } from 'node:net';
import type { AuthContext, Connection, ServerChannel } from 'ssh2';
import type { Clock } from '../../app/clock.ts';
import { authorizedKey } from '../keys/authorized-keys.ts';
import { type Limits, TokenBucket } from '../limits.ts';
import { type Login, ROOM_NAME_RULE, readLogin, readRoomName } from '../names.ts';
import { KEEPALIVE_MS } from './handshake.ts';
import { lightenCompression, queuedPackets } from './internals.ts';
import type { Arrival, RemotePlayer, Wire } from './remote-player.ts';
import { readRequests, type ShellRequest } from './requests.ts';

/** ssh2 would cut each frame into packets as small as the client asks, at everyone's expense. */
const SMALLEST_PACKET = 1024;
/** What may pile up for a client that does not read. */
const MOST_UNSENT_BYTES = 4_000_000;
const MOST_UNSENT_PACKETS = 300;
/** How long a client gets to read our last words and hang up. */
const GRACE_MS = 2000;
/** SSH wraps each keystroke in a packet, so the socket is allowed this much more than the keys. */
const PACKET_OVERHEAD = 4;
/** A live client answers a keepalive well within this. */
const SILENT_MS = KEEPALIVE_MS + 1000;

/** What a connection needs of its worker. */
export interface ConnectionOptions {
  readonly clock: Clock;
  readonly limits: Limits;
  /** Undefined admits anyone. */
  readonly authorizedKeys: readonly string[] | undefined;
  /** If set, it is let in only far enough to be told this. */
  readonly refusal: string | undefined;
  /** Whether time is worth more than bytes. */
  isCrowded(): boolean;
  play(wire: Wire, arrival: Arrival): RemotePlayer;
  log(line: string): void;
}

/** One SSH connection, from its first byte to its last: logging in, the one channel it may open, and its limits. */
export class GameConnection implements Wire {
  player: RemotePlayer | undefined;
  private ssh: Connection | undefined;
  private channel: ServerChannel | undefined;
  private login: Login | undefined;
  private hasSession = false;
  private isEnding = false;
  private failedLogins = 0;
  private lastHeardAt: number;
  private readonly connectedAt: number;
  private readonly address: string;

  constructor(
    private readonly socket: Socket,
    private readonly options: ConnectionOptions,
  ) {
    this.connectedAt = this.lastHeardAt = options.clock.now();
    this.address = String(socket.remoteAddress);
    socket.setNoDelay(true);
    socket.on('error', () => {});
    socket.on('close', () => this.drop(this.failedLogins > 0 ? 'no authorized key' : 'disconnected'));
  }

  get isSilent(): boolean {
    return this.options.clock.now() - this.lastHeardAt > SILENT_MS;
  }

  /** Call once ssh2 is reading the socket: a listener before then would take bytes from it. */
  attach(ssh: Connection): void {
    const { clock, limits } = this.options;
    const socketBytes = new TokenBucket(PACKET_OVERHEAD * limits.inputBytesPerSecond);
    this.ssh = ssh;
    this.socket.on('data', (bytes: Buffer) => {
      this.lastHeardAt = clock.now();
      if (socketBytes.take(bytes.length, this.lastHeardAt)) return;
      this.end(this.tooMuchInput);
      this.socket.pause();
    });
    ssh.on('error', (error: NodeJS.ErrnoException) =>
      this.drop(error.code ? 'disconnected' : error.message.slice(0, 100)),
    );
    ssh.on('authentication', (context) => this.authenticate(context));
    ssh.on('ready', () => {
      this.failedLogins = 0;
      if (this.options.isCrowded()) lightenCompression(ssh);
    });
    ssh.on('session', (accept, reject) => {
      if (this.hasSession) {
        reject();
        this.log('refused', 'a second channel; the limit is one for each connection');
        return;
      }
      this.hasSession = true;
      readRequests(accept(), {
        shell: (request) => this.open(request.channel) && this.play(request),
        resize: (size) => this.player?.resize(size),
        subsystem: () => this.end('this server has no subsystems or files'),
      });
    });
    // Forwarding of any kind has no listener, so ssh2 refuses it.
  }

  /** Call about once a second. */
  enforceDeadlines(): void {
    const { limits, clock } = this.options;
    const queued = this.ssh ? queuedPackets(this.ssh) : 0;
    const unsent = this.socket.writableLength + (this.channel?.writableLength ?? 0);
    const lastInputAt = this.player?.session?.lastInputAt;
    if (unsent > MOST_UNSENT_BYTES || queued > MOST_UNSENT_PACKETS) {
      this.drop('it stopped reading');
    } else if (lastInputAt === undefined) {
      if (clock.now() - this.connectedAt > limits.loginSeconds * 1000) {
        this.end(`no login within the limit of ${limits.loginSeconds} seconds`);
      }
    } else if (clock.now() - lastInputAt > limits.idleSeconds * 1000) {
      this.end(`idle for longer than the limit of ${limits.idleSeconds} seconds`);
    }
  }

  /** The channel's window is megabytes wide, so it is the socket that says whether a frame has gone. */
  write(bytes: Uint8Array | string, done?: () => void): void {
    const { channel, socket } = this;
    if (!channel?.writable) return;
    // ssh2 may write a packet in several pieces, and each would be a system call and a TCP segment.
    socket.cork();
    // It may hold on to a packet through a key exchange, but copies the bytes as it builds it.
    channel.write(bytes, () => {
      if (done && socket.writableNeedDrain && socket.writableLength > 0) socket.once('drain', done);
      else done?.();
    });
    socket.uncork();
  }

  /** Restores the terminal, says why unless they simply quit, and hangs up. */
  end(reason?: string): void {
    if (this.isEnding) return;
    this.noteEnd(reason ?? 'quit');
    if (this.player) this.player.leave(reason === undefined, () => this.hangUp(reason));
    else this.hangUp(reason);
  }

  log(event: string, detail: string): void {
    this.options.log(
      `${event} ${this.player?.name ?? this.login?.name ?? '-'} from ${this.address}: ${detail}`,
    );
  }

  private hangUp(reason: string | undefined): void {
    const { channel, socket } = this;
    if (channel?.writable) {
      if (reason !== undefined) channel.stderr.write(`halfcast: ${reason}\r\n`);
      channel.exit(reason === undefined ? 0 : 1);
      channel.end();
    } else {
      this.ssh?.end();
      socket.end();
    }
    if (socket.destroyed) return;
    const cancel = this.options.clock.after(GRACE_MS, () => socket.destroy());
    socket.once('close', cancel);
  }

  private drop(reason: string): void {
    if (!this.isEnding) this.noteEnd(reason);
    this.player?.leave(false);
    this.socket.destroy();
  }

  private noteEnd(reason: string): void {
    this.isEnding = true;
    this.log(this.player?.name === undefined ? 'refused' : 'left', reason);
  }

  private get tooMuchInput(): string {
    return `more input than the limit of ${this.options.limits.inputBytesPerSecond} bytes a second`;
  }

  private authenticate(context: AuthContext): void {
    const { authorizedKeys, limits } = this.options;
    const key = authorizedKeys && authorizedKey(context, authorizedKeys);
    this.login = readLogin(context.username, key);
    if (!authorizedKeys || key !== undefined) context.accept();
    else if (++this.failedLogins > limits.loginAttempts) {
      this.end(`more than the limit of ${limits.loginAttempts} tries to log in`);
    } else context.reject(['publickey']);
  }

  private open(channel: ServerChannel | undefined): boolean {
    if (!channel || this.channel || this.isEnding) return false;
    if ((channel.outgoing as { packetSize: number }).packetSize < SMALLEST_PACKET) {
      this.drop(`its packets are smaller than the limit of ${SMALLEST_PACKET} bytes`);
      return false;
    }
    const { clock, limits } = this.options;
    const keyBytes = new TokenBucket(limits.inputBytesPerSecond);
    this.channel = channel;
    channel.on('error', () => this.drop('disconnected'));
    channel.on('close', () => this.end('disconnected'));
    channel.on('data', (bytes: Buffer) => {
      if (keyBytes.take(bytes.length, clock.now())) this.player?.receive(bytes);
      else this.end(this.tooMuchInput);
    });
    return true;
  }

  private play({ command, size, environment }: ShellRequest): void {
    const { login, address } = this;
    const room = command === undefined ? undefined : readRoomName(command);
    if (this.options.refusal !== undefined) {
      this.end(this.options.refusal);
    } else if (command !== undefined && room === undefined) {
      this.end(`this server runs no commands, and ${ROOM_NAME_RULE}`);
    } else if (command !== undefined && !size) {
      this.end('this server runs no commands; to join a room, connect with "ssh -t HOST ROOM"');
    } else if (!size) {
      this.end('the game needs a terminal; connect with "ssh -t"');
    } else if (login) {
      this.player = this.options.play(this, { login, address, room, size, environment });
    }
  }
}
