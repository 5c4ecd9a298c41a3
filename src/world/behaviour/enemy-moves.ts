import { length } from '../../math/scalar.ts';
import type { Enemy } from '../actors/enemy.ts';
import type { Behaviour } from '../map/kinds.ts';
import { cellOf, type Point } from '../map/level.ts';
import { FlowField } from '../navigation/flow-field.ts';
import { BODY_HEIGHT, STEP_HEIGHT } from '../physics/body.ts';
import type { World } from '../world.ts';

// Where an enemy walks. It first picks the usual goal, and then each of its behaviours may change that, so
// they combine. To add one, name it in `BEHAVIOURS` and give it a function in `MOVES`.

export const STRIKE_RANGE = 0.9;
/** From this near, an enemy makes straight for its target. */
const LUNGE_RANGE = 1.5;
/** A thrower comes no nearer than this while it can see its target. */
const STANDOFF = 3.5;
const CHARGE = { range: 7, pace: 2 };
/** An enemy that strafes backs off from nearer than `near`, and closes in from further than `far`. */
const STRAFE = { near: 4, far: 6.5, reverseChance: 0.1 };
const GUARD_RADIUS = 3;
const PATROL_PACE = 0.5;

type Move = (world: World, enemy: Enemy, distance: number) => void;

/** In the order in which they get their say. */
const MOVES: readonly (readonly [Behaviour, Move])[] = [
  ['charges', charge],
  ['strafes', strafe],
  ['guards', guard],
];

/** Sets an awake enemy's goal. `distance` is to its target. */
export function chooseGoal(world: World, enemy: Enemy, distance: number): void {
  const { target, traits } = enemy;
  enemy.pace = 1;
  if (target && distance < (traits.missile ? STANDOFF : STRIKE_RANGE)) enemy.goal = undefined;
  else if (target && distance < LUNGE_RANGE && Math.abs(target.z - enemy.z) <= STEP_HEIGHT) {
    enemy.goal = target;
  } else enemy.goal = followField(world, enemy);
  if (traits.behaviours.size === 0) return;
  for (const [behaviour, move] of MOVES) if (traits.behaviours.has(behaviour)) move(world, enemy, distance);
}

/** Sets the goal of an enemy that has seen nobody yet: on along its beat, or back where that ends. */
export function patrol(world: World, enemy: Enemy): void {
  const ahead = (): Point => ({ x: enemy.x + enemy.facingX * 0.7, y: enemy.y + enemy.facingY * 0.7 });
  if (!isSafeGround(world, enemy, ahead())) {
    enemy.facingX = -enemy.facingX;
    enemy.facingY = -enemy.facingY;
  }
  enemy.goal = isSafeGround(world, enemy, ahead()) ? ahead() : undefined;
  enemy.pace = PATROL_PACE;
}

function charge(_world: World, enemy: Enemy, distance: number): void {
  if (enemy.target && distance < CHARGE.range) enemy.pace = CHARGE.pace;
}

function strafe(world: World, enemy: Enemy, distance: number): void {
  const { target } = enemy;
  if (!target || distance > STRAFE.far || distance === 0) return;
  const awayX = (enemy.x - target.x) / distance;
  const awayY = (enemy.y - target.y) / distance;
  // One with nothing to throw has to come close, so it weaves on its way in.
  const retreat = enemy.traits.missile ? Number(distance < STRAFE.near) : -1;
  if (world.random.next() < STRAFE.reverseChance) enemy.side = -enemy.side;
  for (const side of [enemy.side, -enemy.side]) {
    const goal = {
      x: enemy.x + 0.7 * (awayX * retreat - awayY * side),
      y: enemy.y + 0.7 * (awayY * retreat + awayX * side),
    };
    if (!isSafeGround(world, enemy, goal)) continue;
    enemy.goal = goal;
    enemy.side = side;
    return;
  }
}

function guard(_world: World, enemy: Enemy): void {
  const { goal, origin, target } = enemy;
  const fromPost = ({ x, y }: Point): number => length(x - origin.x, y - origin.y);
  if (goal && fromPost(goal) <= GUARD_RADIUS && (target || fromPost(enemy) > 1)) return;
  enemy.goal = !target && fromPost(enemy) > 1 ? origin : undefined;
}

const isSafeGround = (world: World, enemy: Enemy, point: Point): boolean =>
  fieldOf(world, enemy).hopeful.isSafeGround(enemy, point);

function followField(world: World, enemy: Enemy): Point | undefined {
  const field = fieldOf(world, enemy);
  const navigator = field.hopeful;
  const cell = cellOf(world.level, enemy);
  field.leadTo(world.livingPlayers);
  enemy.isOnDetour ||= field.isBarredFrom(cell);
  const next = field.nextCell(cell, enemy.isOnDetour);
  if (next === undefined) return undefined;
  // Waiting for a lift, or on one, it keeps clear of the edge.
  if (world.terrain.heights && !navigator.canStepNow(cell, next)) return navigator.waypoint(cell);
  return navigator.waypoint(next);
}

function fieldOf({ flowFields, terrain }: World, { height, flies }: Enemy): FlowField {
  const build = terrain.heights ? height : BODY_HEIGHT;
  const key = flies ? -build : build;
  let field = flowFields.get(key);
  if (!field) flowFields.set(key, (field = new FlowField(terrain, build, flies)));
  return field;
}
