import type { Socket } from 'node:net';
import type { AuthContext, Connection, ParsedKey, ServerChannel, Session as SshSession } from 'ssh2';
import type { Loop } from '../app/loop.ts';
import type { Size } from '../terminal/cells.ts';
import { guessColorMode } from '../terminal/encoding/palette.ts';
import { cellText } from '../terminal/text.ts';
import { isAuthorized } from './authorized-keys.ts';
import { lightenCompression, queuedPackets } from './internals.ts';
import { Allowance, type Limits } from './limits.ts';
import { RemoteTerminal } from './remote-terminal.ts';

const LONGEST_NAME = 16;
const LONGEST_VALUE = 64;
const COLOR_VARIABLES = ['COLORTERM', 'TERM_PROGRAM', 'TERM_PROGRAM_VERSION'];
/** ssh2 would cut each frame into packets as small as the client asks, at everyone's expense. */
const SMALLEST_PACKET = 1024;
/** What may pile up for a client that does not read. */
const MOST_UNSENT_BYTES = 4_000_000;
const MOST_UNSENT_PACKETS = 300;
/**
 * At zlib's usual level, packing a frame takes longer than drawing it. With this many players, that
 * matters.
 */
const CROWD = 4;
/** How long a client gets to read our last words and hang up. */
const GRACE_MS = 2000;
/** SSH wraps each keystroke in a packet, so the socket is allowed this much more than the keys. */
const PACKET_OVERHEAD = 4;

/** What a connection needs of the server. */
export interface ServerContext {
  readonly loop: Loop;
  readonly limits: Limits;
  readonly fps: number;
  /** Undefined admits anyone. */
  readonly authorizedKeys: readonly ParsedKey[] | undefined;
  readonly playerNames: Set<string>;
  log(line: string): void;
}

/** One connection, from its first byte to its last: logging in, the one channel it may open, and its limits. */
export class SshConnection {
  /** Set once they are in the game. */
  name: string | undefined;
  private user = '';
  private connection: Connection | undefined;
  private channel: ServerChannel | undefined;
  private terminal: RemoteTerminal | undefined;
  private hasSession = false;
  private isEnding = false;
  private failedLogins = 0;
  private readonly connectedAt: number;
  private readonly address: string;
  private readonly keyBytes: Allowance;

  /** One with a `refusal` is let in only far enough to be told it. */
  constructor(
    readonly socket: Socket,
    private readonly server: ServerContext,
    private readonly refusal: string | undefined,
  ) {
    this.connectedAt = server.loop.clock.now();
    this.address = String(socket.remoteAddress);
    this.keyBytes = new Allowance(server.limits.inputBytesPerSecond);
    socket.setNoDelay(true);
    socket.on('error', () => {});
    socket.on('close', () => this.drop(this.failedLogins > 0 ? 'no authorized key' : 'disconnected'));
  }

  /** Call once ssh2 is reading the socket: a listener before then would take bytes from it. */
  greet(connection: Connection): void {
    const socketBytes = new Allowance(PACKET_OVERHEAD * this.server.limits.inputBytesPerSecond);
    this.connection = connection;
    this.socket.on('data', (bytes: Buffer) => {
      if (socketBytes.spend(bytes.length, this.server.loop.clock.now())) return;
      this.end(this.tooMuchInput);
      this.socket.pause();
    });
    connection.on('error', (error: NodeJS.ErrnoException) =>
      this.drop(error.code ? 'disconnected' : error.message.slice(0, 100)),
    );
    connection.on('authentication', (context) => this.authenticate(context));
    connection.on('ready', () => {
      this.failedLogins = 0;
      if (this.server.playerNames.size >= CROWD) lightenCompression(connection);
    });
    connection.on('session', (accept, reject) => {
      if (this.hasSession) {
        reject();
        this.log('refused', 'a second channel; the limit is one for each connection');
      } else {
        this.hasSession = true;
        this.serve(accept());
      }
    });
    // Forwarding of any kind has no listener, so ssh2 refuses it.
  }

  /** Call about once a second. */
  enforceDeadlines(now: number): void {
    const { limits } = this.server;
    const queued = this.connection ? queuedPackets(this.connection) : 0;
    const unsent = this.socket.writableLength + (this.channel?.writableLength ?? 0);
    if (unsent > MOST_UNSENT_BYTES || queued > MOST_UNSENT_PACKETS) {
      this.drop('it stopped reading');
    } else if (!this.terminal) {
      if (now - this.connectedAt > limits.loginSeconds * 1000) {
        this.end(`no login within the limit of ${limits.loginSeconds} seconds`);
      }
    } else if (now - this.terminal.session.lastInputAt > limits.idleSeconds * 1000) {
      this.end(`idle for longer than the limit of ${limits.idleSeconds} seconds`);
    }
  }

  /** Restores the terminal, says why unless they simply quit, and hangs up. */
  end(reason?: string): void {
    if (this.isEnding) return;
    this.noteEnd(reason ?? 'quit');
    const hangUp = (): void => {
      const { channel, socket } = this;
      if (channel?.writable) {
        if (reason !== undefined) channel.stderr.write(`halfcast: ${reason}\r\n`);
        channel.exit(reason === undefined ? 0 : 1);
        channel.end();
      } else {
        this.connection?.end();
        socket.end();
      }
      socket.once(
        'close',
        this.server.loop.clock.after(GRACE_MS, () => socket.destroy()),
      );
    };
    if (this.terminal) this.terminal.leave(hangUp);
    else hangUp();
  }

  private drop(reason: string): void {
    if (!this.isEnding) this.noteEnd(reason);
    this.terminal?.leave();
    this.socket.destroy();
  }

  private noteEnd(reason: string): void {
    this.isEnding = true;
    this.log(this.name === undefined ? 'refused' : 'left', reason);
    if (this.name !== undefined) this.server.playerNames.delete(this.name);
  }

  private log(event: string, detail: string): void {
    this.server.log(`${event} ${this.name ?? (this.user || '-')} from ${this.address}: ${detail}`);
  }

  private get tooMuchInput(): string {
    return `more input than the limit of ${this.server.limits.inputBytesPerSecond} bytes a second`;
  }

  private authenticate(context: AuthContext): void {
    const { authorizedKeys, limits } = this.server;
    this.user = cellText(context.username.slice(0, 4 * LONGEST_NAME))
      .trim()
      .slice(0, LONGEST_NAME);
    if (!authorizedKeys || isAuthorized(context, authorizedKeys)) context.accept();
    else if (++this.failedLogins > limits.loginAttempts) {
      this.end(`more than the limit of ${limits.loginAttempts} tries to log in`);
    } else context.reject(['publickey']);
  }

  private serve(session: SshSession): void {
    const environment: Record<string, string> = {};
    let size: Size | undefined;
    // `accept` and `reject` are undefined when the client wants no answer.
    session.on('pty', (accept, _reject, pty: { cols: number; rows: number; term?: string }) => {
      size = { columns: pty.cols, rows: pty.rows };
      environment.TERM = (pty.term ?? '').slice(0, LONGEST_VALUE);
      accept?.();
    });
    session.on('env', (accept, _reject, { key, val }) => {
      if (COLOR_VARIABLES.includes(key)) environment[key] = val.slice(0, LONGEST_VALUE);
      accept?.();
    });
    session.on('window-change', (accept, _reject, { cols, rows }) => {
      size &&= { columns: cols, rows };
      if (size) this.terminal?.resize(size);
      accept?.();
    });
    session.on(
      'exec',
      (accept) => this.open(accept()) && this.end('this server runs no commands; connect without one'),
    );
    session.on('subsystem', (_accept, reject) => {
      reject?.();
      this.end('this server has no subsystems or files');
    });
    session.on('shell', (accept) => {
      const channel = accept();
      if (!this.open(channel)) return;
      const { limits, playerNames } = this.server;
      if (this.refusal !== undefined) this.end(this.refusal);
      else if (!size) this.end('the game needs a terminal; connect with "ssh -t"');
      else if (playerNames.size >= limits.players) {
        this.end(`the game is full: the limit is ${limits.players} players`);
      } else this.play(channel, size, environment);
    });
  }

  private open(channel: ServerChannel | undefined): boolean {
    if (!channel || this.channel || this.isEnding) return false;
    if ((channel.outgoing as { packetSize: number }).packetSize < SMALLEST_PACKET) {
      this.drop(`its packets are smaller than the limit of ${SMALLEST_PACKET} bytes`);
      return false;
    }
    this.channel = channel;
    channel.on('error', () => this.drop('disconnected'));
    channel.on('close', () => this.end('disconnected'));
    channel.on('data', (bytes: Buffer) => {
      if (!this.keyBytes.spend(bytes.length, this.server.loop.clock.now())) this.end(this.tooMuchInput);
      else this.terminal?.session.receive(bytes);
    });
    return true;
  }

  private play(channel: ServerChannel, size: Size, environment: Record<string, string>): void {
    const { loop, limits, fps, playerNames } = this.server;
    const wanted = this.user || 'guest';
    let name = wanted;
    for (let copy = 2; playerNames.has(name); copy++) name = `${wanted}-${copy}`;
    playerNames.add((this.name = name));
    const colorMode = guessColorMode(environment);
    this.log('joined', `${size.columns}x${size.rows}, ${colorMode}`);
    const options = {
      size,
      largestSize: limits.window,
      fps,
      colorMode,
      exact: false,
      onQuit: (): void => this.end(),
    };
    this.terminal = new RemoteTerminal(loop, loop.model.join(name), channel, this.socket, options);
    loop.start();
    this.terminal.session.enter();
  }
}
