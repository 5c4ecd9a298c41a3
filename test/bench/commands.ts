import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import pty from '@lydell/node-pty';
import { Transformer } from '@napi-rs/image';
import { bundledPath } from '../../src/formats/bundled.ts';
import { folder, png, ROOM, TEXTURED_KEYS } from '../support/files.ts';
import { answerQueries } from '../support/simulated-link.ts';
import {
  hills,
  maze,
  mazeToWin,
  photoPng,
  photoXpm,
  photoXpm42,
  plain,
  switches,
  terrain,
  wandering,
} from './inputs.ts';
import { AT_LIMITS } from './inputs-limits.ts';
import { median, printTable, whole } from './table.ts';

export const BUILT = bundledPath('dist/cli/main.cjs');
/** Variables such as NODE_EXTRA_CA_CERTS slow every Node process, which would flatter the ratios. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  TERM: 'xterm-256color',
  XDG_CONFIG_HOME: folder()(),
  XDG_STATE_HOME: folder()(),
};
const END_OF_FRAME = '\x1b[?2026l';

/** Milliseconds from starting a program in a pty until its output passes a check, or it ends. */
function timeInPty(parameters, isReady) {
  return new Promise((resolve) => {
    const start = performance.now();
    const child = pty.spawn(process.execPath, parameters, { cols: 160, rows: 48, env: CLEAN_ENV });
    let output = '';
    let time;
    child.onData((data) => {
      if (time !== undefined) return;
      output += data;
      if (!isReady(output)) return answerQueries(data, (reply) => child.write(reply));
      time = performance.now() - start;
      child.kill('SIGKILL');
    });
    child.onExit(() => resolve(time ?? performance.now() - start));
  });
}

const hasFrame = (output) => output.includes(END_OF_FRAME);
/** The first frames are coarse, because the link is not measured yet. */
const hasSharpFrame = (output) =>
  output
    .split(END_OF_FRAME)
    .slice(0, -1)
    .some((frame) => frame.length > 20_000);

async function benchStarts(path) {
  const cases = [
    ['an empty Node process', [path('empty.js')]],
    ['halfcast', [BUILT]],
    ['halfcast, until a frame of over 20 KB', [BUILT], hasSharpFrame],
    ['halfcast keep', [BUILT, 'keep']],
    ['halfcast castle', [BUILT, 'castle']],
    ['halfcast demo', [BUILT, 'demo']],
    [
      'halfcast serve, until it listens',
      [BUILT, 'serve', '--port', '0', '--host-key', path('key')],
      (output) => output.includes('ssh -p'),
    ],
    ...[
      'maze-633.cub',
      'maze-2001.cub',
      'open-2001.cub',
      'hills-2001.cub',
      '2048.png',
      '2048.xpm',
      '10.fdf',
      '500.fdf',
      '3000.fdf',
    ].map((name) => [`halfcast ${name}`, [BUILT, path(name)]]),
  ];
  const times = cases.map(() => []);
  for (let round = 0; round < 7; round++) {
    for (const [i, [, parameters, isReady = hasFrame]] of cases.entries()) {
      times[i].push(await timeInPty(parameters, isReady));
    }
  }
  printTable(
    'Until the first frame at 160x48',
    cases.map(([command], i) => ({
      command,
      ms: whole(median(times[i])),
      'times an empty process': (median(times[i]) / median(times[0])).toFixed(1),
    })),
  );
}

function timeToEnd(path, parameters, expectedStatus, mostRuns = 5) {
  const reportMemory = `--require=${path('memory.cjs')}`;
  const runs = [];
  for (let spent = 0; runs.length < mostRuns && spent < 1500; spent += runs.at(-1)) {
    rmSync(path('fresh'), { recursive: true, force: true });
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [reportMemory, ...parameters], {
      cwd: path(),
      env: CLEAN_ENV,
      maxBuffer: 1e9,
    });
    runs.push(performance.now() - start);
    if (status !== expectedStatus) {
      throw new Error(`${parameters.join(' ')} gave ${status}: ${stderr.toString()}`);
    }
  }
  return { ms: whole(median(runs)), 'peak MB': whole(Number(readFileSync(path('memory'), 'utf8')) / 1024) };
}

// The kernel's own peak would count this process, from which the child is forked.
const MEMORY_REPORTER = `const fs = require('fs'); process.on('exit', () => fs.writeFileSync('memory', fs.existsSync('/proc/self/status') ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1] : String(process.resourceUsage().maxRSS)));`;

/** Checks scenes at and past each limit, with a small heap. */
export function benchLimits() {
  const rows = Object.entries(AT_LIMITS).map(([scene, { files, refusal }]) => {
    const path = folder({ ...files(), 'memory.cjs': MEMORY_REPORTER });
    const figures = timeToEnd(
      path,
      ['--max-old-space-size=256', BUILT, 'check', 'a.cub'],
      refusal ? 1 : 0,
      1,
    );
    rmSync(path(), { recursive: true });
    return { scene, result: refusal ? 'refused' : 'opens', ...figures };
  });
  printTable('Scenes at the limits', rows);
}

export async function benchCommands() {
  const scenes = Array.from({ length: 1000 }, (_, i) => `many/${i}.cub`);
  const liar = png(1, 1, () => 0);
  liar.writeUInt32BE(8000, 16);
  liar.writeUInt32BE(8000, 20);
  const library = `import { Game } from '${pathToFileURL(bundledPath('dist/lib/index.js')).href}'; const game = new Game();`;
  const path = folder({
    'empty.js': '',
    'memory.cjs': MEMORY_REPORTER,
    ...Object.fromEntries(scenes.map((name) => [name, TEXTURED_KEYS + ROOM])),
    ...Object.fromEntries([633, 2001].map((size) => [`maze-${size}.cub`, maze(size)])),
    ...Object.fromEntries([10, 500, 950, 3000].map((size) => [`${size}.fdf`, terrain(size, size === 500)])),
    ...Object.fromEntries(
      [648, 2048].flatMap((size) => [
        [`${size}.png`, photoPng(size)],
        [`${size}.jpg`, new Transformer(photoPng(size)).jpegSync(90)],
        [`${size}.bmp`, new Transformer(photoPng(size)).bmpSync()],
        [`${size}.xpm42`, photoXpm42(size)],
        [`${size}.xpm`, photoXpm(size)],
      ]),
    ),
    ...Object.fromEntries([6, 10, 60].map((minutes) => [`${minutes}-minutes.replay`, wandering(minutes)])),
    ...Object.fromEntries(
      [6, 60].map((seconds) => [`${seconds}-seconds.replay`, wandering(seconds / 60, 'size 160x48')]),
    ),
    ...Object.fromEntries(
      [100, 1000].map((count) => [
        `${count}.mjs`,
        `${library} for (let i = 0; i < ${count}; i++) game.hold('turn-left', 1).pixels();`,
      ]),
    ),
    ...Object.fromEntries(
      [633, 2001].flatMap((size) => [
        [`hills-${size}.cub`, hills(size)],
        [`exit-${size}.cub`, mazeToWin(size)],
      ]),
    ),
    ...Object.fromEntries([100, 1000].map((count) => [`switches-${count}.cub`, switches(count)])),
    'open-2001.cub': plain(2001),
    'claims-8000x8000.png': liar,
    'too-large.fdf': '',
    'too-many-points.fdf': `${'0 '.repeat(5000)}${'\n0'.repeat(5000)}`,
    'too-many-rows.cub': TEXTURED_KEYS + '1\n'.repeat(15_000_000),
  });
  truncateSync(path('too-large.fdf'), 300_000_000);
  await benchStarts(path);

  const command = (text, status = 0) => [text, [BUILT, ...text.split(' ')], status];
  const cases = [
    command('--version'),
    command('list'),
    command('new fresh'),
    command('check bastion'),
    command('shot'),
    command('shot castle --glyphs fine'),
    command('shot --size 400x110 -o out.png'),
    ...[100, 1000].map((count) => [
      `check, ${whole(count)} scenes`,
      [BUILT, 'check', ...scenes.slice(0, count)],
      0,
    ]),
    ...[
      'maze-633.cub',
      'maze-2001.cub',
      'exit-633.cub',
      'exit-2001.cub',
      'hills-633.cub',
      'hills-2001.cub',
      'switches-100.cub',
      'switches-1000.cub',
      ...['png', 'jpg', 'bmp', 'xpm', 'xpm42'].flatMap((kind) => [`648.${kind}`, `2048.${kind}`]),
      '950.fdf',
      '3000.fdf',
    ].map((name) => command(`check ${name}`)),
    ...[6, 10, 60].map((minutes) => command(`replay ${minutes}-minutes.replay`)),
    ...['png', 'cast', 'gif'].flatMap((kind) =>
      [6, 60].map((seconds) => command(`replay ${seconds}-seconds.replay -o out.${kind}`)),
    ),
    ...[100, 1000].map((count) => [`the library, ${whole(count)} frames at 80x24`, [`${count}.mjs`], 0]),
    ...['claims-8000x8000.png', 'too-large.fdf', 'too-many-points.fdf', 'too-many-rows.cub'].map((name) =>
      command(`check ${name}`, 1),
    ),
  ];
  printTable(
    'Commands, start to end',
    cases.map(([name, parameters, status]) => ({ command: name, ...timeToEnd(path, parameters, status) })),
  );
}
