import { Client } from '../../app/client.ts';
import type { Loop } from '../../app/loop.ts';
import type { Lobby, RoomSummary } from '../../app/menu/rooms-page.ts';
import { type Host, usableSize } from '../../app/session/host.ts';
import { Session } from '../../app/session/session.ts';
import type { Size } from '../../terminal/cells.ts';
import type { Limits } from '../limits.ts';
import type { ConnectionId, RoomChoice, RoomRequest } from '../messages.ts';
import type { Login } from '../names.ts';
import type { View } from './room-copy.ts';

/** A resize allocates and repaints everything, so a stream of them is thinned to this. */
const RESIZE_EVERY_MS = 100;

/** What carries a player's bytes: an SSH channel, or a simulated link. */
export interface Wire {
  write(bytes: Uint8Array | string, done?: () => void): void;
  /** With no reason, the player has quit. */
  end(reason?: string): void;
  log(event: string, detail: string): void;
}

/** What a client has told us by the time that it asks to play. */
export interface Arrival {
  readonly login: Login;
  readonly address: string;
  readonly room: string | undefined;
  readonly size: Size;
  readonly environment: Readonly<Record<string, string>>;
}

export interface PlayerOptions {
  readonly limits: Limits;
  readonly fps: number;
}

interface WorkerServices {
  readonly loop: Loop<{ step(): void }>;
  readonly maps: readonly string[];
  rooms(): readonly RoomSummary[];
  send(request: RoomRequest): void;
  onLeft(): void;
}

/** The host of one player's session, which lasts from room to room. It starts once the hub lets them in. */
export class RemotePlayer implements Host, Lobby {
  readonly lobby: Lobby = this;
  session: Session | undefined;
  view: View | undefined;
  name: string | undefined;
  room = '';
  private typedAhead: Uint8Array[] = [];
  private wantedSize: Size;
  private cancelResize: (() => void) | undefined;
  private hasLeft = false;

  constructor(
    private readonly id: ConnectionId,
    readonly wire: Wire,
    private readonly arrival: Arrival,
    private readonly options: PlayerOptions,
    private readonly worker: WorkerServices,
  ) {
    this.wantedSize = arrival.size;
  }

  get rooms(): readonly RoomSummary[] {
    return this.worker.rooms();
  }

  get maps(): readonly string[] {
    return this.worker.maps;
  }

  get cellCount(): number {
    return this.allowedSize.columns * this.allowedSize.rows;
  }

  /** They have entered a room, or their room has begun a new match. */
  show(room: string, name: string, view: View): void {
    this.room = room;
    this.name = name;
    this.view = view;
    if (this.session) this.session.show(view.screen);
    else this.startSession(view);
  }

  receive(bytes: Uint8Array): void {
    if (this.session) this.session.receive(bytes);
    else this.typedAhead.push(bytes);
  }

  write(bytes: Uint8Array | string, done?: () => void): void {
    this.wire.write(bytes, done);
  }

  quit(): void {
    this.wire.end();
  }

  enter(room: RoomChoice): void {
    this.worker.send({ type: 'move', id: this.id, room });
  }

  say(text: string): void {
    this.worker.send({ type: 'say', id: this.id, text });
  }

  resize(size: Size): void {
    this.wantedSize = size;
    if (this.hasLeft) return;
    this.cancelResize ??= this.worker.loop.clock.after(RESIZE_EVERY_MS, () => {
      this.cancelResize = undefined;
      this.session?.resize(this.allowedSize);
      this.noteOversize();
    });
  }

  /** Takes the player out of their room. With `restored`, first puts their terminal back as it was. */
  leave(hasQuit: boolean, restored?: () => void): void {
    if (this.hasLeft) return;
    this.hasLeft = true;
    this.cancelResize?.();
    this.worker.send({ type: 'leave', id: this.id, hasQuit });
    this.worker.onLeft();
    if (!this.session) restored?.();
    else if (restored) this.session.leave(restored);
    else this.session.release();
  }

  private startSession({ screen }: View): void {
    const { login, size, environment } = this.arrival;
    const options = { fps: this.options.fps, exact: false, environment };
    const session = new Session(this.worker.loop, this, new Client(screen, this.allowedSize), options);
    this.session = session;
    this.wire.log('joined', `room ${this.room}, ${size.columns}x${size.rows}`);
    if (login.issuedCode !== undefined && screen.isGame) {
      // After a drop it is on the frozen screen, and after that in the scrollback.
      const user = `${login.name}+${login.issuedCode}`;
      this.write(`If your link drops, rejoin as the user ${user} to keep your place.\r\n`);
      session.setFootnote(user);
    }
    this.noteOversize();
    session.enter();
    for (const bytes of this.typedAhead.splice(0)) session.receive(bytes);
  }

  private get allowedSize(): Size {
    return usableSize(this.wantedSize.columns, this.wantedSize.rows, this.options.limits.window);
  }

  private noteOversize(): void {
    const { columns, rows } = this.options.limits.window;
    if (this.wantedSize.columns <= columns && this.wantedSize.rows <= rows) return;
    this.session?.notify(`Window limit: this server draws at most ${columns}x${rows}`);
  }
}
