import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import { bundledPath } from '../../src/formats/bundled.ts';
import { Emulator } from './emulator.ts';
import { folder } from './files.ts';

/** The real program, from source. */
export const HALFCAST = [
  process.execPath,
  '--import',
  import.meta.resolve('tsx'),
  bundledPath('src/cli/main.ts'),
];

/** The real program, bundled as it is released. It is worth the wait for a file that starts it many times. */
export function buildHalfcast() {
  const file = bundledPath(`node_modules/.cache/halfcast-${process.pid}.cjs`);
  execFileSync(process.execPath, ['.build.mjs', file], { cwd: bundledPath('') });
  process.on('exit', () => ['', '.bundle', '.cache'].map((ending) => rmSync(file + ending)));
  return [process.execPath, file];
}

export const shellWords = (words) => words.map((word) => `'${word}'`).join(' ');

export function halfcast(...parameters) {
  const [program, ...rest] = HALFCAST;
  return spawnSync(program, [...rest, ...parameters], { encoding: 'utf8', maxBuffer: 1e8 });
}

/** Waits until `read` gives something truthy. The deadline only keeps a failing test from hanging. */
export async function until(read, describe = () => String(read)) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(20)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${describe()}`);
}

/** A program in a real pty, with an emulator for its screen. */
export class PtyRun {
  output = '';
  exit = undefined;

  constructor([program, ...parameters], { columns = 80, rows = 24, env = {} } = {}) {
    // Windows starts nothing without its SystemRoot.
    const { PATH, SystemRoot = '' } = process.env;
    const home = folder()();
    this.child = pty.spawn(program, parameters, {
      cols: columns,
      rows,
      name: env.TERM ?? 'xterm-256color',
      env: { PATH, SystemRoot, HOME: home, USERPROFILE: home, LANG: 'C.UTF-8', ...env },
    });
    this.emulator = new Emulator({ columns, rows }, (reply) => this.type(reply));
    this.child.onData((data) => {
      this.output += data;
      this.emulator.write(data);
    });
    this.child.onExit((exit) => (this.exit = exit));
  }

  type(text) {
    if (!this.exit) this.child.write(text);
  }

  resize(size) {
    this.emulator.resize(size);
    this.child.resize(size.columns, size.rows);
  }

  shows(text) {
    return until(
      () => this.emulator.text().includes(text),
      () => `"${text}" on this screen:\n${this.emulator.text()}`,
    );
  }

  async ended() {
    await until(
      () => this.exit,
      () => `the end, on this screen:\n${this.emulator.text()}`,
    );
    await this.emulator.write('');
    return this.exit.exitCode;
  }

  kill(signal = 'SIGKILL') {
    if (!this.exit) this.child.kill(process.platform === 'win32' ? undefined : signal);
  }
}

/** A run that ends with the test, at the latest. */
export function start(context, command, options) {
  const run = new PtyRun(command, options);
  context.after(() => run.kill());
  return run;
}

/** Test options that skip, and say why, where a program is missing. In CI nothing is skipped. */
export function needs(...programs) {
  const paths = (program) => process.env.PATH.split(delimiter).map((place) => join(place, program));
  const missing = programs.filter(
    (program) => !paths(program).some((path) => existsSync(path) || existsSync(`${path}.exe`)),
  );
  return { skip: !process.env.CI && missing.length > 0 && `install ${missing.join(' and ')}` };
}

/** A tmux server of the test's own. */
export function tmuxServer() {
  const socket = folder()('socket');
  return (...parameters) =>
    execFileSync('tmux', ['-u', '-S', socket, '-f', '/dev/null', ...parameters], { encoding: 'utf8' });
}
