import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { win32 } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { bundledNameOf, bundledPath } from '../../src/formats/bundled.ts';
import { readDocument } from '../../src/formats/document.ts';
import { findBeside, locate, placesOf } from '../../src/formats/find-file.ts';
import { ImageStore } from '../../src/formats/images/image-store.ts';
import { quotePath, Words } from '../../src/formats/words.ts';
import { folder, KEYS, png, ROOM } from '../support/files.ts';
import { assertMessages, IMAGES, LOOKS, messages } from './support.ts';

const wordsOf = (text, file = 'a.replay') => new Words({ file, number: 1, text });

test('any name that is quoted reads back the same, on one line', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '"',
      '”',
      '“',
      "'",
      '\\',
      ' ',
      '#',
      ',',
      '\n',
      '\r',
      '\u2028',
      '\\u{41}',
      '\\"',
      'a',
      '1',
    ),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const written = quotePath(pieces.join(''));
      assert.doesNotMatch(written, /\p{Cc}/u);
      assert.equal(wordsOf(`${written} # note`).path('a file'), pieces.join(''));
    }),
    { seed: 3, numRuns: 2000 },
  );
  assert.equal(wordsOf('"C:\\new\\x41 b\\u0041.cub"').path('a file'), 'C:\\new\\x41 b\\u0041.cub');
});

test('nothing may follow text in quotes', () => {
  assert.equal(wordsOf('"a\\n" # note').text('text'), 'a\\n');
  assert.equal(wordsOf('Door "x" opened').text('text'), 'Door "x" opened');
  assert.throws(() => wordsOf('"Door opened" // stays shut').text('text'), /a comment starts with #/);
});

test("a file comes before the package's own, and a folder does not", () => {
  const path = folder({ keep: 'x', 'maps/keep.cub': 'x', 'gallery/a': 'x' });
  assert.deepEqual(
    ['keep', 'maps/keep.cub', 'gallery', 'Island', './textures/stone.xpm', 'maps/../package.json'].map(
      (name) => locate(name, path()),
    ),
    [
      path('keep'),
      path('maps/keep.cub'),
      ...['maps/gallery.cub', 'maps/island.fdf', 'textures/stone.xpm'].map(bundledPath),
      path('package.json'),
    ],
  );
  assert.deepEqual([bundledPath('maps/keep.cub'), path('maps/keep.cub')].map(bundledNameOf), [
    'keep',
    undefined,
  ]);
});

test("a script's scene is beside it or bundled, never in a folder above", () => {
  const path = folder({ 'room.cub': 'x', 'tests/Hall.cub': 'x' });
  const find = (name) => findBeside(wordsOf(name, path('tests/a.replay')));
  assert.deepEqual(['hall.cub', '..\\room.cub', 'keep'].map(find), [
    path('tests/Hall.cub'),
    path('room.cub'),
    bundledPath('maps/keep.cub'),
  ]);
  assert.throws(() => find('room.cub'), /cannot find "room.cub"/);
});

test('on Windows, a path with a drive is taken from that drive', () => {
  assert.deepEqual(placesOf('C:/t/a.xpm', ['D:\\maps', 'D:\\'], win32), ['C:\\t\\a.xpm']);
  assert.deepEqual(placesOf('t\\a.xpm', ['D:\\maps', 'D:\\'], win32), ['D:\\maps\\t\\a.xpm', 'D:\\t\\a.xpm']);
});

test('a folder in place of a file is answered with the scenes in it', () => {
  const path = folder({ 'tower/level.cub': '', 'tower/win.replay': '' });
  assert.equal(
    readDocument(path('tower')).diagnostics[0].message,
    `this is a folder; name a file in it: ${path('tower/level.cub')}`,
  );
});

test('a reading lists the files that it touched, even when it fails', () => {
  const path = folder({
    ...IMAGES,
    'a.cub': `include looks.inc\nnext b.cub\n${ROOM}`,
    'b.cub': `include looks.inc\nmaterial m figure.png\nmaterial n new/gone.png\n${ROOM}`,
    'looks.inc': LOOKS,
  });
  const { document, files } = readDocument(path('a.cub'));
  assert.equal(document, undefined);
  const names = ['a.cub', 'a.png', 'b.cub', 'figure.png', 'gaps.png', 'looks.inc', 'new/gone.png'];
  assert.deepEqual(
    files.toSorted(),
    names.map((name) => path(name)),
  );
  assert.deepEqual(readDocument(path('gone.fdf')).files, [path('gone.fdf')]);
});

test("a shared include's fault is told once, and a later level's in its own file", () => {
  const path = folder({
    'a.cub': `include shared.inc\nnext b.cub\n${KEYS}${ROOM}`,
    'b.cub': `include shared.inc\n${KEYS.replace(/C .*\n/, '')}${ROOM}`,
    'shared.inc': 'fog thick',
  });
  assert.deepEqual(
    readDocument(path('a.cub')).diagnostics.map(({ file }) => file),
    [path('shared.inc'), path('b.cub')],
  );
});

test('levels and documents share an image, and each document has the limits to itself', () => {
  const sheets = Array.from({ length: 60 }, (_, i) => `material m${i} wide.png sheet 32x32\n`).join('');
  const path = folder({
    ...IMAGES,
    'wide.png': png(32, 32, () => 0),
    'a.cub': `${sheets}next b.cub\n${LOOKS}${ROOM}`,
    'b.cub': LOOKS + ROOM,
  });
  const store = new ImageStore();
  const levels = [1, 2].flatMap(() => readDocument(path('a.cub'), { store }).document.levels);
  const images = new Set(levels.map(({ tiles }) => tiles[1].floor.idle.textureAt(0).level(0, 0).pixels));
  assert.deepEqual([levels.length, images.size], [4, 1]);
});

test('a bundled name reads later levels on demand, and a path reads them all', () => {
  const { levels } = readDocument('keep').document;
  assert.equal(levels.length, 1);
  assert.equal(levels[0].next(), levels[0].next());
  assert.deepEqual([levels.length, levels[1].title, levels[1].next().next], [2, 'The Foundry', undefined]);
  const whole = readDocument(bundledPath('maps/keep.cub')).document.levels;
  assert.deepEqual([whole.length, whole[1].next()], [3, whole[2]]);
});

test('--strict takes keys and paths only as the subject writes them', () => {
  const clean = `NO a.png\nSO ./a.png\nWE  a.png\nEA\ta.png\n\nF 90,90,90\nC 1, 2, 3\n${ROOM}`;
  const others = { ...IMAGES, 'art/b.png': IMAGES['a.png'] };
  assertMessages(messages(clean, { strict: true }, others), []);
  const faults = [
    ['NO a.png', 'no a.png', /1:1 error write the key in capitals: NO/],
    ['NO a.png', 'NOa.png', /put a blank between NO and its value/],
    ['F 90', 'F90', /put a blank between F and its value/],
    ['\nSO', ' SO', /1:10 error each key needs a line of its own/],
    ['NO a.png', 'NO a.png a.png', /NO takes one path/],
    ['NO a.png', 'NO a.png,', /NO takes one path/],
    ['NO a.png', 'NO art\\b.png', /not with a backslash/],
    ['NO a.png', 'NO art/B.png', /letter case included: .*art.b\.png/],
    ['NO a.png', 'NO ART/b.png', /letter case included/],
    ['NO a.png', 'NO gone/../a.png', /just as the file has it/],
    ['NO a.png', 'NO "a.png"', /cannot find/],
    ['90,90,90', '90,90,90 # grey', /the subject has no comments/],
  ];
  for (const [from, to, expected] of faults) {
    assertMessages(messages(clean.replace(from, to), {}, others), []);
    assertMessages(messages(clean.replace(from, to), { strict: true }, others), [expected]);
  }
});

test("a copy of a bundled level's include finds the package's textures", () => {
  const others = { 'common.inc': readFileSync(bundledPath('maps/common.inc')) };
  assertMessages(messages(`include common.inc\nnext glacier\n${KEYS}${ROOM}`, {}, others), []);
});
