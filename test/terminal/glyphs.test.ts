import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OPAQUE, squaredDistance } from '../../src/image/color.ts';
import { Random } from '../../src/math/random.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { screenshot } from '../../src/replay/export/raster.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { GLYPHS, INVERSE_GLYPHS, supersamplingFor } from '../../src/terminal/encoding/glyphs.ts';
import { bitmap } from '../support/files.ts';

// What each block inks of a 4x8 grid, from its Unicode name.
const quadrants = (names) => (x, y) => names.includes((y < 4 ? 'U' : 'L') + (x < 2 ? 'l' : 'r'));
const lower = (eighths) => (_, y) => y >= 8 - eighths;
const BLOCKS = {
  '▀': quadrants('Ul Ur'),
  '▄': lower(4),
  '▌': quadrants('Ul Ll'),
  '▐': quadrants('Ur Lr'),
  '▘': quadrants('Ul'),
  '▝': quadrants('Ur'),
  '▖': quadrants('Ll'),
  '▗': quadrants('Lr'),
  '▟': quadrants('Ur Ll Lr'),
  '▙': quadrants('Ul Ll Lr'),
  '▜': quadrants('Ul Ur Lr'),
  '▛': quadrants('Ul Ur Ll'),
  '▚': quadrants('Ul Lr'),
  '▞': quadrants('Ur Ll'),
  '▁': lower(1),
  '▂': lower(2),
  '▃': lower(3),
  '▅': lower(5),
  '▆': lower(6),
  '▇': lower(7),
  '▎': (x) => x < 1,
  '▊': (x) => x < 3,
};
const [INK, PAPER] = [0xf08010, 0x1030c0];

function drawn(columns, rows, glyphs, colorAt) {
  const framebuffer = new Framebuffer(columns, 2 * rows, supersamplingFor(glyphs));
  const { samples } = framebuffer;
  samples.pixels.set(bitmap(samples.width, samples.height, colorAt).pixels);
  framebuffer.downsample();
  return framebuffer;
}

function fitted(framebuffer, glyphs = 'fine') {
  const cells = new Cells({ columns: framebuffer.picture.width, rows: framebuffer.picture.height / 2 });
  cells.setDrawing(framebuffer, glyphs);
  return cells;
}

test('a picture of any block is fitted with that block, or with its inverse and the colours swapped', () => {
  for (const [block, inks] of Object.entries(BLOCKS)) {
    const framebuffer = drawn(3, 2, 'fine', (x, y) =>
      x >> 2 === 1 && y >= 8 && inks(x - 4, y - 8) ? INK : PAPER,
    );
    const cells = fitted(framebuffer);
    const [glyphs, colors] = cells.top[4] === INK ? [GLYPHS, [INK, PAPER]] : [INVERSE_GLYPHS, [PAPER, INK]];
    assert.deepEqual(
      [String.fromCharCode(glyphs[cells.shape[4]]), cells.top[4], cells.bottom[4]],
      [block, ...colors],
    );
    assert.deepEqual(screenshot(cells, 4).pixels, framebuffer.samples.pixels);
  }
});

test('no cell is further from its samples than half blocks are, and slanting edges are far nearer', () => {
  const random = new Random(2);
  const framebuffer = drawn(
    20,
    10,
    'fine',
    (x, y) => ((3 * x + y) % 41 < 20 ? INK : PAPER) + random.between(0, 15),
  );
  const errors = ['half', 'fine'].map((glyphs) => {
    const cells = new Float64Array(200);
    for (const [at, color] of screenshot(fitted(framebuffer, glyphs), 4).pixels.entries()) {
      cells[Math.floor(at / 640) * 20 + ((at % 80) >> 2)] += squaredDistance(
        color,
        framebuffer.samples.pixels[at],
      );
    }
    return cells;
  });
  assert.ok(errors[1].every((error, cell) => error <= errors[0][cell]));
  const [half, fine] = errors.map((cells) => cells.reduce((sum, error) => sum + error));
  assert.ok(fine < 0.6 * half);
});

test('an overlay covers the detail under it, and a tint keeps it', () => {
  const framebuffer = drawn(3, 1, 'fine', (x) => (x % 4 < 2 ? INK : PAPER));
  framebuffer.picture.fillRect(0, 0, 1, 1, OPAQUE | 0x00ff00);
  for (const y of [0, 1]) framebuffer.tint(1, y, 0, 128);
  const { shape, top } = fitted(framebuffer);
  assert.deepEqual(
    [String.fromCharCode(...Array.from(shape, (index) => GLYPHS[index])), [...top]],
    ['▀▌▌', [0x00ff00, 0x784008, INK]],
  );
});

test('emphasis marks the cells that a rectangle of samples touches, at either supersampling', () => {
  for (const glyphs of ['half', 'fine']) {
    const framebuffer = drawn(4, 3, glyphs, () => 0);
    const pixel = framebuffer.supersampling;
    framebuffer.emphasise(1.5 * pixel, 2.5 * pixel, pixel, pixel);
    framebuffer.emphasise(3 * pixel, 5 * pixel, 99, 99);
    framebuffer.emphasise(-50, -50, 20, 99);
    assert.equal(fitted(framebuffer, glyphs).emphasis.join(''), '000001100001');
    framebuffer.clearEmphases();
    assert.ok(!fitted(framebuffer, glyphs).emphasis.includes(1));
  }
});
