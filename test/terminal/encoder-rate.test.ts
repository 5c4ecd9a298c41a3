import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FrameStream } from '../../src/app/session/frame-stream.ts';
import { bundledPath } from '../../src/formats/bundled.ts';
import { rgb, squaredDistance } from '../../src/image/color.ts';
import { Random } from '../../src/math/random.ts';
import { Simulation } from '../../src/replay/simulation.ts';
import { Cells, UNKNOWN } from '../../src/terminal/cells.ts';
import { Encoder } from '../../src/terminal/encoding/encoder.ts';
import { arena, bitmap, sceneDocument, TEXTURED_KEYS } from '../support/files.ts';
import { decibels } from '../support/simulated-link.ts';

// How bytes are spent. Bytes do not vary from run to run, so each ceiling is a few percent above today's.
const LOSSY = { colorMode: 'truecolor', exact: false };
const SIZE = { columns: 80, rows: 24 };
const HALL = sceneDocument(TEXTURED_KEYS + arena(13, (x, y) => (x % 4 === 0 && y % 3 === 1 ? '1' : '0')));

function cellsOf(size, colorAt) {
  const cells = new Cells(size);
  cells.setPicture(bitmap(size.columns, 2 * size.rows, colorAt));
  return cells;
}

function noise(seed) {
  const random = new Random(seed);
  return cellsOf(SIZE, () => random.between(0, 0xffffff) & 0x7f7f7f);
}

const errorAt = (shown, wanted, cell) =>
  squaredDistance(shown.top[cell], wanted.top[cell]) +
  squaredDistance(shown.bottom[cell], wanted.bottom[cell]);

/** The means over 30 frames in the hall, after the first few. */
function play(actions, { budget, options, isHurried = false } = {}) {
  const simulation = new Simulation(HALL, { size: SIZE });
  const stream = Object.assign(new FrameStream(SIZE, { ...LOSSY, ...options }), { isHurried });
  let [bytes, error] = [0, 0];
  for (let i = -4; i < 30; i++) {
    simulation.run({ kind: 'hold', actions, ticks: 1 });
    const { length } = stream.frame(simulation.client, budget);
    if (i < 0) continue;
    bytes += length / 30;
    error += stream.encoder.meanSquaredError() / 30;
  }
  return { bytes, decibels: decibels(error) };
}

for (const [action, ceiling] of [
  ['turn-right', 8000],
  ['turn-left', 8750],
  ['forward', 6800],
]) {
  test(`${action} at 40 dB takes under ${ceiling} bytes a frame`, () => {
    const { bytes } = play({ [action]: 100 });
    assert.ok(bytes < ceiling, String(bytes));
  });
}

test('a scarce budget is spent in full, and the thorough search makes more of it than the hurried one', () => {
  const [thorough, hurried] = [false, true].map((isHurried) =>
    play({ forward: 100 }, { budget: 1500, isHurried }),
  );
  assert.ok(Math.abs(thorough.bytes / 1500 - 1) < 0.05, String(thorough.bytes));
  assert.ok(
    thorough.decibels > 31.2 && thorough.decibels > hurried.decibels + 0.5,
    `${thorough.decibels} ${hurried.decibels}`,
  );
});

test('a lower quality is met, and not exceeded by much', () => {
  const result = play({ forward: 100 }, { options: { decibels: 32 } });
  assert.ok(result.decibels >= 32 && result.decibels < 32.5, String(result.decibels));
});

test('starved rows all get their turn', () => {
  const encoder = new Encoder(SIZE, LOSSY);
  for (let frame = 0; frame < 40; frame++) {
    // Black and white, and new in every frame, so that the first rows could use all the bytes for ever.
    const wanted = cellsOf(SIZE, (x, y) => ((x + y + frame) % 2) * 0xffffff);
    assert.ok(encoder.encode(wanted, { budget: 500 }).length < 600);
  }
  assert.ok(!encoder.shown.top.includes(UNKNOWN));
});

test('with no budget at all a still picture settles in the end', () => {
  const size = { columns: 8, rows: 3 };
  const encoder = new Encoder(size, LOSSY);
  const wanted = cellsOf(size, (x, y) => rgb(30 * x, 40 * y, 7));
  for (let frame = 0; frame < 60; frame++) encoder.encode(wanted, { budget: 0 });
  assert.ok(encoder.isSettled && encoder.shown.equals(wanted));
});

test('noise that needs more pens than there are still gets 40 dB', () => {
  const size = { columns: 200, rows: 60 };
  const random = new Random(3);
  const wanted = cellsOf(size, () => random.between(0, 0xffffff));
  const encoder = new Encoder(size, LOSSY);
  encoder.encode(wanted);
  const error = wanted.top.reduce((sum, _, cell) => sum + errorAt(encoder.shown, wanted, cell), 0);
  assert.ok(decibels(error / (6 * wanted.top.length)) >= 40);
});

test('on a slow link, emphasised cells get less error than they would without', () => {
  const region = [...noise(0).top.keys()].filter((cell) => cell % 80 >= 30 && cell % 80 < 40);
  const [plain, emphasised] = [0, 1].map((emphasis) => {
    const encoder = new Encoder(SIZE, LOSSY);
    let wanted;
    for (let frame = 0; frame < 6; frame++) {
      wanted = noise(frame);
      for (const cell of region) wanted.emphasis[cell] = emphasis;
      encoder.encode(wanted, { budget: 5000 });
    }
    return region.reduce((sum, cell) => sum + errorAt(encoder.shown, wanted, cell), 0);
  });
  assert.ok(emphasised < 0.8 * plain, `${emphasised} ${plain}`);
});

test('on the slowest link, debris goes within a third of a second', () => {
  const simulation = new Simulation(HALL, { size: SIZE });
  const stream = new FrameStream(SIZE, LOSSY);
  const framesWrong = new Uint8Array(SIZE.columns * SIZE.rows);
  let last = new Cells(SIZE).top;
  let longest = 0;
  // 12 frames a second, of 0.6 bytes a cell.
  for (let frame = 0; frame < 60; frame++) {
    simulation.run({
      kind: 'hold',
      actions: { [frame % 30 < 15 ? 'strafe-left' : 'strafe-right']: 40 },
      ticks: 5,
    });
    stream.frame(simulation.client, 1150);
    const { shown } = stream.encoder;
    for (const [cell, top] of shown.top.entries()) {
      const stands = top === last[cell] && errorAt(shown, simulation.client.cells, cell) > 6 * 22 ** 2;
      framesWrong[cell] = stands ? framesWrong[cell] + 1 : 0;
    }
    last = shown.top.slice();
    if (frame > 5) longest = Math.max(longest, ...framesWrong);
  }
  assert.ok(longest > 0 && longest <= 4, String(longest));
});

test('a still part becomes exact beside one that keeps moving', () => {
  const encoder = new Encoder(SIZE, LOSSY);
  let wanted;
  for (let frame = 0; frame < 32; frame++) {
    wanted = cellsOf(SIZE, (x, y) => (x === 0 ? frame * 0x080808 : rgb(x, y, x + y)));
    encoder.encode(wanted);
  }
  assert.ok(wanted.top.every((_, cell) => cell % 80 === 0 || encoder.shown.matches(wanted, cell)));
});

test("the manual's worked example gives the bytes that it says", () => {
  const page = readFileSync(bundledPath('docs/encoder.md'), 'utf8');
  const [picture, frame] = [...page.matchAll(/```text\n([^`]*)```/g)].map((match) => match[1]);
  const colors = { s: rgb(90, 140, 200), t: rgb(92, 142, 202), W: rgb(160, 80, 40), g: rgb(30, 110, 50) };
  const rows = picture
    .trim()
    .split('\n')
    .map((row) => row.split(' '));
  const size = { columns: rows[0].length, rows: rows.length / 2 };
  const wanted = cellsOf(size, (x, y) => colors[rows[y][x]]);
  const [lossy, exact] = [false, true].map((isExact) =>
    Buffer.from(new Encoder(size, { ...LOSSY, exact: isExact }).encode(wanted)),
  );
  const names = { '\x1b': 'ESC', '\v': 'VT', '\b': 'BS', '\r': 'CR', ' ': '·' };
  assert.equal(
    lossy.toString().replace(/[\x1b\v\b\r ]/g, (code) => names[code]),
    frame.replace(/#.*|\s/g, ''),
  );
  assert.ok(
    page.includes(`${lossy.length} bytes`) && page.includes(`takes ${exact.length}`),
    `${lossy.length} ${exact.length}`,
  );
});

test('a weapon that holds still in a turn is not slid away and sent again', () => {
  const [scene, weapon] = [1, 2].map((seed) => noise(seed));
  const encoder = new Encoder(SIZE, LOSSY);
  const sizes = Array.from({ length: 6 }, (_, frame) => {
    const wanted = cellsOf(SIZE, (x, y) => {
      const [source, column] = x >= 28 && x < 52 ? [weapon, x] : [scene, (x + 2 * frame) % 80];
      return (y % 2 ? source.bottom : source.top)[(y >> 1) * 80 + column];
    });
    return encoder.encode(wanted, { drift: () => -2 }).length;
  });
  // The weapon is 30% of the picture, and what comes into view is 5%.
  assert.ok(sizes[5] < 0.2 * sizes[0], String(sizes));
});
