import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { openDocument } from '../../src/app/open.ts';
import { Desk, GAME, PLAIN_SCENE } from './desk.ts';

const [UP, DOWN, RIGHT, LEFT, ESC] = ['\x1b[A', '\x1b[B', '\x1b[C', '\x1b[D', '\x1b[27u'];

function served(options) {
  const lobby = {
    room: 'main',
    rooms: Array.from({ length: 30 }, (_, i) => ({
      name: i === 0 ? 'main' : `a-long-room-${1000 + i}`,
      mode: 'deathmatch',
      map: 'arena-courtyard',
      players: 32,
    })),
    maps: ['keep', 'arena-courtyard'],
    calls: [],
    enter: (room) => lobby.calls.push(room),
    say: (text) => lobby.calls.push(text),
  };
  return new Desk(GAME, { lobby, ...options });
}

function isTicking(desk) {
  const before = desk.ticks.length;
  desk.clock.advance(100);
  return desk.ticks.length > before;
}

function assertFits(text) {
  assert.match(text, /┌─.*┐[^]*└─+┘/);
  assert.doesNotMatch(text, /…/);
}

test('Esc, P and ? pause a lone game until they are pressed again', async () => {
  for (const [key, title] of [
    ['\x1b', /Paused/],
    ['p', /Paused/],
    ['?', /Controls/],
  ]) {
    const desk = new Desk(GAME);
    desk.type(key);
    assert.match(await desk.look(), title);
    assert.equal(isTicking(desk), false);
    desk.type(key);
    await desk.look();
    assert.deepEqual([isTicking(desk), desk.quits], [true, 0]);
  }
});

test('Esc quits a plain scene, and a game only through its menu; Ctrl-C quits anywhere', () => {
  const quits = (desk, ...keys) => [desk.type(...keys), desk.quits][1];
  assert.equal(quits(new Desk(PLAIN_SCENE), ESC), 1);
  assert.equal(quits(new Desk(PLAIN_SCENE), '?', ESC), 0);
  assert.equal(quits(new Desk(PLAIN_SCENE), 'p', ESC), 0);
  assert.equal(quits(new Desk(GAME), ESC, UP, '\r'), 1);
  for (const key of ['', 'p', '?', 't']) assert.equal(quits(served(), key, '\x03'), 1);
});

test('on a server the world goes on behind the menu, and the player stands still', () => {
  const desk = served();
  assert.equal(desk.type('\x1b[119;1:1u'), 'forward');
  assert.equal(desk.type('p', 's', 'w', DOWN, '\x1b[<0;1;1M\x1b[<32;9;1M'), '');
  assert.deepEqual([isTicking(desk), desk.state.angle], [true, 0]);
});

test('a key that the help lists puts it away, and works', async () => {
  const desk = new Desk(GAME);
  assert.equal(desk.type('?', 'w'), 'forward');
  assert.doesNotMatch(await desk.look(), /Controls/);
});

test('settings take effect at once, and are handed to the host to keep', async () => {
  const desk = new Desk(GAME);
  const picture = () => [...desk.session.client.picture().pixels];
  const narrow = picture();
  desk.type('p', DOWN, '\r', RIGHT, UP, RIGHT, RIGHT, RIGHT, LEFT);
  assert.match(await desk.look(), /Layout +← azerty →[^]*Field of view +← 80° →/);
  assert.notDeepEqual(picture(), narrow);
  assert.deepEqual(desk.remembered, { layout: 'azerty', fov: 80 });
  assert.equal(desk.type(ESC, ESC, 'z'), 'forward');
});

test('a click chooses the item under it', async () => {
  const desk = new Desk(GAME);
  desk.type('p');
  const row = (await desk.look()).split('\n').findIndex((line) => line.includes('Quit')) + 1;
  desk.type(`\x1b[<0;1;${row}M`, `\x1b[<0;30;${row + 1}M`);
  assert.equal(desk.quits, 0);
  desk.type(`\x1b[<0;30;${row}M`);
  assert.equal(desk.quits, 1);
});

test('every page fits in 60x18', async () => {
  const pages = [['p'], ['p', DOWN, '\r'], ['p', DOWN, '\r', '\r'], ['p', UP, UP, UP, '\r', DOWN, RIGHT]];
  for (const keys of pages) {
    const desk = served();
    desk.type(...keys);
    assertFits(await desk.look());
  }
  const viewers = ['ziggurat', 'textures/barrel.xpm'].map((name) => new Desk(openDocument(name).document));
  for (const desk of [served({ settings: { mouse: 'steer' } }), new Desk(GAME), ...viewers]) {
    desk.type('?');
    assertFits(await desk.look());
    assert.match(await desk.look(), /Esc +[PQ] .*quit/);
  }
});

test('the list of rooms scrolls, and the choice stays with its room when the list changes', async () => {
  const desk = served();
  desk.type('p', DOWN, '\r', UP);
  assert.match(await desk.look(), /> a-long-room-1029/);
  desk.type(UP);
  desk.lobby.rooms.splice(3, 1);
  desk.type('\r');
  assert.deepEqual(desk.lobby.calls, [{ name: 'a-long-room-1028' }]);
});

test('a new room takes a name, a mode and a map', () => {
  const desk = served();
  desk.type('p', DOWN, '\r', '\r', UP, '\r', 'Wasp-cfg', '\r', RIGHT, DOWN, RIGHT, DOWN, '\r');
  assert.deepEqual(desk.lobby.calls, [{ name: 'Wasp-cfg', mode: 'teams', map: 'arena-courtyard' }]);
});

test('typing a message moves nobody and runs no command, with releases or without', () => {
  for (const flags of ['', '\x1b[?7u']) {
    const desk = served();
    assert.equal(desk.type(flags, 't', 'Was qpg? 1', LEFT, LEFT, '\x7f', '!', '\x05', ' é', '\r'), '');
    assert.deepEqual([desk.lobby.calls, desk.quits, desk.remembered], [['Was qpg! 1 é'], 0, {}]);
  }
});

test('the line can be edited, pasted into and given up', async () => {
  const desk = served();
  desk.type('t', 'one two\x17three\x01\x1b[3~O', '\r', 't', 'no\x15', '\r', 't', 'never', ESC);
  desk.type('t', '\x1b[200~a\rb\x07\u202e\x1b[201~', '\r', 't', `${'x'.repeat(200)}`, '\x7fy');
  assert.match(await desk.look(), /Say: x+y/);
  desk.type('\r');
  assert.deepEqual(desk.lobby.calls, ['One three', 'a b', `${'x'.repeat(119)}y`]);
});

test('messages are wrapped, stay text, and go after a while', async () => {
  const desk = served();
  desk.session.hear({ from: 'eve\x1b[2J', text: `\x1b]0;x\x07 ^r%s ${'word '.repeat(12)}end` });
  assert.match(await desk.look(), /eve\?\[2J: \?\]0;x\? \^r%s word.*\n.*word end/);
  desk.clock.advance(10_000);
  assert.doesNotMatch(await desk.look(), /word/);
});

test('a mute hides one player or all, and not the server', async () => {
  const desk = served();
  const heard = async (command) => {
    desk.type('t', command, '\r');
    desk.clock.advance(10_000);
    for (const from of ['Eve', 'ann', undefined]) desk.session.hear({ from, text: `hi-${from ?? 'server'}` });
    return (await desk.look()).match(/hi-\w+/g).join(' ');
  };
  assert.equal(await heard('/mute eve'), 'hi-ann hi-server');
  assert.equal(await heard('/mute'), 'hi-server');
  assert.equal(await heard('/unmute'), 'hi-Eve hi-ann hi-server');
  assert.deepEqual(desk.lobby.calls, []);
});

test('no keys, clicks or window size can break the menus', () => {
  const input = fc.constantFrom(
    UP,
    DOWN,
    RIGHT,
    ESC,
    '\r',
    'p',
    't',
    '?',
    'g',
    'f',
    'x',
    '\x7f',
    '\x1b[<0;2;2M',
    '\x1b[<64;1;1M',
  );
  const size = fc.record({ columns: fc.integer({ min: 1, max: 24 }), rows: fc.integer({ min: 1, max: 8 }) });
  fc.assert(
    fc.property(size, fc.array(input, { minLength: 10, maxLength: 25 }), (size, inputs) => {
      const desk = served({ size, fps: 5 });
      desk.session.hear({ from: 'ann', text: 'a message that has to be wrapped' });
      desk.session.notify('a banner that has to be wrapped');
      desk.type(...inputs, '\x03');
      assert.ok(desk.quits > 0);
    }),
    { seed: 1, numRuns: 25 },
  );
});
