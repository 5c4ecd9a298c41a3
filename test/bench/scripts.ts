import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { bundledPath } from '../../src/formats/bundled.ts';
import { folder } from '../support/files.ts';
import { BUILT, CLEAN_ENV } from './commands.ts';
import { perfectMaze, wandering } from './inputs.ts';
import { RELEASE, releasePath } from './release.ts';
import { printTable, whole } from './table.ts';

/** Exactly 15 seconds of walking through the Keep. */
const WALK = `halfcast-replay 1
size 160x48
enemies asleep
walk-to 1.5 13.5
walk-to 13.5 11.5
hold forward 78`;

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function benchWalks({ Game }) {
  const rows = [633, 2001].map((size) => {
    const file = folder({ 'maze.cub': perfectMaze(size) })('maze.cub');
    const open = () => new Game(file, { start: [1.5, 1.5, 0] });
    const game = open();
    const total = milliseconds(() => game.walkTo(size - 1.5, size - 1.5));
    // As many ticks of walking, with no way to find.
    const idle = open();
    const ticks = milliseconds(() => idle.hold('forward+turn-left', game.ticks));
    return {
      maze: `${size}x${size}`,
      ticks: whole(game.ticks),
      'walk-to, ms': whole(total),
      'the ticks alone, ms': whole(ticks),
      'beyond them, ms': whole(total - ticks),
    };
  });
  printTable('walk-to, from corner to corner', rows);
}

function benchLibrary(versions) {
  const path = folder({ 'hour.replay': wandering(60) });
  const times = (count, work) => () => {
    for (let i = 0; i < count; i++) work();
  };
  const cases = {
    'open the Keep 20 times': ({ Game }) => times(20, () => new Game().state),
    '10,000 calls of a tick each': ({ Game }, game = new Game()) =>
      times(10_000, () => game.hold('turn-left', 1).state),
    '1,000 frames at 80x24': ({ Game }, game = new Game()) =>
      times(1000, () => game.hold('turn-left', 1).pixels()),
    'a script of 60 minutes':
      ({ runScript }) =>
      () =>
        runScript(path('hour.replay')),
  };
  printTable(
    'The library, in milliseconds',
    Object.entries(cases).map(([work, prepare]) => ({
      work,
      ...Object.fromEntries(
        Object.entries(versions).map(([name, library]) => [name, whole(milliseconds(prepare(library)))]),
      ),
    })),
  );
}

function benchExports() {
  const path = folder({ 'walk.replay': WALK, 'minute.replay': wandering(1, 'size 160x48') });
  const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;
  const cases = [
    [RELEASE.version, 'minute.replay -o out.gif'],
    ['now', 'minute.replay -o out.gif'],
    ['now', 'minute.replay -o out.gif --max-size none'],
    ['now', 'walk.replay -o out.gif --max-size 4MB'],
    ['now', 'walk.replay -o out.cast --max-size 5MB'],
    ...(hasFfmpeg ? [['now', 'walk.replay -o out.mp4']] : []),
  ];
  const rows = cases.map(([version, line]) => {
    const parameters = [
      version === 'now' ? BUILT : releasePath('dist/cli/main.cjs'),
      'replay',
      ...line.split(' '),
    ];
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, parameters, {
      cwd: path(),
      env: CLEAN_ENV,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`${line} gave ${status}: ${stderr}`);
    const [, fps, dB] = /(\d+) frames? a second, ([\d.]+) dB/.exec(stderr) ?? [];
    const MB = (statSync(path(/out\.\w+/.exec(line)[0])).size / 1e6).toFixed(1);
    return { version, replay: line, ms: whole(performance.now() - start), MB, fps, dB };
  });
  printTable('Exports at 160x48: a minute of wandering, and 15 seconds of walking', rows);
}

export async function benchScripts() {
  const load = (path) => import(pathToFileURL(path).href);
  const now = await load(bundledPath('dist/lib/index.js'));
  benchWalks(now);
  benchLibrary({ [RELEASE.version]: await load(releasePath('dist/lib/index.js')), now });
  benchExports();
}
