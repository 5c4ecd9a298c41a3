import { bundledPath } from '../../src/formats/bundled.ts';
import { Random } from '../../src/math/random.ts';
import { arena, folder, KEYS, TEXTURED_KEYS } from '../support/files.ts';
import { benchPainters } from './painters.ts';
import { RELEASE, releaseModule } from './release.ts';
import { printTable } from './table.ts';

const FRAMES = 240;
const ROUNDS = 7;
const SIZE = { columns: 160, rows: 48 };

/** Gives a function that walks in a circle, and returns the milliseconds that each tick and picture took. */
async function walker(load, file, actions) {
  const [{ openDocument }, { Simulation }] = await Promise.all(
    ['src/app/open.ts', 'src/replay/simulation.ts'].map(load),
  );
  const { document } = openDocument(file);
  return () => {
    const simulation = new Simulation(document, { size: SIZE });
    const client = simulation.client ?? simulation.seat;
    return Array.from({ length: FRAMES }, () => {
      const start = performance.now();
      simulation.run({ kind: 'hold', actions, ticks: 1 });
      client.picture();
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
  const circle = { forward: 100, 'turn-right': 60 };
  const rows = [];
  for (const [scene, file, actions] of [
    ['plain floor and ceiling', path('plain.cub'), circle],
    ['textured floor and ceiling', path('textured.cub'), circle],
    ['the Keep: lights, sky and sprites', bundledPath('maps/keep.cub'), circle],
    ['the Keep, standing still', bundledPath('maps/keep.cub'), {}],
    ['textured, standing still', path('textured.cub'), {}],
  ]) {
    const today = await walker((name) => import(`../../${name}`), file, actions);
    const [now, before] = race([today, await walker(releaseModule, file, actions)]);
    rows.push({
      scene,
      [RELEASE.version]: before.toFixed(3),
      now: now.toFixed(3),
      ratio: (now / before).toFixed(2),
    });
  }
  printTable('Milliseconds for a tick and its picture, on flat scenes at 160x48', rows);
  benchPainters([bundledPath('test/bench/render-castle.replay')], 3);
}
