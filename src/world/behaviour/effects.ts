import type { Player } from '../actors/player.ts';
import { survivorsOf, wake } from '../combat/wounds.ts';
import { cellOf, type Pose } from '../map/level.ts';
import type { Effect } from '../map/trigger.ts';
import { nearestFooting } from '../navigation/footing.ts';
import { place } from '../physics/movement.ts';
import type { World } from '../world.ts';
import { takeExit } from './using.ts';

/** Carries out the triggers whose delay is over. */
export function runTriggers(world: World): void {
  const { wiring, tick } = world;
  if (wiring.pending.size === 0) return;
  for (const firing of [...wiring.pending].filter((waiting) => waiting.tick <= tick)) {
    const { trigger, player } = firing;
    wiring.pending.delete(firing);
    for (const effect of trigger.effects) apply(world, effect, player);
    // One that starts with the level and repeats is a clock.
    if (trigger.repeats && trigger.cause.kind === 'start') wiring.fire(trigger, undefined, tick);
  }
}

/**
 * Puts a player somewhere at once, or as near as there is room. Arriving on a cell is not entering it, so two
 * teleporters can lead to each other.
 */
export function putPlayer(world: World, player: Player, pose: Pose): void {
  const { x, y } = nearestFooting(world.terrain, pose);
  place(world.terrain, player, x, y);
  player.angle = pose.angle;
  player.stepLag = 0;
  player.cell = cellOf(world.level, player);
  player.forgetPast();
}

function apply(world: World, effect: Effect, cause: Player | undefined): void {
  const { terrain, level } = world;
  // With nobody to blame, an effect on a player goes to all.
  const players = cause ? [cause].filter((player) => player.isPlaying) : world.livingPlayers;
  switch (effect.kind) {
    case 'open':
    case 'close':
      for (const cell of effect.cells.filter((door) => terrain.tileOf(door).door)) {
        terrain.doors[effect.kind === 'open' ? 'prop' : 'release'](
          cell % level.width,
          Math.floor(cell / level.width),
        );
      }
      terrain.layoutRevision++;
      break;
    case 'move':
      world.machinery.start(effect.surface, effect.cells, effect.height, effect.speed);
      break;
    case 'light':
      terrain.relight(effect.cells, effect.color);
      break;
    case 'paint':
      for (const cell of effect.cells) terrain.paint(cell, effect.surface, effect.material);
      break;
    case 'wake':
      for (const enemy of survivorsOf(world, effect.cells)) wake(world, enemy);
      break;
    case 'spawn':
      bringIn(world, new Set(effect.cells));
      break;
    case 'teleport':
      for (const player of players) putPlayer(world, player, effect.to);
      break;
    case 'say':
      world.announce(effect.text);
      break;
    case 'exit':
      // Whoever earned the ending may have died meanwhile, or may be a bot.
      for (const player of cause?.isPlaying && !cause.isBot ? [cause] : world.players) {
        takeExit(world, player);
      }
  }
}

function bringIn(world: World, cells: ReadonlySet<number>): void {
  for (const thing of world.hidden) {
    if (!cells.has(cellOf(world.level, thing))) continue;
    world.hidden.delete(thing);
    const enemy = world.add(thing);
    if (enemy) wake(world, enemy);
    else world.terrain.layoutRevision++;
  }
}
