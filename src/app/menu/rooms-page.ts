import { LineEditor } from './line-editor.ts';
import { choice, type MenuItem, type MenuPage } from './page.ts';

const MODES = ['deathmatch', 'teams', 'coop'] as const;
const LONGEST_ROOM_NAME = 16;

export interface RoomSummary {
  readonly name: string;
  readonly mode: string;
  readonly map: string;
  readonly players: number;
}

/** What a server offers a player besides the game. It checks all that it is given. */
export interface Lobby {
  readonly room: string;
  readonly rooms: readonly RoomSummary[];
  readonly maps: readonly string[];
  /** Makes the room if it is new. */
  enter(room: { name: string; mode?: (typeof MODES)[number]; map?: string }): void;
  say(text: string): void;
}

export function roomsPage(lobby: Lobby): MenuPage {
  const roomItem = ({ name, mode, map, players }: RoomSummary): MenuItem => ({
    label: name,
    value: `${String(players).padStart(2)} ${name === lobby.room ? 'here ' : 'there'} ${mode.padEnd(10)}  ${map}`,
    run: (): void => {
      if (name !== lobby.room) lobby.enter({ name });
    },
  });
  return {
    title: 'Rooms',
    items: () => [{ label: 'New room', page: () => newRoomPage(lobby) }, ...lobby.rooms.map(roomItem)],
  };
}

function newRoomPage(lobby: Lobby): MenuPage {
  const editor = new LineEditor(LONGEST_ROOM_NAME);
  let mode: (typeof MODES)[number] = MODES[0];
  let map = lobby.maps[0];
  const make = (name: string): MenuItem => {
    if (name === '') return { label: 'Make it', note: 'It needs a name' };
    if (lobby.rooms.some((room) => room.name === name)) {
      return { label: 'Make it', note: 'That name is taken' };
    }
    return { label: 'Make it', run: () => lobby.enter({ name, mode, map }) };
  };
  return {
    title: 'New room',
    items: () => [
      { label: 'Name', editor, note: 'Letters, digits, - and _' },
      choice('Mode', MODES, mode, (value) => (mode = value)),
      choice('Map', lobby.maps, map, (value) => (map = value)),
      make(editor.text.trim()),
    ],
  };
}
