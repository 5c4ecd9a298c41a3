import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game } from '../../src/index.ts';
import { arena, KEYS, png, ROOM, sceneFile } from '../support/files.ts';

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const PLAIN = 'shade 1\nfog 0\nF 1,2,3\nC 4,5,6\n';
const WALLS = 'material grey 200,200,200\ncell 1 wall grey\n';
const open = (text, others, size = {}) => new Game(sceneFile(text, others), { fov: 90, ...size });
const quadrants = png(
  6,
  10,
  (x, y) => [0xff0000, 0x00ff00, 0x0000ff, 0xffffff][(x < 3 ? 0 : 1) + (y < 5 ? 0 : 2)],
);

test('a texture of any size is upright and unmirrored on all four faces, even when the screen clips it', () => {
  const game = open(`NO q.png\nSO q.png\nWE q.png\nEA q.png\n${PLAIN}111\n1N1\n111`, { 'q.png': quadrants });
  for (let face = 0; face < 4; face++, game.hold('turn-right', 45)) {
    assert.deepEqual(
      [game.pixel(39, 23), game.pixel(40, 23), game.pixel(39, 24), game.pixel(40, 24)],
      [RED, GREEN, BLUE, WHITE],
    );
  }
});

test('NO is seen looking north, and so on; north and south are at half brightness, and fog fades', () => {
  const files = Object.fromEntries(
    Object.entries({ n: 0xfa0000, e: 0x00fa00, s: 0x0000fa, w: 0xfafafa }).map(([name, color]) => [
      `${name}.png`,
      png(1, 1, () => color),
    ]),
  );
  const game = open(`NO n.png\nEA e.png\nSO s.png\nWE w.png\nF 1,2,3\nC 4,5,6\n${arena(7)}`, files);
  assert.deepEqual(
    [game.pixel(40, 47), game.pixel(40, 0)],
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
  );
  for (const expected of [
    [100, 0, 0],
    [0, 200, 0],
    [0, 0, 100],
    [200, 200, 200],
  ]) {
    assert.ok(
      game.pixel(40, 24).every((value, i) => Math.abs(value - expected[i]) <= 1),
      String(game.pixel(40, 24)),
    );
    game.hold('turn-right', 45);
  }
});

test('a wall looks square at every window shape, and a flat wall has no fisheye', () => {
  const scene = `${PLAIN}${WALLS}material red 255,0,0\ncell r wall red\n${arena(21, (x, y) => (y > 8 ? '0' : x === 10 ? 'r' : '1'))}`;
  for (const [columns, rows] of [
    [60, 60],
    [120, 24],
    [90, 30],
  ]) {
    const game = open(scene, {}, { columns, rows });
    const count = (length, at) => Array.from({ length }, (_, i) => at(i)).filter(([red]) => red > 128).length;
    const width = count(columns, (x) => [game.pixel(x, rows)[1] === 0 ? 255 : 0]);
    assert.equal(width, columns / 3);
    for (const x of [0, columns / 2, columns - 1]) {
      assert.equal(
        count(2 * rows, (y) => game.pixel(x, y)),
        width,
      );
    }
  }
});

test('looking up lowers the horizon', () => {
  const game = open(PLAIN + WALLS + arena(21));
  assert.deepEqual(
    [game.pixel(40, 32), game.hold('look-up', 20).pixel(40, 32)],
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
  );
});

const SPRITES = `${PLAIN}${WALLS}material red 255,0,0\nmaterial blue 0,0,255\ncell r sprite red\ncell b sprite blue size 0.3\ncell D door blue\n`;

test('a nearer sprite hides a further one, and walls and doors hide both', () => {
  const both = open(`${SPRITES}111\n1r1\n1b1\n101\n1N1\n111`);
  assert.deepEqual([both.pixel(40, 20), both.pixel(40, 29)], [RED, BLUE]);
  assert.deepEqual(open(`${SPRITES}111\n1r1\n111\n1N1\n111`).pixel(40, 24), [200, 200, 200]);
  const door = open(`${SPRITES}111\n1r1\n1D1\n1N1\n111`);
  assert.deepEqual([door.pixel(35, 24), door.pixel(45, 24)], [BLUE, BLUE]);
  assert.deepEqual([door.press('use').wait(11).pixel(35, 24), door.pixel(45, 24)], [RED, BLUE]);
});

test('a cub3D sprite loses its black backdrop', () => {
  const game = open(`${PLAIN}${WALLS}S s.png\n111\n121\n1N1\n111`, {
    's.png': png(4, 4, (_, y) => (y > 1 ? 0xff0000 : 0)),
  });
  assert.deepEqual([game.pixel(40, 20), game.pixel(40, 28)], [[200, 200, 200], RED]);
});

test('a wall blocks a coloured light, and a glowing material needs none', () => {
  const scene = `${PLAIN}${WALLS}ambient 0,0,0\nmaterial lamp 0,255,0 glow\ncell g wall lamp\ncell * light 255,0,0 radius 6\n`;
  const [red, green] = open(`${scene}11111\n10001\n1*N01\n11111`).pixel(40, 24);
  assert.ok(red > 80 && green === 0);
  assert.deepEqual(open(`${scene}11111\n10101\n1*1N1\n11111`).pixel(40, 24), BLACK);
  assert.deepEqual(open(`${scene}111g1\n10101\n1*1N1\n11111`).pixel(40, 24), GREEN);
});

test('floors and ceilings go by cell', () => {
  const game = open(`${SPRITES}cell f floor red ceiling blue\n${arena(15, (x) => (x > 7 ? 'f' : '0'))}`);
  assert.deepEqual([game.pixel(5, 40), game.pixel(75, 40), game.pixel(75, 5)], [[1, 2, 3], RED, BLUE]);
});

test('a sheet on one line animates a wall', () => {
  const sheet = png(3, 1, (x) => 0xff0000 >> (8 * x));
  const game = open(`${PLAIN}material m s.png sheet 3x1 ticks 2,1,1 loop 1\ncell 1 wall m\n${ROOM}`, {
    's.png': sheet,
  });
  assert.deepEqual(
    Array.from({ length: 5 }, () => game.wait(1).pixel(40, 24)),
    [RED, GREEN, BLUE, GREEN, BLUE],
  );
});

test('every screen draws at any size from 1x1', () => {
  for (const file of [undefined, sceneFile(KEYS + ROOM), 'maps/ripple.fdf', 'textures/ogre.xpm']) {
    const isViewer = /fdf|xpm/.test(file ?? '');
    const game = new Game(file).press(isViewer ? 'help' : 'map+help+scores');
    const move = isViewer ? 'zoom-in' : 'forward';
    for (const [columns, rows] of [
      [1, 1],
      [2, 1],
      [1, 40],
      [300, 1],
      [7, 3],
    ]) {
      const { width, height, data } = game.resize(columns, rows).hold(move, 2).pixels();
      assert.deepEqual([width, height, game.text().split('\n').length], [columns, 2 * rows, rows]);
      assert.ok(data.every((byte, i) => i % 4 < 3 || byte === 255));
    }
  }
});
