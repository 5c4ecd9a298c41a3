import { type CellKind, type Legend, START_CHARACTERS } from '../header/cells.ts';
import { BLANK } from './grid.ts';

// What a character of the map is to the cells round it.
/** A wall that fills its cell and hides what is behind it. */
export const WALL = 0;
/** A space. */
export const NOTHING = 1;
/** A character that nothing declares. */
export const UNKNOWN = 2;
/** Plain floor, which lends its look and its heights to the next three. */
export const GROUND = 3;
/** Places something, such as the player, a sprite or a light. */
export const MARKER = 4;
export const DOOR = 5;
/** A wall that has a floor too: a diagonal one, or one that can be seen through. */
export const PART_WALL = 6;
/** Floor that must not spread under a marker: a barrier, an exit or a lift. */
export const SPECIAL = 7;

export const CHARACTERS = 128;

/** The legend as tables by character code, for loops over millions of cells. */
export interface CellTable {
  readonly roles: Uint8Array;
  readonly kinds: readonly CellKind[];
}

export function tabulate(legend: Legend): CellTable {
  const roles = new Uint8Array(CHARACTERS).fill(UNKNOWN);
  const kinds = Array<CellKind>(CHARACTERS).fill({});
  roles[BLANK] = NOTHING;
  for (const character of START_CHARACTERS) roles[character.charCodeAt(0)] = MARKER;
  for (const [character, kind] of legend) {
    roles[character.charCodeAt(0)] = roleOf(kind);
    kinds[character.charCodeAt(0)] = kind;
  }
  return { roles, kinds };
}

function roleOf(kind: CellKind): number {
  if (kind.walls) return kind.diagonal || kind.isSeeThrough ? PART_WALL : WALL;
  if (kind.door) return DOOR;
  if (kind.thing || kind.light || kind.isSpawn || kind.sign !== undefined) return MARKER;
  if ((kind.isSecret || kind.isExit) && !kind.floor && !kind.ceiling) return MARKER;
  return kind.isBarrier || kind.isExit || kind.elevator !== undefined ? SPECIAL : GROUND;
}
