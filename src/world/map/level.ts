import { length } from '../../math/scalar.ts';
import type { AmmoKind, ThingKind, Weapon } from './kinds.ts';
import type { Material } from './material.ts';
import type { Trigger } from './trigger.ts';

// A level is what a scene file declares. Nothing in it changes during play: what does is in `Terrain`.
// x grows east and y south, in cells, and z up, in wall heights. Angles are compass degrees: 0 north, 90 east.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const distanceBetween = (from: Point, to: Point): number => length(to.x - from.x, to.y - from.y);

export interface Point3 extends Point {
  readonly z: number;
}

export interface Pose extends Point {
  readonly angle: number;
}

export const CORNERS = ['ne', 'se', 'sw', 'nw'] as const;
export type Corner = (typeof CORNERS)[number];

/** What one kind of cell is. */
export interface Tile {
  /** Makes the cell a wall. These are what is seen when looking north, east, south and west. */
  readonly walls: readonly Material[] | undefined;
  /** The wall fills only the half of the cell that has this corner. The other half is open floor. */
  readonly diagonal: Corner | undefined;
  /** Makes the cell a door: a panel across its middle, from its floor to its ceiling, that slides aside. */
  readonly door: Material | undefined;
  /** The key that opens the door. */
  readonly lock: string | undefined;
  /** Only a trigger opens the door. */
  readonly isSealed: boolean;
  /**
   * Finding it counts as a secret. A secret door fills its whole cell, flush with the walls beside it, and
   * stays open.
   */
  readonly isSecret: boolean;
  /** The wall or door has transparent texels. */
  readonly isSeeThrough: boolean;
  /** The wall or door stops bodies, but not shots or an enemy's sight. */
  readonly isBars?: boolean | undefined;
  readonly floor: Material;
  readonly ceiling: Material;
  /** The faces between this cell's floor or ceiling and a neighbour's, in the order of `walls`. */
  readonly sides: readonly Material[];
  /** Can be seen and shot across but not walked on, as with a moat. */
  readonly isBarrier: boolean;
  /** Stepping on it, or using it if it is a wall, finishes the level. */
  readonly isExit: boolean;
  /** The health that standing on it costs each second. */
  readonly hurts: number;
  /** Words that show to a player who comes near. */
  readonly sign: string | undefined;
  /** Makes the floor a lift, which travels between its own height and this one. */
  readonly elevator: number | undefined;
}

/**
 * The upright structure of each cell, row by row.
 *
 *     roofed cell        under the sky        wall
 *        sky                  sky              sky
 *     ######## roof                         ######## roof
 *     ######## top                          ########
 *        air                  air           ########
 *     ######## bottom      ######## bottom  ########
 *
 * A cell whose ceiling is a sky has nothing overhead. Its `top` only says how high the walls and facades
 * round it rise by default, and how tall a door in it is. A wall meets any ceiling beside it: its roof
 * shows only from under the sky. The open half of a diagonal wall, and the inside of a see-through one,
 * have a `bottom` and a `top` as any open cell does.
 */
export interface Heights {
  readonly bottoms: Float32Array;
  readonly tops: Float32Array;
  readonly roofs: Float32Array;
}

export interface Thing extends Point {
  readonly kind: ThingKind;
}

export interface Light extends Point3 {
  readonly color: number;
  readonly radius: number;
}

export interface Level {
  readonly title: string;
  /** The scene file. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
  /** An index into `tiles` for each cell, row by row. Tile 0 is a wall, and stands for the outside too. */
  readonly cells: Uint8Array;
  readonly tiles: readonly Tile[];
  /** Undefined where every floor is at 0, and every ceiling and roof at 1. */
  readonly heights: Heights | undefined;
  readonly start: Pose;
  /** Where players appear in a deathmatch. With too few, more are chosen. */
  readonly spawns: readonly Point[];
  readonly things: readonly Thing[];
  readonly lights: readonly Light[];
  readonly triggers: readonly Trigger[];
  /** Light that reaches everywhere, as a colour: white leaves textures as they are. */
  readonly ambient: number;
  /** Shines where the ceiling is a sky. `angle` is the heading that it shines from. Both are degrees. */
  readonly sun?: { readonly angle: number; readonly elevation: number; readonly color: number } | undefined;
  /** Brightness of north and south faces and of floors. */
  readonly shade: number;
  /** Textured surfaces fade by 1 / (1 + fog × distance). */
  readonly fog: number;
  /** In the order of their slots. */
  readonly weapons: readonly Weapon[];
  readonly ammo: readonly AmmoKind[];
  /** How players look to each other. */
  readonly avatar: () => Material;
  /** A weapon for a deathmatch on a scene that declares none. */
  readonly spareWeapon: () => Weapon;
  /** The level after this one. It may be read only when asked for, and is the same each time. */
  readonly next: (() => Level) | undefined;
}

/** How far a point lies into the solid half of a diagonal wall, given its place within the cell. */
export function depthInDiagonal(corner: Corner, across: number, down: number): number {
  return (across - 0.5) * eastwardOf(corner) + (down - 0.5) * southwardOf(corner);
}

export const eastwardOf = (corner: Corner): number => (corner === 'ne' || corner === 'se' ? 1 : -1);
export const southwardOf = (corner: Corner): number => (corner === 'se' || corner === 'sw' ? 1 : -1);

/** -1 for the outside. */
export function cellAt(level: Level, x: number, y: number): number {
  return x >= 0 && y >= 0 && x < level.width && y < level.height ? y * level.width + x : -1;
}

export function tileAt(level: Level, x: number, y: number): Tile {
  const cell = cellAt(level, x, y);
  return level.tiles[cell < 0 ? 0 : level.cells[cell]];
}

export function cellOf(level: Level, point: Point): number {
  return Math.floor(point.y) * level.width + Math.floor(point.x);
}

/** A cell as messages name it. */
export const nameOfCell = (cell: number, width: number): string =>
  `${cell % width},${Math.floor(cell / width)}`;

/** The middle of a cell, on a map that is `width` cells across. */
export function centreOf(cell: number, width: number): Point {
  return { x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 };
}
