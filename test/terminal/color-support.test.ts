import assert from 'node:assert/strict';
import { test } from 'node:test';
import { guessColorMode } from '../../src/terminal/color-support.ts';

const CASES = [
  ['truecolor', {}],
  ['truecolor', { TERM: 'xterm-256color' }],
  ['truecolor', { TERM: 'vte-256color' }],
  ['truecolor', { TERM: 'xterm-kitty' }, 1, 4000],
  ['truecolor', { TERM: 'screen-256color', TMUX: 'x' }],
  ['truecolor', { TERM: 'screen-256color' }, 84, 0],
  ['truecolor', { TERM: 'xterm-256color' }, 0, 95],
  ['truecolor', { TERM_PROGRAM: 'Apple_Terminal', TERM_PROGRAM_VERSION: '464' }, 1, 95],
  ...['linux', 'vt100', 'xterm-16color', 'xterm-color', 'screen', 'screen-256color'].map((TERM) => [
    '256',
    { TERM },
  ]),
  ['256', { STY: '1', COLORTERM: 'truecolor' }],
  ['256', { TERM: 'xterm-256color', COLORTERM: 'truecolor', TMUX: 'x' }, 83, 40900],
  ['256', { TERM: 'xterm-256color' }, 1, 95],
  ['256', { TERM: 'xterm-256color' }, 85, 95],
  ['256', { TERM_PROGRAM: 'Apple_Terminal', TERM_PROGRAM_VERSION: '453' }],
];

test('colour drops to 256 only on evidence', () => {
  for (const [mode, environment, model, version] of CASES) {
    const identity = model === undefined ? undefined : { model, version };
    assert.equal(guessColorMode(environment, identity), mode, JSON.stringify([environment, identity]));
  }
});
