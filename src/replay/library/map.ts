import type { Reward } from '../../world/map/kinds.ts';
import { cellAt, centreOf } from '../../world/map/level.ts';
import type { World } from '../../world/world.ts';
import { type DoorState, doorAt } from '../play/game.ts';

/** A position, which `walkTo` and `turnTo` take as it is. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

export interface MapCell extends Place {
  /** A `barrier` can be seen across and not walked on, as with a moat or a pillar. */
  readonly kind: 'floor' | 'wall' | 'door' | 'barrier';
  /** The heights of its floor and ceiling. Under the sky, `top` is Infinity. */
  readonly bottom: number;
  readonly top: number;
  readonly isExit: boolean;
  readonly isSecret: boolean;
  readonly door: DoorState | undefined;
  /** The key that its door needs. */
  readonly lock: string | undefined;
}

export interface MapEnemy extends Place {
  readonly health: number;
  readonly isAwake: boolean;
}

export interface MapPickup extends Place, Reward {}

/** The level that is being played, as it is now. */
export interface GameMap {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  /** The cell that holds a position. Its own `x` and `y` are its middle. Undefined outside the map. */
  cell(x: number, y: number): MapCell | undefined;
  exits(): MapCell[];
  doors(): MapCell[];
  /** The living ones. */
  enemies(): MapEnemy[];
  pickups(): MapPickup[];
}

export function mapOf(world: World): GameMap {
  const { level, terrain } = world;
  const describe = (cell: number): MapCell => {
    const { walls, door, isBarrier, isExit, isSecret, lock } = terrain.tileOf(cell);
    const centre = centreOf(cell, level.width);
    const isBlocked = isBarrier || terrain.posts.has(cell);
    return {
      ...centre,
      kind: door ? 'door' : walls ? 'wall' : isBlocked ? 'barrier' : 'floor',
      // Heights are stored as 32-bit floats, and a scene's 0.3 should read as 0.3.
      bottom: Number(terrain.floorOf(cell).toFixed(5)),
      top: Number(terrain.ceilingOf(cell).toFixed(5)),
      isExit,
      isSecret,
      door: doorAt(world, centre),
      lock,
    };
  };
  const cellsWith = (feature: 'isExit' | 'door'): MapCell[] => {
    const found: MapCell[] = [];
    for (let cell = 0; cell < terrain.cells.length; cell++) {
      if (terrain.tileOf(cell)[feature]) found.push(describe(cell));
    }
    return found;
  };
  return {
    title: level.title,
    width: level.width,
    height: level.height,
    cell(x, y) {
      const cell = cellAt(level, Math.floor(x), Math.floor(y));
      return cell < 0 ? undefined : describe(cell);
    },
    exits: () => cellsWith('isExit'),
    doors: () => cellsWith('door'),
    enemies: () =>
      world.enemies
        .filter(({ isAlive }) => isAlive)
        .map(({ x, y, health, isAwake }) => ({ x, y, health, isAwake })),
    pickups: () =>
      [...world.pickups.values()].flatMap(({ x, y, kind: { reward } }) =>
        reward ? [{ x, y, ...structuredClone(reward) }] : [],
      ),
  };
}
