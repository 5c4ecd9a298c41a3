import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blueOf, greenOf, redOf } from '../../src/image/color.ts';
import { arena, png, texture } from '../support/files.ts';
import { enter, shoot } from './scenes.ts';

const [RED, GREEN, BLUE, GREY, SKY] = [0xff0000, 0x00ff00, 0x0000ff, 0xc8c8c8, 0x5a78aa];
const BASE = `shade 1
fog 0
material red 255,0,0
material green 0,255,0
material blue 0,0,255
material grey 200,200,200
material sky 90,120,170 sky
cell 1 wall grey
cell 0 floor grey ceiling grey
cell . floor grey ceiling sky
`;
const stepFor = ({ match }, ticks) => {
  for (let tick = 0; tick < ticks; tick++) match.step();
};
const count = ({ pixels }, holds) => pixels.filter((pixel) => holds(pixel & 0xffffff)).length;

test('a tower shows above a nearer roof, while the room shows through the door below it', () => {
  const { at } = shoot(
    enter(
      `${BASE}cell T wall red top 5\ncell R side green roof 1.5 ceiling grey\ncell b wall blue top 1
1T1\n1.1\n1b1\n1R1\n1R1\n1.1\n1.1\n1.1\n1N1\n111`.replace('cell 1 wall grey', 'cell 1 wall grey top 1'),
    ),
  );
  assert.deepEqual(
    [23, 15, 5].map((y) => at(40, y)),
    [BLUE, GREEN, RED],
  );
});

test('a ledge hides the foot of a sprite beyond it, and glass lies over a sprite behind it but not one before', () => {
  const ledge = shoot(
    enter(
      `${BASE}cell u bottom 0.3 floor green side blue\ncell s sprite red\n111\n1s1\n101\n1u1\n101\n1N1\n111`,
    ),
  );
  assert.deepEqual(
    [24, 28, 32].map((y) => ledge.at(40, y)),
    [RED, GREEN, BLUE],
  );
  const glass = { 'g.png': png(2, 1, (x) => (x ? undefined : BLUE)) };
  const kinds = `${BASE}material glass g.png\ncell g wall glass\ncell s sprite red\n`;
  const [behind, before] = ['1s1\n1g1', '1g1\n1s1'].map((rows) =>
    shoot(enter(`${kinds}111\n${rows}\n101\n1N1\n111`, glass)),
  );
  assert.deepEqual([behind.at(37, 24), behind.at(43, 24), before.at(37, 24)], [BLUE, RED, RED]);
});

test('through glass at the edge of a flat yard, the ground runs on to the horizon', () => {
  const scene = enter(
    `F 0,255,0\nmaterial sky 0,0,255 sky\ncell 0 ceiling sky\nmaterial grey 9,9,9\ncell 1 wall grey\nmaterial glass g.png\ncell g wall glass\n1g1\n101\n1N1\n111`,
    {
      'g.png': png(2, 1, (x) => (x ? undefined : RED)),
    },
  );
  assert.deepEqual(
    [20, 28].map((y) => shoot(scene).at(45, y)),
    [BLUE, GREEN],
  );
});

test('a secret door is flush with its wall until it sinks', () => {
  const map = (
    door,
  ) => `NO ${texture('brick')}\nSO x.png\nEA x.png\nWE x.png\nF 1,2,3\nC 4,5,6\ncell ? door secret
11111\n10001\n11${door}11\n10001\n10N01\n11111`;
  const [secret, plain] = ['?', '1'].map((door) => enter(map(door), { 'x.png': png(1, 1, () => RED) }));
  const before = shoot(plain, { showsMap: true });
  assert.deepEqual(shoot(secret, { showsMap: true }).picture.pixels, before.picture.pixels);
  secret.world.terrain.doors.push(2, 2);
  stepFor(secret, 12);
  const after = shoot(secret);
  assert.deepEqual([after.at(40, 13), after.at(40, 46)], [0x040506, before.at(40, 46)]);
});

test('looking up, the sky has no upright bars, and ends in one colour', () => {
  const stripes = png(64, 16, (x) => (x & 1 ? 0xffffff : 0x0000ff));
  const scene = enter(`${BASE}material stripes s.png sky\ncell , ceiling stripes\n${arena(9, () => ',')}`, {
    's.png': stripes,
  });
  scene.player.aim(0, 30);
  const { at } = shoot(scene, { fov: 70 });
  const colorsIn = (y) => new Set(Array.from({ length: 80 }, (_, x) => at(x, y))).size;
  assert.ok(colorsIn(40) > 1);
  assert.deepEqual([colorsIn(0), colorsIn(10)], [1, 1]);
});

test('a camera far above, outside the map or inside a wall paints every sample', () => {
  const scene = enter(`${BASE}cell u bottom 2 top 3 side red\n${arena(9, (x) => (x === 2 ? 'u' : '.'))}`);
  for (const [x, y, z] of [
    [4, 4, 200],
    [-30, 4, 3],
    [0.5, 0.5, 0.5],
    [2.5, 4, 1],
    [4, 4, -5],
    [5000, 5000, 1],
    [4, 4, 0],
  ]) {
    for (const pitch of [-60, 0, 60]) {
      const { samples } = shoot(scene, { width: 20, camera: { x, y, z, angle: 80, pitch } }).framebuffer;
      assert.ok(
        samples.pixels.every((sample) => sample >>> 24 === 255),
        `${x},${y},${z}`,
      );
    }
  }
  assert.equal(shoot(scene, { camera: { x: 4.5, y: 7.5, z: 3, angle: 0, pitch: 0 } }).at(40, 5), SKY);
});

const DARK = `${BASE}ambient 0,0,0\ncell * light 255,255,255 radius 8\n`;

test('a shut door stops light, and an open one or bars let it through', () => {
  const map = (cell) =>
    `${DARK}material bars ${texture('bars')}\ncell D door red\ncell | wall bars\n111\n101\n1N1\n1${cell}1\n1*1\n111`;
  const scene = enter(map('D'));
  assert.equal(shoot(scene).at(40, 24), 0);
  scene.world.terrain.doors.push(1, 3);
  stepFor(scene, 24);
  assert.ok(shoot(scene).at(40, 24) > 0x303030);
  assert.equal(shoot(enter(map('|'))).at(40, 24), shoot(scene).at(40, 24));
});

test('a ledge shades the foot of the wall beyond it, and not the top', () => {
  const room = `${DARK.replace('cell 0 floor grey', 'cell 0 top 3 floor grey')}cell u bottom 0.75 top 3 floor grey\n111\n101\n1N1\n1u1\n101\n1*1\n111`;
  const { at } = shoot(enter(room), { fov: 120 });
  assert.equal(at(40, 25), 0);
  assert.ok(at(40, 2) > 0x101010);
});

test('the sun lights the faces that look at it, and a tower throws its shadow away from it', () => {
  const yard = arena(15, (x, y) => (x === 7 && y === 4 ? 'T' : '.'));
  const scene = enter(`${BASE}ambient 60,60,60\nsun 270 30 150,150,150\ncell T wall grey top 3\n${yard}`);
  const brightness = (x, y, angle, pitch) =>
    greenOf(shoot(scene, { camera: { x, y, z: 0.5, angle, pitch } }).at(40, 24));
  assert.ok(brightness(5.5, 4.5, 90, 0) > 2 * brightness(9.5, 4.5, 270, 0));
  assert.ok(brightness(5.5, 5.5, 0, -26.5) > 2 * brightness(9.5, 5.5, 0, -26.5));
});

test('the sun does not shine through a roof, even on a flat map', () => {
  const room = (overhead) =>
    shoot(enter(`${BASE}ambient 0,0,0\nsun 180 80 255,255,255\n${arena(9, () => overhead)}`)).at(40, 40);
  assert.deepEqual([room('0'), room('.') > 0x808080], [0, true]);
});

const ARMED = `${DARK}material gun ${texture('cannon')} sheet 4x1 frames 0 glow\nweapon gun flash 255,0,0\nweapon red slot 2 carried\n`;

test('a shot lights the wall ahead for a moment, and the weapon kicks', () => {
  const scene = enter(`${ARMED}11111\n101*1\n1N111\n11111`);
  const weaponPixels = () => count(shoot(scene).picture, (pixel) => blueOf(pixel) > 0);
  const atRest = weaponPixels();
  scene.player.firedTick = 0;
  assert.ok(redOf(shoot(scene).at(30, 20)) > 15);
  assert.ok(weaponPixels() < atRest);
  stepFor(scene, 6);
  assert.deepEqual([shoot(scene).at(30, 20), weaponPixels()], [0, atRest]);
});

test('a glowing missile is drawn and lights its surroundings, but not the far side of a wall', () => {
  const thrower = 'material ball 0,255,0 glow\nweapon red throws ball velocity 2\n';
  const scene = enter(`${DARK}${thrower}1111111\n10101*1\n1010111\n1N10111\n1111111`);
  scene.player.intent = { ...scene.player.intent, fire: true };
  stepFor(scene, 15);
  const from = (x) => shoot(scene, { camera: { x, y: 3.9, z: 0.5, angle: 0, pitch: 0 } });
  assert.equal(from(1.5).at(40, 25), GREEN);
  assert.ok(greenOf(from(1.5).at(10, 24)) > 30);
  assert.equal(
    count(from(3.5).picture, (pixel) => pixel !== 0),
    0,
  );
});

test('a weapon that is taken up rises into view', () => {
  const scene = enter(ARMED.replace('ambient 0,0,0', '').replace(/cell \*.*/, '') + arena(7));
  stepFor(scene, 1);
  scene.player.takeUp(scene.world.level.weapons[1], 1);
  const sizes = [0, 6, 6].map((ticks) => {
    stepFor(scene, ticks);
    return count(shoot(scene).picture, (pixel) => pixel === RED);
  });
  assert.ok(sizes[0] === 0 && sizes[1] > 0 && sizes[2] > 1.5 * sizes[1], String(sizes));
});

test('a wound shows on the side that it came from, and a pickup along the bottom', () => {
  const scene = enter(BASE + arena(9));
  const { player } = scene;
  const marks = () =>
    [
      [40, 8],
      [55, 24],
      [40, 39],
      [24, 24],
    ].map(([x, y]) => greenOf(shoot(scene).at(x, y)) < 100);
  player.aim(90, 0);
  player.hurtTick = 0;
  player.lastWound = { damage: 1, from: { x: 4.5, y: 8 } };
  assert.deepEqual(marks(), [false, true, false, false]);
  player.lastWound = { damage: 1, from: { x: 1, y: 4.5 } };
  assert.deepEqual(marks(), [false, false, true, false]);
  stepFor(scene, 40);
  player.pickedUpTick = 40;
  const { at } = shoot(scene);
  assert.deepEqual([at(40, 0), blueOf(at(40, 47)) < 150, marks().includes(true)], [GREY, true, false]);
});

test('a sprite shows five drawn facings and three mirrored ones', () => {
  // Each row has its own shade of red, in its left half alone.
  const sheet = png(2, 10, (x, y) => (x === 0 ? (50 + 50 * (y >> 1)) << 16 : GREEN));
  const seen = [180, 225, 270, 315, 0, 45, 90, 135].map((angle) => {
    const things = `material m m.png sheet 1x5 facings\ncell m sprite m facing ${angle}\n`;
    const { at } = shoot(
      enter(BASE + things + arena(7, (x, y) => (x === 3 && y === 1 ? 'm' : '0')), { 'm.png': sheet }),
    );
    return (redOf(at(35, 24)) - redOf(at(45, 24))) / 50;
  });
  assert.deepEqual(seen, [1, 2, 3, 4, 5, -4, -3, -2]);
});

function meet(between = '0') {
  const scene = enter(
    `${BASE}cell u bottom 0.3 side blue\ncell l top 0.5 ceiling grey\n111\n101\n1${between}1\n101\n1N1\n111`,
    {},
    { mode: 'coop' },
  );
  const other = scene.match.join('bob');
  Object.assign(scene.player, { x: 1.5, y: 4.5, safeUntilTick: 0 });
  return {
    ...scene,
    other: Object.assign(other, { x: 1.5, y: 1.5, z: 0, angle: 180, color: GREEN, safeUntilTick: 0 }),
  };
}

test('a player wears their colour, and is a pale ghost while safe', () => {
  const scene = meet();
  const isGreen = (pixel) => greenOf(pixel) > redOf(pixel) + 100;
  assert.ok(count(shoot(scene, { width: 160 }).picture, isGreen) > 10);
  scene.other.safeUntilTick = 10;
  const { picture } = shoot(scene, { width: 160 });
  assert.equal(
    count(picture, (pixel) => redOf(pixel) < 90),
    0,
  );
  assert.ok(count(picture, (pixel) => pixel !== GREY) > 50);
});

test('a player is named and emphasised only if they can be seen', () => {
  const { viewport, framebuffer } = shoot(meet('u'), { supersampling: 4 });
  assert.deepEqual(
    viewport.heads.map(({ player, x, y }) => [player.name, Math.round(x), Math.round(y)]),
    [['bob', 40, 20]],
  );
  assert.deepEqual(
    framebuffer.emphases.map(({ x, width }) => Math.round(x + width / 2)),
    [160],
  );
  const hidden = shoot(meet('1'));
  assert.deepEqual([hidden.viewport.heads, hidden.framebuffer.emphases], [[], []]);
  const lintel = meet('l');
  assert.deepEqual([shoot(lintel).viewport.heads.length, shoot(lintel).framebuffer.emphases.length], [0, 1]);
});
