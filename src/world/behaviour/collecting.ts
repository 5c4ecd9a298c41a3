import { FULL_ARMOR, FULL_HEALTH, type Player } from '../actors/player.ts';
import type { Reward } from '../map/kinds.ts';
import type { Thing } from '../map/level.ts';
import { DIFFICULTY_FACTORS } from '../rules/rules.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';

/** How far above the floor a player can be and still pick up what lies on it. */
const REACH_DOWN = 0.6;
/** In a shared world, what runs out comes back. A weapon does so quickly, so that everyone can have one. */
const RETURN_TICKS = { weapon: 5 * TICKS_PER_SECOND, other: 20 * TICKS_PER_SECOND };

export function collectAt(world: World, player: Player, cell: number): void {
  const things = world.pickups.at(cell);
  if (!things || player.z > world.terrain.floorOf(cell) + REACH_DOWN) return;
  for (const thing of things) {
    const reward = thing.kind.reward as Reward;
    const isWanted = hasUseFor(player, reward) || world.wiring.listening('pickup', cell).length > 0;
    if (!isWanted) continue;
    give(world, player, reward);
    world.pickups.remove(thing);
    world.wiring.signal('pickup', cell, player, world.tick);
    scheduleReturn(world, thing, reward);
  }
}

/** A pickup waits for a player who needs it. */
export function hasUseFor(player: Player, { health, armor, score, key, weapon, ammo }: Reward): boolean {
  const { inventory } = player;
  return (
    score > 0 ||
    key !== undefined ||
    (health > 0 && player.health < FULL_HEALTH) ||
    (armor > 0 && player.armor < FULL_ARMOR) ||
    (weapon !== undefined && !inventory.has(weapon)) ||
    (ammo !== undefined && inventory.roomFor(ammo.name) > 0)
  );
}

export function returnPickups(world: World): void {
  for (const [thing, tick] of world.returning) {
    if (world.tick >= tick && world.returning.delete(thing)) world.pickups.add(thing);
  }
}

function give(world: World, player: Player, { health, armor, score, key, weapon, ammo }: Reward): void {
  const { inventory } = player;
  const { tick } = world;
  const healed = Math.min(health, FULL_HEALTH - player.health);
  const armored = Math.min(armor, FULL_ARMOR - player.armor);
  const found = Math.ceil((ammo?.amount ?? 0) * DIFFICULTY_FACTORS[world.settings.difficulty].ammo);
  const loaded = ammo ? Math.min(found, inventory.roomFor(ammo.name)) : 0;
  const newWeapon = weapon !== undefined && !inventory.has(weapon) ? inventory.addWeapon(weapon) : undefined;
  player.health += healed;
  player.armor += armored;
  player.score += score;
  player.pickedUpTick = tick;
  if (ammo) inventory.addAmmo(ammo.name, loaded);
  if (score > 0) world.treasuresFound++;
  player.takeUp(newWeapon, tick);

  if (key !== undefined) {
    world.keys.add(key);
    world.announce(`Found the ${key} key`);
  } else if (newWeapon) player.tell(`Found the ${newWeapon.name}: key ${newWeapon.slot}`, tick);
  else if (healed > 0) player.tell(`+${healed} health`, tick);
  else if (armored > 0) player.tell(`+${armored} armour`, tick);
  else if (loaded > 0) player.tell(`+${loaded} ${ammo?.name}`, tick);
  else if (score > 0) player.tell(`+${score} points`, tick);
}

function scheduleReturn(world: World, thing: Thing, { weapon, ammo, score, key }: Reward): void {
  const { isShared, isVersus } = world.settings.rules;
  const isSupply = weapon !== undefined || ammo !== undefined;
  if (!isShared || !(isSupply || isVersus) || score > 0 || key !== undefined) return;
  if (!world.level.things.includes(thing)) return;
  world.returning.set(thing, world.tick + RETURN_TICKS[weapon === undefined ? 'other' : 'weapon']);
}
