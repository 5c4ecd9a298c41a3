import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TypedKeys } from '../../src/app/input/typed-keys.ts';
import { openBundledLevels } from '../../src/app/open.ts';
import { during, held, run, total } from './strokes.ts';
import { typeThrough } from './typist.ts';

const walks = (ticks, start, end, action = 'forward') =>
  during(ticks, start, end).every((tick) => tick[action] === 100);

test('a held walk goes on through taps of other keys, and ends three seconds after the last', () => {
  const taps = [1510, 2400, 4000, 6500].map((at, i) => [at, ['space', 'l', 'm', 'y'][i]]);
  for (const [key, action] of [
    ['w', 'forward'],
    ['s', 'back'],
  ]) {
    const ticks = run([...held(key, 0, 1500), ...taps], 11_000);
    assert.ok(walks(ticks, 750, 9490, action));
    assert.equal(total(during(ticks, 9520, 11_000), action, 1), 0);
  }
});

test('so does one that a key with no action interrupts', () => {
  assert.ok(walks(run([...held('w', 0, 1500), [1510, 'y']], 5000), 750, 4400));
});

test('W or S ends a walk that goes on by itself, and so does losing the focus', () => {
  for (const key of ['w', 's', 'blur']) {
    const ticks = run([...held('w', 0, 1500), [1510, 'space'], [2500, key]], 5000, 660);
    assert.ok(walks(ticks, 750, 2490));
    assert.equal(total(during(ticks, key === 'w' ? 3230 : 2510, 5000), 'forward', 1), 0);
  }
});

test('a tap of W and a tap of another key start no lasting walk', () => {
  assert.equal(
    total(
      during(
        run(
          [
            [0, 'w'],
            [300, 'space'],
          ],
          4000,
          660,
        ),
        720,
        4000,
      ),
      'forward',
      1,
    ),
    0,
  );
});

test('a walk and a turn pressed together: the walk outlasts the turn', () => {
  const ticks = run([[0, 'w'], ...held('l', 30, 2000)], 4000, 660);
  assert.ok(walks(ticks, 750, 4000));
  assert.equal(total(during(ticks, 2150, 4000), 'turn-right', 1), 0);
});

for (const [delay, walk, turn] of [
  [250, 100, 45],
  [500, 80, 20],
  [660, 60, 15],
]) {
  test(`with a delay of ${delay} ms remembered, a first hold keeps ${walk}% of a walk and ${turn}% of a turn`, () => {
    for (const [key, action, least, perTick, most] of [
      ['w', 'forward', walk, 0.05, 1.5],
      ['l', 'turn-right', turn, 2, 20],
    ]) {
      const hold = run(held(key, 5, 2000, delay), 2000, delay);
      assert.ok(during(hold, 10, 1950).every((tick) => tick[action] >= least));
      for (const phase of [0, 7, 16]) {
        assert.ok(total(run([[phase, key]], 2000, delay), action, perTick) <= most);
      }
    }
  });
}

test('a remembered delay that is wrong is put right by the first hold', () => {
  const ticks = run([...held('w', 0, 2000, 900), ...held('w', 4000, 6000, 900)], 6000, 250);
  assert.ok(during(ticks, 4010, 5950).every((tick) => tick.forward > 40));
});

test('R turns running on and off, with releases or without', () => {
  const kitty = (at) => [
    [at, 'r', 'press'],
    [at + 40, 'r', 'repeat'],
    [at + 80, 'r', 'release'],
  ];
  for (const strokes of [
    [
      [100, 'r'],
      [2000, 'r'],
    ],
    [...kitty(100), ...kitty(2000)],
  ]) {
    const ticks = run(strokes, 3000);
    assert.ok(walks(ticks, 110, 1990, 'run'));
    assert.equal(total(ticks, 'run', 1), 114);
  }
});

test('S stops a walk that goes on by itself with no more than a short step back', () => {
  const ticks = run([...held('w', 0, 1500), [1510, 'space'], [2500, 's']], 5000, 660);
  assert.ok(total(ticks, 'back', 0.05) < 0.4);
});

test('drumming on a turning key reaches full speed, but not in a script', () => {
  const taps = [0, 160, 320, 480, 1500].map((at) => [at, 'l']);
  const strengths = (delay) =>
    taps.map(([at]) => during(run(taps, 2000, delay), at + 20, at + 40)[0]['turn-right']);
  assert.deepEqual(strengths(660), [55, 80, 100, 100, 55]);
  assert.deepEqual(strengths(undefined), [55, 55, 55, 55, 55]);
});

test('a side-step is not carried along by a walk that follows it, but is by a turn', () => {
  const sideways = (key) =>
    total(during(run([[0, 'a'], ...held(key, 300, 3000)], 3000, 660), 310, 3000), 'strafe-left', 0.05);
  assert.ok(sideways('w') === 0 && sideways('l') > 5);
});

test('the bot can win the Keep with no releases and 80 ms of delay', () => {
  const { seconds } = typeThrough(openBundledLevels('keep')[0], {
    hasReleases: false,
    delay: 80,
    seed: 0,
    limitSeconds: 120,
  });
  assert.ok(seconds < 120);
});

test('a tap is no longer for being heard while the loop is behind', () => {
  const keys = new TypedKeys(660);
  keys.type('turn-left', 500);
  const strengths = [0, 400, 490, 600].map((now) => {
    const actions = {};
    keys.poll(now, actions);
    return actions['turn-left'];
  });
  assert.deepEqual(strengths, [undefined, undefined, 55, 55]);
});
