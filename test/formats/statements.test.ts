import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tileAt } from '../../src/world/map/level.ts';
import { KEYS, ROOM, sceneDocument } from '../support/files.ts';
import { assertMessages, EVERYTHING, IMAGES, LOOKS, levelOf, messages } from './support.ts';

const [everything] = sceneDocument(EVERYTHING, IMAGES).levels;
const pick = (object, ...names) => names.map((name) => object[name]);
const thingOf = (options) => levelOf(`cell a sprite stone ${options}\n1111\n1Na1\n1111`).things[0].kind;

test('a scene with every statement has no warning', () => {
  assertMessages(messages(EVERYTHING), []);
  assert.deepEqual(everything.sun, { angle: 90, elevation: 30, color: 0xfff0c8 });
  assert.deepEqual(everything.spawns, [{ x: 2.5, y: 5.5 }]);
  const at = (x, y, ...names) => pick(tileAt(everything, x, y), ...names);
  assert.deepEqual(
    [
      at(1, 3, 'isBars'),
      at(2, 3, 'isSealed'),
      at(4, 3, 'lock'),
      at(6, 2, 'isSecret'),
      at(5, 4, 'hurts'),
      at(6, 4, 'elevator'),
      at(2, 5, 'sign'),
    ].flat(),
    [true, true, 'red', true, 5, 1, 'Hello'],
  );
  assert.equal(tileAt(everything, 6, 2).door, tileAt(everything, 0, 0).walls[0]);
});

test('weapons come in the order of their slots, and slot 1 is carried', () => {
  const [bolt, figure] = everything.weapons;
  assert.deepEqual(
    pick(
      figure,
      'name',
      'slot',
      'isCarried',
      'damage',
      'reload',
      'ammo',
      'pellets',
      'spread',
      'range',
      'flash',
    ),
    ['figure', 2, true, 5, 9, 'shot', 3, 8, 9, 0x090909],
  );
  assert.deepEqual([bolt.isCarried, ...pick(bolt.missile, 'speed', 'splash')], [true, 8, 2]);
  assert.deepEqual(everything.ammo, [{ name: 'shot', start: 4, most: 9 }]);
});

test('a later line replaces the weapon in slot 1, and amends any other, or ammo', () => {
  const { weapons, ammo } = levelOf(
    `ammo a most 7\nweapon stone damage 50\nweapon moss slot 2 damage 50 throws sky\nweapon stone reload 5\nweapon moss carried splash 1\nammo a start 3\n${ROOM}`,
  );
  assert.deepEqual(
    weapons.map((weapon) => pick(weapon, 'damage', 'reload', 'isCarried')),
    [
      [10, 5, true],
      [50, 20, true],
    ],
  );
  assert.deepEqual([weapons[1].missile.splash, ammo], [1, [{ name: 'a', start: 3, most: 7 }]]);
  assert.equal(levelOf(`weapon moss slot 2\n${ROOM}`).weapons[0].isCarried, false);
});

test('an enemy knows its next phase and what it drops, though they are declared later', () => {
  const [boss, second, barrel] = everything.things.map(({ kind }) => kind);
  assert.deepEqual(
    [boss.size, boss.angle, boss.enemy.bossName, boss.enemy.range, [...boss.enemy.behaviours]],
    [1.5, 90, 'E', 5, ['strafes']],
  );
  assert.deepEqual(boss.enemy.becomes, { kind: second, health: 4 });
  assert.deepEqual(boss.drops.reward, {
    health: 0,
    armor: 5,
    score: 0,
    key: 'red',
    weapon: 'figure',
    ammo: { name: 'shot', amount: 3 },
  });
  assert.deepEqual(
    [second.isHidden, barrel.enemy, barrel.explodes],
    [true, undefined, { radius: 2, damage: 9, health: 3 }],
  );
});

test("damage is the blast's straight after its radius, or where there is no other attack", () => {
  const damages = (options) => ((kind) => [kind.enemy?.damage, kind.explodes.damage])(thingOf(options));
  assert.deepEqual(damages('enemy damage 7 explodes 2 damage 9'), [7, 9]);
  assert.deepEqual(damages('enemy damage 7 explodes 2'), [7, 40]);
  assert.deepEqual(damages('enemy damage 7 rams explodes 2'), [7, 7]);
  assert.deepEqual(damages('explodes 2 health 5 damage 7'), [undefined, 7]);
});

const firstTexel = ({ pixels, offset }) => pixels[offset];

test('each row of a sheet with facings is another side of the same frame', () => {
  const frame = everything.avatar().clips.get('run').frameAt(4);
  assert.deepEqual(
    frame.facings.map((texture) => firstTexel(texture.level(0, 0)) & 255),
    [1, 17, 33, 49, 65],
  );
  assert.equal(frame.texture, frame.facings[0]);
});

test('the built-in avatar has facings, and the spare weapon an attack', () => {
  const level = levelOf(ROOM);
  assert.equal(level.avatar().clips.get('death').frameAt(0).facings.length, 5);
  assert.ok(level.spareWeapon().material.clips.get('attack').duration > 1);
  assert.equal(level.spareWeapon(), level.spareWeapon());
});

test('a trigger holds the cells of its places that suit it', () => {
  const [lever, start, victory] = everything.triggers;
  const cell = (x, y) => y * everything.width + x;
  assert.deepEqual(pick(lever, 'cause', 'delay', 'repeats'), [{ kind: 'use', cells: [cell(0, 3)] }, 6, true]);
  assert.deepEqual(lever.effects.slice(0, 3), [
    { kind: 'open', cells: [cell(2, 3)] },
    { kind: 'say', text: 'x' },
    { kind: 'move', surface: 'floor', cells: [cell(6, 4)], height: 1, speed: 2 },
  ]);
  assert.deepEqual(
    start.effects.map(({ kind, cells }) => [kind, ...cells]),
    [
      ['spawn', 14],
      ['wake', 12],
      ['light', 14],
      ['close', 29],
    ],
  );
  assert.deepEqual(victory.effects, [
    { kind: 'teleport', to: { x: 2.5, y: 5.5, angle: 90 } },
    { kind: 'exit' },
  ]);
});

test('a rectangle may be written from any corner, with blanks after its commas', () => {
  const cellsOf = (place) => levelOf(`when enter ${place} then exit\n${ROOM}`).triggers[0].cause.cells;
  for (const place of ['1,1-2,2', '2,2-1,1', '1, 2-2, 1', '0,0-2,2']) {
    assert.deepEqual(cellsOf(place), [8, 9, 15, 16]);
  }
});

test('a quote, a comma or an apostrophe can be a cell and a place', () => {
  for (const written of ['"', "'", ',', '"x"', '"#"']) {
    const character = written.at(written.length >> 1);
    const level = levelOf(
      `cell ${written} sign "a \\"b\\""\nwhen enter ${written} then say 'c d'\n11111\n1N0${character}1\n11111`,
    );
    assert.deepEqual([tileAt(level, 3, 1).sign, level.triggers[0].cause.cells], ['a "b"', [8]]);
  }
});

test('a row may look like a path or a list of numbers, and its cells may be declared below it', () => {
  const level = levelOf(
    '1111  11111\n1/N1  1,0,1\n//11  11111\n// a note\ncell / wall diagonal nw\ncell , floor moss',
  );
  assert.deepEqual([level.height, tileAt(level, 1, 1).diagonal], [3, 'nw']);
});

test('a pickup inside a secret does not cut it in two', () => {
  const level = levelOf('cell ? secret\ncell $ sprite stone score 1\n11111111\n1N$?$?01\n11111111');
  assert.deepEqual(
    [2, 3, 4, 5].map((x) => tileAt(level, x, 1).isSecret),
    [false, true, true, true],
  );
});

test('a facing is brought into 0 to 360 degrees', () => {
  assert.deepEqual(
    ['-90', '360'].map((angle) => thingOf(`facing ${angle}`).angle),
    [270, 0],
  );
});

test('a marker among lava is in it, and one beside it is not', () => {
  const hurts = (middle) => tileAt(levelOf(`cell ~ hurts 5\n11111\n1${middle}1\n11111`), 2, 1).hurts;
  assert.deepEqual([hurts('~N0'), hurts('~N~')], [0, 5]);
});

const MISTAKES = {
  'sun 90 0 1,1,1': /elevation must be from 5 to 90/,
  'material m figure.png sheet 2x1 facings': /write "sheet 2x5"/,
  'material m figure.png sheet 2x5 facings frames 2': /the sheet has frames 0 to 1/,
  'cell a sprite stone size 17': /size must be from 0.05 to 16/,
  'cell a sprite stone flies': /"flies" needs "enemy"/,
  'cell a sprite stone enemy rams': /7:27 error "rams" needs "explodes"/,
  'cell a sprite stone enemy splash 1': /"splash" needs "throws"/,
  'cell a sprite stone health 5': /"health" needs "enemy" or "explodes"/,
  'cell a wall sprite stone enemy': /cannot have both "wall" and "enemy"/,
  'cell a sprite stone enemy drops 0': /7:33 error only a pickup can be dropped/,
  'cell a sprite stone enemy becomes 0 at 5': /cell "0" is none/,
  'cell a sprite stone enemy becomes a at 5': /in a circle/,
  'cell a sprite stone enemy becomes b 5': /expected "at", not "5"/,
  'cell a sprite stone enemy becomes b at 30\ncell b sprite stone enemy': /it has only 30 health/,
  'cell a sprite stone gives moss': /unknown weapon "moss": declare it with the line "weapon moss"/,
  'ammo shells\nweapon moss ammo shels': /unknown ammo "shels"; did you mean "shells"/,
  'ammo shells start 9 most 5': /cannot start with 9/,
  'weapon moss slot 2\nweapon moss slot 3': /slot 2 already has "moss"/,
  'when start then open 0': /7:22 error there is no door at "0"/,
  'when use q then exit': /the map has no "q"/,
  'when use 7,0 then exit': /X must be from 0 to 6/,
  'when use 1.5,2.5 then exit': /X and Y are whole numbers/,
  'group gates 0\nwhen use gate then exit': /did you mean "gates"/,
  'group gates q\nwhen use gates then exit': /7:13 error the map has no "q"/,
  'when start then teleport 0': /goes to one cell, and this place has 19/,
  'when start after 1.5 then exit': /for seconds, write 1.5s/,
  'when start then say Hello there': /expected "and", not "there"/,
  'when start then exit\nwhen uses 1 then exit': /8:6 error unknown cause "uses"; did you mean "use"/,
  'when use 1 exit': /expected "then", not "exit"/,
  'next a.cub\nnext a.cub': /8:1 error the next level is already named, on line 7;/,
  'title "The Keep" junk': /warning unexpected "junk"/,
};

for (const [line, expected] of Object.entries(MISTAKES)) {
  test(`one message for: ${line.replaceAll('\n', ' / ')}`, () => {
    assertMessages(messages(`${LOOKS}${line}\n\n${ROOM}`, {}, { ...IMAGES, 'a.cub': KEYS + ROOM }), [
      expected,
    ]);
  });
}

test('a mistyped statement never becomes a row, though it starts with a cell and touches the map', () => {
  const mistakes = {
    'when press 0 then open G': /error unknown cause "press"/,
    'when use 0 open G': /error expected "then"/,
    'wehn use 0 then exit': /warning unknown key "wehn" is ignored; did you mean "when"/,
    'group gates': /error expected a place/,
    'ammo shells 5': /error unknown option "5"/,
    'sun 90 30': /error expected a colour/,
    'heights step 0.25\n.\nend': /error first say which heights these are/,
    'heights\n.\nend': /error first say which heights these are/,
    'cell w exit': /error cell w is already declared, on line \d+ of .*common.inc/,
    'material ogre a.png': /error there is already a material named "ogre", on line \d+ of .*common.inc/,
    'cell q enemy ogre': /error unknown option "ogre"; .*"sprite ogre"/,
    'material m textures/stoen.xpm': /halfcast's own files; did you mean "textures\/stone.xpm"/,
    'material m textures/qqqqqqqq.png': /halfcast list --textures/,
  };
  const header = `include maps/common.inc\n${LOOKS}cell a exit\ncell s exit\ncell h exit\n`;
  for (const [line, expected] of Object.entries(mistakes)) {
    assertMessages(messages(`${header}${ROOM}${line}`), [expected]);
  }
});

test('a stray word is an error after any statement', () => {
  const others = { ...IMAGES, 'a.cub': LOOKS + ROOM, 'a.inc': '# nothing' };
  const lines = `${EVERYTHING}next "a.cub"\ninclude "a.inc"\nshade 1\nfog 0\nambient 1,2,3\n`.split('\n');
  assertMessages(messages(lines.join('\n'), {}, others), []);
  for (const [i, line] of lines.entries()) {
    if (!/^[a-z]+\b/.test(line) || line.startsWith('title')) continue;
    for (const stray of ['junk', '// note']) {
      const found = messages(lines.with(i, `${line} ${stray}`).join('\n'), {}, others);
      assert.ok(
        found.some((message) => message.startsWith(`${i + 1}:${line.length + 2} error`)),
        `${line}: ${found.join()}`,
      );
    }
  }
  assertMessages(messages(KEYS.replace('.xpm', '.xpm junk') + ROOM), [
    /warning unexpected "junk" after the path/,
  ]);
});

test('a door or a hidden thing that nothing brings into play gets a warning', () => {
  const scene = `${LOOKS}cell Z door sealed\ncell K door lock red\ncell h sprite stone hidden\n\n1111111\n1NZKhZ1\n1111111\n`;
  assertMessages(messages(scene), [/12:3 .*sealed/, /12:4 .*"red" key/, /12:5 .*hidden/]);
  assertMessages(messages(`${scene}when start then open 2,1-3,1 and spawn h`), [/12:6 .*sealed/]);
});

test("another project's private keys that are now our words stay warnings", () => {
  const lines = [
    'AMMO ./ammo.xpm',
    'ammo 50',
    'ammo shells 50',
    'sun ./sun.xpm',
    'SUN 1 2 3,4,5',
    'sun 255,255,0',
    'group enemies 5',
    'heights 1 2 3',
    'heights top 3',
    'when ./intro.wav',
    'end ./end.xpm',
  ];
  for (const line of lines) assertMessages(messages(`${line}\n${KEYS}${ROOM}`), [/^1:\d+ warning/]);
});

test('rows that spell our newer words stay rows', () => {
  const cells = [...new Set('whengroupamsitd')].map((character) => `cell ${character} wall stone\n`).join('');
  const rows = [
    'when',
    'group go',
    'ammo',
    'sun 1',
    'heights',
    'end',
    'when start',
    'wen ?1',
    '111',
    '1N1',
    '111',
  ];
  const level = levelOf(cells + rows.join('\n'));
  assert.deepEqual([level.height, level.start.y, level.triggers], [11, 9.5, []]);
});
