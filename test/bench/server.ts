import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemClock } from '../../src/cli/system-clock.ts';
import { hitRate } from '../ssh/duel.ts';
import { Emulator } from '../support/emulator.ts';
import { answerQueries, Pipe } from '../support/simulated-link.ts';
import { openGame, scriptedClient } from '../support/ssh.ts';
import { decibelsOn, END_OF_FRAME, startServer, sum, TODAY, VERSIONS } from './server-process.ts';
import { printTable, whole } from './table.ts';

const SETTLE_MS = 3000;
const MEASURE_MS = 5000;
const SMALL = { columns: 80, rows: 24 };
const LARGE = { columns: 400, rows: 120 };
/** Before compression. On the Keep it gives a moving player about 30 dB at 30 frames a second. */
const THIRTY_DECIBEL_LINK = { megabits: 1.4, roundTrip: 0 };
const JOINS = 2000;

/** Compressed, and with the cipher that OpenSSH would get. */
async function connect(port, username) {
  const algorithms = { compress: ['zlib@openssh.com'] };
  return (await scriptedClient(port, { username, algorithms, ident: 'OpenSSH_9.9' })).setNoDelay(true);
}

/** Walks in a circle of their own, in sight of the others. Their terminal counts frames and answers queries. */
async function movingPlayer(port, number, { size = SMALL, room, link }) {
  const client = await connect(port, `p${number}`);
  const channel = await openGame(client, { ...size, room });
  const player = { client, channel, size, frames: 0 };
  const pipe = link && new Pipe(systemClock, link);
  channel.on('data', (bytes) => {
    const text = bytes.toString('latin1');
    const show = () => {
      player.frames += text.split(END_OF_FRAME).length - 1;
      answerQueries(text, (reply) => channel.write(reply));
    };
    if (pipe) pipe.send(bytes.length, show);
    else show();
  });
  const turn = `\x1b[<0;1;1M\x1b[<32;${1 + ((number * 37) % 360)};1M`;
  channel.write(`${turn}\x1b[119;1:1u\x1b[1;1:1${'CD'[number % 2]}`);
  return player;
}

/** Averaged over a few players and seconds. It comes after the timing, since emulators take a share of the CPU. */
async function quality(players) {
  const emulators = players.map(({ channel, size }) => {
    const emulator = new Emulator(size);
    channel.on('data', (bytes) => emulator.write(bytes)).write('f');
    return emulator;
  });
  const readings = [];
  for (let round = 0; round < 4; round++) {
    await sleep(550);
    readings.push(...emulators.map(decibelsOn).filter(Boolean));
  }
  return sum(readings) / readings.length;
}

/** `wanted` has the options of each player. The first `watched` of them are reported on. */
async function measure(version, wanted, { watched = wanted.length, ...serverOptions } = {}) {
  const server = await startServer(version, serverOptions);
  const players = await Promise.all(
    wanted.map((options, number) => movingPlayer(server.port, number, options)),
  );
  await sleep(SETTLE_MS);
  for (const player of players) player.frames = 0;
  const [before, start] = [server.cpuSeconds(), performance.now()];
  await sleep(MEASURE_MS);
  const seconds = (performance.now() - start) / 1000;
  const loads = server.cpuSeconds().map((after, i) => (after - before[i]) / seconds);
  const rates = players.map(({ frames }) => frames / seconds);
  const decibels = await quality(players.slice(0, Math.min(6, watched)));
  for (const { client } of players) client.destroy();
  await server.stop();
  const seen = rates.slice(0, watched);
  return {
    load: sum(loads),
    otherRates: rates.slice(watched),
    row: {
      version: version.name,
      'frames a second': (sum(seen) / watched).toFixed(1),
      ...(watched > 1 && { 'the least': Math.min(...seen).toFixed(1) }),
      dB: decibels.toFixed(1),
      'cores busy': sum(loads).toFixed(2),
      'of that, the hub': version.hasWorkers ? loads[0].toFixed(2) : '',
      'CPU ms a frame': ((1000 * sum(loads)) / sum(rates)).toFixed(2),
    },
  };
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function crowd() {
  const rows = [];
  for (const version of VERSIONS) {
    rows.push(
      (
        await measure(
          version,
          times(32, () => ({})),
        )
      ).row,
    );
  }
  printTable('32 moving players at 80x24, on one core', rows);
}

async function besideLargeWindows() {
  const rows = [];
  for (const version of VERSIONS) {
    const { row, otherRates } = await measure(version, [{}, ...times(8, () => ({ size: LARGE }))], {
      watched: 1,
    });
    rows.push({ ...row, 'frames a second of the large': (sum(otherRates) / 8).toFixed(1) });
  }
  printTable('One player at 80x24 beside eight at 400x120, on one core', rows);
}

/** The clients need a core too, so the cores are not filled: how many would fit follows from the CPU time. */
async function scaling() {
  const rows = [];
  for (const cores of [[0], [0, 1]]) {
    const players = times(16 * cores.length, (i) => ({ room: `room${i >> 3}`, link: THIRTY_DECIBEL_LINK }));
    const { row, load } = await measure(TODAY, players, { cores, parameters: ['--fps', '30'] });
    const fitting = (cores.length * players.length * row['frames a second']) / 30 / load;
    rows.push({
      cores: cores.length,
      players: players.length,
      ...row,
      'players that would fit': whole(fitting),
      fitting,
    });
  }
  const ratio = ({ fitting, ...row }) => ({
    ...row,
    'against one core': (fitting / rows[0].fitting).toFixed(2),
  });
  printTable('Players at 30 frames a second and about 30 dB, eight to a room', rows.map(ratio));
}

function hits() {
  const rows = [10, 2, 0.5].map((megabits) => {
    const percent = (rewinds) => `${(100 * hitRate({ megabits, roundTrip: 150 }, 300, rewinds)).toFixed(1)}%`;
    return { link: `${megabits} Mbit/s, 150 ms`, 'with rewinding': percent(true), without: percent(false) };
  });
  printTable(
    "Of 300 shots at a strafing player who is in the sights on the shooter's screen, those that hit",
    rows,
  );
}

async function churn() {
  const server = await startServer(TODAY, { cores: [0, 1] });
  async function visit(number) {
    const client = await connect(server.port, `guest${number}`);
    // Most rooms are new, and every fourth visit is to one that is never removed.
    const channel = await openGame(client, { room: number % 4 === 0 ? 'main' : `room${number >> 2}` });
    channel.on('data', (bytes) => answerQueries(bytes.toString('latin1'), (reply) => channel.write(reply)));
    await once(channel, 'data');
    // Some say goodbye, and the rest just vanish.
    if (number % 3) client.destroy();
    else channel.on('close', () => client.end()).write('\x03');
    await new Promise((resolve) => client.on('close', resolve));
  }
  const rows = [];
  let next = 0;
  for (const joins of [JOINS / 4, JOINS / 2, JOINS]) {
    await Promise.all(
      times(8, async () => {
        while (next < joins) await visit(next++);
      }),
    );
    await sleep(300);
    const { resident, live } = await server.memory();
    rows.push({
      'joins and leaves': whole(joins),
      'live MB': live.toFixed(1),
      'resident MB': whole(resident),
    });
  }
  await server.stop();
  printTable('Memory of the hub and two workers, over 500 rooms', rows);
}

export const SERVER_PARTS = { crowd, besideLargeWindows, scaling, hits, churn };

export async function benchServer() {
  for (const part of Object.values(SERVER_PARTS)) await part();
}
