import { cosine, sine } from '../../math/trig.ts';
import type { Actor } from '../actors/actor.ts';
import { Missile } from '../actors/missile.ts';
import { Player } from '../actors/player.ts';
import type { Attack, MissileKind } from '../map/kinds.ts';
import { cellAt, distanceBetween, type Point3 } from '../map/level.ts';
import { isSolidAt } from '../map/sight.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { HALF_WIDTH, halfWidthOf } from './aim.ts';
import { blast, isFoe, wound } from './wounds.ts';

/** A quick missile is moved in steps no longer than this, so that it jumps over nothing. */
const LONGEST_STEP = 0.2;
/** One that meets nothing is gone after this long. */
const LONGEST_FLIGHT_TICKS = 60 * TICKS_PER_SECOND;

/** The directions of an attack's pellets: an even fan round one direction. */
export function fanOut({ pellets, spread }: Attack, direction: Point3): Point3[] {
  if (pellets === 1) return [direction];
  return Array.from({ length: pellets }, (_, pellet) =>
    turned(direction, spread * (pellet / (pellets - 1) - 0.5)),
  );
}

export function turned({ x, y, z }: Point3, degrees: number): Point3 {
  return { x: x * cosine(degrees) - y * sine(degrees), y: x * sine(degrees) + y * cosine(degrees), z };
}

export function launch(
  world: World,
  owner: Actor,
  kind: MissileKind,
  directions: readonly Point3[],
  damage: number,
): void {
  for (const direction of directions) {
    world.missiles.add(new Missile(kind, owner, direction, damage, world.tick));
  }
}

export function flyMissiles(world: World): void {
  for (const missile of world.missiles) {
    if (missile.landedTick === undefined) fly(world, missile);
    const lingering = missile.kind.material.clips.get('death')?.duration ?? 0;
    const end =
      missile.landedTick === undefined
        ? missile.firedTick + LONGEST_FLIGHT_TICKS
        : missile.landedTick + lingering;
    if (world.tick >= end) world.missiles.delete(missile);
  }
}

function fly(world: World, missile: Missile): void {
  const { step, owner } = missile;
  const steps = Math.ceil(missile.kind.speed / TICKS_PER_SECOND / LONGEST_STEP);
  const targets = owner instanceof Player ? world.actors : world.livingPlayers;
  for (let count = 0; count < steps; count++) {
    const before = { x: missile.x, y: missile.y, z: missile.z };
    missile.x += step.x / steps;
    missile.y += step.y / steps;
    missile.z += step.z / steps;
    const victim = targets.find((actor) => strikes(missile, actor));
    if (!victim && !isSolidAt(world.terrain, missile)) continue;
    if (!victim && owner instanceof Player) {
      const cell = cellAt(world.level, Math.floor(missile.x), Math.floor(missile.y));
      world.wiring.signal('shoot', cell, owner, world.tick);
    }
    land(world, Object.assign(missile, before), victim);
    return;
  }
}

function strikes(missile: Missile, actor: Actor): boolean {
  return (
    distanceBetween(missile, actor) < halfWidthOf(actor) &&
    missile.z > actor.z - HALF_WIDTH / 2 &&
    missile.z < actor.z + actor.height + HALF_WIDTH / 2 &&
    actor.isAlive &&
    isFoe(missile.owner, actor)
  );
}

function land(world: World, missile: Missile, victim: Actor | undefined): void {
  const { kind, owner, damage, step } = missile;
  const isBlast = kind.splash > 0;
  missile.landedTick = world.tick;
  missile.playback.play('death', world.tick);
  if (victim) {
    const from = { x: victim.x - step.x * TICKS_PER_SECOND, y: victim.y - step.y * TICKS_PER_SECOND };
    wound(world, victim, { damage, by: owner, from, isBlast });
  }
  if (!isBlast) return;
  const hurts = (other: Actor): boolean =>
    other !== victim && (isFoe(owner, other) || (other === owner && owner instanceof Player));
  blast(world, { x: missile.x, y: missile.y, z: missile.z }, kind.splash, { damage, by: owner }, hurts);
}
