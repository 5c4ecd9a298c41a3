import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../src/math/random.ts';
import { SectorRay } from '../../src/render/cast/sector-ray.ts';
import { arena, KEYS } from '../support/files.ts';
import { enter } from './scenes.ts';

const SIZE = 61;

test('a ray that jumps over hidden blocks still meets all that rises above its line, even once it has moved', () => {
  const random = new Random(1);
  const digit = () => (random.next() < 0.01 ? 9 : random.between(0, 1));
  const rows = Array.from({ length: SIZE }, () => Array.from({ length: SIZE }, digit).join(''));
  const { terrain } = enter(
    `${KEYS}material sky 90,120,170 sky\ncell 0 ceiling sky\n${arena(SIZE)}\nheights bottom\n${rows.join('\n')}\nend\n`,
  ).world;
  let met = 0;
  for (let i = 0; i < 400; i++) {
    if (i % 10 === 9) {
      const cell = random.between(1, SIZE - 2) * SIZE + random.between(1, SIZE - 2);
      terrain.heights.bottoms[cell] = 4;
      terrain.noteChange(cell);
    }
    const [x, y] = [20 + 20 * random.next(), 20 + 20 * random.next()];
    const [east, south, slope] = [random.next() - 0.5, random.next() - 0.5, (random.next() - 0.7) / 40];
    const [all, passing] = [false, true].map((passesOver) => {
      const ray = new SectorRay(terrain);
      const stops = [];
      ray.start(x, y, east, south);
      if (passesOver) ray.passOver(1.5, slope);
      while (ray.next(400)) {
        const rises = ray.sill > Math.max(ray.near.floor, 1.5 + slope * ray.distance);
        if (rises) stops.push(`${ray.far.cell} at ${ray.distance.toFixed(4)}`);
      }
      return stops;
    });
    assert.deepEqual(passing, all);
    met += all.length;
  }
  assert.ok(met > 100);
});
