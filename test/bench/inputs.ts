import { Random } from '../../src/math/random.ts';
import { arena, png, TEXTURED_KEYS } from '../support/files.ts';

// Large inputs, made on the spot.

export function maze(size) {
  const random = new Random(size);
  // Each even cell is a post, with a wall to its east or its south.
  const east = Array.from({ length: size * size }, () => random.next() < 0.5);
  const isWall = (x, y) =>
    (x % 2 === 0 && y % 2 === 0) ||
    (y % 2 === 0 && east[y * size + x - 1]) ||
    (x % 2 === 0 && !east[(y - 1) * size + x]);
  return TEXTURED_KEYS + arena(size, (x, y) => (isWall(x, y) ? '1' : '0'));
}

/** A field under the sky, with a height for every cell. */
export function hills(size) {
  const random = new Random(size);
  const row = () => Array.from({ length: size }, () => Math.floor(random.next() * 4)).join('');
  const header = `${TEXTURED_KEYS}material sky 90,120,200 sky\ncell 0 ceiling sky top 2\n`;
  return `${header}${arena(size)}heights bottom step 0.1\n${Array.from({ length: size }, row).join('\n')}\nend\n`;
}

/** Each room opens to the north or to the west, so there is just one way between any two. */
export function perfectMaze(size) {
  const random = new Random(size);
  const open = new Uint8Array(size * size);
  for (let y = 1; y < size; y += 2) {
    for (let x = 1; x < size; x += 2) {
      const goesNorth = x === 1 || (y > 1 && random.next() < 0.5);
      open[y * size + x] = open[goesNorth ? (y - 1) * size + x : y * size + x - 1] = 1;
    }
  }
  return TEXTURED_KEYS + arena(size, (x, y) => (open[y * size + x] ? '0' : '1'));
}

/** With an exit in its far corner. */
export const mazeToWin = (size) => `cell X exit\n${perfectMaze(size).replace(/0(1\n1+\n)$/, 'X$1')}`;

/** A corridor of sealed doors, each opened from the cell before it. */
export function switches(count) {
  const triggers = Array.from(
    { length: count },
    (_, i) => `when enter ${2 * i + 2},1 then open ${2 * i + 3},1\n`,
  );
  const wall = '1'.repeat(2 * count + 4);
  return `${TEXTURED_KEYS}cell Z door sealed\ncell X exit\n${triggers.join('')}\n${wall}\n1E${'0Z'.repeat(count)}X1\n${wall}\n`;
}

export const plain = (size) => TEXTURED_KEYS + arena(size);

export function terrain(size, colored = false) {
  const height = (x, y) =>
    Math.round(
      400 * Math.sin((9 * x) / size) * Math.cos((7 * y) / size) + 60 * Math.sin((70 * x + 40 * y) / size),
    );
  const point = (x, y) =>
    colored ? `${height(x, y)},0x${((x * 131 + y * 7919) % 0xffffff).toString(16)}` : height(x, y);
  return Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => point(x, y)).join(' '),
  ).join('\n');
}

const shade = (x, y) => Math.floor(2047 * (1 + Math.sin(x / 31) * Math.cos(y / 17))) ^ ((x * y) & 7);
export const photoPng = (size) => png(size, size, (x, y) => shade(x, y) * 4093);

export function photoXpm(size) {
  const code = (index) => String.fromCharCode(48 + (index >> 6), 48 + (index & 63));
  const colors = Array.from(
    { length: 4096 },
    (_, i) => `${code(i)} c #${(i * 4093).toString(16).padStart(6, '0')}`,
  );
  const rows = Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => code(shade(x, y))).join(''),
  );
  return `/* XPM */\n${[`${size} ${size} 4096 2`, ...colors, ...rows].map((text) => `"${text}"`).join(',\n')}`;
}

export const photoXpm42 = (size) =>
  `!XPM42\n${photoXpm(size)
    .replace(/^.*\n|"(,(?=\n))?/g, '')
    .replace(/ c (#\w{6})/g, ' $1FF')
    .replace('\n', ' c\n')}`;

/** Wanders and fires for so many minutes. */
export function wandering(minutes, settings = '') {
  const steps = [
    'hold forward 50',
    'hold turn-right+fire 25',
    'press use',
    'hold forward+turn-left 24',
    'hold strafe-left 20',
  ];
  return `halfcast-replay 1\n${settings}\n${`${steps.join('\n')}\n`.repeat(Math.round(minutes * 30))}`;
}
