import assert from 'node:assert/strict';
import { test } from 'node:test';
import { during, held, run, total } from './strokes.ts';

for (const delay of [250, 500, 660, 1000]) {
  for (const rate of [10, 25, 40]) {
    test(`repeats after ${delay} ms, ${rate} a second: no dead stop, smooth, and a prompt end`, () => {
      for (const [key, action] of [
        ['w', 'forward'],
        ['l', 'turn-right'],
      ]) {
        const holds = [held(key, 5, 2000, delay, rate), held(key, 4003, 6000, delay, rate)];
        const ticks = run(holds.flat(), 8000);
        for (const strokes of holds) {
          const [start, last] = [strokes[0][0], strokes.at(-1)[0]];
          assert.ok(during(ticks, start, last).every((tick) => tick[action] > 0));
          assert.ok(during(ticks, strokes[2][0], last).every((tick) => tick[action] === 100));
          assert.equal(total(during(ticks, last + 150, last + 1500), action, 1), 0);
        }
      }
    });

    test(`repeats after ${delay} ms, ${rate} a second: a tap is a small step, before and after a hold`, () => {
      for (const phase of [0, 7, 16]) {
        const ticks = run(
          [
            [phase, 'l'],
            [2000 + phase, 'w'],
            ...held('s', 4000, 6000, delay, rate),
            [7000 + phase, 'l'],
            [9000 + phase, 'w'],
          ],
          11_000,
        );
        for (const part of [during(ticks, 0, 3999), during(ticks, 6900, 11_000)]) {
          const [degrees, cells] = [total(part, 'turn-right', 2), total(part, 'forward', 0.05)];
          assert.ok(
            degrees > 5 && degrees <= 15 && cells > 0.3 && cells <= 1,
            `${degrees}° and ${cells} cells`,
          );
        }
      }
    });
  }
}

test('walking goes on while a later key has the repeats, and the turn ends with its key', () => {
  const ticks = run([...held('w', 0, 1500), ...held('l', 1510, 3500)], 5000);
  assert.ok(during(ticks, 750, 3490).every((tick) => tick.forward === 100));
  assert.ok(during(ticks, 2250, 3490).every((tick) => tick['turn-right'] === 100));
  assert.equal(total(during(ticks, 3650, 5000), 'turn-right', 1), 0);
});

test('two keys pressed together both count, in either order', () => {
  for (const [first, second] of ['wl', 'lw']) {
    const ticks = run([[0, first], ...held(second, 30, 2000)], 2000);
    assert.ok(during(ticks, 800, 1950).every((tick) => tick.forward === 100 && tick['turn-right'] === 100));
  }
});

test('a key that was let go does not come back with the next one', () => {
  const after = (strokes, action) => total(during(run(strokes, 4000), 1700, 4000), action, 1);
  assert.equal(after([...held('w', 0, 1500), ...held('l', 1620, 3500)], 'forward'), 0);
  assert.equal(after([...held('l', 0, 1500), ...held('w', 1510, 3500)], 'turn-right'), 0);
  assert.equal(after([...held('w', 0, 1500), ...held('s', 1510, 3500)], 'forward'), 0);
});

test('a held toggle does not flutter', () => {
  assert.equal(total(run([...held('w', 0, 1500), ...held('m', 2000, 4000)], 5000), 'map', 1), 1);
});

test('with releases, a key lasts just as long as it is down, and a brief one is not lost', () => {
  const ticks = run(
    [
      [1, 'w', 'press'],
      [1001, 'w', 'release'],
      [1502, 'l', 'press'],
      [1504, 'l', 'release'],
    ],
    3000,
  );
  assert.deepEqual([total(ticks, 'forward', 1), total(ticks, 'turn-right', 1)], [60, 1]);
});

test('losing focus releases every key', () => {
  const ticks = run(
    [
      [0, 'w', 'press'],
      [0, 'l'],
      [50, 'blur'],
    ],
    2000,
  );
  assert.ok(during(ticks, 51, 2000).every((tick) => Object.keys(tick).length === 1));
});
