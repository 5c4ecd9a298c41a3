import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { VirtualClock } from '../../src/app/clock.ts';
import { openDocument } from '../../src/app/open.ts';
import { readPng } from '../../src/formats/images/png.ts';
import { FileError, Game, runScript } from '../../src/index.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { folder, KEYS, png, ROOM } from '../support/files.ts';
import { LINKS, RemotePlayer } from '../support/simulated-link.ts';

const START = 'halfcast-replay 1\nscene room.cub\n';
const project = (script, others = {}) => folder({ 'room.cub': KEYS + ROOM, 'a.replay': script, ...others });
const result = (script, others) => runScript(project(script, others)('a.replay'));

test('a script as people type it runs as a clean one', () => {
  const typed = [
    '\ufeff# my test',
    'Halfcast-Replay 1 ',
    'SCENE my maps\\Room One.cub   # here',
    'size 40 x 12',
    '',
    '\thold Forward + TURN_left 0.5 s',
    'wait 250ms',
    'EXPECT angle 300',
    'expect text “help”',
  ].join('\r\n');
  const clean = result(`${START}size 40x12\nhold forward+turn-left 30\nwait 15`);
  const { ok, ticks, state } = result(typed, { 'my maps/room one.cub': KEYS + ROOM });
  assert.deepEqual([ok, ticks, state], [true, 45, clean.state]);
});

test('a failed expectation gives its line, and what was expected and found', () => {
  const { failures } = result(
    `${START}hold turn-left 1\nexpect angle 1 within 3\nexpect position 1 1\nexpect no-text help\nexpect health < 100`,
  );
  assert.deepEqual(
    failures.map(({ line }) => line),
    [5, 6, 7],
  );
  assert.deepEqual(
    [failures[0].expected, failures[0].actual],
    ['position 1 1 within 0.01', 'position 3.5 3.5'],
  );
});

const MISTAKES = {
  'hodl forward 3': /3:1: error: unknown statement "hodl"; did you mean "hold"/,
  'hold foward 3': /3:6: error: unknown action "foward"; did you mean "forward"/,
  'hold forward 1.5': /for seconds, write 1.5s/,
  'hold forward': /expected a duration/,
  'expect positon 1 2': /did you mean "position"/,
  'wait 1\nsize 9x9': /use "resize"/,
  'resize 1001x10': /columns must be from 1 to 1,000/,
  'wait 1441m': /limit of 24 hours/,
  'input "\\q"': /unknown escape/,
  'press use now': /unexpected "now"/,
};

for (const [line, message] of Object.entries(MISTAKES)) {
  test(`a script is refused for: ${line.replace('\n', ' / ')}`, () =>
    assert.throws(() => result(START + line), { name: 'FileError', message }));
}

test('a newer format is refused for that alone', () => {
  assert.throws(
    () => result('halfcast-replay 2\nteleport 1 2'),
    (error) => error.diagnostics.length === 1 && /format 2.*upgrade/.test(error.message),
  );
});

test('raw input goes through the real decoder and keyboard', () => {
  const { state } = result(
    `${START}input "\\e[1;1:1C"\nwait 45\ninput "\\e[1;1"\ninput ":3C\\x1b[<0;5;5M\\e[<32;15;5M"\nwait 45`,
  );
  assert.equal(state.angle, 100);
});

test('a golden is missing, then written, then matched, then shown to differ', () => {
  const path = project(`${START}expect frame golden/a.png`);
  assert.match(runScript(path('a.replay')).failures[0].actual, /no golden/);
  assert.equal(runScript(path('a.replay'), { update: true }).ok, true);
  assert.equal(runScript(path('a.replay')).ok, true);
  writeFileSync(
    path('golden/a.png'),
    png(80, 48, () => 0x28323c),
  );
  const [, count, actual, difference] = /^(\d+) of 3840 pixels differ; see (\S+) and (\S+)$/.exec(
    runScript(path('a.replay')).failures[0].actual,
  );
  assert.deepEqual(readPng(readFileSync(actual)).toRgba(), new Game(path('room.cub')).pixels().data);
  assert.equal(
    readPng(readFileSync(difference)).pixels.filter((pixel) => pixel === (0xffff00ff | 0)).length,
    Number(count),
  );
});

test("--update writes only .png files under the script's folder, links included", () => {
  const outside = folder({ 'kept.png': 'mine' });
  const targets = ['room.cub', '../up.png', outside('new.png'), 'link/new.png', 'file.png', 'dangling.png'];
  const path = project(START + targets.map((target) => `expect frame ${target}\n`).join(''));
  symlinkSync(outside(), path('link'));
  symlinkSync(outside('kept.png'), path('file.png'));
  symlinkSync(outside('new.png'), path('dangling.png'));
  assert.equal(runScript(path('a.replay'), { update: true }).failures.length, targets.length);
  assert.deepEqual(
    [readdirSync(outside()), readFileSync(outside('kept.png'), 'utf8'), existsSync(path('../up.png'))],
    [['kept.png'], 'mine', false],
  );
  assert.equal(readFileSync(path('room.cub'), 'utf8'), KEYS + ROOM);
});

function recordLivePlay(path, scene) {
  const clock = new VirtualClock();
  const size = { columns: 60, rows: 20 };
  const player = new RemotePlayer(clock, openDocument(scene).document, size, LINKS[2]);
  const { client } = player.session;
  client.log = new Recorder(path, { scene, size });
  const inputs = [
    'w',
    'm',
    'm',
    '\x1b[1;1:1C',
    '\x1b[<0;5;5M\x1b[<32;9;7M',
    'e',
    '\x1b[1;1:3C',
    ' ',
    '\x1b[<64;1;1M',
    'a',
  ];
  for (const [i, input] of inputs.entries()) {
    player.send(input);
    clock.advance(170 + 31 * i);
    if (i === 5) player.session.resize({ columns: 70, rows: 22 });
  }
  return client;
}

test('a recording of any screen replays to the same state and frame, after moving with its file', () => {
  for (const name of ['my room.cub', 'hill.fdf', 'a.png']) {
    const path = folder({
      'was/my room.cub': KEYS + ROOM,
      'was/hill.fdf': '0 1 0\n1 3 1\n0 1 0',
      'was/a.png': png(9, 9, (x, y) => x * y * 3001),
      'was/runs/.keep': '',
    });
    const client = recordLivePlay(path('was/runs/a.replay'), path(`was/${name}`));
    client.log.finish(client.screen.state());
    renameSync(path('was'), path('now'));
    const script = readFileSync(path('now/runs/a.replay'), 'utf8');
    assert.ok(script.split('\n').length < 50);
    const picture = client.picture();
    writeFileSync(
      path('now/runs/end.png'),
      png(picture.width, picture.height, (x, y) => picture.at(x, y)),
    );
    writeFileSync(path('now/runs/a.replay'), `${script}expect frame end.png`);
    const { failures, expectations, state } = runScript(path('now/runs/a.replay'));
    assert.deepEqual([failures, state], [[], client.screen.state()]);
    assert.ok(expectations > 4);
  }
});

test('a recording that was never finished plays up to its last tick', () => {
  const path = folder()('a.replay');
  const client = recordLivePlay(path, undefined);
  assert.deepEqual(runScript(path).state, client.screen.state());
});

test('the library refuses mistakes with a reason', () => {
  assert.throws(() => new Game('nowhere.cub'), FileError);
  assert.throws(() => new Game().hold('foward', 1), {
    name: 'RangeError',
    message: /did you mean "forward"/,
  });
  assert.throws(() => new Game(undefined, { columns: 0 }), RangeError);
  assert.throws(() => new Game().pixel(80, 0), RangeError);
});
