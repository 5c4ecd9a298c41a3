import { length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Player } from '../actors/player.ts';
import { handleWeapon } from '../combat/weapons.ts';
import { wound } from '../combat/wounds.ts';
import { cellOf } from '../map/level.ts';
import { ROUNDING } from '../physics/body.ts';
import { move, separate } from '../physics/movement.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { collectAt } from './collecting.ts';
import { discover, takeExit, use } from './using.ts';

export const WALK_PER_TICK: number = 3 / TICKS_PER_SECOND;
export const TURN_PER_TICK: number = 120 / TICKS_PER_SECOND;
export const LOOK_PER_TICK: number = 60 / TICKS_PER_SECOND;
const RUN_FACTOR = 1.5;
/** The share of the camera's lag behind a step that is left after a tick. */
const STEP_LAG_KEPT = 0.84;
/** A floor that hurts does so this often. */
const BURN_TICKS = TICKS_PER_SECOND / 2;
/** How long others see a shot. */
const ATTACK_POSE_TICKS = 12;

/** Carries out one tick of a living player's intent. */
export function tickPlayer(world: World, player: Player): void {
  const { intent } = player;
  const isWalking = intent.walk !== 0 || intent.strafe !== 0;
  if (intent.aimTurn !== 0 || intent.aimLook !== 0) player.aim(intent.aimTurn, intent.aimLook);
  if (intent.turn !== 0 || intent.look !== 0) {
    player.aim(intent.turn * TURN_PER_TICK, intent.look * LOOK_PER_TICK);
  }
  if (isWalking) walk(world, player);
  player.stepLag = Math.abs(player.stepLag) < 0.004 ? 0 : player.stepLag * STEP_LAG_KEPT;
  meetCell(world, player, isWalking);
  if (intent.use) use(world, player);
  handleWeapon(world, player);
  const hasJustFired = world.tick - player.firedTick < ATTACK_POSE_TICKS;
  if (player.isAlive) player.playback?.play(hasJustFired ? 'attack' : isWalking ? 'run' : 'idle', world.tick);
}

function walk(world: World, player: Player): void {
  const { walk: ahead, strafe, run } = player.intent;
  const speed = (WALK_PER_TICK * (run ? RUN_FACTOR : 1)) / Math.max(1, length(ahead, strafe));
  const east = sine(player.angle);
  const north = cosine(player.angle);
  const { x, y, z } = player;
  move(
    world.terrain,
    player,
    (east * ahead + north * strafe) * speed,
    (east * strafe - north * ahead) * speed,
  );
  world.crowd.separate(player);
  for (const other of world.livingPlayers) {
    if (other.team !== player.team) separate(world.terrain, player, other);
  }
  player.walked += length(player.x - x, player.y - y);
  player.stepLag += z - player.z;
}

/** What the cell underfoot does to a player. */
function meetCell(world: World, player: Player, isWalking: boolean): void {
  const { terrain, tick } = world;
  const cell = cellOf(world.level, player);
  const tile = terrain.tileOf(cell);
  const isNew = cell !== player.cell;
  player.cell = cell;
  if (isNew) {
    discover(world, cell);
    world.wiring.signal('enter', cell, player, tick);
  }
  if (isWalking || isNew || player.fallSpeed > 0) {
    collectAt(world, player, cell);
    if (tile.isExit) takeExit(world, player);
  }
  if (tile.hurts > 0 && tick % BURN_TICKS === 0 && player.z <= terrain.floorOf(cell) + ROUNDING) {
    const damage = Math.ceil((tile.hurts * BURN_TICKS) / TICKS_PER_SECOND);
    wound(world, player, { damage, by: undefined, from: undefined, isBlast: false });
  }
}
