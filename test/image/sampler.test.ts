import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawRow, PLAIN_MAPPING } from '../../src/image/sampler.ts';
import { Texture } from '../../src/image/texture.ts';
import { Clip } from '../../src/world/map/clip.ts';
import { Playback, plainMaterial } from '../../src/world/map/material.ts';
import { bitmap } from '../support/files.ts';

const BORDER = 99;
const across = new Texture(bitmap(3, 1, (x) => x + 1));
const down = new Texture(bitmap(1, 3, (_, y) => y + 1));

function sample(texture, u, v, mapping = {}, { seconds = 0, footprint = 0, behind, light = [1, 1, 1] } = {}) {
  const span = {
    x: 0,
    y: 0,
    count: 1,
    u,
    v,
    stepU: 0,
    stepV: 0,
    footprintU: footprint,
    footprintV: footprint,
  };
  const target = bitmap(1, 1, () => behind ?? 0);
  const whole = { ...PLAIN_MAPPING, border: 0xff000000 | BORDER, ...mapping };
  const [red, green, blue] = light;
  drawRow(
    target,
    span,
    { texture, mapping: whole, seconds, blends: behind !== undefined },
    { red, green, blue },
  );
  return target.pixels[0] & 0xffffff;
}

const texelsOf = ({ pixels, offset, stride, width, height }) =>
  Array.from(
    { length: width * height },
    (_, i) => pixels[offset + Math.floor(i / width) * stride + (i % width)],
  );

const PLACES = [-1.1, -1, -0.5, -0.1, 0, 0.5, 0.99, 1, 1.1, 1.9, 2, 2.5];
const EXPECTED = {
  wrap: [3, 1, 2, 3, 1, 2, 3, 1, 1, 3, 1, 2],
  mirror: [3, 3, 2, 1, 1, 2, 3, 3, 3, 1, 1, 2],
  clamp: [1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3, 3],
  border: [BORDER, BORDER, BORDER, BORDER, 1, 2, 3, BORDER, BORDER, BORDER, BORDER, BORDER],
};

for (const [mode, expected] of Object.entries(EXPECTED)) {
  test(`${mode} addresses U and V inside, at and beyond the edges, whatever the other axis does`, () => {
    for (const other of Object.keys(EXPECTED)) {
      assert.deepEqual(
        PLACES.map((u) => sample(across, u, 0.5, { addressU: mode, addressV: other })),
        expected,
      );
      assert.deepEqual(
        PLACES.map((v) => sample(down, 0.5, v, { addressU: other, addressV: mode })),
        expected,
      );
    }
  });
}

test('scale multiplies UV, and scroll adds to it each second', () => {
  assert.equal(sample(across, 0.25, 0, { scaleU: 2 }), 2);
  assert.equal(sample(across, 0.1, 0, { scrollU: 0.2 }, { seconds: 2 }), 2);
  assert.equal(sample(down, 0, 0.1, { scrollV: -0.2 }, { seconds: 100_001 }), 3);
});

test('a distant checkerboard is an even grey', () => {
  const checks = new Texture(bitmap(64, 64, (x, y) => ((x + y) % 2 ? 0xfefefe : 0)));
  for (const u of [0.1, 0.37, 0.8]) assert.equal(sample(checks, u, u, {}, { footprint: 0.1 }), 0x7f7f7f);
});

test("an atlas's neighbours bleed into no mip level", () => {
  const isInside = (x, y) => x >= 3 && x < 10 && y >= 5 && y < 10;
  const part = new Texture(
    bitmap(16, 16, (x, y) => (isInside(x, y) ? 0x00ff00 : 0xff00ff)),
    { x: 3, y: 5, width: 7, height: 5 },
  );
  for (let level = 0; level < 25; level++) {
    assert.deepEqual(
      new Set(texelsOf(part.level(level % 5, Math.floor(level / 5)))),
      new Set([0xff00ff00 | 0]),
    );
  }
});

test('frames share their image, and however they overlap, their mip levels stay near its size', () => {
  const image = bitmap(256, 256, (x, y) => x * y);
  const frames = Array.from(
    { length: 200 },
    (_, i) => new Texture(image, { x: i % 16, y: i >> 4, width: 240, height: 240 }),
  );
  assert.ok(frames.every((frame) => frame.level(0, 0).pixels === image.pixels));
  const firsts = frames.map((frame) => frame.level(1, 0));
  const kept = frames.flatMap((frame) => frame.levels.slice(1).filter(Boolean));
  assert.ok(kept.reduce((sum, { pixels }) => sum + pixels.length, 0) < 5 * image.pixels.length);
  assert.deepEqual(frames[0].level(1, 0), firsts[0]);
});

test('a shrunken edge mixes the sprite with what is behind it, with no dark fringe', () => {
  const half = new Texture(bitmap(2, 2, (x) => (x ? 0xffffff : undefined)));
  assert.equal(sample(half, 0.1, 0.1, {}, { behind: 0x123456 }), 0x123456);
  assert.ok(sample(half, 0.1, 0.1, {}, { behind: 0xffffff, footprint: 1 }) >= 0xfdfdfd);
});

test('light scales each channel, and stops at white', () => {
  assert.equal(sample(Texture.ofColor(0x808080), 0, 0, {}, { light: [3, 1, 0.5] }), 0xff8040);
});

const clipOf = (last) =>
  new Clip([
    { texture: 'a', ticks: 2, next: 1 },
    { texture: 'b', ticks: 1, next: 2 },
    { texture: 'c', ticks: 3, next: last },
  ]);
const played = (clip) => Array.from({ length: 14 }, (_, age) => clip.textureAt(age)).join('');

test('a clip loops to its start', () => {
  assert.equal(played(clipOf(0)), 'aabcccaabcccaa');
  assert.equal(clipOf(0).hasEnded(1000), false);
  assert.equal(clipOf(0).ticksUntilChange(9), 3);
});

test('a clip loops to a middle frame', () => {
  assert.equal(played(clipOf(1)), 'aabcccbcccbccc');
});

test('a clip ends on its last frame, and says so', () => {
  const clip = clipOf(undefined);
  assert.equal(played(clip), 'aabccccccccccc');
  assert.deepEqual([clip.hasEnded(5), clip.hasEnded(6), clip.ticksUntilChange(6)], [false, true, Infinity]);
});

test('each actor has its own place in a shared clip', () => {
  const material = { ...plainMaterial(across), clips: new Map([['death', clipOf(undefined)]]) };
  const [early, late] = [new Playback(material), new Playback(material)];
  early.play('death', 10);
  late.play('death', 14);
  early.play('death', 15);
  assert.deepEqual([early.hasEnded(16), late.hasEnded(16)], [true, false]);
});
