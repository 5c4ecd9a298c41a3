import { length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Reward, Weapon } from '../map/kinds.ts';
import { cellOf, tileAt } from '../map/level.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import type { Enemy } from './enemy.ts';
import { FULL_HEALTH, type Player } from './player.ts';

const WALK_PER_TICK = 3 / TICKS_PER_SECOND;
const TURN_PER_TICK = 120 / TICKS_PER_SECOND;
const LOOK_PER_TICK = 60 / TICKS_PER_SECOND;
/** Degrees off centre and cells ahead at which `use` feels for something, likeliest first. */
const USE_ANGLES = [0, -25, 25];
const USE_REACHES = [0.4, 0.8, 1.2, 1.6];
/** A shot finds a target this far to the side: half a body, plus 11° for keys that report no release. */
const AIM_SLACK = 0.35;
const AIM_SLACK_PER_CELL = 0.2;
const EARSHOT = 7;

/** Carries out one tick of a living player's intent. */
export function actOnIntent(world: World, player: Player): void {
  const { intent } = player;
  const isWalking = intent.walk !== 0 || intent.strafe !== 0;
  if (intent.turn !== 0 || intent.look !== 0) {
    player.aim(intent.turn * TURN_PER_TICK, intent.look * LOOK_PER_TICK);
    world.touch();
  }
  if (isWalking) walk(world, player);
  if (intent.use) use(world, player);
  const [weapon] = world.level.weapons;
  const sinceShot = world.tick - player.firedTick;
  if (weapon && intent.fire && sinceShot >= weapon.reload) fire(world, player, weapon);
  else if (player.weapon?.hasEnded(world.tick) && player.weapon.play('idle', world.tick)) world.touch();
  const pose = sinceShot < 12 ? 'attack' : isWalking ? 'run' : 'idle';
  if (player.avatar?.play(pose, world.tick)) world.touch();
}

function walk(world: World, player: Player): void {
  const { walk: ahead, strafe } = player.intent;
  const speed = WALK_PER_TICK / Math.max(1, length(ahead, strafe));
  const east = sine(player.angle);
  const north = cosine(player.angle);
  const { x, y } = player;
  world.obstacles.move(
    player,
    (east * ahead + north * strafe) * speed,
    (east * strafe - north * ahead) * speed,
  );
  for (const enemy of world.enemies) if (enemy.isAlive) world.obstacles.separate(player, enemy);
  player.walked += length(player.x - x, player.y - y);
  world.touch();

  const cell = cellOf(world.level, player);
  const reward = world.pickups.get(cell)?.kind.reward;
  if (reward && collect(world, player, reward)) world.pickups.delete(cell);
  if (tileAt(world.level, Math.floor(player.x), Math.floor(player.y)).isExit) world.isFinished = true;
}

function collect(world: World, player: Player, { health, score, key }: Reward): boolean {
  const healed = Math.min(health, FULL_HEALTH - player.health);
  if (health > 0 && healed === 0 && score === 0 && key === undefined) return false;
  player.health += healed;
  player.score += score;
  if (score > 0) world.treasuresFound++;
  if (key === undefined) {
    player.tell(healed > 0 ? `+${healed} health` : `+${score} points`, world.tick);
  } else {
    world.keys.add(key);
    world.announce(`Found the ${key} key`);
  }
  return true;
}

function use(world: World, player: Player): void {
  for (const offset of USE_ANGLES) {
    for (const reach of USE_REACHES) {
      const x = Math.floor(player.x + reach * sine(player.angle + offset));
      const y = Math.floor(player.y - reach * cosine(player.angle + offset));
      const tile = tileAt(world.level, x, y);
      if (tile.door && (x !== Math.floor(player.x) || y !== Math.floor(player.y))) {
        player.tell(useDoor(world, x, y, tile.lock), world.tick);
        world.touch();
        return;
      }
      if (tile.walls) {
        world.isFinished ||= tile.isExit;
        break;
      }
    }
  }
}

function useDoor({ doors, keys }: World, x: number, y: number, lock: string | undefined): string {
  if (lock !== undefined && !keys.has(lock)) return `Locked: find the ${lock} key`;
  if (doors.openness(x, y) === 1) {
    doors.release(x, y);
    return 'Door closing';
  }
  doors.push(x, y);
  return 'Door opened';
}

function fire(world: World, player: Player, weapon: Weapon): void {
  player.firedTick = world.tick;
  player.weapon?.restart('attack', world.tick);
  world.touch();
  const target = enemyInSights(world, player);
  if (target?.hurt(world, weapon.damage)) {
    player.kills++;
    player.score += target.traits.health;
  }
  for (const enemy of world.enemies) {
    if (length(enemy.x - player.x, enemy.y - player.y) < EARSHOT && world.ray.isClear(player, enemy)) {
      enemy.wake();
    }
  }
}

/** The visible enemy that the player most plainly means: well centred, and near. */
export function enemyInSights(world: World, player: Player): Enemy | undefined {
  const east = sine(player.angle);
  const north = cosine(player.angle);
  let best: Enemy | undefined;
  let bestMiss = Infinity;
  for (const enemy of world.enemies) {
    if (!enemy.isAlive) continue;
    const ahead = (enemy.x - player.x) * east - (enemy.y - player.y) * north;
    const aside = Math.abs((enemy.x - player.x) * north + (enemy.y - player.y) * east);
    if (ahead <= 0 || aside > AIM_SLACK + AIM_SLACK_PER_CELL * ahead) continue;
    const miss = aside + AIM_SLACK_PER_CELL * ahead;
    if (miss < bestMiss && world.ray.isClear(player, enemy)) {
      best = enemy;
      bestMiss = miss;
    }
  }
  return best;
}
