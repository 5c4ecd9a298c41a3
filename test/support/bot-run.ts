import { Bot } from '../../src/world/bot/bot.ts';
import { Match } from '../../src/world/rules/match.ts';

/** Lets a bot play on from a level until it wins, dies too often or runs out of time. A row for each level. */
export function botRun(
  first,
  { seed = 0, isReckless = false, mostDeaths = 5, minutes = 30, levels = Infinity, ...options } = {},
) {
  const match = new Match(first, { seed, ...options });
  const player = match.join('bot');
  const bot = new Bot(player, { seed, isReckless });
  const rows = [];
  for (;;) {
    const row = {
      title: match.world.level.title,
      isWon: false,
      ticks: 0,
      deaths: 0,
      damage: 0,
      dryTicks: 0,
      deathPlaces: [],
    };
    rows.push(row);
    while (!match.world.isFinished && row.deaths <= mostDeaths && row.ticks < minutes * 3600) {
      const { health, isAlive, inventory } = player;
      player.intent = bot.think(match.world);
      match.step();
      row.ticks++;
      row.damage += Math.max(0, health - player.health);
      const limited = inventory.weapons.filter((weapon) => weapon.ammo !== undefined);
      row.dryTicks += Number(
        limited.length > 0 && limited.every((weapon) => inventory.shotsOf(weapon) === 0),
      );
      if (isAlive && !player.isAlive) {
        row.deaths = row.deathPlaces.push(`${Math.floor(player.x)},${Math.floor(player.y)}`);
      }
    }
    const { world } = match;
    const killed = world.enemies.filter((enemy) => !enemy.isAlive).length;
    Object.assign(row, {
      isWon: world.isFinished,
      place: `${player.x.toFixed(1)},${player.y.toFixed(1)}`,
      health: player.health,
      kills: `${killed}/${killed + world.enemiesLeft}`,
      ammo: Object.fromEntries(player.inventory.ammo),
      ammoShare:
        world.level.ammo.reduce((sum, { name, most }) => sum + player.inventory.ammo.get(name) / most, 0) /
        world.level.ammo.length,
    });
    if (!world.isFinished || match.isLastLevel || rows.length >= levels) return rows;
    while (match.world === world) {
      player.intent = bot.think(world);
      match.step();
    }
  }
}
