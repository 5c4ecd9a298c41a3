import { cosine, sine } from '../../math/trig.ts';
import type { Actor } from '../actors/actor.ts';
import type { Player } from '../actors/player.ts';
import { centreOf, distanceBetween, type Point3 } from '../map/level.ts';
import { neighboursOf } from '../map/regions.ts';
import { isClear, obstacleBetween } from '../map/sight.ts';
import { EYE_HEIGHT } from '../physics/body.ts';
import type { World } from '../world.ts';
import { isFoe } from './wounds.ts';

/** A shot finds a target this far to the side: half a body, and so much more for each cell of distance. */
export const HALF_WIDTH = 0.35;
/** An enemy gets 11°, for keys that report no release. Against people and barrels, aim has to be meant. */
const SLACK_PER_CELL = { enemy: 0.2, player: 0.08, barrel: 0.03 };
/** Shots go up or down by themselves, as steeply as this. */
const STEEPEST_SLOPE = 2.5;

/** Whom a shot would hit, and where the shooter sees them. */
export interface Mark {
  readonly actor: Actor;
  readonly point: Point3;
}

/** The visible target that the player most plainly means: well centred, and near. */
export function markInSights(
  world: World,
  player: Player,
  angle: number = player.angle,
  delay = 0,
): Mark | undefined {
  const range = player.inventory.weapon?.range ?? Infinity;
  const east = sine(angle);
  const north = cosine(angle);
  let best: Mark | undefined;
  let bestMiss = Infinity;
  const consider = (actors: readonly Actor[], slack: number): void => {
    for (const actor of actors) {
      if (!actor.isAlive || !isFoe(player, actor)) continue;
      const { x, y } = delay > 0 ? actor.eyeBefore(world.tick, delay) : actor;
      const ahead = (x - player.x) * east - (y - player.y) * north;
      const aside = Math.abs((x - player.x) * north + (y - player.y) * east);
      if (ahead <= 0 || ahead > range || aside > halfWidthOf(actor) + slack * ahead) continue;
      const miss = aside + SLACK_PER_CELL.enemy * ahead;
      const point = miss < bestMiss ? exposedPoint(world, player, actor, delay) : undefined;
      if (point) [best, bestMiss] = [{ actor, point }, miss];
    }
  };
  consider(world.enemies, SLACK_PER_CELL.enemy);
  consider(world.players, SLACK_PER_CELL.player);
  consider(world.barrels, SLACK_PER_CELL.barrel);
  return best;
}

export const halfWidthOf = (actor: Actor): number => HALF_WIDTH * Math.max(1, actor.height);

/** A part of an actor that a shooter can hit: its middle or else, over a ledge, its head. */
export function exposedPoint(
  { terrain, tick }: World,
  shooter: Actor,
  actor: Actor,
  delay = 0,
): Point3 | undefined {
  const { eye } = shooter;
  const middle = actor.eyeBefore(tick, delay);
  if (Math.abs(middle.z - eye.z) > 1 + STEEPEST_SLOPE * distanceBetween(eye, middle)) {
    return undefined;
  }
  if (isClear(terrain, eye, middle)) return middle;
  if (terrain.heights === undefined) return undefined;
  const head = { ...middle, z: middle.z + 0.95 * actor.height - Math.max(EYE_HEIGHT, actor.height / 2) };
  return isClear(terrain, eye, head) ? head : undefined;
}

/** The cell of a switch that is set off by a shot, if one is in the player's sights. */
export function switchInSights(world: World, player: Player): { cell: number; point: Point3 } | undefined {
  const east = sine(player.angle);
  const north = cosine(player.angle);
  for (const { cause } of world.wiring.armed) {
    for (const cell of cause.kind === 'shoot' ? cause.cells : []) {
      const { x, y } = centreOf(cell, world.level.width);
      const ahead = (x - player.x) * east - (y - player.y) * north;
      const aside = Math.abs((x - player.x) * north + (y - player.y) * east);
      if (ahead <= 0 || ahead > (player.inventory.weapon?.range ?? 0)) continue;
      const point =
        aside < 0.5 + SLACK_PER_CELL.player * ahead && exposedPointOfCell(world, player.eye, cell);
      if (point) return { cell, point };
    }
  }
  return undefined;
}

/** A point of a cell that can be shot from somewhere: at the shooter's height, or at that of anyone beside it. */
export function exposedPointOfCell(
  { terrain }: Pick<World, 'terrain'>,
  from: Point3,
  cell: number,
): Point3 | undefined {
  const beside = [cell, ...neighboursOf(cell, terrain.width)].filter((other) => !terrain.tileOf(other).walls);
  return [from.z, ...beside.map((other) => terrain.floorOf(other) + EYE_HEIGHT)]
    .map((z) => ({ ...centreOf(cell, terrain.width), z }))
    .find((point) => (obstacleBetween(terrain, from, point) ?? cell) === cell);
}
