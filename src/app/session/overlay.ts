import type { Cells } from '../../terminal/cells.ts';
import { isPress, type KeyEvent, type UserEvent } from '../../terminal/input/events.ts';
import type { Client } from '../client.ts';
import { helpTable } from '../input/help.ts';
import { Chat } from '../menu/chat.ts';
import { drawLogo } from '../menu/logo.ts';
import { Menu } from '../menu/menu.ts';
import { choice, type MenuItem, type MenuPage } from '../menu/page.ts';
import { roomsPage } from '../menu/rooms-page.ts';
import { type SettingsOwner, settingsPage } from '../menu/settings-page.ts';
import type { Host } from './host.ts';

/** The menu, the help and the chat line. While one is open it has the input, and the world gets none. */
export class Overlay {
  readonly chat: Chat;
  private readonly menu = new Menu();
  private isPaused = false;

  constructor(
    private readonly host: Host,
    private readonly owner: SettingsOwner & { readonly client: Client; refresh(): void },
  ) {
    this.chat = new Chat((text) => host.lobby?.say(text));
  }

  get isOpen(): boolean {
    return this.menu.root !== undefined || this.chat.editor !== undefined;
  }

  /** Whether letters are text just now, and no commands. */
  get isEditing(): boolean {
    return this.chat.editor !== undefined || this.menu.isEditing;
  }

  get showsMenu(): boolean {
    return this.menu.root !== undefined;
  }

  open(page: MenuPage): void {
    this.menu.open(page);
    this.changed();
  }

  /** The items that every main menu ends with. */
  commonItems(): MenuItem[] {
    return [
      { label: 'Settings', page: () => settingsPage(this.owner) },
      { label: 'Controls', page: () => this.helpPage() },
      ...(this.menu.root?.isTitle ? [] : (this.host.menuItems ?? [])),
      { label: 'Quit', run: () => this.host.quit() },
    ];
  }

  /** `key` is the US key whose job the event's does. Returns false if the key is for the screen. */
  takeKey(event: KeyEvent, key: string, now: number): boolean {
    const wasOpen = this.isOpen;
    const isTaken = (wasOpen && this.handleKey(event, key, now)) || (isPress(event) && this.openBy(key));
    if (wasOpen || isTaken) this.changed();
    return isTaken;
  }

  handle(event: UserEvent): void {
    if (event.type === 'mouse' && event.phase !== 'press') return;
    if (event.type === 'mouse') this.menu.click(event);
    else if (event.type === 'wheel') this.menu.move(-event.steps);
    else if (event.type === 'paste' && this.chat.editor) this.chat.editor.insert(event.character);
    else if (event.type === 'paste') this.menu.paste(event.character);
    this.changed();
  }

  write(cells: Cells, chatRow: number): void {
    this.chat.write(cells, chatRow);
    if (this.menu.page?.isTitle) drawLogo(cells, this.owner.client.glyphs);
    this.menu.write(cells);
  }

  private changed(): void {
    const { root } = this.menu;
    const pauses = root !== undefined && !root.isTitle;
    if (this.isOpen) this.owner.client.releaseAll();
    if (pauses !== this.isPaused) this.host.setPaused?.(pauses);
    this.isPaused = pauses;
    this.owner.refresh();
  }

  /** Returns false for a key that opens nothing and does not quit. */
  private openBy(key: string): boolean {
    const { isGame, controls } = this.owner.client.screen;
    if (key === '?') this.menu.open(this.helpPage());
    else if ((isGame && key === 'escape') || (key === 'p' && !controls.quitKey)) {
      this.menu.open(this.pausePage());
    } else if (key === 'escape' || key === controls.quitKey) this.host.quit();
    else if (key === 't' && this.host.lobby) this.chat.startTyping();
    else return false;
    return true;
  }

  private handleKey(event: KeyEvent, key: string, now: number): boolean {
    const { menu, chat } = this;
    const { bindings, quitKey } = this.owner.client.screen.controls;
    // Trying a key that the help lists puts the help away.
    if (menu.root?.table && !['?', 'enter'].includes(key) && (bindings.has(key) || key === quitKey)) {
      menu.close();
      return false;
    }
    if (chat.editor) chat.handleKey(event, now);
    else menu.handleKey(event, key);
    return true;
  }

  private helpPage(): MenuPage {
    const { screen, keymap, mouse } = this.owner.client;
    const options = {
      isGame: screen.isGame,
      isServed: this.host.lobby !== undefined,
      mouseSteers: mouse.steers,
    };
    return { title: 'Controls', items: () => [], table: helpTable(screen.controls, keymap, options) };
  }

  private pausePage(): MenuPage {
    const { chat } = this;
    const { lobby } = this.host;
    const lobbyItems = (): MenuItem[] =>
      lobby
        ? [
            { label: 'Rooms', value: lobby.room, page: () => roomsPage(lobby) },
            choice(
              'Chat',
              ['shown', 'muted'],
              chat.mutesAll ? 'muted' : 'shown',
              (value) => (chat.mutesAll = value === 'muted'),
            ),
          ]
        : [];
    return {
      title: this.host.setPaused ? 'Paused' : 'Menu',
      items: () => [{ label: 'Resume', run: (): void => {} }, ...lobbyItems(), ...this.commonItems()],
    };
  }
}
