import { pathToFileURL } from 'node:url';
import { bundledPath } from '../../src/formats/bundled.ts';
import { Random } from '../../src/math/random.ts';
import { arena, folder, KEYS, TEXTURED_KEYS } from '../support/files.ts';
import { measure, PAINTERS } from './painters.ts';
import { RELEASE, releasePath } from './release.ts';
import { median, printTable } from './table.ts';

const FRAMES = 120;
const ROUNDS = 5;
const SIZE = { columns: 160, rows: 48 };

/** Gives a function that plays a scene, and returns the milliseconds that each tick and its picture took. */
async function walker(library, file, actions) {
  const { Game } = await import(pathToFileURL(library).href);
  return () => {
    const game = new Game(file, SIZE);
    return Array.from({ length: FRAMES }, () => {
      const start = performance.now();
      (actions ? game.hold(actions, 1) : game.wait(1)).pixel(0, 0);
      return performance.now() - start;
    });
  };
}

/** The mean over frames of each frame's best time. The rounds take turns, so noise hits both alike. */
function race(walkers) {
  const best = walkers.map(() => Array(FRAMES).fill(Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, walk] of walkers.entries()) {
      best[i] = walk().map((time, frame) => Math.min(time, best[i][frame]));
    }
  }
  return best.map((times) => times.reduce((sum, time) => sum + time) / FRAMES);
}

/** Open ground under the sky, with every cell at its own height, and the player on a mound above them all. */
export function field(size, more = '') {
  const random = new Random(size);
  const isMound = (x, y) => Math.max(Math.abs(x - (size >> 1)), Math.abs(y - (size >> 1))) < 4;
  const rows = Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => (isMound(x, y) ? 9 : random.between(0, 8))).join(''),
  );
  const sky = `material sky ${bundledPath('textures/sky-dusk.xpm')} sky\ncell 0 ceiling sky\n`;
  return `${TEXTURED_KEYS}${sky}${more}${arena(size)}\nheights bottom\n${rows.join('\n')}\nend\n`;
}

export async function benchRender() {
  const pillars = arena(25, (x, y) => (x % 4 === 2 && y % 4 === 2 ? '1' : '0'));
  const path = folder({ 'plain.cub': KEYS + pillars, 'textured.cub': TEXTURED_KEYS + pillars });
  const circle = 'forward+turn-right';
  const rows = [];
  for (const [scene, file, actions] of [
    ['plain floor and ceiling', path('plain.cub'), circle],
    ['textured floor and ceiling', path('textured.cub'), circle],
    ['the Keep: lights, sky and sprites', bundledPath('maps/keep.cub'), circle],
    ['the Keep, standing still', bundledPath('maps/keep.cub')],
    ['textured, standing still', path('textured.cub')],
  ]) {
    const libraries = [bundledPath, releasePath].map((pathOf) => pathOf('dist/lib/index.js'));
    const [now, before] = race(await Promise.all(libraries.map((library) => walker(library, file, actions))));
    rows.push({
      scene,
      [RELEASE.version]: before.toFixed(3),
      now: now.toFixed(3),
      ratio: (now / before).toFixed(2),
    });
  }
  printTable('Milliseconds for a tick and its picture, on flat scenes at 160x48', rows);

  const castle = bundledPath('test/bench/render-castle.replay');
  const rounds = Array.from({ length: 3 }, () =>
    [PAINTERS.kit, PAINTERS.lossy].map((painter) => measure(castle, painter, { counts: false })),
  );
  const kit = median(rounds.map(([{ paint }]) => paint));
  const frame = median(rounds.map(([, lossy]) => lossy.frame));
  printTable('Milliseconds a frame in the most open view with heights, at 160x48', [
    {
      'terminal-kit paints': kit.toFixed(2),
      'our whole frame': frame.toFixed(2),
      faster: `${(kit / frame).toFixed(1)}x`,
    },
  ]);
}
