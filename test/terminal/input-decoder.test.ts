import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { guessColorMode } from '../../src/terminal/encoding/palette.ts';
import { InputDecoder } from '../../src/terminal/input/input-decoder.ts';

function decode(bytes, sizes = [Infinity]) {
  const events = [];
  const decoder = new InputDecoder((event) =>
    events.push(
      Object.values({ ...event, id: undefined })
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
    ['key escape typed', 'cursor 6', 'key escape typed'],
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
    ['mouse press 2 3', 'mouse drag 4 3', 'mouse release 4 3', 'wheel -1'],
  ],
  ['the old mouse', '\x1b[M qq\x1b[M#!!', ['mouse press 80 80', 'mouse release 0 0']],
  [
    'kitty press, repeat and release',
    `${KITTY}\x1b[119u\x1b[119;1:2u\x1b[119;1:3u\x1b[D`,
    ['keyboard-flags 15', 'key w press', 'key w repeat', 'key w release', 'key left press'],
  ],
  ['kitty with lock keys', '\x1b[119:87;193:1u\x1b[99;69:1u', ['key w press', 'key ctrl-c press']],
  [
    'kitty on other layouts',
    '\x1b[1094::119;1:1u\x1b[44:63:109;2:1u\x1b[1089::99;5:1u',
    ['key w press', 'key ? press', 'key ctrl-c press'],
  ],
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

test('colour drops to 256 only on evidence', () => {
  const cases = [
    {},
    { TERM: 'xterm-256color' },
    { TERM: 'screen-256color', TMUX: 'x' },
    { TERM: 'linux' },
    { STY: '1', COLORTERM: 'truecolor' },
    { TERM_PROGRAM: 'Apple_Terminal', TERM_PROGRAM_VERSION: '453' },
  ];
  assert.deepEqual(cases.map(guessColorMode), ['truecolor', 'truecolor', 'truecolor', '256', '256', '256']);
});
