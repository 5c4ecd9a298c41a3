import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import ssh2 from 'ssh2';
import { Emulator } from '../support/emulator.ts';
import { folder } from '../support/files.ts';
import { answerQueries } from '../support/simulated-link.ts';
import { BUILT, CLEAN_ENV } from './commands.ts';
import { printTable, whole } from './table.ts';

const MEASURE_MS = 10_000;

/**
 * The built server, held to one core. It reports its memory, after a collection, when signalled. Linux
 * only.
 */
async function startServer() {
  const path = folder({
    'probe.cjs': `process.on('SIGUSR2', () => { gc(); gc(); console.log(JSON.stringify(process.memoryUsage())); });`,
  });
  const node = [process.execPath, '--expose-gc', `--require=${path('probe.cjs')}`];
  const serve = [BUILT, 'serve', '--port', '0', '--host-key', path('key'), '--max-per-address', '100'];
  const child = spawn('taskset', ['-c', '0', ...node, ...serve], {
    env: CLEAN_ENV,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [banner] = await once(child.stdout, 'data');
  await sleep(200);
  child.stdout.read();
  return {
    port: Number(/port (\d+)/.exec(banner)[1]),
    stop: () => child.kill(),
    cpuSeconds: () =>
      readFileSync(`/proc/${child.pid}/stat`, 'utf8')
        .split(' ')
        .slice(13, 15)
        .reduce((sum, ticks) => sum + ticks / 100, 0),
    async memory() {
      child.kill('SIGUSR2');
      const { rss, heapUsed, external } = JSON.parse((await once(child.stdout, 'data'))[0]);
      return { resident: rss / 1e6, live: (heapUsed + external) / 1e6 };
    },
  };
}

/** A player over compressed SSH, whose terminal counts frames and answers queries. */
async function join(port, name) {
  const client = new ssh2.Client().connect({
    host: '127.0.0.1',
    port,
    username: name,
    algorithms: { compress: ['zlib@openssh.com'] },
  });
  await once(client, 'ready');
  client.setNoDelay(true);
  const channel = await new Promise((resolve) =>
    client.shell({ cols: 80, rows: 24, term: 'xterm-256color' }, (_, opened) => resolve(opened)),
  );
  const player = { client, channel, frames: 0 };
  channel.on('data', (bytes) => {
    const tail = bytes.toString('latin1', Math.max(0, bytes.length - 60));
    if (tail.includes('\x1b[?2026l')) player.frames++;
    answerQueries(tail, (reply) => channel.write(reply));
  });
  return player;
}

/** How fast the world's clock runs: a notice is due to last 2.5 s, and this times one on a player's screen. */
async function worldSpeed(player, leaver) {
  const emulator = new Emulator({ columns: 80, rows: 24 });
  const times = [];
  const watch = async (bytes) => {
    await emulator.write(bytes);
    if (emulator.text().includes('left') === (times.length === 0)) times.push(performance.now());
  };
  player.channel.on('data', watch);
  leaver.client.end();
  while (times.length < 2) await sleep(20);
  player.channel.off('data', watch);
  return 2500 / (times[1] - times[0]);
}

/** The dB that the F key shows a player, averaged over a few seconds. */
async function quality({ channel }) {
  const emulator = new Emulator({ columns: 80, rows: 24 });
  const readings = [];
  channel.on('data', (bytes) => emulator.write(bytes)).write('f');
  while (readings.length < 6) {
    await sleep(500);
    const reading = /([\d.]+) dB/.exec(emulator.text());
    if (reading) readings.push(Number(reading[1]));
  }
  return readings.reduce((sum, reading) => sum + reading) / readings.length;
}

async function crowd(count) {
  const server = await startServer();
  const empty = await server.memory();
  const players = [];
  for (let i = 0; i < count; i++) {
    players.push(await join(server.port, `p${i}`));
    // Each walks a circle of their own, in sight of the others.
    players[i].channel.write(
      `\x1b[<0;1;1M\x1b[<32;${1 + ((i * 37) % 360)};1M\x1b[119;1:1u\x1b[1;1:1${'CD'[i % 2]}`,
    );
  }
  await sleep(4000);
  for (const player of players) player.frames = 0;
  const [cpu, start] = [server.cpuSeconds(), performance.now()];
  await sleep(MEASURE_MS);
  const seconds = (performance.now() - start) / 1000;
  const load = (server.cpuSeconds() - cpu) / seconds;
  const rates = players.map(({ frames }) => frames / seconds);
  const full = await server.memory();
  const decibels = await quality(players[1]);
  const speed = await worldSpeed(players[0], players.at(-1));
  for (const { client } of players) client.destroy();
  server.stop();
  return {
    players: count,
    'frames a second, least and most': `${Math.min(...rates).toFixed(1)}, ${Math.max(...rates).toFixed(1)}`,
    dB: decibels.toFixed(0),
    'CPU a player': `${((100 * load) / count).toFixed(1)}%`,
    'CPU ms a frame': ((1000 * load) / rates.reduce((sum, rate) => sum + rate)).toFixed(2),
    'resident MB a player': ((full.resident - empty.resident) / count).toFixed(1),
    "world's speed": speed.toFixed(2),
  };
}

async function churn() {
  const server = await startServer();
  const rows = [];
  for (let visit = 1; visit <= 2000; visit++) {
    const { client, channel } = await join(server.port, 'guest');
    await once(channel, 'data');
    // Half say goodbye, and half just vanish.
    if (visit % 2) client.destroy();
    else channel.on('close', () => client.end()).write('q');
    await once(client, 'close');
    if (visit !== 200 && visit % 1000 !== 0) continue;
    await sleep(300);
    const { resident, live } = await server.memory();
    rows.push({
      'joins and leaves': whole(visit),
      'live MB': live.toFixed(1),
      'resident MB': whole(resident),
    });
  }
  server.stop();
  return rows;
}

export async function benchServer() {
  printTable('Moving players at 80x24, on one core', [await crowd(8), await crowd(32), await crowd(64)]);
  printTable('Memory of the server', await churn());
}
