import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arena, TEXTURED_KEYS } from '../support/files.ts';
import { decibelsFromTracer } from '../support/ray-tracer.ts';
import { enter, randomScene, shoot } from './scenes.ts';

function assertNearTracer(context, scene, camera) {
  const { picture } = shoot(scene, { camera, width: 160, fov: 70 });
  const decibels = decibelsFromTracer(picture, scene.world, camera);
  context.diagnostic(`${decibels.toFixed(1)} dB`);
  assert.ok(decibels > 35, `${decibels} dB`);
}

test('a flat scene is within 35 dB of a ray tracer', (context) => {
  const scene = enter(TEXTURED_KEYS + arena(13, (x, y) => (x % 4 === 0 && y % 3 === 1 ? '1' : '0')));
  assertNearTracer(context, scene, { x: 6.2, y: 5.7, z: 0.5, angle: 34, pitch: 0 });
});

for (let seed = 1; seed <= Number(process.env.HALFCAST_SEEDS ?? 4); seed++) {
  test(`random scene ${seed}, with heights, diagonals and glass, is within 35 dB of a ray tracer`, (context) => {
    const scene = randomScene(seed);
    for (let tick = 0; tick < 4 * (seed % 4); tick++) {
      scene.world.terrain.doors.push(5, 2);
      scene.match.step();
    }
    assertNearTracer(context, scene, scene.camera);
  });
}

test('a sealed scene has no cracks: every sample is painted, and none shows what is outside', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const scene = randomScene(seed, { isSealed: true, more: 'ambient 255,255,0' });
    for (let angle = 0; angle < 360; angle += 45) {
      // The middle of a cell and a round angle send rays exactly through corners.
      for (const camera of [
        { ...scene.camera, angle: angle + 7 },
        { ...scene.camera, x: 5.5, y: 5.5, angle },
      ]) {
        const { samples } = shoot(scene, { camera, width: 40 }).framebuffer;
        assert.ok(
          samples.pixels.every((sample) => (sample & 0xff0000ff) >>> 0 === 0xff000000),
          `seed ${seed}, ${angle}°`,
        );
      }
    }
  }
});
