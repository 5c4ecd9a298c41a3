import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { InputDecoder } from '../../src/terminal/input/input-decoder.ts';

function decode(bytes, sizes = [Infinity]) {
  const events = [];
  const decoder = new InputDecoder((event) =>
    events.push(
      Object.values({ ...event, id: undefined, text: undefined })
        .filter((value) => value !== undefined)
        .join(' '),
    ),
  );
  for (let at = 0, i = 0; at < bytes.length; at += sizes[i++ % sizes.length]) {
    decoder.write(bytes.subarray(at, at + sizes[i % sizes.length]));
  }
  decoder.flush();
  return events;
}

const KITTY = '\x1b[?15u';
const CASES = [
  [
    'letters, with Caps Lock too',
    'wW ?\r',
    ['key w typed', 'key w typed', 'key space typed', 'key ? typed', 'key enter typed'],
  ],
  [
    'arrows in both cursor modes',
    '\x1b[A\x1bOD\x1b[1;2C\x1b[5~',
    ['key up typed', 'key left typed', 'key right typed', 'key page-up typed'],
  ],
  ['controls', '\x03\x1a\t', ['key ctrl-c typed', 'key ctrl-z typed', 'key tab typed']],
  [
    'Esc alone, and before a reply',
    '\x1b\x1b[1;7R\x1b',
    ['key escape typed', 'cursor 6 0', 'key escape typed'],
  ],
  ['Alt and a letter, which is not Esc', '\x1bq', []],
  ['Ctrl-C inside a broken sequence', '\x1b[12\x03', ['key ctrl-c typed']],
  ['UTF-8', 'é😀', ['key é typed', 'key 😀 typed']],
  [
    'replies, which are no keys',
    '\x1b[?62;4c\x1b[0n\x1bP>|term 1\x1b\\\x1b]11;rgb:0/0/0\x07\x1b[?2026;2$y',
    ['attributes'],
  ],
  ['focus', '\x1b[I\x1b[O', ['blur']],
  [
    'the mouse',
    '\x1b[<0;3;4M\x1b[<32;5;4M\x1b[<0;5;4m\x1b[<65;1;1M',
    ['mouse press left 2 3', 'mouse drag left 4 3', 'mouse release left 4 3', 'wheel -1'],
  ],
  ['the old mouse', '\x1b[M qq\x1b[M#!!', ['mouse press left 80 80', 'mouse release 0 0']],
  [
    'kitty press, repeat and release',
    `${KITTY}\x1b[119u\x1b[119;1:2u\x1b[119;1:3u\x1b[D`,
    ['keyboard-flags 15', 'key w press', 'key w repeat', 'key w release', 'key left press'],
  ],
  ['kitty with lock keys', '\x1b[119:87;193:1u\x1b[99;69:1u', ['key w press', 'key ctrl-c press']],
  [
    'kitty on other layouts',
    '\x1b[1094::119;1:1u\x1b[44:63:109;2:1u\x1b[1089::99;5:1u',
    ['key ц w press', 'key ? m press', 'key ctrl-c press'],
  ],
  [
    'the pointer with no button, and the right one',
    '\x1b[<35;3;4M\x1b[<2;3;4M',
    ['mouse move 2 3', 'mouse press right 2 3'],
  ],
  ["the Linux console's F1 to F5", '\x1b[[A\x1b[[Ew', ['key w typed']],
  ["rxvt's shifted keys", '\x1b[2$\x1b[aw', ['key w typed']],
  [
    'keys after Alt with ], P or _',
    '\x1b]wa\x1bPs\x1b_d',
    ['key w typed', 'key a typed', 'key s typed', 'key d typed'],
  ],
  [
    'the keypad, under kitty and in application mode',
    '\x1b[57400u\x1b[57413u\x1bOq\x1bOM',
    ['key 1 typed', 'key + typed', 'key 1 typed', 'key enter typed'],
  ],
  ['F1 to F4, and Shift alone', '\x1bOP\x1bOR\x1b[1;2S\x1b[57441;2u', []],
  [
    'the keys that edit a line',
    '\x7f\x1b[3~\x1b[H\x1b[4~',
    ['key backspace typed', 'key delete typed', 'key home typed', 'key end typed'],
  ],
  [
    'text whose release will come, and Enter, whose release will not',
    '\x1b[?7uww\x1b[119;1:3uw\r',
    ['keyboard-flags 7', 'key w press', 'key w repeat', 'key w release', 'key w press', 'key enter typed'],
  ],
  ['a paste, which is no keys', '\x1b[200~w\r\x1b[201~w', ['paste w', 'paste \r', 'key w typed']],
  ['Ctrl-C in a paste that never ends', '\x1b[200~\x03', ['key ctrl-c typed']],
  ['the make of terminal', '\x1b[>83;40900;0c', ['identity 83 40900']],
  ['an endless sequence', `\x1b[${'1'.repeat(500)}Aw`, ['key w typed']],
];

for (const [name, input, expected] of CASES) {
  test(`decodes ${name}, however it is split`, () => {
    for (const size of [Infinity, 1, 2, 3]) assert.deepEqual(decode(Buffer.from(input), [size]), expected);
  });
}

test('a stray continuation byte costs no key', () => {
  assert.equal(decode(Buffer.from([0x80, 0xc3, 0x77])).at(-1), 'key w typed');
});

test('any bytes decode the same however they are split', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc
      .constantFrom(
        '\x1b',
        '\x1b[',
        ';',
        ':',
        '9999999999',
        'u',
        'M',
        '<',
        ...CASES.map(([, input]) => input),
      )
      .map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30 }),
      fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 }),
      (pieces, sizes) => {
        const bytes = Buffer.concat(pieces);
        assert.deepEqual(decode(bytes, sizes), decode(bytes));
      },
    ),
    { seed: 3, numRuns: 500 },
  );
});

test('Alt with [ or O costs no later key, once there has been a silence', () => {
  for (const start of ['\x1b[', '\x1bO', '\x1b]']) {
    const keys = [];
    const decoder = new InputDecoder(({ key }) => keys.push(key));
    decoder.write(Buffer.from(start));
    assert.ok(decoder.isUndecided);
    decoder.flush();
    decoder.write(Buffer.from('1w'));
    assert.deepEqual(keys, ['1', 'w']);
  }
});
