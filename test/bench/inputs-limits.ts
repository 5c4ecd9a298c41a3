import { Transformer } from '@napi-rs/image';
import { arena, KEYS, ROOM, texture } from '../support/files.ts';

// Files at and past each stated limit. A case makes its files only when asked, as some are large.

const times = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
const LOOKS = `${KEYS}material m ${texture('stone')}\nmaterial sky 9,9,9 sky\n`;

/** A walled square whose rows repeat `pattern`. */
function field(size, pattern = '0') {
  const wall = '1'.repeat(size);
  const row = `1${pattern.repeat(size).slice(0, size - 2)}1`;
  return `${wall}\n1N${'0'.repeat(size - 3)}1\n${`${row}\n`.repeat(size - 3)}${wall}\n`;
}

const greys = new Map();
function grey(side) {
  if (!greys.has(side)) {
    greys.set(
      side,
      Transformer.fromRgbaPixels(Buffer.alloc(4 * side * side, 255), side, side)
        .grayscale()
        .pngSync(),
    );
  }
  return greys.get(side);
}

const images = (count, side) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.png`, grey(side)]));
const materials = (count) => times(count, (i) => `material m${i} ${i}.png`);

/** `a.cub` and the levels after it. */
const chain = (count, body) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      i ? `a${i}.cub` : 'a.cub',
      `${i + 1 < count ? `next a${i + 1}.cub\n` : ''}${body}`,
    ]),
  );

const scene = (text, others = {}) => ({ 'a.cub': LOOKS + text, ...others });

/** Each opens `a.cub`. One with a `refusal` must give that error alone. `isQuick` ones are also tests. */
export const AT_LIMITS = {
  'six 4096² PNGs, shared by four levels': {
    isQuick: true,
    files: () => ({ ...images(6, 4096), ...chain(4, materials(6) + KEYS + ROOM) }),
  },
  'nine 4096² PNGs': {
    files: () => scene(materials(9) + ROOM, images(9, 4096)),
    refusal: /limit of 128M in all/,
  },
  '500 sheets of 1,024 frames': {
    isQuick: true,
    files: () =>
      scene(
        times(500, (i) => `material m${i} 0.png rect ${i % 64},${i >> 6},1984,1984 sheet 32x32`) + ROOM,
        images(1, 2048),
      ),
    refusal: /more frames than the limit of 100,000/,
  },
  '600 large frames of one atlas': {
    isQuick: true,
    files: () =>
      scene(
        `material big 0.png\ncell 1 wall big\n${times(600, (i) => `clip big idle rect ${i % 64},${i >> 6},1984,1984 ticks 1`)}${ROOM}`,
        images(1, 2048),
      ),
  },
  '16M cells': { files: () => scene(field(4096)) },
  '16M cells with heights': {
    files: () => scene(`cell . ceiling sky top 3 bottom 1\n${field(4096, '0..1')}`),
  },
  '16M enclosed spaces': { files: () => scene(field(4096, '0 ')) },
  'three levels of 16M cells': { files: () => chain(3, KEYS + field(4096)), refusal: /limit of 32M in all/ },
  '4M doors': { files: () => scene(field(2001, 'D')) },
  '4M sprites': {
    isQuick: true,
    files: () => scene(`cell t sprite m\n${field(2001, 't')}`),
    refusal: /limit of 100,000/,
  },
  '490,000 diagonals': { files: () => scene(`cell / wall diagonal ne top 2\n${field(990, '/0')}`) },
  '2M diagonals': {
    files: () => scene(`cell / wall diagonal\n${field(2001, '/0')}`),
    refusal: /limit of 500,000/,
  },
  '1,001 enemies': {
    isQuick: true,
    files: () => scene(`cell e sprite m enemy\n${field(35, 'e')}`),
    refusal: /enemies than the limit of 1,000/,
  },
  '10,001 lights': {
    isQuick: true,
    files: () => scene(`cell * light 9,9,9\n${field(103, '*')}`),
    refusal: /limit of 10,000/,
  },
  '1,001 spawns': {
    isQuick: true,
    files: () => scene(`cell * spawn\n${field(35, '*')}`),
    refusal: /spawns than the limit of 1,000/,
  },
  '257 kinds of cell': {
    isQuick: true,
    files: () => {
      const [floors, signs] = ['abcdefghijklmnopq', 'ABGHIJKLMOPQRTUVX'];
      const cells = times(
        17,
        (i) => `material f${i} ${i},0,0\ncell ${floors[i]} floor f${i}\ncell ${signs[i]} sign s${i}`,
      );
      return scene(cells + arena(37, (x, y) => (x % 2 ? floors[(y - 1) % 17] : signs[(x >> 1) % 17])));
    },
    refusal: /kinds of cell than the limit of 256/,
  },
  '1,000 triggers': {
    files: () =>
      scene(times(1000, (i) => `when enter ${1 + (i % 30)},2 then paint floor 1,1-30,30 m`) + field(35)),
  },
  '9,000 triggers': {
    isQuick: true,
    files: () => scene(times(9000, () => 'when start then exit') + ROOM),
    refusal: /triggers than the limit of 1,000/,
  },
  'triggers on 4M cells': {
    isQuick: true,
    files: () => scene(times(900, () => 'when enter 0 then exit') + field(2001)),
    refusal: /limit of 1,000,000/,
  },
  '33 grids of heights': {
    isQuick: true,
    files: () => scene(times(300, () => `heights bottom\n${'.\n'.repeat(6)}end`) + ROOM),
    refusal: /grids of heights than the limit of 32/,
  },
  '33 kinds of ammo': {
    isQuick: true,
    files: () => scene(times(300, (i) => `ammo a${i} most 1`) + ROOM),
    refusal: /limit of 32/,
  },
  '15M rows of heights': {
    files: () => scene(`${ROOM}heights bottom step 1\n${'.\n'.repeat(15e6)}end`),
    refusal: /limit of 150,000/,
  },
  '101 levels': {
    isQuick: true,
    files: () => chain(101, KEYS + ROOM),
    refusal: /levels than the limit of 100/,
  },
  'five includes of 30 MB': {
    files: () =>
      scene(
        times(5, (i) => `include ${i}.inc`) + ROOM,
        Object.fromEntries([0, 1, 2, 3, 4].map((i) => [`${i}.inc`, `#${'x'.repeat(30e6)}`])),
      ),
    refusal: /limit of 128 MB in all/,
  },
  'lines of 20,000 characters': {
    isQuick: true,
    files: () =>
      scene(
        `when start then exit\n${['group gg 1', 'when start then exit', 'heights', 'NO', 'ZZ', 'sun', 'cell'].map((start) => `${start.toUpperCase()}${' '.repeat(19_000)},`).join('\n')}\n\n${ROOM}`,
      ),
  },
};
