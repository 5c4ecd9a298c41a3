import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Keymap } from '../../src/app/input/keymap.ts';
import { LAYOUT_NAMES } from '../../src/app/input/layouts.ts';
import { createModel, openDocument } from '../../src/app/open.ts';
import { Desk, GAME, PLAIN_SCENE } from './desk.ts';

const HEIGHT_MAP = openDocument('ziggurat').document;
const IMAGE = openDocument('textures/barrel.xpm').document;
/** A press and a release, as kitty sends them for a key that is labelled one thing and is in another's place. */
const kitty = (label, place) => `${label}\x1b[${label.codePointAt(0)}::${place.codePointAt(0)};1:3u`;
const actionOf = (key, layout, document = GAME) => new Desk(document, { settings: { layout } }).type(key);

test('movement goes by place, and commands by label', () => {
  const cases = [
    ['azerty', { z: 'forward', q: 'strafe-left', a: '', w: 'sink', m: 'map', é: 'weapon-2', 2: 'weapon-2' }],
    ['qwertz', { w: 'forward', y: 'sink', z: '' }],
    ['dvorak', { ',': 'forward', o: 'back', e: 'strafe-right', '.': 'use', m: 'map', w: '' }],
    ['colemak', { r: 'back', s: 'strafe-right', n: 'turn-left', m: 'map' }],
    [
      'qwerty',
      { ц: 'forward', Ф: 'strafe-left', у: 'use', ь: 'map', і: 'back', ς: 'forward', ש: 'strafe-left' },
    ],
  ];
  for (const [layout, keys] of cases) {
    for (const [key, action] of Object.entries(keys)) {
      assert.equal(actionOf(key, layout), action, key);
    }
  }
});

test('on every layout and screen, each letter that the help names has a key of its own that does the job', () => {
  for (const document of [GAME, HEIGHT_MAP, IMAGE]) {
    const { controls } = createModel(document).join('player');
    for (const layout of LAYOUT_NAMES) {
      const keymap = new Keymap(controls, layout);
      for (const job of [...controls.bindings.keys(), ...'cfgpt'.split('')].filter((key) =>
        /^[a-z]$/.test(key),
      )) {
        const key = keymap.relabel(job.toUpperCase()).toLowerCase();
        assert.equal(keymap.translate({ key, id: key }), job, `${key} on ${layout}`);
      }
    }
  }
});

test('a terminal that reports places needs no setting, and the help follows it', async () => {
  const desk = new Desk(GAME);
  desk.type('\x1b[?0u\x1b[?7u', kitty('z', 'w'));
  assert.deepEqual([desk.type(kitty('z', 'w')), desk.type(kitty('q', 'a'))], ['forward', 'strafe-left']);
  desk.type('?');
  assert.match(await desk.look(), /Z S {2}↑ ↓ +walk.*\n.*Q D +strafe/);
});

test('so does a layout that halfcast has never heard of', () => {
  const desk = new Desk(GAME);
  assert.equal(desk.type('\x1b[233::119;1:1u\x1b[233::119;1:3u'), 'forward');
  assert.equal(desk.type('\x1b[117::115;1:1u\x1b[117::115;1:3u'), 'back');
});

test('Q quits the viewers, by its label, and no first-person view', () => {
  const quits = (document, key, layout = 'qwerty') => {
    const desk = new Desk(document, { settings: { layout } });
    desk.type(key);
    return desk.quits;
  };
  for (const document of [GAME, PLAIN_SCENE]) {
    assert.equal(quits(document, 'q') + quits(document, '\x1b[97::113u'), 0);
  }
  for (const document of [HEIGHT_MAP, IMAGE]) {
    assert.deepEqual(
      [quits(document, 'Q'), quits(document, 'q', 'azerty'), quits(document, '\x1b[113::97u')],
      [1, 1, 1],
    );
    assert.deepEqual([quits(document, 'a', 'azerty'), quits(document, '\x1b[97::113u')], [0, 0]);
  }
  assert.equal(quits(GAME, '\x1b[1089;5u'), 1);
});

test('a symbol that goes down with Shift and comes up without is let go', () => {
  for (const press of ['\x1b[?15u\x1b[43:43;2u', '\x1b[?7u+']) {
    const desk = new Desk(IMAGE);
    assert.equal(desk.type(press), 'zoom-in');
    assert.equal(desk.type('\x1b[61;1:3u'), '');
  }
});

test('the viewers pan without arrow keys, and keypad 1 is 1', () => {
  assert.deepEqual(
    ['j', 'k', 'u', 'n'].map((key) => actionOf(key, 'qwerty', HEIGHT_MAP)),
    ['pan-left', 'pan-right', 'pan-up', 'pan-down'],
  );
  assert.equal(actionOf('\x1b[57400u', 'qwerty', IMAGE), 'actual-size');
});
