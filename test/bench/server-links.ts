import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import { systemClock } from '../../src/cli/system-clock.ts';
import { bundledPath } from '../../src/formats/bundled.ts';
import { down, up } from '../ssh/simulation.ts';
import { Emulator } from '../support/emulator.ts';
import { sceneFile } from '../support/files.ts';
import { until } from '../support/pty.ts';
import { LINKS, Pipe, percentile } from '../support/simulated-link.ts';
import { sshCommand } from '../support/ssh.ts';
import { CLEAN_ENV } from './commands.ts';
import { decibelsOn, END_OF_FRAME, startServer, sum, TODAY, VERSIONS } from './server-process.ts';
import { printTable } from './table.ts';

const SIZE = { columns: 160, rows: 48 };
const SETTLE_MS = 1500;
const MEASURE_MS = 5000;
const tap = (key) => down(key) + up(key);

/** Stands between ssh and a server on loopback, and gives each direction the link's rate and delay. */
export async function throttle(port, link) {
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      const pipe = new Pipe(systemClock, link);
      from.on('data', (bytes) => pipe.send(bytes.length, () => to.write(bytes)));
      from.on('error', () => {}).on('close', () => pipe.send(0, () => to.destroy()));
    }
    far.on('data', (bytes) => (relay.bytes += bytes.length));
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, { bytes: 0, port: relay.address().port });
}

/**
 * Lag runs from a key until its effect is on the screen. Today's key changes the weapon, so it goes round by the
 * hub like any move. 0.1.0 has one weapon, but there the score table takes the same path as a move.
 */
const probeFor = (version) =>
  version === TODAY
    ? {
        scene: keepWithTwoWeapons(),
        keys: [tap('2'), tap('1')],
        text: 'spare',
      }
    : { scene: 'maps/keep.cub', keys: [tap('\t'), tap('\t')], text: 'Scores' };

function keepWithTwoWeapons() {
  const keep = readFileSync(bundledPath('maps/keep.cub'), 'utf8');
  const cannon = /^material cannon .*/m.exec(readFileSync(bundledPath('maps/common.inc'), 'utf8'))[0];
  const spare = `${cannon.replace('cannon', 'spare')}\nweapon spare slot 2 carried damage 1 reload 20`;
  const text = keep.replace(/^next .*/m, spare).replace('include ', 'include maps/');
  return sceneFile(text.replaceAll('../textures', 'textures'));
}

async function play(port, link, { keys, text }) {
  const relay = await throttle(port, link);
  const [program, ...parameters] = sshCommand(relay.port, `p${relay.port}`);
  const ssh = pty.spawn(program, parameters, { cols: SIZE.columns, rows: SIZE.rows, env: CLEAN_ENV });
  const emulator = new Emulator(SIZE, (reply) => ssh.write(reply));
  let frames = 0;
  let onShown;
  ssh.onData((data) => {
    frames += data.split(END_OF_FRAME).length - 1;
    emulator.terminal.write(data, () => onShown?.());
  });
  await until(() => frames > 0);
  ssh.write('f\x1b[1;1:1C');
  await sleep(SETTLE_MS);

  frames = relay.bytes = 0;
  const [start, lags, readings] = [performance.now(), [], []];
  while (performance.now() < start + MEASURE_MS) {
    const [pressedAt, appears] = [performance.now(), lags.length % 2 === 0];
    ssh.write(keys[lags.length % 2]);
    let shownAt;
    onShown = () => (shownAt ??= emulator.text().includes(text) === appears ? performance.now() : undefined);
    await until(
      () => shownAt,
      () => `"${text}" to come or go on this screen:\n${emulator.text()}`,
    );
    onShown = undefined;
    lags.push(shownAt - pressedAt);
    readings.push(decibelsOn(emulator));
    // At times that no frame rate divides.
    await sleep(50 + ((lags.length * 37) % 60));
  }
  const seconds = (performance.now() - start) / 1000;
  ssh.kill();
  relay.close();
  const shown = readings.filter(Boolean);
  return {
    'frames a second': (frames / seconds).toFixed(1),
    'lag ms, median': percentile(lags, 0.5).toFixed(0),
    'lag ms, 95th percentile': percentile(lags, 0.95).toFixed(0),
    dB: (sum(shown) / shown.length).toFixed(1),
    'Mbit/s on the wire': (relay.bytes / seconds / 125_000).toFixed(2),
  };
}

export async function benchServerLinks() {
  const rows = [];
  for (const version of VERSIONS) {
    const probe = probeFor(version);
    const server = await startServer(version, { scene: probe.scene, cores: [0, 1] });
    for (const link of LINKS) {
      rows.push({ link: link.name, version: version.name, ...(await play(server.port, link, probe)) });
    }
    await server.stop();
  }
  const byLink = LINKS.flatMap(({ name }) => rows.filter(({ link }) => link === name));
  printTable('Turning in the Keep at 160x48, through serve with real OpenSSH', byLink);
}
