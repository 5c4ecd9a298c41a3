import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blueOf, redOf } from '../../src/image/color.ts';
import { Game } from '../../src/index.ts';
import { arena, sceneFile } from '../support/files.ts';
import { enter, shoot } from './scenes.ts';

const BASE = `shade 1
fog 0
material grey 200,200,200
material water 20,60,200
material gold 255,215,95
cell 1 wall grey
cell 0 floor grey ceiling grey top 2
cell ~ floor water solid
cell u bottom 0.4 top 2 floor grey
cell p bottom -0.25 top 2 floor grey
cell G door gold lock gold
cell X wall grey exit
`;
const GREY = 0xc8c8c8;

/** The colour of each cell on the map of a level that is `width` cells across. */
function mapOf(scene, width) {
  const { at } = shoot(scene, { showsMap: true });
  return (x, y) => at(79 - 2 * (width - x), 2 + 2 * y);
}

test('the map shows heights, water and doors, each in a colour of its own, and nothing unseen', () => {
  const cell = mapOf(
    enter(`${BASE}11X1111\n1000001\n1000001\n111G111\n1u~0p01\n1000001\n1000001\n100N001\n1111111`),
    7,
  );
  const [high, water, floor, low] = [1, 2, 3, 4].map((x) => cell(x, 4));
  assert.ok(redOf(high) > redOf(floor) && redOf(floor) > redOf(low));
  assert.ok(blueOf(water) > 3 * redOf(water));
  assert.equal(new Set([high, water, floor, low, cell(3, 3), cell(2, 3), cell(3, 7), GREY]).size, 8);
  assert.deepEqual([cell(2, 0), cell(3, 1), cell(3, 7)], [GREY, GREY, 0xffffff]);
});

test('ground that is hidden behind a ledge is not on the map', () => {
  const cell = mapOf(
    enter(`${BASE}cell U bottom 0.9 top 2 floor grey\n11111\n10001\n10001\n1UUU1\n10001\n10N01\n11111`),
    5,
  );
  assert.deepEqual([cell(2, 3) === GREY, cell(2, 2) === GREY], [false, true]);
});

test('the map covers at most an eighth of an 80x24 window when everything has been seen, and less at first', () => {
  const game = new Game(sceneFile(BASE + arena(41)));
  const covered = () =>
    game.pixels().data.filter((byte, i) => i % 4 === 0 && byte !== 200).length / (80 * 48);
  game.press('map');
  assert.ok(covered() > 0.02 && covered() < 0.1, String(covered()));
  game.hold('turn-right', 180);
  assert.ok(covered() > 0.1 && covered() <= 1 / 8, String(covered()));
});

test('the map is the same whether or not frames were drawn, and at whatever size', () => {
  const [watched, blind] = [true, false].map((draws) => {
    const game = new Game('keep', draws ? { columns: 20, rows: 6 } : {});
    for (const [actions, ticks] of [
      ['forward', 120],
      ['use', 30],
      ['forward+turn-left', 60],
    ]) {
      for (let tick = 0; tick < ticks; tick += 3) if (game.hold(actions, 3) && draws) game.pixel(0, 0);
    }
    return game.resize(80, 24).press('map').pixels().data;
  });
  assert.deepEqual(watched, blind);
});
