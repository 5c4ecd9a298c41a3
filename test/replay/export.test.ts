import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { GifReader } from 'omggif';
import { squaredDistance } from '../../src/image/color.ts';
import { CastAnimation } from '../../src/replay/export/cast.ts';
import { Film } from '../../src/replay/export/film.ts';
import { fit } from '../../src/replay/export/fit.ts';
import { control, depthOf, header, image, TRAILER } from '../../src/replay/export/gif/blocks.ts';
import { GifAnimation } from '../../src/replay/export/gif/gif.ts';
import { Lzw } from '../../src/replay/export/gif/lzw.ts';
import { RunChooser } from '../../src/replay/export/gif/runs.ts';
import { screenshot } from '../../src/replay/export/raster.ts';
import { Script } from '../../src/replay/script.ts';
import { UNKNOWN } from '../../src/terminal/cells.ts';
import { decibels } from '../support/simulated-link.ts';
import { project } from './support.ts';

const SIZE = { columns: 48, rows: 14 };
const filmOf = (lines, view = {}) =>
  new Film(new Script(project(`halfcast-replay 1\nsize 48x14\nenemies asleep\n${lines}`)('a.replay')), view);
const walk = filmOf('walk-to 13.5 20.5\nturn-to 60');
const openGif = (sink) => new GifAnimation(sink, SIZE, 4);

function exported(film, request, open = openGif) {
  let parts = [];
  const restart = () => {
    parts = [];
    return { write: (data) => parts.push(Buffer.from(data)) };
  };
  const work = fit(film, { restart, open }, { fps: 20, isFpsChosen: false, mostBytes: Infinity, ...request });
  for (;;) {
    const { done, value } = work.next();
    if (done) return value && { ...value, file: Buffer.concat(parts) };
  }
}

test('another decoder reads back whatever LZW is given', () => {
  const lzw = new Lzw(400_000);
  const runs = fc.array(fc.tuple(fc.nat(254), fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 60 }))), {
    minLength: 1,
    maxLength: 6000,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.constantFrom(1, 3, 4, 63, 255), runs, (count, pairs) => {
      const indices = Uint8Array.from(
        pairs.flatMap(([entry, length]) => Array(length).fill(1 + (entry % count))),
      ).subarray(0, 65_535);
      const colors = Int32Array.from({ length: count }, (_, entry) => entry + 1);
      const compressed = lzw.compress(indices, depthOf(colors));
      const gif = Buffer.concat([
        header(indices.length, 1),
        control(5, true),
        image(indices.length, 1, colors, compressed),
        TRAILER,
      ]);
      const rgba = new Uint8Array(4 * indices.length);
      new GifReader(gif).decodeAndBlitFrameRGBA(0, rgba);
      return indices.every((index, i) => rgba[4 * i + 2] === index);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('runs give up detail that is worth less than their price, but never text', () => {
  const choose = (price, { isText = 0, shown = UNKNOWN } = {}) => {
    const strip = {
      wanted: Int32Array.of(10, 10, 20, 10, 200),
      shown: new Int32Array(5).fill(shown),
      nearest: Uint8Array.of(0, 0, 1, 0, 2),
      isText: new Uint8Array(5).fill(isText),
      indices: new Uint8Array(5),
    };
    new RunChooser(strip).choose(Int32Array.of(10, 20, 200), price);
    return [...strip.indices].join('');
  };
  assert.deepEqual(
    [choose(0), choose(49), choose(51), choose(51, { isText: 1 })],
    ['11213', '11213', '11113', '11213'],
  );
  assert.equal(choose(200, { shown: 13 }), '00003');
});

test('a GIF is as close to the truth as it says, text and fine glyphs included, and lasts as long as its script', () => {
  for (const [glyphs, mostBytes, least] of [
    ['half', Infinity, 39],
    ['half', 200_000, 28],
    ['fine', Infinity, 38],
  ]) {
    const film = filmOf('hold forward 90\npress help\nhold turn-right 30', { glyphs });
    const { file, fps, meanSquaredError } = exported(film, { mostBytes });
    const gif = new GifReader(file);
    const canvas = new Uint8Array(4 * gif.width * gif.height);
    let [frame, hundredths, error, count] = [0, 0, 0, 0];
    for (const { client, time } of film.frames(fps)) {
      for (; hundredths <= Math.round(100 * time); hundredths += gif.frameInfo(frame++).delay) {
        gif.decodeAndBlitFrameRGBA(frame, canvas);
      }
      for (const [i, pixel] of screenshot(client.compose(), 4).pixels.entries()) {
        error += squaredDistance(pixel, (canvas[4 * i] << 16) | (canvas[4 * i + 1] << 8) | canvas[4 * i + 2]);
        count += 3;
      }
    }
    assert.ok(decibels(error / count) > least, `${decibels(error / count)} dB`);
    assert.ok(Math.abs(decibels(error / count) - decibels(meanSquaredError)) < 1.5);
    assert.ok(hundredths >= 200 && hundredths <= 204 && gif.loopCount() === 0);
  }
});

test('a size is met and used, by quality first and then by frame rate', () => {
  for (const [open, fps] of [
    [openGif, 20],
    [(sink) => new CastAnimation(sink, SIZE, { isJson: true }), 60],
  ]) {
    const best = exported(walk, { fps }, open);
    const [roomy, snug, tight] = [1.5, 0.6, 0.15].map((share) =>
      exported(walk, { fps, mostBytes: share * best.bytes }, open),
    );
    const figures = [best, roomy, snug, tight]
      .map((one) => `${one.bytes} B, ${one.fps} fps, error ${one.meanSquaredError}`)
      .join('\n');
    assert.ok(roomy.fps === fps && roomy.meanSquaredError < 1.2 * best.meanSquaredError, figures);
    assert.ok(
      snug.fps >= 20 && tight.fps < snug.fps && tight.meanSquaredError > snug.meanSquaredError,
      figures,
    );
    for (const [{ file, bytes }, share] of [
      [snug, 0.6],
      [tight, 0.15],
    ]) {
      assert.ok(
        file.length === bytes && bytes <= share * best.bytes && bytes > 0.75 * share * best.bytes,
        figures,
      );
    }
    assert.equal(exported(walk, { fps, mostBytes: 1000 }, open), undefined);
  }
});

test('a chosen frame rate is kept where the usual one would give way', () => {
  const mostBytes = 0.4 * exported(walk).bytes;
  assert.ok(exported(walk, { mostBytes }).fps < 20);
  assert.equal(exported(walk, { mostBytes, isFpsChosen: true }).fps, 20);
});

test('a lossless cast fits by frame rate alone, and a script with no ticks still makes a frame', () => {
  const open = (sink) => new CastAnimation(sink, SIZE, { exact: true });
  const { bytes, fps, meanSquaredError } = exported(walk, { fps: 60, mostBytes: 400_000 }, open);
  assert.ok(bytes <= 400_000 && fps < 60 && meanSquaredError === 0);
  assert.equal(new GifReader(exported(filmOf(''), { mostBytes: 1e6 }).file).numFrames(), 1);
});
