import type { Material } from './material.ts';

// A level is what a scene file declares. Nothing in it changes during play.
// x grows east and y south, in cells. Angles are compass degrees: 0 north, 90 east.

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What one kind of cell is. A cell with `walls` is solid. */
export interface Tile {
  /** What is seen when looking north, east, south and west. */
  readonly walls: readonly Material[] | undefined;
  readonly door: Material | undefined;
  /** The key that opens the door. */
  readonly lock: string | undefined;
  readonly floor: Material;
  readonly ceiling: Material;
  /** Can be seen and shot across but not walked on, as with a moat. */
  readonly isBarrier: boolean;
  /** Stepping on it, or using it if it is a wall, finishes the level. */
  readonly isExit: boolean;
}

export interface EnemyKind {
  readonly health: number;
  readonly damage: number;
  /** Cells a second. */
  readonly speed: number;
  /** What it throws. Without one it has to come close. */
  readonly missile: Material | undefined;
}

export interface Reward {
  readonly health: number;
  readonly score: number;
  readonly key: string | undefined;
}

/** A kind of thing that is drawn as a sprite. */
export interface ThingKind {
  readonly material: Material;
  /** Height, and the gap below it, in wall heights. */
  readonly size: number;
  readonly lift: number;
  readonly isSolid: boolean;
  readonly enemy?: EnemyKind;
  readonly reward?: Reward;
}

export interface Thing extends Point {
  readonly kind: ThingKind;
}

export interface Light extends Point {
  readonly color: number;
  readonly radius: number;
}

export interface Weapon {
  readonly material: Material;
  readonly damage: number;
  /** Ticks between shots. */
  readonly reload: number;
}

export interface Level {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  /** An index into `tiles` for each cell, row by row. Tile 0 is a wall, and stands for the outside too. */
  readonly cells: Uint8Array;
  readonly tiles: readonly Tile[];
  readonly start: Point & { readonly angle: number };
  readonly things: readonly Thing[];
  readonly lights: readonly Light[];
  /** Light that reaches everywhere, as a colour: white leaves textures as they are. */
  readonly ambient: number;
  /** Brightness of north and south faces and of floors. */
  readonly shade: number;
  /** Textured surfaces fade by 1 / (1 + fog × distance). */
  readonly fog: number;
  readonly weapon: Weapon | undefined;
  /** How players look to each other. */
  readonly avatar: () => Material;
}

export function tileAt(level: Level, x: number, y: number): Tile {
  const inside = x >= 0 && y >= 0 && x < level.width && y < level.height;
  return level.tiles[inside ? level.cells[y * level.width + x] : 0];
}

export function cellOf(level: Level, point: Point): number {
  return Math.floor(point.y) * level.width + Math.floor(point.x);
}

/** The middle of a cell, on a map that is `width` cells across. */
export function centreOf(cell: number, width: number): Point {
  return { x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 };
}
