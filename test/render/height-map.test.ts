import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { Bitmap } from '../../src/image/bitmap.ts';
import { Game } from '../../src/index.ts';
import { Mesh } from '../../src/render/relief/mesh.ts';
import { Projection } from '../../src/render/relief/projection.ts';
import { Rasteriser } from '../../src/render/relief/rasteriser.ts';
import { folder } from '../support/files.ts';

const file = (text) => folder({ 'map.fdf': text })('map.fdf');
const mapOf = (text) => readDocument(file(text)).document.map;
const grid = (size, at) =>
  Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => at(x, y)).join(' ')).join(
    '\n',
  );
const BACKGROUND = '30,30,46';

function colorsOf(game) {
  const { data } = game.pixels();
  return Array.from({ length: data.length / 4 }, (_, i) => data.subarray(4 * i, 4 * i + 3).join());
}

test('ragged rows keep every point, and missing data leaves a hole outside the range', () => {
  const map = mapOf('1 -2,0xff +3.5,0XA0b0C0\n-9223372036854775808 4\n');
  assert.deepEqual([map.columns, map.rows, map.min, map.max], [3, 2, -2, 4]);
  assert.deepEqual([...map.heights], [1, -2, 3.5, Number.NaN, 4, Number.NaN]);
  assert.deepEqual(
    Array.from(map.colors.subarray(0, 3), (color) => color >>> 0),
    [0, 0xff0000ff, 0xffa0b0c0],
  );
});

test('line ends, a BOM and stray blanks change nothing', () => {
  for (const text of ['\ufeff1 2\r\n3 4\r\n', '1 2\r3 4', '\n  1\t2  \n\n3   4\n\n', '1\u00a02\n3 4']) {
    assert.deepEqual(mapOf(text), mapOf('1 2\n3 4\n'));
  }
});

test('a malformed map is reported at each place', () => {
  const complaints = (text) =>
    readDocument(file(text))
      .diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`)
      .join('\n');
  assert.match(
    complaints('1 2\r\n3 x4 5,red\n'),
    /^2:3 the height "x4" is not a number\n2:6 .*a colour such as/,
  );
  assert.match(complaints(' \n'), /no heights/);
  assert.match(complaints(`${'0 '.repeat(5000)}${'\n0'.repeat(5000)}`), /limit of 16M/);
});

// Worked out from the formulas: isometric is ((x - y) cos 30°, (x + y) sin 30° - z).
const KNOWN = [
  ['isometric', [0, 0, 0], [1, 0, 0], [0.866025, 0.5]],
  ['isometric', [0, 0, 0], [2, 5, 3], [-2.598076, 0.5]],
  ['isometric', [0, 0, 90], [1, 0, 0], [-0.866025, 0.5]],
  ['parallel', [0, 0, 0], [2, 5, 3], [2, 5]],
  ['parallel', [90, 0, 0], [2, 5, 3], [2, -3]],
  ['parallel', [0, 90, 0], [2, 5, 3], [3, 5]],
  ['parallel', [0, 0, 30], [2, 0, 0], [1.732051, 1]],
  // X, then Y, then Z: (2, 5, 3) to (2, -3, 5) to (5, -3, -2) to (3, 5, -2).
  ['parallel', [90, 90, 90], [2, 5, 3], [3, 5]],
  // The eye is 16 away. This point is 4√2 nearer than the centre, so it is magnified by 16 / (16 - 4√2).
  ['perspective', [0, 0, 0], [2, 5, 3], [3.093836, 2.187673]],
];

for (const [kind, rotation, point, expected] of KNOWN) {
  test(`${kind}, turned by ${rotation.join()}, puts ${point.join()} at ${expected.join()}`, () => {
    const actual = new Projection(kind, rotation, 10).project(point);
    assert.ok(
      actual.every((value, i) => Math.abs(value - expected[i]) < 1e-5),
      actual.join(),
    );
  });
}

test('colours run from blue to red, a flat map is white, and a point may have its own', () => {
  const colors = (text) => {
    const mesh = new Mesh(mapOf(text));
    return Array.from(mesh.heights, (_, point) => mesh.colorAt(point) & 0xffffff);
  };
  assert.deepEqual(colors('0 1 2 3 4'), [0x3b6cff, 0x2ecc55, 0xffe433, 0xff9020, 0xff2e2e]);
  assert.deepEqual(colors('7 7,0x0 7,0x123'), [0xffffff, 0, 0x123]);
});

test('thinning loses neither a peak nor a pit', () => {
  let mesh = new Mesh(
    mapOf(grid(101, (x, y) => (x === 33 && y === 100 ? 50 : x === 71 && y === 7 ? -20 : 0))),
  );
  while (mesh.canThin) mesh = mesh.coarser;
  assert.deepEqual([...mesh.heights], [0, -20, 50, 0]);
});

test('a map opens centred, and fills the window but for a margin', () => {
  for (const [columns, rows] of [
    [80, 24],
    [40, 60],
    [200, 20],
  ]) {
    const drawn = colorsOf(new Game('maps/ziggurat.fdf', { columns, rows })).flatMap((color, i) =>
      color === BACKGROUND ? [] : [i],
    );
    const margins = (places, size) => [Math.min(...places), size - 1 - Math.max(...places)];
    const [across, down] = [
      margins(
        drawn.map((i) => i % columns),
        columns,
      ),
      margins(
        drawn.map((i) => Math.floor(i / columns)),
        2 * rows,
      ),
    ];
    assert.ok([across, down].every(([before, after]) => before > 0 && Math.abs(before - after) <= 1));
    assert.ok(Math.min(across[0] / columns, down[0] / rows / 2) < 0.07);
  }
});

test('near lines hide far ones', () => {
  const ridge = file(
    grid(9, (x, y) => (x + y === 9 ? '9,0xffffff' : `0,0x${x === 4 && y === 3 ? 'ff0000' : 'ffffff'}`)),
  );
  const hasRed = (game) => colorsOf(game).some((color) => /^2\d\d,\d\d?,\d\d?$/.test(color));
  assert.equal(hasRed(new Game(ridge, { columns: 160, rows: 48 }).hold('higher', 25)), false);
  assert.equal(hasRed(new Game(ridge, { columns: 160, rows: 48 }).hold('rotate-z', 120)), true);
});

test('extreme zoom, huge heights and points behind the eye still draw', () => {
  const game = new Game(file(grid(5, (x, y) => (x === 2 && y === 2 ? 0 : (x - y) * 1e25))));
  assert.ok(new Set(colorsOf(game.hold('zoom-in', '20s'))).size > 1);
  assert.ok(new Set(colorsOf(game.press('reset').press('perspective').hold('higher', '20s'))).size > 1);
});

test('a single point, and a single row, leave a mark', () => {
  for (const text of ['5', '1 2 3']) {
    assert.ok(new Set(colorsOf(new Game(file(text)).press('solid'))).size > 1);
  }
});

test('a line is as thick in pixels with fine glyphs as with half blocks', () => {
  const covered = [2, 4].map((supersampling) => {
    const target = new Bitmap(20 * supersampling, 20 * supersampling);
    const rasteriser = new Rasteriser(target, supersampling);
    const [from, to] = [0, 20].map((x) => ({
      x: x * supersampling,
      y: 10 * supersampling,
      z: 0,
      color: 0xffffff,
    }));
    rasteriser.clear(0);
    rasteriser.line(from, to, true);
    return target.pixels.filter(Boolean).length / supersampling ** 2;
  });
  assert.ok(
    covered.every((pixels) => pixels > 18 && pixels <= 20),
    String(covered),
  );
});
