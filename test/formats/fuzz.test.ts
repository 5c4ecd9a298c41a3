import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { readDocument } from '../../src/formats/document.ts';
import { Game } from '../../src/index.ts';
import { whyUnwinnable } from '../../src/world/navigation/winnable.ts';
import { folder, KEYS, png, ROOM, texture } from '../support/files.ts';
import { bmp, EVERYTHING, IMAGES, jpeg, XPM42 } from './support.ts';

/** FUZZ=20 tries twenty times as many. */
const EFFORT = Number(process.env.FUZZ ?? 1);
const path = folder(IMAGES);

/** A file gives either a diagnostic, or something that can be checked, played and drawn. */
function assertSurvives(name, content) {
  writeFileSync(path(name), content);
  const { document, diagnostics } = readDocument(path(name), { review: whyUnwinnable });
  assert.equal(
    document === undefined,
    diagnostics.some(({ severity }) => severity === 'error'),
  );
  assert.ok(diagnostics.every(({ line, column }) => line >= 1 && column >= 1));
  if (!document) return;
  const heights = document.levels?.[0].heights;
  if (heights) {
    const { bottoms, tops, roofs } = heights;
    assert.ok(bottoms.every((bottom, cell) => bottom <= tops[cell] && bottom <= roofs[cell]));
  }
  const game = new Game(path(name), { columns: 8, rows: 4 });
  assert.equal((document.kind === 'scene' ? game.hold('forward', 9) : game).pixels().width, 8);
}

test('any kind of file survives damage to its bytes', () => {
  const samples = {
    'classic.cub': Buffer.from(`${KEYS}S a.png\n${ROOM.replace('100', '12D')}`),
    'all.cub': Buffer.from(EVERYTHING),
    'b.xpm': readFileSync(texture('lamp')),
    'b.xpm42': Buffer.from(XPM42),
    'b.png': png(5, 5, (x, y) => x * y * 999),
    'b.jpg': jpeg(),
    'b.bmp': bmp(2),
    'b.fdf': Buffer.from('0 1 2\n3,0xFF 4 -5\n6 7\n'),
  };
  const insertion = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom('\n', ' ', '"', ',', '0', '99999', '-', '\t').map((text) => Buffer.from(text)),
  );
  // Overwriting keeps a binary format's offsets, so the damage reaches its decoder.
  const cut = fc.oneof(fc.nat(3), fc.constant('overwrite'));
  const damage = (bytes, [place, length, added]) =>
    Buffer.concat([
      bytes.subarray(0, place % bytes.length),
      added,
      bytes.subarray((place % bytes.length) + (length === 'overwrite' ? added.length : length)),
    ]);
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(samples)),
      fc.array(fc.tuple(fc.nat(9999), cut, insertion), { minLength: 1, maxLength: 3 }),
      (name, edits) => assertSurvives(name, edits.reduce(damage, samples[name])),
    ),
    { seed: 11, numRuns: 700 * EFFORT, unbiased: true },
  );
});

test('a scene survives any word in place of another', () => {
  const pieces = EVERYTHING.split(/(\s+)/);
  const extremes = [
    '',
    '0',
    '-1',
    '0.05',
    '16',
    '256',
    '-256',
    '1000',
    '1e9',
    '"',
    'constructor',
    '__proto__',
    'N',
  ];
  const word = fc.oneof(fc.constantFrom(...new Set(pieces)), fc.constantFrom(...extremes));
  fc.assert(
    fc.property(fc.nat(pieces.length >> 1), word, fc.boolean(), (place, added, keeps) =>
      assertSurvives(
        'all.cub',
        pieces
          .with(Math.min(2 * place, pieces.length - 1), keeps ? `${pieces[2 * place]} ${added}` : added)
          .join(''),
      ),
    ),
    { seed: 12, numRuns: 350 * EFFORT, unbiased: true },
  );
});

test('a scene survives any arrangement of its cells and heights', () => {
  const header = EVERYTHING.slice(0, EVERYTHING.indexOf('group')).replace('diagonal', 'diagonal nw');
  const rows = (characters) =>
    fc.array(fc.string({ unit: fc.constantFrom(...characters), minLength: 4, maxLength: 4 }), {
      minLength: 3,
      maxLength: 3,
    });
  const grid = (layer, lines) =>
    `heights ${layer}\n.\n${lines.map((line) => `.${line}\n`).join('')}.\n.\nend\n`;
  fc.assert(
    fc.property(
      rows('0001.../|ZK?^~!kbe x'),
      rows('.....0123'),
      rows('.......45'),
      rows('.......09'),
      (map, bottoms, tops, roofs) => {
        const walled = ['111111', ...map.map((line) => `1${line}1`), '1N0..1', '111111'].join('\n');
        assertSurvives(
          'all.cub',
          `${header}\n${walled}\n${grid('bottom', bottoms)}${grid('top', tops)}${grid('roof', roofs)}`,
        );
      },
    ),
    { seed: 13, numRuns: 100 * EFFORT },
  );
});
