import { clamp, length } from '../../math/scalar.ts';
import type { Enemy } from '../actors/enemy.ts';
import type { Player } from '../actors/player.ts';
import { fanOut, launch } from '../combat/missiles.ts';
import { wound } from '../combat/wounds.ts';
import { cellOf, distanceBetween, type Point } from '../map/level.ts';
import { isClear } from '../map/sight.ts';
import { move } from '../physics/movement.ts';
import { DIFFICULTY_FACTORS } from '../rules/rules.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { chooseGoal, patrol, STRIKE_RANGE } from './enemy-moves.ts';

const THROW_RANGE = 7;
const LEAST_SIGHT = 10;
/** Looking round is the costly part, so enemies take turns at it. */
const THINK_EVERY = 8;
/** The warning that a player gets before a blow lands: long enough to react over a slow link. */
const WIND_UP_TICKS = 24;
const ATTACK_TICKS = 36;
const STAGGER_TICKS = 10;
/** A blow still lands on someone who has backed off this far. */
const STRIKE_OVERREACH = 0.3;
/** A flyer keeps this far above the floor, and rises or sinks at this many wall heights a tick. */
const HOVER = { height: 0.55, perTick: 1.6 / TICKS_PER_SECOND };
/** How far a shield turns towards its target in a tick, in radians. A player close by can outrun that. */
const SHIELD_TURN = 1.4 / TICKS_PER_SECOND;

export function tickEnemy(world: World, enemy: Enemy): void {
  if (enemy.state === 'death') return;
  if (enemy.flies && world.terrain.heights) hover(world, enemy);
  if (enemy.state === 'attack') return attack(world, enemy);
  if ((world.tick + enemy.index) % THINK_EVERY === 0) think(world, enemy);
  // A boss is too heavy to stagger.
  const isStaggered = world.tick - enemy.hurtTick <= STAGGER_TICKS && enemy.traits.bossName === undefined;
  if (enemy.state === 'run' && enemy.goal && !isStaggered) runTo(world, enemy, enemy.goal);
  if (enemy.target) face(enemy, enemy.target);
}

function think(world: World, enemy: Enemy): void {
  const { tick } = world;
  const { traits } = enemy;
  if (world.settings.enemiesSleep) return;
  const distance = lookRound(world, enemy);
  if (enemy.target && !enemy.isAwake) {
    enemy.isAwake = true;
    enemy.nextAttackTick = tick + world.random.between(20, 50);
  }
  if (!enemy.isAwake) {
    if (!traits.behaviours.has('patrols')) return;
    patrol(world, enemy);
  } else if (enemy.target && isInRange(enemy, enemy.target, 0) && tick >= enemy.nextAttackTick) {
    enemy.enter('attack', tick);
    return;
  } else {
    chooseGoal(
      world,
      enemy,
      enemy.target && !isLevelWith(enemy, enemy.target) && !traits.missile ? Infinity : distance,
    );
  }
  enemy.enter(enemy.goal ? 'run' : 'idle', tick);
}

/** Makes the nearest player in sight the target, and returns how far off they are. */
function lookRound(world: World, enemy: Enemy): number {
  let distance = Math.max(LEAST_SIGHT, (enemy.traits.range ?? 0) + LEAST_SIGHT - THROW_RANGE);
  enemy.target = undefined;
  for (const player of world.livingPlayers) {
    const toPlayer = distanceBetween(enemy, player);
    if (toPlayer < distance && isClear(world.terrain, enemy.eye, player.eye)) {
      enemy.target = player;
      distance = toPlayer;
    }
  }
  return distance;
}

function isInRange(enemy: Enemy, target: Player, overreach: number): boolean {
  const { missile, range = THROW_RANGE } = enemy.traits;
  const distance = distanceBetween(enemy, target);
  return missile ? distance < range : distance < STRIKE_RANGE + overreach && isLevelWith(enemy, target);
}

/** Whether one is near enough in height to strike the other. */
function isLevelWith(enemy: Enemy, target: Player): boolean {
  return target.z < enemy.z + enemy.height && enemy.z < target.z + target.height + STRIKE_OVERREACH;
}

function runTo(world: World, enemy: Enemy, goal: Point): void {
  const { terrain } = world;
  const goalX = Math.floor(goal.x);
  const goalY = Math.floor(goal.y);
  const { door, lock, isSealed, isSecret } = terrain.tileAt(goalX, goalY);
  if (door && lock === undefined && !isSealed && !isSecret) terrain.doors.push(goalX, goalY);
  const distance = distanceBetween(enemy, goal);
  if (distance === 0) return;
  const share = Math.min(1, (enemy.traits.speed * enemy.pace) / TICKS_PER_SECOND / distance);
  if (!enemy.target) face(enemy, goal);
  move(terrain, enemy, (goal.x - enemy.x) * share, (goal.y - enemy.y) * share);
  world.crowd.separate(enemy);
  world.crowd.update(enemy);
}

function face(enemy: Enemy, { x, y }: Point): void {
  const distance = length(x - enemy.x, y - enemy.y);
  if (distance === 0) return;
  let east = (x - enemy.x) / distance;
  let south = (y - enemy.y) / distance;
  const { behaviours } = enemy.traits;
  if (behaviours.size > 0 && behaviours.has('shields') && enemy.isAwake) {
    const { facingX, facingY } = enemy;
    const aside = facingX * south - facingY * east;
    const isBehind = facingX * east + facingY * south < 0;
    const turn = isBehind
      ? aside < 0
        ? -SHIELD_TURN
        : SHIELD_TURN
      : clamp(aside, -SHIELD_TURN, SHIELD_TURN);
    const scale = 1 / length(1, turn);
    east = (facingX - facingY * turn) * scale;
    south = (facingY + facingX * turn) * scale;
  }
  enemy.facingX = east;
  enemy.facingY = south;
}

/** Keeps a flyer clear of the floor here and ahead, and level with its target. */
function hover({ terrain, level }: World, enemy: Enemy): void {
  const ahead = cellOf(level, enemy.goal ?? enemy);
  const floor = Math.max(enemy.floorZ, terrain.floorOf(ahead), enemy.target?.z ?? -Infinity);
  const wanted = Math.min(floor + HOVER.height, terrain.ceilingOf(ahead) - enemy.height);
  const z = clamp(wanted, enemy.z - HOVER.perTick, enemy.z + HOVER.perTick);
  enemy.z = clamp(z, enemy.floorZ, enemy.ceilingZ - enemy.height);
}

function attack(world: World, enemy: Enemy): void {
  const { tick, random } = world;
  const age = tick - enemy.stateTick;
  const { target, traits } = enemy;
  if (age === WIND_UP_TICKS && traits.behaviours.has('rams')) {
    wound(world, enemy, { damage: enemy.health, by: enemy, from: undefined, isBlast: true });
    return;
  }
  if (age === WIND_UP_TICKS && target?.isPlaying && isClear(world.terrain, enemy.eye, target.eye)) {
    strike(world, enemy, target);
  }
  if (age < ATTACK_TICKS) return;
  const { reload } = traits;
  const usual = (): number => (traits.missile ? random.between(60, 130) : 20);
  const pause =
    reload === undefined ? usual() : random.between(Math.ceil(reload * 0.75), Math.floor(reload * 1.25));
  enemy.nextAttackTick = tick + pause * DIFFICULTY_FACTORS[world.settings.difficulty].pause;
  enemy.enter('idle', tick);
}

function strike(world: World, enemy: Enemy, target: Player): void {
  const { traits, eye } = enemy;
  const damage = world.random.between(Math.ceil(traits.damage * 0.75), Math.floor(traits.damage * 1.25));
  if (traits.missile) {
    const direction = { x: target.x - eye.x, y: target.y - eye.y, z: target.eye.z - eye.z };
    launch(world, enemy, traits.missile, fanOut(traits, direction), damage);
  } else if (isInRange(enemy, target, STRIKE_OVERREACH)) {
    wound(world, target, { damage, by: enemy, from: eye, isBlast: false });
  }
}
