import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { folder } from '../support/files.ts';
import { buildHalfcast, needs, shellWords, start, until } from '../support/pty.ts';

const HALFCAST = buildHalfcast();
/** All that a program learns of its terminal over SSH. */
const asIfRemote = (term) => ['env', '-u', 'STY', '-u', 'TMUX', `TERM=${term}`, ...HALFCAST, 'keep'];

/** Opens the menu with Esc, and reads which colours are in use: C changes to the other kind. */
async function colorsAfterC(run) {
  await run.shows('? help');
  // By the time that a key has had its answer, so have the queries.
  run.type('f');
  await run.shows('fps');
  run.type('\x1b');
  await run.shows('Paused');
  run.type('cs\r');
  return until(() => /Colours +← (\w+) →/.exec(run.emulator.text())?.[1]);
}

test('GNU screen is known by its reply, and Esc gets through it', needs('screen'), async (context) => {
  const env = { SCREENDIR: folder()() };
  context.after(() => spawnSync('screen', ['-S', 'game', '-X', 'quit'], { env: { ...process.env, ...env } }));
  const run = start(context, ['screen', '-U', '-S', 'game', ...asIfRemote('xterm-256color')], { env });
  assert.equal(await colorsAfterC(run), 'truecolor');
});

test('tmux gets 24-bit colour, although it calls itself screen', needs('tmux'), async (context) => {
  const tmux = ['-u', '-S', folder()('socket'), '-f', '/dev/null'];
  context.after(() => spawnSync('tmux', [...tmux, 'kill-server']));
  const run = start(context, ['tmux', ...tmux, 'new', shellWords(asIfRemote('screen-256color'))]);
  assert.equal(await colorsAfterC(run), '256');
});
