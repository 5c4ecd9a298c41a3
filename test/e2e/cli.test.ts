import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { GifReader } from 'omggif';
import { Game } from '../../src/index.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { assertShows, Emulator } from '../support/emulator.ts';
import { folder, png, ROOM, readPng, TEXTURED_KEYS } from '../support/files.ts';
import { buildHalfcast } from '../support/pty.ts';
import { decibels } from '../support/simulated-link.ts';

const [node, command] = buildHalfcast();
const halfcast = (...parameters) => spawnSync(node, [command, ...parameters], { encoding: 'utf8' });
const path = folder({
  'room.cub': TEXTURED_KEYS + ROOM,
  'open.cub': `${TEXTURED_KEYS}111\n1N0\n111\n`,
  'evil\x1b[2J.cub': `ZZ\x1b]0;x\x07\u009b ./a.xpm\nNO \x1b[31m.xpm\n111\n1N\x1b1\n1111`,
  'hill.fdf': '0 -1 0\n1 3',
  'glass.png': png(3, 2, (x) => (x ? 0x405060 : undefined)),
  'turn.replay':
    'halfcast-replay 1\nscene room.cub\nsize 40x12\nhold turn-right 20\nresize 48x10\nhold forward 10\nwait 30\nexpect angle 40',
  'wrong.replay': 'halfcast-replay 1\nscene room.cub\nexpect angle 90',
});
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const lastFrame = () =>
  new Game(path('room.cub'), { columns: 48, rows: 10 }).hold('turn-right', 20).hold('forward', 10);

test('--help lists the commands, and --version is the package version', () => {
  assert.match(halfcast('--help').stdout, /demo[^]*shot[^]*check[^]*replay[^]*serve/);
  assert.equal(halfcast('--version').stdout.trim(), JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test('wrong usage exits with 2, and says what to do', () => {
  for (const [parameters, advice] of [
    [[], /halfcast shot.*ssh -t/],
    [['chek'], /did you mean "check"/],
    [['shot', '--size', '0x5'], /COLSxROWS/],
    [['shot', '-o', path('a.jpg')], /must end in \.png/],
    [['shot', path('glass.png'), '-o', path('glass.png')], /overwrite the input/],
    [['serve', '--host', '0.0.0.0'], /--authorized-keys FILE, or --open/],
  ]) {
    const { status, stderr } = halfcast(...parameters);
    assert.equal(status, 2);
    assert.match(stderr, advice);
  }
});

test('check shows the place with a caret, and goes on to the next file', () => {
  const { status, stdout, stderr } = halfcast('check', path('open.cub'), path('gone.fdf'), path('room.cub'));
  assert.equal(status, 1);
  assert.match(
    stderr,
    /open\.cub:8:3: error: the map is open.*\n {2}1N0\n {4}\^\n.*gone\.fdf:1:1: error: .*no such file/,
  );
  assert.match(stdout, /^FAIL .*\nFAIL .*\nok .*room\.cub/);
});

test('check --json prints a line a file', () => {
  const [hill, open] = jsonLines(halfcast('check', '--json', path('hill.fdf'), path('open.cub')).stdout);
  assert.deepEqual(hill, {
    file: path('hill.fdf'),
    ok: true,
    diagnostics: [],
    columns: 3,
    rows: 2,
    min: -1,
    max: 3,
  });
  assert.deepEqual(
    [open.ok, Object.keys(open.diagnostics[0])],
    [false, ['severity', 'line', 'column', 'message']],
  );
});

test('no control character of a file, or of its name, reaches the terminal', () => {
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = halfcast('check', ...flags, path('evil\x1b[2J.cub'));
    assert.match(stdout + stderr, /ZZ\\u001b/);
    assert.doesNotMatch(stdout + stderr, /[^\n\P{Cc}]/u);
  }
});

test('shot gives the same picture as ANSI and as PNG, and an image comes out as it is', async () => {
  halfcast('shot', path('room.cub'), '--size', '30x9', '-o', path('shot.png'));
  const cells = new Cells({ columns: 30, rows: 9 });
  cells.setPicture(readPng(readFileSync(path('shot.png'))));
  const emulator = new Emulator({ columns: 30, rows: 12 });
  await emulator.write(
    halfcast('shot', path('room.cub'), '--size', '30x9', '--color', 'truecolor').stdout.replaceAll(
      '\n',
      '\r\n',
    ),
  );
  assertShows(emulator.cells(cells), cells);
  halfcast('shot', path('glass.png'), '--scale', '2', '-o', path('copy.png'));
  assert.deepEqual(
    readPng(readFileSync(path('copy.png'))),
    readPng(png(6, 4, (x) => (x > 1 ? 0x405060 : undefined))),
  );
});

test('replay reports like a test runner', () => {
  const { status, stdout, stderr } = halfcast('replay', path('wrong.replay'), path('turn.replay'));
  assert.equal(status, 1);
  assert.match(stdout, /^FAIL .*wrong.*\nok .*turn.*\n1 passed, 1 failed\n$/);
  assert.match(stderr, /wrong\.replay:3:1: error: expected angle 90 within 0.01, but got angle 0/);
  const [{ ok, ticks, state }] = jsonLines(halfcast('replay', '--json', path('turn.replay')).stdout);
  assert.deepEqual([ok, ticks, state.angle], [true, 60, 40]);
});

test('a cast has an output event a tick, and ends on the exact last frame', async () => {
  halfcast('replay', path('turn.replay'), '-o', path('a.cast'));
  const [header, ...events] = jsonLines(readFileSync(path('a.cast'), 'utf8'));
  assert.deepEqual([header.version, header.width, header.height], [2, 40, 12]);
  const outputs = events.filter(([, type]) => type === 'o');
  assert.deepEqual([outputs.length, outputs[50][2], outputs[59][0]], [60, '', 1]);
  const emulator = new Emulator({ columns: 40, rows: 12 });
  for (const [, type, data] of events) {
    if (type === 'r') {
      emulator.resize({ columns: Number(data.split('x')[0]), rows: Number(data.split('x')[1]) });
    } else await emulator.write(data);
  }
  assert.ok(emulator.isRestored);
  const [red, green, blue] = lastFrame().pixel(20, 9);
  assert.equal(emulator.cells().bottom[4 * 48 + 20], (red << 16) | (green << 8) | blue);
});

test('an expectation that draws the screen hides no change from an export', () => {
  const cast = (expectation) => {
    const script = folder({
      'a.replay': `halfcast-replay 1\nscene ${path('room.cub')}\nwait 20\ndrag 9 0\n${expectation}\nwait 20`,
    });
    halfcast('replay', script('a.replay'), '--exact', '-o', script('a.cast'));
    return readFileSync(script('a.cast'), 'utf8');
  };
  assert.equal(cast('expect text help'), cast(''));
});

test('a GIF lasts as long as its script, and ends close to the last frame, which a PNG holds exactly', () => {
  halfcast('replay', path('turn.replay'), '-o', path('a.gif'), '--scale', '1');
  halfcast('replay', path('turn.replay'), '-o', path('last.png'));
  const { data } = lastFrame().pixels();
  assert.deepEqual(readPng(readFileSync(path('last.png'))).toRgba(), data);
  const gif = new GifReader(readFileSync(path('a.gif')));
  const canvas = new Uint8Array(4 * 48 * 24);
  let hundredths = 0;
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    gif.decodeAndBlitFrameRGBA(frame, canvas);
    hundredths += gif.frameInfo(frame).delay;
  }
  assert.deepEqual([gif.width, gif.height, hundredths], [48, 24, 100]);
  assert.ok(
    decibels(data.reduce((sum, byte, i) => sum + (byte - canvas[i]) ** 2, 0) / (data.length * 0.75)) > 38,
  );
  assert.ok(!readdirSync(path()).some((name) => name.endsWith('.partial')));
});
