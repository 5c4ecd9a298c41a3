import { openDocument } from '../../src/app/open.ts';
import { FrameStream } from '../../src/app/session/frame-stream.ts';
import { bundledPath } from '../../src/formats/bundled.ts';
import { Random } from '../../src/math/random.ts';
import { Simulation } from '../../src/replay/simulation.ts';
import { arena, folder, ROOM, TEXTURED_KEYS } from '../support/files.ts';
import { percentile } from '../support/simulated-link.ts';
import { maze, photoPng, plain, terrain } from './inputs.ts';
import { field } from './render.ts';
import { printTable } from './table.ts';

const FRAMES = 360;
const [SMALL, USUAL, LARGE] = [
  [80, 24],
  [160, 48],
  [400, 110],
].map(([columns, rows]) => ({ columns, rows }));

/** A lit hall, with or without 200 sprites and 50 enemies. The enemies close in, but do no harm. */
function hall(isCrowded) {
  const random = new Random(1);
  const things = new Map();
  while (isCrowded && things.size < 250) {
    const [x, y] = [random.between(1, 31), random.between(1, 31)];
    if ((x % 8 !== 4 || y % 8 !== 4) && (x !== 16 || y !== 16) && !things.has(`${x},${y}`)) {
      things.set(`${x},${y}`, things.size < 50 ? 'e' : 'c$+'[things.size % 3]);
    }
  }
  const cells = arena(33, (x, y) => things.get(`${x},${y}`) ?? (x % 8 === 4 && y % 8 === 4 ? '*' : '0'));
  const declarations =
    'ambient 180,180,180\nfog 0.03\nshade 0.9\ncell * light 255,200,140\ncell e sprite ogre size 0.85 enemy damage 0\n';
  return `include ${bundledPath('maps/common.inc')}\n${declarations}${TEXTURED_KEYS}${cells}`;
}

/** Whole frames in motion at default quality: the tick, drawing and encoding. */
function time(file, size, actions, prelude = []) {
  const { document } = openDocument(file);
  const [, times] = [60, FRAMES].map((count) => {
    const simulation = new Simulation(document, { size });
    const stream = new FrameStream(size, { colorMode: 'truecolor', exact: false });
    for (const [action, ticks] of prelude) {
      simulation.run({ kind: 'hold', actions: { [action]: 100 }, ticks });
    }
    return Array.from({ length: count }, () => {
      const start = performance.now();
      simulation.run({ kind: 'hold', actions, ticks: 1 });
      stream.frame(simulation.client);
      return performance.now() - start;
    });
  });
  const mean = times.reduce((sum, each) => sum + each) / FRAMES;
  return { 'mean ms': mean.toFixed(2), '99th percentile': percentile(times, 0.99).toFixed(1) };
}

export function benchScale() {
  const path = folder({
    'maze.cub': maze(2001),
    'plain.cub': plain(2001),
    'field.cub': field(2001),
    'sunlit.cub': field(2001, 'ambient 150,150,180\nsun 235 30 140,110,60\n'),
    'photo.png': photoPng(2048),
    'photo.cub': ['NO', 'SO', 'WE', 'EA', 'F', 'C'].map((key) => `${key} photo.png\n`).join('') + ROOM,
    'empty.cub': hall(false),
    'crowded.cub': hall(true),
    '500.fdf': terrain(500, true),
    '3000.fdf': terrain(3000),
  });
  const turn = { 'turn-right': 100 };
  const circle = { ...turn, forward: 100 };
  const spin = { 'rotate-z': 100 };
  const cases = [
    ...[SMALL, USUAL, LARGE].map((size) => ['bundled game', undefined, size, circle]),
    ['2001x2001 maze', path('maze.cub'), USUAL, circle],
    ['2001x2001 open floor', path('plain.cub'), USUAL, circle],
    ['2001x2001 random heights, from above', path('field.cub'), USUAL, circle],
    ['the same, with a sun', path('sunlit.cub'), USUAL, circle],
    ['2048x2048 textures', path('photo.cub'), USUAL, circle],
    ['lit hall, empty', path('empty.cub'), USUAL, circle],
    ['lit hall, 200 sprites and 50 enemies', path('crowded.cub'), USUAL, circle],
    ...[USUAL, LARGE].map((size) => ['500x500 height map', path('500.fdf'), size, spin]),
    ['3000x3000 height map', path('3000.fdf'), USUAL, spin],
    ['3000x3000 height map, zoomed 40x', path('3000.fdf'), USUAL, spin, [['zoom-in', 150]]],
    ['2048x2048 image, zooming', path('photo.png'), USUAL, { 'zoom-in': 30 }],
  ];
  const rows = cases.map(([subject, file, size, ...rest]) => ({
    subject,
    size: `${size.columns}x${size.rows}`,
    ...time(file, size, ...rest),
  }));
  printTable('Whole frames in motion', rows);
}
