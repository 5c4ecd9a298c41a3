import { length } from '../../math/scalar.ts';
import type { Actor, Wound } from '../actors/actor.ts';
import { Destructible, Enemy } from '../actors/enemy.ts';
import { Player } from '../actors/player.ts';
import { cellOf, centreOf, distanceBetween, type Point3 } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { isClear } from '../map/sight.ts';
import { BODY_RADIUS } from '../physics/body.ts';
import { DIFFICULTY_FACTORS } from '../rules/rules.ts';
import type { World } from '../world.ts';

/** The share of a wound that armour takes instead. */
const ARMOR_SHARE = 0.5;
/** The share of a hit that gets past a shield, and the cosine of the angle to each side that it covers. */
const SHIELD_LEAK = 0.2;
const SHIELD_COVER = 0.4;
/** The share of their own blast that a player feels. */
const OWN_BLAST_SHARE = 0.5;
/** A short fuse makes a row of barrels go off one after another. */
const FUSE_TICKS = 6;
const OBITUARIES_KEPT = 5;

/** Whether one actor's attacks can harm another. */
export function isFoe(attacker: Actor, victim: Actor): boolean {
  if (!(victim instanceof Player)) return attacker instanceof Player;
  return victim.isPlaying && !(attacker instanceof Player && attacker.team === victim.team);
}

export function wound(world: World, victim: Actor, blow: Wound): void {
  if (!victim.isAlive) return;
  const damage = victim instanceof Player ? afterArmor(world, victim, blow) : afterShield(victim, blow);
  if (damage === undefined) return;
  victim.health = Math.max(0, victim.health - damage);
  victim.hurtTick = world.tick;
  victim.lastWound = { ...blow, damage };
  const killer = blow.by instanceof Player ? blow.by : undefined;
  if (killer && killer !== victim) killer.hitTick = world.tick;
  if (victim instanceof Enemy) stir(world, victim);
  if (victim.isAlive) return;
  if (victim instanceof Player) killPlayer(world, victim, killer);
  else if (victim instanceof Destructible) destroy(world, victim, killer);
}

/** Wounds those in sight of a point, the less the further off they are. `hurts` says who can be hurt at all. */
export function blast(
  world: World,
  centre: Point3,
  radius: number,
  { damage, by }: Pick<Wound, 'damage' | 'by'>,
  hurts: (victim: Actor) => boolean,
): void {
  for (const victim of world.actors) {
    if (!victim.isAlive || !hurts(victim)) continue;
    const { eye } = victim;
    const distance = length(distanceBetween(centre, eye), eye.z - centre.z) - BODY_RADIUS;
    if (distance >= radius || !isClear(world.terrain, centre, eye)) continue;
    const share = Math.min(1, 1 - distance / radius) * (victim === by ? OWN_BLAST_SHARE : 1);
    wound(world, victim, { damage: Math.ceil(damage * share), by, from: centre, isBlast: true });
  }
}

/** Sets off what has been waiting to explode. Whoever killed it is to blame, and their friends are spared. */
export function burnFuses(world: World): void {
  for (const [actor, tick] of world.fuses) {
    if (world.tick < tick || !actor.kind.explodes) continue;
    world.fuses.delete(actor);
    const { radius, damage } = actor.kind.explodes;
    const by = actor.lastWound?.by;
    const hurts = (victim: Actor): boolean =>
      !by || victim === by || !(victim instanceof Player) || isFoe(by, victim);
    blast(world, actor.eye, radius, { damage, by }, hurts);
  }
}

export function wake(world: World, enemy: Enemy): void {
  enemy.isAwake ||= !world.settings.enemiesSleep;
}

/** Undefined if the player cannot be hurt at all. */
function afterArmor(world: World, player: Player, { damage }: Wound): number | undefined {
  if (player.hasExited || world.tick < player.safeUntilTick) return undefined;
  const { rules, difficulty } = world.settings;
  const dealt = rules.isVersus ? damage : Math.ceil(damage * DIFFICULTY_FACTORS[difficulty].damage);
  const absorbed = Math.min(player.armor, Math.floor(dealt * ARMOR_SHARE));
  player.armor -= absorbed;
  return dealt - absorbed;
}

function afterShield(victim: Actor, { damage, from, isBlast }: Wound): number {
  return from && !isBlast && isShieldedFrom(victim, from) ? Math.ceil(damage * SHIELD_LEAK) : damage;
}

export function isShieldedFrom(actor: Actor, from: Pick<Point3, 'x' | 'y'>): boolean {
  if (!(actor instanceof Enemy) || !actor.traits.behaviours.has('shields') || actor.state === 'attack') {
    return false;
  }
  const east = from.x - actor.x;
  const south = from.y - actor.y;
  return east * actor.facingX + south * actor.facingY > SHIELD_COVER * length(east, south);
}

/** Wakes a wounded enemy, and takes a boss on to its next phase. No one blow can skip a phase. */
function stir(world: World, enemy: Enemy): void {
  wake(world, enemy);
  const { becomes } = enemy.traits;
  if (!becomes || enemy.health > becomes.health) return;
  enemy.health = becomes.health;
  enemy.kind = becomes.kind;
  enemy.flies =
    enemy.traits.behaviours.has('flies') || world.terrain.tileOf(cellOf(world.level, enemy)).isBarrier;
  enemy.playback = new Playback(becomes.kind.material, world.tick);
  enemy.state = 'idle';
}

function killPlayer(world: World, victim: Player, killer: Player | undefined): void {
  victim.deaths++;
  victim.playback?.play('death', world.tick);
  const { isVersus, hasTeams } = world.settings.rules;
  const [scorer, frags] = killer && killer !== victim ? [killer, 1] : [victim, -1];
  if (isVersus) scorer.frags += frags;
  if (hasTeams) world.teamFrags[scorer.team] += frags;
  world.obituaries = [...world.obituaries, { tick: world.tick, victim, killer }].slice(-OBITUARIES_KEPT);
}

function destroy(world: World, victim: Destructible, killer: Player | undefined): void {
  const { level, terrain, tick } = world;
  const { kind, origin } = victim;
  const home = cellOf(level, origin);
  victim.playback.play('death', tick);
  victim.flies = false;
  if (kind.explodes) world.fuses.set(victim, tick + FUSE_TICKS);
  if (origin.kind.isSolid && terrain.posts.delete(home)) terrain.layoutRevision++;
  const drops = kind.drops ?? origin.kind.drops;
  if (drops) world.pickups.add({ ...centreOf(dropCell(world, victim, killer), level.width), kind: drops });
  if (!(victim instanceof Enemy)) return;
  victim.enter('death', tick);
  world.crowd.remove(victim);
  if (killer) {
    killer.kills++;
    killer.score += origin.kind.enemy?.health ?? 0;
  }
  for (const trigger of world.wiring.listening('dead', home)) {
    if (survivorsOf(world, trigger.cause.cells).length === 0 && !hasHiddenEnemy(world, trigger.cause.cells)) {
      world.wiring.fire(trigger, killer, tick);
    }
  }
}

/** The living enemies that began on some cells. */
export function survivorsOf(world: World, cells: readonly number[]): Enemy[] {
  const homes = new Set(cells);
  return world.enemies.filter((enemy) => enemy.isAlive && homes.has(cellOf(world.level, enemy.origin)));
}

function hasHiddenEnemy(world: World, cells: readonly number[]): boolean {
  return [...world.hidden].some((thing) => thing.kind.enemy && cells.includes(cellOf(world.level, thing)));
}

/** Where it died, unless nobody could stand there. A flyer's key could be lost anywhere, so its killer gets it. */
function dropCell({ level, terrain }: World, victim: Destructible, killer: Player | undefined): number {
  const { kind, origin } = victim;
  const isKey = (kind.drops ?? origin.kind.drops)?.reward?.key !== undefined;
  if (isKey && killer && kind.enemy?.behaviours.has('flies')) return cellOf(level, killer);
  const cell = cellOf(level, victim);
  const { walls, isBarrier } = terrain.tileOf(cell);
  return walls || isBarrier || terrain.posts.has(cell) ? cellOf(level, origin) : cell;
}
