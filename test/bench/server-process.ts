import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { bundledPath } from '../../src/formats/bundled.ts';
import { folder } from '../support/files.ts';
import { until } from '../support/pty.ts';
import { CLEAN_ENV } from './commands.ts';
import { RELEASE, releasePath } from './release.ts';

export const END_OF_FRAME = '\x1b[?2026l';
export const TODAY = { name: 'today', path: bundledPath, hasWorkers: true };
export const VERSIONS = [{ name: RELEASE.version, path: releasePath, hasWorkers: false }, TODAY];
const CLOCK_TICKS_A_SECOND = 100;

/** A version's built server, on loopback, with a worker for each of the cores that it is held to. Linux only. */
export async function startServer(version, { cores = [0], scene = 'maps/keep.cub', parameters = [] } = {}) {
  // When signalled, each process collects its garbage and reports its memory.
  const path = folder({
    'probe.cjs': `process.on('SIGUSR2', () => { gc(); gc();
      require('fs').appendFileSync(__dirname + '/memory', JSON.stringify(process.memoryUsage()) + '\\n'); });`,
  });
  const node = [process.execPath, '--expose-gc', `--require=${path('probe.cjs')}`];
  const serve = [version.path('dist/cli/main.cjs'), 'serve', scene, '--port', '0', '--host-key', path('key')];
  const workers = version.hasWorkers ? ['--workers', String(cores.length)] : [];
  const child = spawn(
    'taskset',
    ['-c', cores.join(), ...node, ...serve, '--max-per-address', '100', ...workers, ...parameters],
    { cwd: version.path(''), env: CLEAN_ENV, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  process.once('exit', () => child.kill());
  const [banner] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  if (child.exitCode !== null) throw new Error(`the server of ${version.name} did not start`);
  const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const pids = [child.pid, ...children.map(Number)];
  return {
    port: Number(/port (\d+)/.exec(banner)[1]),
    stop: () => child.kill() && once(child, 'exit'),
    /** Of each process, the hub first. */
    cpuSeconds: () =>
      pids.map(
        (pid) =>
          sum(readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15)) / CLOCK_TICKS_A_SECOND,
      ),
    /** In MB, of all the processes together. */
    async memory() {
      writeFileSync(path('memory'), '');
      for (const pid of pids) process.kill(pid, 'SIGUSR2');
      const lines = () => readFileSync(path('memory'), 'utf8').match(/.+\n/g) ?? [];
      await until(() => lines().length === pids.length);
      const total = (field) => sum(lines().map((line) => JSON.parse(line)[field])) / 1e6;
      return { resident: total('rss'), live: total('heapUsed') + total('external') };
    },
  };
}

export const sum = (values) => values.reduce((total, value) => total + Number(value), 0);

/** The quality that the F key shows. */
export const decibelsOn = (emulator) => Number(/([\d.]+) dB/.exec(emulator.text())?.[1]);
