import { length } from '../../math/scalar.ts';
import { cosine, sine, tangent } from '../../math/trig.ts';
import type { Actor } from '../actors/actor.ts';
import type { Player } from '../actors/player.ts';
import type { Weapon } from '../map/kinds.ts';
import { distanceBetween, type Point3 } from '../map/level.ts';
import { isClear } from '../map/sight.ts';
import type { World } from '../world.ts';
import { exposedPoint, halfWidthOf, markInSights, switchInSights } from './aim.ts';
import { fanOut, launch, turned } from './missiles.ts';
import { isFoe, wake, wound } from './wounds.ts';

const EARSHOT = 7;

/** One tick of a player's hands: changing weapon, and firing. */
export function handleWeapon(world: World, player: Player): void {
  const { intent, inventory } = player;
  const { tick } = world;
  if (intent.weapon > 0) {
    player.takeUp(
      inventory.weapons.find(({ slot }) => slot === intent.weapon),
      tick,
    );
  }
  const { weapon } = inventory;
  if (weapon && intent.fire && tick >= player.readyTick) {
    if (inventory.shotsOf(weapon) > 0) return fire(world, player, weapon);
    player.tell(`Out of ${weapon.ammo}`, tick);
    player.takeUp(inventory.fallback, tick);
  }
  if (player.weapon?.hasEnded(tick)) player.weapon.play('idle', tick);
}

function fire(world: World, player: Player, weapon: Weapon): void {
  const { tick, terrain } = world;
  const { eye } = player;
  player.inventory.spend(weapon);
  player.firedTick = tick;
  player.readyTick = tick + weapon.reload;
  player.safeUntilTick = -Infinity;
  player.weapon?.restart('attack', tick);

  // A missile takes time anyway, so it goes for where its target is now.
  const delay = weapon.missile ? 0 : player.intent.delay;
  const mark = markInSights(world, player, player.angle, delay);
  const lever = mark ? undefined : switchInSights(world, player);
  const point = mark?.point ?? lever?.point;
  const ahead = point
    ? { x: point.x - eye.x, y: point.y - eye.y, z: point.z - eye.z }
    : { x: sine(player.angle), y: -cosine(player.angle), z: tangent(player.pitch) };
  const strays = weapon.pellets === 1 && weapon.spread > 0;
  const directions = fanOut(
    weapon,
    strays ? turned(ahead, (world.random.next() - 0.5) * weapon.spread) : ahead,
  );
  if (lever) world.wiring.signal('shoot', lever.cell, player, tick);

  if (weapon.missile) launch(world, player, weapon.missile, directions, weapon.damage);
  else {
    const hits = new Map<Actor, number>();
    for (const direction of directions) {
      const victim = weapon.spread === 0 ? mark?.actor : firstInLine(world, player, weapon, direction);
      if (victim) hits.set(victim, (hits.get(victim) ?? 0) + weapon.damage);
    }
    for (const [victim, damage] of hits) {
      wound(world, victim, { damage, by: player, from: eye, isBlast: false });
    }
  }
  for (const enemy of world.enemies) {
    if (enemy.isAwake || distanceBetween(player, enemy) >= EARSHOT) continue;
    if (isClear(terrain, eye, enemy.eye)) wake(world, enemy);
  }
}

/** The nearest foe in a pellet's way, where the shooter saw them. */
function firstInLine(world: World, player: Player, { range }: Weapon, direction: Point3): Actor | undefined {
  const { delay } = player.intent;
  const scale = 1 / length(direction.x, direction.y);
  let first: Actor | undefined;
  let nearest = range;
  for (const actor of world.actors) {
    if (!actor.isAlive || !isFoe(player, actor)) continue;
    const { x, y } = actor.eyeBefore(world.tick, delay);
    const ahead = ((x - player.x) * direction.x + (y - player.y) * direction.y) * scale;
    const aside = ((x - player.x) * direction.y - (y - player.y) * direction.x) * scale;
    if (ahead <= 0 || ahead > nearest || Math.abs(aside) > halfWidthOf(actor)) continue;
    if (exposedPoint(world, player, actor, delay)) [first, nearest] = [actor, ahead];
  }
  return first;
}
