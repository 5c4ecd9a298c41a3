import { isPress, type KeyEvent, type UserEvent } from '../../terminal/input/events.ts';
import type { Client } from '../client.ts';
import type { Overlay } from './overlay.ts';

/** While it is set, it ticks the client and gets the keys. */
export interface Autopilot {
  beforeTick(now: number): void;
  keyPressed(key: string): void;
}

/** Gives each event to the first that wants it: the session's commands, an autopilot, the overlay, the client. */
export class InputRouter {
  autopilot: Autopilot | undefined;

  /** `commands` are the keys that concern the terminal, and so are the same on every screen and in no recording. */
  constructor(
    private readonly commands: ReadonlyMap<string, () => void>,
    private readonly overlay: Overlay,
  ) {}

  route(event: UserEvent, client: Client, now: number): void {
    if (event.type === 'key' && event.phase !== 'release' && this.takeKey(event, client, now)) return;
    if (event.type !== 'key' && this.overlay.isOpen) this.overlay.handle(event);
    else if (!this.autopilot) client.handle(event, now);
  }

  private takeKey(event: KeyEvent, client: Client, now: number): boolean {
    const key = client.keymap.translate(event);
    const isText = this.overlay.isEditing && event.text !== undefined;
    const command = isText ? undefined : this.commands.get(key);
    if (command) {
      if (isPress(event)) command();
      if (event.phase === 'typed') client.keyboard.typed.typeOther(now);
      return true;
    }
    if (isPress(event)) this.autopilot?.keyPressed(key || event.key);
    return this.autopilot !== undefined || this.overlay.takeKey(event, key, now);
  }
}
