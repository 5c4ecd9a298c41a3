import { PerformanceObserver } from 'node:perf_hooks';
import { setImmediate as breathe } from 'node:timers/promises';
import { VirtualClock } from '../../src/app/clock.ts';
import { openDocument } from '../../src/app/open.ts';
import { Bot } from '../../src/world/bot/bot.ts';
import { LINKS, RemotePlayer } from '../support/simulated-link.ts';
import { printTable, whole } from './table.ts';

/**
 * Half an hour of the whole live path, with every frame drawn and encoded. The clock is virtual, so it
 * takes minutes.
 */
export async function benchSoak() {
  const clock = new VirtualClock();
  const player = new RemotePlayer(clock, openDocument().document, { columns: 160, rows: 48 }, LINKS[0]);
  const { screen } = player.session.client;
  const bot = new Bot(screen.player);
  player.loop.add({ beforeTick: () => (screen.steering = bot.think(screen.match.world)) });
  let pauses = [];
  const observer = new PerformanceObserver((list) =>
    pauses.push(...list.getEntries().map(({ duration }) => duration)),
  );
  observer.observe({ entryTypes: ['gc'] });
  const rows = [];
  let frames = 0;
  for (let second = 1; second <= 1800; second++) {
    clock.advance(1000);
    frames += player.frames.splice(0).length;
    await breathe();
    if (second !== 60 && second % 600 !== 0) continue;
    rows.push({
      minute: second / 60,
      frames: whole(frames),
      'resident MB': whole(process.memoryUsage.rss() / 1e6),
      collections: whole(pauses.length),
      'longest pause ms': Math.max(...pauses).toFixed(1),
    });
    pauses = [];
  }
  observer.disconnect();
  printTable('Half an hour of play at 160x48', rows);
}
