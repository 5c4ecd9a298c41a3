import { returnPickups } from './behaviour/collecting.ts';
import { runTriggers } from './behaviour/effects.ts';
import { tickEnemy } from './behaviour/enemy-tick.ts';
import { tickPlayer } from './behaviour/player-tick.ts';
import { flyMissiles } from './combat/missiles.ts';
import { burnFuses } from './combat/wounds.ts';
import { fall } from './physics/movement.ts';
import type { World } from './world.ts';

/** One tick. The order of these lines is part of what a stored replay means. */
export function stepWorld(world: World): void {
  world.tick++;
  world.livingPlayers = world.players.filter((player) => player.isPlaying);
  for (const player of world.livingPlayers) if (player.isAlive) tickPlayer(world, player);
  for (const enemy of world.enemies) tickEnemy(world, enemy);
  if (world.missiles.size > 0) flyMissiles(world);
  if (world.fuses.size > 0) burnFuses(world);
  runTriggers(world);
  if (world.returning.size > 0) returnPickups(world);

  world.machinery.tick(world);
  if (world.terrain.heights) for (const actor of world.actors) if (!actor.flies) fall(actor);
  if (world.settings.rules.isShared) for (const actor of world.actors) actor.remember(world.tick);
  if (world.closingTick === Infinity) return;
  world.isFinished =
    world.tick >= world.closingTick || world.players.every((player) => player.hasExited || player.isBot);
}
