import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { FrameStream } from '../../src/app/session/frame-stream.ts';
import { squaredDistance } from '../../src/image/color.ts';
import { Random } from '../../src/math/random.ts';
import { screenshot } from '../../src/replay/export/raster.ts';
import { Simulation } from '../../src/replay/simulation.ts';
import { Cells, UNKNOWN } from '../../src/terminal/cells.ts';
import { Encoder } from '../../src/terminal/encoding/encoder.ts';
import { toAnsiLines } from '../../src/terminal/encoding/exact-row.ts';
import { GLYPHS } from '../../src/terminal/encoding/glyphs.ts';
import { roundToPalette } from '../../src/terminal/encoding/palette.ts';
import { CLEAR_SCREEN, ENTER_SCREEN } from '../../src/terminal/modes.ts';
import { assertShows, Emulator } from '../support/emulator.ts';
import { arena, bitmap, folder, KEYS, sceneDocument, TEXTURED_KEYS } from '../support/files.ts';
import { needs, tmuxServer, until } from '../support/pty.ts';
import { decibels } from '../support/simulated-link.ts';

const LOSSY = { colorMode: 'truecolor', exact: false };
const EXACT = { colorMode: 'truecolor', exact: true };
const SIZE = { columns: 80, rows: 24 };
const text = (bytes) => Buffer.from(bytes).toString();

function cellsOf({ columns, rows }, colorAt) {
  const cells = new Cells({ columns, rows });
  cells.setPicture(bitmap(columns, 2 * rows, colorAt));
  return cells;
}

/** Worked out from the pictures, dot by dot, so that it owes nothing to the encoder's own sums. */
function meanSquaredError(shown, wanted) {
  const [a, b] = [shown, wanted].map((cells) => screenshot(cells, 4).pixels);
  return a.reduce((sum, color, i) => sum + squaredDistance(color, b[i]), 0) / (3 * a.length);
}

/** A player who walks and turns in a hall. Each call is one frame. */
function wanderer(keys, options = LOSSY, glyphs = 'half') {
  const size = SIZE;
  const simulation = new Simulation(
    sceneDocument(keys + arena(13, (x, y) => (x % 4 === 0 && y % 3 === 1 ? '1' : '0'))),
    { size },
  );
  const stream = new FrameStream(size, options);
  simulation.client.glyphs = glyphs;
  return (actions, budget) => {
    simulation.run({ kind: 'hold', actions, ticks: 1 });
    const bytes = Buffer.from(stream.frame(simulation.client, budget));
    return { bytes, encoder: stream.encoder, wanted: simulation.client.cells };
  };
}
const MOVING = { forward: 100, 'turn-right': 100 };

test("the encoder's model is the emulator's screen after any frames, budgets and resizes", async () => {
  const sizes = fc.record({
    columns: fc.integer({ min: 2, max: 50 }),
    rows: fc.integer({ min: 1, max: 12 }),
  });
  const frames = fc.record({
    resize: fc
      .option(sizes, { freq: 2, nil: undefined })
      .map((size) => (size && size.columns % 4 === 0 ? size : undefined)),
    pan: fc.integer({ min: -9, max: 9 }),
    bend: fc.integer({ min: 0, max: 4 }),
    isFine: fc.boolean(),
    isHurried: fc.boolean(),
    noise: fc.constantFrom(0, 0, 6, 255),
    budget: fc.oneof(fc.constant(Infinity), fc.integer({ min: 0, max: 1500 })),
    label: fc.option(fc.tuple(fc.nat(30), fc.nat(5), fc.constantFrom('Door opened', 'é─┐♥', '\x1b[2J漢'))),
  });
  const options = fc.record({
    colorMode: fc.constantFrom('truecolor', 'truecolor', '256'),
    exact: fc.constantFrom(false, false, true),
    isJson: fc.boolean(),
  });
  let shifts = 0;
  await fc.assert(
    fc.asyncProperty(
      sizes,
      options,
      fc.array(frames, { minLength: 5, maxLength: 14 }),
      async (firstSize, settings, sequence) => {
        const random = new Random(1);
        const emulator = new Emulator(firstSize);
        let [size, encoder, offset] = [firstSize, new Encoder(firstSize, settings), 200];
        await emulator.write(ENTER_SCREEN);
        for (const { resize, pan, bend, isFine, isHurried, noise, budget, label } of sequence) {
          if (resize) {
            [size, encoder] = [resize, new Encoder(resize, settings)];
            emulator.resize(size);
          }
          offset -= pan;
          const wanted = cellsOf(
            size,
            (x, y) =>
              (Math.imul(((x + offset) >> 1) * 7 + (y >> 1), 0x9e3779b1) >>> 8) ^ random.between(0, noise),
          );
          for (const [cell, top] of isFine ? wanted.top.entries() : []) {
            if (top !== wanted.bottom[cell]) wanted.shape[cell] = top % GLYPHS.length;
          }
          if (label) wanted.write(...label, 0xffffff, 0x102030);
          const drift = (column) => pan + Math.sign(pan) * bend * ((2 * column) / size.columns - 1) ** 2;
          const before = structuredClone(wanted);
          const bytes = encoder.encode(wanted, { budget, drift, isHurried });
          assert.deepEqual(structuredClone(wanted), before);
          shifts += Number(/\x1b\[\d*[@P]/.test(text(bytes)));
          await emulator.write(bytes);
          assertShows(emulator.cells(), encoder.shown);
          const meant = settings.colorMode === '256' ? roundToPalette(wanted, new Cells(size)) : wanted;
          assert.deepEqual(encoder.shown.text, meant.text);
          for (const [cell, character] of meant.text.entries()) {
            if (character || settings.exact) assert.ok(encoder.shown.matches(meant, cell));
          }
          if (budget < Infinity) continue;
          const error = meanSquaredError(encoder.shown, meant);
          assert.ok(decibels(error) >= 40 && Math.abs(error - encoder.meanSquaredError()) < 0.2);
        }
      },
    ),
    { seed: 7, numRuns: 90, endOnFailure: true },
  );
  assert.ok(shifts > 30);
});

test("the encoder's model is real tmux's screen", needs('tmux'), async (context) => {
  const frame = wanderer(TEXTURED_KEYS);
  const frames = Array.from({ length: 40 }, (_, i) =>
    frame(
      { [i < 20 ? 'turn-right' : 'turn-left']: 100, ...(i === 30 && { help: 100 }) },
      i % 3 ? 3000 : Infinity,
    ),
  );
  const stream = Buffer.concat([
    Buffer.from(ENTER_SCREEN),
    ...frames.map(({ bytes }) => bytes),
    Buffer.from('\x1b]2;done\x07'),
  ]);
  assert.match(stream.toString(), /\x1b\[\d*@/);
  assert.match(stream.toString(), /\x1b\[\d*P/);
  const tmux = tmuxServer();
  tmux('new-session', '-d', '-x', '80', '-y', '24', `cat ${folder({ stream })('stream')}; sleep 60`);
  context.after(() => tmux('kill-server'));
  await until(() => tmux('display', '-p', '#{pane_title}').includes('done'));
  const emulator = new Emulator(SIZE);
  await emulator.write(tmux('capture-pane', '-p', '-e', '-N').replace(/\n$/, '').replaceAll('\n', '\r\n'));
  assertShows(emulator.cells(), frames.at(-1).encoder.shown);
});

test('an exact frame takes only ▀ and spaces, and sets only the colours that change', () => {
  const [tops, bottoms] = [
    [1, 2, 1, 2, 3],
    [2, 1, 1, 2, 2],
  ];
  const size = { columns: 5, rows: 1 };
  const bytes = new Encoder(size, EXACT).encode(cellsOf(size, (x, y) => (y ? bottoms : tops)[x]));
  assert.equal(
    text(bytes),
    '\x1b[?2026h\x1b[H\x1b[38;2;0;0;1;48;2;0;0;2m▀\x1b[38;2;0;0;2;48;2;0;0;1m▀ \x1b[48;2;0;0;2m \x1b[38;2;0;0;3m▀\x1b[?2026l',
  );
});

test('only changed cells are sent, and at rest nothing is', () => {
  const encoder = new Encoder(SIZE, EXACT);
  const dotted = () => cellsOf(SIZE, (x, y) => ((x === 11 || x === 70) && y >> 1 === 4 ? 9 : 0));
  encoder.encode(cellsOf(SIZE, () => 0));
  assert.equal(text(encoder.encode(dotted())), '\x1b[?2026h\x1b[5;12H\x1b[48;2;0;0;9m \x1b[58C \x1b[?2026l');
  assert.equal(encoder.encode(dotted(), { trailer: 'query' }).length, 0);
});

test('the last cell of the last row does not scroll the screen', async () => {
  const emulator = new Emulator(SIZE);
  const wanted = cellsOf(SIZE, (x, y) => x * 256 + y);
  await emulator.write(ENTER_SCREEN + CLEAR_SCREEN + text(new Encoder(SIZE, EXACT).encode(wanted)));
  assertShows(emulator.cells(), wanted);
});

test('a shot prints as plain lines', async () => {
  const wanted = cellsOf({ columns: 9, rows: 3 }, (x, y) => (x >> 2) * 70 + (y >> 2));
  const emulator = new Emulator(SIZE);
  await emulator.write(text(toAnsiLines(wanted, 'truecolor')).replaceAll('\n', '\r\n'));
  assertShows(emulator.cells(wanted), wanted);
});

test('with bytes to spare every frame in motion has 40 dB, for under a quarter of the bytes of exact ones', () => {
  const [lossy, exact] = [wanderer(TEXTURED_KEYS), wanderer(TEXTURED_KEYS, EXACT)];
  let balance = 0;
  for (let i = 0; i < 50; i++) {
    const { bytes, encoder } = lossy(MOVING);
    assert.ok(decibels(encoder.meanSquaredError()) >= 40);
    balance += exact(MOVING).bytes.length / 4 - bytes.length;
  }
  assert.ok(balance > 0);
});

test('frames keep to their budget; when motion stops each cell only improves, until it is exact and output ends', () => {
  const frame = wanderer(TEXTURED_KEYS);
  const errorsOf = ({ encoder: { shown }, wanted }) =>
    Array.from(shown.top, (top, cell) => {
      if (wanted.text[cell] || shown.text[cell]) return 0;
      return top === UNKNOWN
        ? Infinity
        : squaredDistance(top, wanted.top[cell]) + squaredDistance(shown.bottom[cell], wanted.bottom[cell]);
    });
  let last;
  for (let i = 0; i < 40; i++) {
    last = frame(MOVING, 2500);
    assert.ok(last.bytes.length < 2500 * 1.1);
  }
  for (let count = 0; !last.encoder.isSettled; count++) {
    const before = errorsOf(last);
    last = frame({}, 2500);
    assert.ok(count < 100 && last.bytes.length < 2500 * 1.1);
    assert.ok(errorsOf(last).every((error, cell) => error <= before[cell]));
  }
  assert.ok(last.encoder.shown.equals(last.wanted));
  assert.equal(frame({}, 2500).bytes.length, 0);
});

test('walls leave no ghosts on a flat floor or ceiling, even on a slow link', () => {
  const frame = wanderer(KEYS);
  let ghosts = 0;
  let flats = 0;
  for (let i = 0; i < 90; i++) {
    const { encoder, wanted } = frame(MOVING, 2500);
    for (const [cell, top] of wanted.top.entries()) {
      if (
        i < 5 ||
        (top !== 0x0a141e && top !== 0x28323c) ||
        top !== wanted.bottom[cell] ||
        top !== wanted.top[cell - 1]
      ) {
        continue;
      }
      flats++;
      ghosts += Number(
        [0, 8, 16].some(
          (shift) => Math.abs(((encoder.shown.top[cell] >> shift) & 255) - ((top >> shift) & 255)) > 12,
        ),
      );
    }
  }
  assert.ok(ghosts < flats / 100, `${ghosts} of ${flats}`);
});

test('256-colour mode sends no 24-bit colour, and settles too', () => {
  const frame = wanderer(TEXTURED_KEYS, { colorMode: '256', exact: false });
  const frames = Array.from({ length: 12 }, (_, i) => frame(i < 3 ? MOVING : {}));
  assert.match(text(frames[0].bytes), /38;5;\d+/);
  assert.ok(frames.every(({ bytes }) => !/[34]8;2;/.test(text(bytes))));
  assert.equal(frames.at(-1).bytes.length, 0);
});

test('no frame has █, and once settled the screen has only ▀ and spaces', async () => {
  const frame = wanderer(TEXTURED_KEYS);
  const emulator = new Emulator(SIZE);
  const frames = Array.from({ length: 18 }, (_, i) => frame(i < 6 ? MOVING : {}));
  const sent = text(Buffer.concat(frames.map(({ bytes }) => bytes)));
  await emulator.write(ENTER_SCREEN + sent);
  assert.deepEqual([sent.includes('▄'), sent.includes('█'), frames.at(-1).bytes.length], [true, false, 0]);
  assert.deepEqual(new Set(emulator.text().match(/[\u2580-\u259f]/g)), new Set('▀'));
});

test('the spaces mode sends no block character, in either colour mode', () => {
  for (const colorMode of ['truecolor', '256']) {
    const frame = wanderer(TEXTURED_KEYS, { colorMode, exact: false }, 'spaces');
    for (let i = 0; i < 12; i++) {
      assert.doesNotMatch(text(frame(i < 6 ? MOVING : {}, i % 2 ? 1500 : Infinity).bytes), /[\u2580-\u259f]/);
    }
  }
});

test('fine glyphs keep 40 dB in motion, and settle to just what was fitted', async () => {
  const frame = wanderer(TEXTURED_KEYS, LOSSY, 'fine');
  const emulator = new Emulator(SIZE);
  await emulator.write(ENTER_SCREEN);
  let last;
  for (let i = 0; i < 18; i++) {
    last = frame(i < 7 ? MOVING : {});
    await emulator.write(last.bytes);
    assert.ok(decibels(meanSquaredError(emulator.cells(), last.wanted)) >= 40);
  }
  assertShows(emulator.cells(), last.wanted);
  assert.ok(new Set(last.wanted.shape).size > 10 && last.bytes.length === 0);
});

test('noise goes without pens and still has 40 dB, but keeps to a budget', () => {
  const random = new Random(2);
  const encoder = new Encoder(SIZE, LOSSY);
  const noise = () => cellsOf(SIZE, () => random.between(0, 0xffffff));
  encoder.encode(noise());
  const wanted = noise();
  const before = encoder.shown.top.slice();
  encoder.encode(wanted);
  assert.ok(decibels(meanSquaredError(encoder.shown, wanted)) >= 40, 'quality');
  assert.ok(
    before.every((top, cell) => encoder.shown.top[cell] === top || wanted.matches(encoder.shown, cell)),
    'no pens',
  );
  assert.ok(encoder.encode(noise(), { budget: 5000 }).length < 5500, 'budget');
});
