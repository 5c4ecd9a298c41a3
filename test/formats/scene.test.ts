import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { Game } from '../../src/index.ts';
import { tileAt } from '../../src/world/map/level.ts';
import { folder, KEYS, png, ROOM, sceneDocument, sceneFile, texture } from '../support/files.ts';
import { assertMessages, messages } from './support.ts';

/** The level as `#` for solid, `D` for a door and `.` for floor. */
function plan(text) {
  const [level] = sceneDocument(text).levels;
  const symbol = ({ walls, door }) => (walls ? '#' : door ? 'D' : '.');
  return Array.from({ length: level.height }, (_, y) =>
    Array.from({ length: level.width }, (_, x) => symbol(tileAt(level, x, y))).join(''),
  );
}

const IMAGES = Object.fromEntries(
  ['north', 'south', 'west', 'east'].map((name, i) => [
    `art/${name}.png`,
    png(2, 2, (x, y) => 0x30 << (i * 5 + x + y)),
  ]),
);
const HEADER =
  'NO ./art/north.png\nSO ./art/south.png\nWE ./art/west.png\nEA ./art/east.png\nF 10,20,30\nC 40,50,60\n\n';
const CLEAN = HEADER + ROOM;
const views = (file) => {
  const game = new Game(file, { columns: 20, rows: 8 });
  return [game.warnings, ...[0, 1, 2, 3].map(() => game.hold('turn-right', 45).pixels())];
};

const AS_CLEAN = {
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  'CR alone': CLEAN.replaceAll('\n', '\r'),
  'a BOM': `\ufeff${CLEAN}`,
  'trailing blanks and no last newline': CLEAN.replaceAll('\n', ' \t\n').trimEnd(),
  'spaces and signs in colours': CLEAN.replace('10,20,30', '+10 , 20,  030'),
  'tabs and lower case': CLEAN.replace('NO ', '\tno\t').replace('F ', 'f\t'),
  'keys run into their values': CLEAN.replace('NO ', 'NO').replace('SO ./', 'SO').replace('F ', 'F'),
  'several keys on a line': CLEAN.replace('\nSO', '  SO').replace('\nF', ' F').replace('\nC', '\tC'),
  'backslashes and another letter case': CLEAN.replace('./art/north.png', '.\\ART\\North.PNG'),
  'quoted paths': CLEAN.replace('./art/north.png', '"./art/north.png"'),
  comments: `# a level\n${CLEAN.replace('\nF 10,20,30', '\n// floor\nF 10,20,30 # dark')}`,
  'an R line': `R 640 480\n${CLEAN}`,
  'several images on a key': CLEAN.replace('north.png', 'north.png ./art/east.png'),
  'spaced cells': HEADER + ROOM.replace(/(\w)(?=\w)/g, '$1 '),
  'keys below the map': `${ROOM}\n${HEADER}`,
};

for (const [form, text] of Object.entries(AS_CLEAN)) {
  test(`a scene with ${form} is the same as a clean one`, () => {
    assert.deepEqual(views(sceneFile(text, IMAGES)), views(sceneFile(CLEAN, IMAGES)));
  });
}

test('paths are found from any ancestor, nearest first, with spaces and either kind of accent', () => {
  const path = folder({
    ...IMAGES,
    'maps/art/e\u0301te\u0301 2.png': IMAGES['art/north.png'],
    'art/east.png': png(1, 1, () => 0),
    'maps/art/east.png': IMAGES['art/east.png'],
    'maps/deep/a b.cub': CLEAN.replace('north.png', 'été 2.png'),
  });
  assert.deepEqual(views(path('maps/deep/a b.cub')), views(sceneFile(CLEAN, IMAGES)));
});

test('corner gaps, enclosed spaces, tabs and separate parts are all closed maps', () => {
  assert.deepEqual(plan(`${KEYS} 1111\n1N  01\n10\t01\n 1111\n\n111\n1D1\n111`), [
    '######',
    '#.##.#',
    '#.##.#',
    '######',
    '######',
    '######',
    '#D####',
    '######',
  ]);
});

test('an unknown cell is floor, or wall where floor would open the map, and warns once', () => {
  const text = `${KEYS}11x111\n1NxM00\n111111`;
  assert.deepEqual(plan(text).slice(0, 2), ['######', '#..#..']);
  assertMessages(messages(text), [
    /7:3 warning unknown cell "x"/,
    /8:6 warning .*cannot reach/,
    /8:4 warning unknown cell "M"/,
  ]);
});

test('spaces are floor where the player has nothing else, and otherwise solid, with a warning if in reach', () => {
  const hollow = `${KEYS}11111\n1   1\n1 N 1\n1   1\n11111`;
  assert.deepEqual(plan(hollow).slice(1, 4), Array(3).fill('#...#'));
  assertMessages(messages(hollow), [/8:2 warning the player has only spaces to walk on/]);
  const pitted = `${KEYS}111111111\n1N0  01 1\n1000001 1\n111111111`;
  assert.equal(plan(pitted)[1], '#..##.###');
  assertMessages(messages(pitted), [/8:4 warning the player can touch this space, which is solid/]);
});

test('the warning for an unknown cell gives a line that mends it', () => {
  const cases = [
    ['11111\n1N201\n11111', 'cell 2 door', '#.D.#'],
    ['111111\n1N0001\n11||11\n100001\n111111', 'cell | door', '#....#'],
    ['11111\n1N"01\n10001\n11111', 'cell " floor', '#...#'],
    ['111111\n1N0d01\n100001\n1d1111\n101\n111', 'cell d floor', '#....#'],
    ['11111\n1N00#\n11111', 'cell "#" wall', '#...#'],
  ];
  for (const [map, line, secondRow] of cases) {
    assert.equal(messages(KEYS + map)[0].split('add the line: ')[1], line);
    for (const mended of [`${line}\n${KEYS}${map}`, `${KEYS}${map}\n${line}`]) {
      assertMessages(messages(mended), []);
      assert.equal(plan(mended)[1], secondRow);
    }
  }
});

test('the warning for an unknown key gives a line to write in its place', () => {
  for (const [key, start] of [
    ['DOOR', 'D'],
    ['DR', 'D'],
    ['SPRITE', 'S'],
    ['GUN', 'material gun'],
  ]) {
    const line = messages(`${key} a.png\n${KEYS}${ROOM}`)[0].split('write the line: ')[1];
    assert.equal(line, `${start} a.png`);
    assertMessages(messages(`${line}\n${KEYS}${ROOM}`), []);
  }
});

test('a leak is shown where it is, past tabs, and a blank line is named as its cause', () => {
  assertMessages(messages(`${KEYS}\t111\n\t1N0\n\t111`), [
    /8:4 error the map is open: the player can walk east/,
  ]);
  assertMessages(messages(`${KEYS}111\n1N1\n\n111`), [/8:2 error .*south.*a blank line/]);
});

test("all of a file's errors are reported", () => {
  const text = `NO gone.xpm\nSO\nWE ${texture('ice')}\nWE x.xpm\nF 1,2\nC 1,2,256\nZZ ./z.xpm\nS lost.xpm\n1111\n1NS1\n1111`;
  assertMessages(messages(text), [
    /1:4 error cannot find "gone.xpm": looked in .*case-/,
    /1:1 error missing key EA/,
    /2:3 error SO needs the path/,
    /4:1 warning WE was already given on line 3/,
    /5:3 error a colour is three numbers/,
    /6:3 error blue must be from 0 to 255/,
    /7:1 warning unknown key "ZZ"/,
    /8:3 warning cannot find "lost.xpm"/,
    /10:3 error more than one player/,
  ]);
});

test('--strict applies the subject', () => {
  const strict = (text) => messages(text, { strict: true });
  assertMessages(strict(`${KEYS} 11\n1N01\n 11\n\n`), []);
  assertMessages(strict(`R 1 1\n${KEYS}F 1,1,1\nfog 0\n${ROOM}`), [
    /1:1 error unknown key "R"/,
    /8:1 error F was already/,
    /9:1 error unknown key "fog"/,
  ]);
  assertMessages(strict(`${KEYS}1111\n1ND1\n1111`), [/8:3 error unknown cell "D"/]);
  assertMessages(strict(`${KEYS}11111\n1N 11\n11111`), [/8:2 error .*beside a space/]);
  assertMessages(strict(`${KEYS}${ROOM}\n111`), [/13:1 error blank line/]);
  assertMessages(strict(KEYS.replace(/C .*\n/, '') + ROOM + 'C 1,2,3'), [/12:1 error nothing may follow/]);
});

const MISTAKES = {
  'material m a.png scrol 1,0': /1:18 error unknown option "scrol"; did you mean "scroll"/,
  'material m a.png address wrap,miror': /1:26 error unknown address mode "miror"; did you mean "mirror"/,
  'material m a.png rect 2,2,8,8': /1:23 error the rect must lie inside the image, which is 4x4/,
  'material m a.png sheet 3x1': /1:18 error 4x4 texels do not divide into 3x1 frames/,
  'material m a.png sheet 2x2 frames 1-4': /1:28 error the sheet has frames 0 to 3/,
  'material m a.png sheet 2x1 loop 2': /the clip has frames 0 to 1/,
  'material m a.png sheet 2x2 ticks 1,2': /one for each of 4 frames/,
  'material stone a.png\ncell w wall stoen': /2:13 error unknown material "stoen"; did you mean "stone"/,
  'material m gone.png\ncell w wall m\nclip m run frames 1': /1:12 error cannot find/,
  'cell k key red': /1:8 error "key" needs "sprite"/,
  'cell N exit': /N places the player/,
  'fog 0,5': /write decimals with a point/,
  'include gone.inc': /1:9 error cannot find/,
  'next scene.cub': /in a circle/,
  'WEAPON ./gun.xpm': /warning unknown material/,
  'materail m a.png': /warning unknown key "materail" is ignored; did you mean "material"/,
};

for (const [line, expected] of Object.entries(MISTAKES)) {
  test(`one message for: ${line.replaceAll('\n', ' / ')}`, () => {
    assertMessages(messages(`${line}\n${KEYS}${ROOM}`, {}, { 'a.png': png(4, 4, () => 0) }), [expected]);
  });
}

test('a texture that is a device, a pipe or a folder is refused without being opened', () => {
  const pipe = folder()('pipe.xpm');
  execFileSync('mkfifo', [pipe]);
  for (const path of ['/dev/zero', pipe, '.']) {
    assertMessages(messages(KEYS.replace(texture('stone'), path) + ROOM), [/1:4 error .*not a regular file/]);
  }
});

test('each limit is named', () => {
  assertMessages(messages(KEYS + '1'.repeat(32_769)), [/wider than the limit of 32,768/]);
  assertMessages(messages(KEYS + '1\n'.repeat(32_769)), [/more rows than the limit of 32,768/]);
  assertMessages(messages(`${KEYS}${'1'.repeat(30_000)}${'\n1'.repeat(600)}`), [/limit of 16M cells/]);
  for (const [name, megabytes] of [
    ['a.cub', 32],
    ['a.xpm', 128],
    ['a.fdf', 256],
  ]) {
    const file = folder({ [name]: '' })(name);
    truncateSync(file, megabytes * 1024 * 1024 + 1);
    assert.match(readDocument(file).diagnostics[0].message, new RegExp(`limit of ${megabytes} MB`));
  }
});

test('UTF-16 gets a message that names it', () => {
  assertMessages(messages(Buffer.from(`\ufeff${CLEAN}`, 'utf16le')), [/save it as UTF-8/]);
});
