import { LARGEST_SIZE, type Size } from '../../terminal/cells.ts';
import type { MenuItem } from '../menu/page.ts';
import type { Lobby } from '../menu/rooms-page.ts';
import type { Settings } from '../settings.ts';

/** The far side of a session: the local terminal, an SSH channel, or a simulated link. */
export interface Host {
  /** `done` says that the bytes are on their way, and their buffer may be used again. */
  write(bytes: Uint8Array | string, done?: () => void): void;
  quit(): void;
  suspend?(): void;
  /** Only a world with one person in it can wait for them. */
  setPaused?(isPaused: boolean): void;
  /** Is told of the settings to keep for next time. */
  remember?(settings: Partial<Settings>): void;
  /** Further items for the pause menu. */
  readonly menuItems?: readonly MenuItem[];
  readonly lobby?: Lobby | undefined;
}

/** A window's size as we use it. Some hosts report 0 for one they do not know. */
export function usableSize(columns: number, rows: number, largest: Size = LARGEST_SIZE): Size {
  return { columns: Math.min(columns || 80, largest.columns), rows: Math.min(rows || 24, largest.rows) };
}
