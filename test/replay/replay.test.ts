import assert from 'node:assert/strict';
import {
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { VirtualClock } from '../../src/app/clock.ts';
import { createModel, openDocument } from '../../src/app/open.ts';
import { rgb } from '../../src/image/color.ts';
import { FileError, Game, runScript } from '../../src/index.ts';
import { Recorder } from '../../src/replay/recorder.ts';
import { Script } from '../../src/replay/script.ts';
import { folder, KEYS, png, ROOM, readPng } from '../support/files.ts';
import { LINKS, RemotePlayer } from '../support/simulated-link.ts';
import { failedLines, project, result, START } from './support.ts';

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
  'expect no-text "Door opened" // stays shut': /unexpected "\/\/"/,
  'expect no-text Door opened': /unexpected "opened"/,
  'expect no-text ""': /give some text/,
  'input "w" "a"': /unexpected "a"/,
  'expect frame a.png // at rest': /unexpected "\/\/"/,
  'expect frame "a.png" b.png': /unexpected "b.png"/,
  'wait 1 s now': /unexpected "now"/,
  'walk-to 1 2 3': /unexpected "3"/,
  'walk-to 1,5 2,5': /write decimals with a point/,
  'expect health > 5 within 1': /unexpected "within"/,
  'wait until health 5 2s': /expected "timeout"/,
  'hold zoom-in 3': /"zoom-in" is for a height map or an image, and this is a game/,
  'expect zoom 1': /"zoom" is for a height map or an image/,
  'expect status != finishd': /did you mean "finished"/,
  'expect position > 1 2': /not one number/,
  'expect health => 5': /unknown comparison "=>"/,
  'start 0.5 0.5 0': /3:\d+: error: nobody can start there: it is in a wall/,
  'wait 1\nstart 1.5 1.5 0': /before the first step, or straight after "player"/,
  'level 2': /the last level is 1/,
  'bots 2': /bots need a mode/,
  'seed 1\nseed 2': /given twice/,
  'mode alone\nplayer ann\nplayer bob': /there is one player/,
  'player ann\nleave\npress use': /ann has left/,
  'mode coop\nbots 1\nplayer ann\nbot Ash-bot\npress use': /a bot makes its own moves/,
  'meanwhile expect health 100': /unknown move "expect"/,
};

for (const [line, message] of Object.entries(MISTAKES)) {
  test(`a script is refused for: ${line.replaceAll('\n', ' / ')}`, () =>
    assert.throws(() => result(START + line), { name: 'FileError', message }));
}

test("a viewer's script is refused a game's words", () => {
  for (const line of [
    'walk-to 1 1',
    'meanwhile land',
    'hold forward 1',
    'expect door 1 1 open',
    'mode coop',
  ]) {
    assert.throws(
      () => result(`halfcast-replay 1\nscene hill.fdf\n${line}`),
      /is for a game, and this is a height map/,
    );
  }
});

test('a scene is beside its script or bundled, and never in a folder above', () => {
  const path = project('', { 'sub/a.replay': START, 'sub/b.replay': 'halfcast-replay 1\nscene Glacier' });
  assert.throws(() => runScript(path('sub/a.replay')), /cannot find "room.cub"/);
  assert.equal(runScript(path('sub/b.replay')).state.enemies, new Game('maps/glacier.cub').state.enemies);
});

test('comparisons hold on one side of their bound, however they are spaced', () => {
  const lines = (comparisons) => START + comparisons.map((text) => `expect ${text}\n`).join('');
  const holding = [
    'health>99',
    'health >= 100',
    'health<= 100',
    'health <101',
    'health == 100',
    'health != 99',
    'angle 360',
    'position = 3.5,3.5',
    'position != 3.5 3',
    'status != dead',
    'keys NONE',
  ];
  const failing = [
    'health > 100',
    'health >= 100.001',
    'health <= 99.999',
    'health < 100',
    'health != 99 within 1',
    'angle != 359.999',
    'position != 3.5 3.5',
    'status != playing',
    'text HELP',
  ];
  assert.deepEqual(result(lines(holding)).failures, []);
  assert.deepEqual(
    failedLines(result(lines(failing))),
    failing.map((_, i) => i + 1),
  );
});

test('a failure has its tick, its state and a picture of that moment', () => {
  const { failures } = result(
    `${START}hold turn-right 15\nexpect angle 0\nexpect pitch 1\nhold turn-right 5\nexpect angle 0`,
  );
  assert.deepEqual(
    failures.map(({ tick, state }) => [tick, state.angle]),
    [
      [15, 30],
      [15, 30],
      [20, 40],
    ],
  );
  assert.equal(failures[1].picture, failures[0].picture);
  const game = new Game(project('')('room.cub')).hold('turn-right', 15);
  const picture = readPng(readFileSync(failures[0].picture));
  for (let x = 0; x < 80; x++) assert.equal(picture.at(4 * x, 4 * 24) & 0xffffff, rgb(...game.pixel(x, 24)));
  assert.notDeepEqual(readFileSync(failures[2].picture), readFileSync(failures[0].picture));
});

test('every script under test/replays passes, and the released levels are won without counting ticks', () => {
  for (const name of readdirSync('test/replays', { recursive: true }).filter((file) =>
    file.endsWith('.replay'),
  )) {
    assert.deepEqual([name, runScript(`test/replays/${name}`).failures], [name, []]);
  }
  for (const name of ['keep', 'foundry', 'glacier']) {
    const script = readFileSync(`test/replays/${name}.replay`, 'utf8');
    assert.match(script, /^expect status finished$/m);
    assert.doesNotMatch(script, /^(hold|wait) /m);
    assert.ok(script.split('\n').length < 25);
  }
});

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

test('--update keeps off the scene and its textures, under any name', () => {
  const image = png(4, 4, () => 0x123456);
  const path = project(`${START}expect frame wall.png\nexpect frame twin.png`, {
    'room.cub': KEYS.replace(/^NO .*/, 'NO wall.png') + ROOM,
    'wall.png': image,
    'image.replay': 'halfcast-replay 1\nscene wall.png\nexpect frame wall.png',
  });
  linkSync(path('wall.png'), path('twin.png'));
  const failures = ['a.replay', 'image.replay'].flatMap(
    (name) => runScript(path(name), { update: true }).failures,
  );
  assert.deepEqual(
    failures.map(({ actual }) => actual),
    Array(3).fill('not updated: that file is a scene or one of its textures'),
  );
  assert.deepEqual([readFileSync(path('wall.png')), readFileSync(path('twin.png'))], [image, image]);
});

test('--update refuses one golden for two frames, whether it wrote the first or found it right', () => {
  const path = project(
    `${START}expect frame g.png\nexpect frame g.png\nhold turn-left 9\nexpect frame ./g.png`,
  );
  for (let run = 0; run < 2; run++) {
    const outcome = runScript(path('a.replay'), { update: true });
    assert.deepEqual(failedLines(outcome), [4]);
    assert.match(outcome.failures[0].actual, /golden of a different frame, at .*a\.replay:3$/);
  }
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

test('a recording names its scene, whatever that is called, and never replaces a file', () => {
  const size = { columns: 20, rows: 6 };
  for (const name of ['my "best" #2.cub', "it's # “ok”, é.cub", 'a\\b\x1b.cub'].slice(
    0,
    process.platform === 'win32' ? 0 : 3,
  )) {
    const path = folder({ [name]: KEYS + ROOM });
    new Recorder(path('a.replay'), { scene: path(name), size }).finish({ position: [3.5, 3.5] });
    assert.equal(runScript(path('a.replay')).ok, true);
  }
  const path = folder()('a.replay');
  new Recorder(path, { size }).finish({});
  assert.throws(() => new Recorder(path, { size }), { code: 'EEXIST' });
  assert.match(readFileSync(path, 'utf8'), /^scene keep$/m);
});

test('a recording holds all that its game began with, and each change of delay', () => {
  const loadout = { weapons: ['cannon'], ammo: { 'odd name': 3 }, armor: 25, score: 300, kills: 4 };
  const match = {
    seed: 7,
    mode: 'deathmatch',
    difficulty: 'hard',
    bots: 1,
    skill: 'novice',
    fragLimit: 3,
    timeLimit: 90,
    firstLevel: 1,
    loadout,
    at: { x: 3.5, y: 12.000000001, angle: 1e-7 },
    enemiesSleep: true,
  };
  const size = { columns: 20, rows: 6 };
  const path = folder()('a.replay');
  const screen = createModel(openDocument('keep').document, { match }).join('player');
  const recorder = new Recorder(path, { scene: 'keep', size, fov: 80 }, screen);
  for (const delay of [0, 5, 5]) {
    screen.delay = delay;
    recorder.tick({ forward: 100 });
  }
  const { scene, ...settings } = new Script(path).settings;
  assert.deepEqual([basename(scene), settings], ['keep.cub', { ...match, size, fov: 80 }]);
  assert.match(readFileSync(path, 'utf8'), /hold forward 1\ndelay 5\nhold forward 2\n$/);
});

test('the library refuses mistakes with a reason', () => {
  assert.throws(() => new Game('nowhere.cub'), FileError);
  assert.throws(() => new Game().hold('foward', 1), {
    name: 'RangeError',
    message: /did you mean "forward"/,
  });
  assert.throws(() => new Game(undefined, { columns: 0 }), RangeError);
  assert.throws(() => new Game(undefined, { start: [0, 0, 0] }), /nobody can start there/);
  assert.throws(() => new Game().walkTo(Number.NaN, 1), /must be a number/);
  assert.throws(() => new Game().expect('health > 5 or so'), /unexpected "or"/);
  assert.throws(() => new Game().waitUntil('health > 5', '2s or so'), /unexpected "or"/);
  assert.throws(() => new Game('island').map, /only a scene/);
  assert.throws(() => new Game().wait(1).player('bob'), /needs a mode/);
  assert.throws(() => new Game().pixel(80, 0), RangeError);
});
