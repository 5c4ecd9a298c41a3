// Exports and --watch through the command, and the commands and scripts in their pages.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { GifReader } from 'omggif';
import { VOCABULARIES } from '../../src/app/open.ts';
import { Game } from '../../src/index.ts';
import { SETTINGS_BY_KEYWORD } from '../../src/replay/syntax/settings.ts';
import { STEP_KEYWORDS } from '../../src/replay/syntax/steps.ts';
import { folder, readPng } from '../support/files.ts';
import { buildHalfcast, needs, start } from '../support/pty.ts';

const [node, command] = buildHalfcast();
const halfcast = (path, line, env) =>
  spawnSync(node, [command, ...line.split(' ')], { cwd: path(), encoding: 'utf8', env });
const page = (name) => readFileSync(`docs/${name}.md`, 'utf8').replaceAll('\r\n', '\n');
const examples = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);
const SHORT = 'halfcast-replay 1\nsize 40x12\nhold forward 30';

for (const name of ['replay', 'replay-players', 'exports']) {
  test(`the commands in ${name}.md pass on its script`, needs('ffmpeg'), () => {
    const path = folder({ 'mine.replay': examples(name, 'replay')[0] });
    const lines = examples(name, 'sh').join('').trim().split('\n');
    assert.ok(lines.length > 1);
    // Those that watch need a terminal, and have tests of their own below.
    for (const line of lines.filter((text) => !text.includes('--watch'))) {
      const { status, stderr } = halfcast(path, line.replace('halfcast ', ''));
      assert.equal(status, 0, `${line}\n${stderr}`);
      const output = /-o (\S+)/.exec(line)?.[1];
      if (output) assert.ok(statSync(path(output)).size > 1000, output);
    }
  });
}

test('the manual has every setting, step, action and name of state', () => {
  const text = page('replay') + page('replay-players');
  const words = Object.values(VOCABULARIES).flatMap(({ actions, state }) => [
    ...actions,
    ...Object.keys(state),
  ]);
  const all = [...words, ...STEP_KEYWORDS, ...SETTINGS_BY_KEYWORD.keys()].map((word) =>
    word.replace(/-back$/, '').replace(/\d$/, '1'),
  );
  assert.deepEqual(
    all.filter((word) => !new RegExp(`\`${word}[\` ]`).test(text)),
    [],
  );
});

test('a failure prints as the manual shows', () => {
  const path = folder({ 'mine.replay': 'halfcast-replay 1\nscene keep\n\nwalk-to 13.5 1.5' });
  const { stderr } = halfcast(path, 'replay mine.replay');
  assert.ok(stderr.startsWith(examples('replay', 'text')[0].split('...')[0]), stderr);
  assert.equal(readPng(readFileSync(/picture: (.*)/.exec(stderr)[1])).width, 320);
});

test('a folder stands for the scripts under it, and one with none fails', () => {
  const path = folder({
    'b.replay': SHORT,
    'a/z.REPLAY': SHORT,
    '.git/c.replay': '',
    'node_modules/d.replay': '',
    'empty/notes.txt': '',
  });
  assert.match(halfcast(path, 'replay .').stdout, /^ok +a.z.REPLAY.*\nok +b.replay.*\n2 passed/);
  const { status, stderr } = halfcast(path, 'replay empty');
  assert.deepEqual([status, stderr], [1, 'halfcast: there is no .replay script under empty\n']);
});

test('an export says what it chose, and refuses what it cannot do', () => {
  const path = folder({ 'a.replay': SHORT });
  assert.match(
    halfcast(path, 'replay a.replay -o a.gif --fps 10 --max-size 0.1mb').stderr,
    /Wrote a.gif: [\d.]+ KB, 10 frames a second, [\d.]+ dB, for a limit of 100 KB/,
  );
  assert.equal(new GifReader(readFileSync(path('a.gif'))).frameInfo(1).delay, 10);
  for (const [line, code, message, env] of [
    ['-o b.gif --max-size 1KB', 1, /does not fit in 1 KB/],
    ['-o b.gif --max-size 5', 2, /such as 5MB/],
    ['-o b.png --max-size 5MB', 2, /--max-size goes with -o OUT.gif or -o OUT.cast/],
    ['-o b.gif --glyphs fine --scale 3', 2, /multiple of 4/],
    ['-o b.gif --player zed', 2, /nobody named "zed" plays in this script; there is player/],
    ['-o b.mp4', 1, /needs ffmpeg, which is not on the PATH/, { PATH: path() }],
  ]) {
    const { status, stderr } = halfcast(path, 'replay a.replay '.concat(line), env);
    assert.match(stderr, message);
    assert.deepEqual([status, readdirSync(path())], [code, ['a.gif', 'a.replay']]);
  }
});

test('a bare export is what shot draws from the same place, in either kind of glyph', () => {
  const path = folder({ 'a.replay': 'halfcast-replay 1\nsize 40x12\nstart 13.5 14.5 20' });
  for (const [glyphs, width] of [
    ['half', 40],
    ['fine', 160],
  ]) {
    halfcast(path, `replay a.replay --bare --glyphs ${glyphs} -o a.png`);
    halfcast(path, `shot keep --at 13.5,14.5,20 --size 40x12 --glyphs ${glyphs} -o b.png`);
    const [exported, shot] = ['a.png', 'b.png'].map((name) => readPng(readFileSync(path(name))));
    assert.deepEqual([exported.width, exported], [width, shot]);
  }
  assert.match(halfcast(path, 'shot keep --glyphs fine').stdout, /[▌▘▝▖▗▚]/);
});

test('a video has the frames and colours of its script, at an odd size too', needs('ffmpeg'), () => {
  const path = folder({ 'a.replay': SHORT.replace('40x12', '41x12') });
  halfcast(path, 'replay a.replay -o a.mp4 --scale 3');
  const frames = execFileSync('ffmpeg', [
    '-v',
    'error',
    '-i',
    path('a.mp4'),
    ...'-f rawvideo -pix_fmt rgb24 -'.split(' '),
  ]);
  assert.equal(frames.length, 15 * 124 * 72 * 3);
  const sky = new Game('keep', { columns: 41, rows: 12 }).hold('forward', 1).pixel(5, 1);
  for (const [channel, value] of sky.entries()) {
    assert.ok(Math.abs(frames[3 * (4 * 124 + 16) + channel] - value) < 20, `${channel}`);
  }
});

test('--watch shows the line, and pauses, steps, speeds up and changes eyes', async (context) => {
  const path = folder({
    'a.replay': `${examples('replay-players', 'replay')[0].replace('player ann\nhold', 'wait 2m\nplayer ann\nhold')}`,
  });
  const run = start(context, [node, command, 'replay', '--watch', '--player', 'bob', path('a.replay')]);
  await run.shows('line 11: wait 2m');
  run.type(' ');
  await run.shows('paused');
  const tick = Number(/bob · tick (\d+) · paused/.exec(run.emulator.text())[1]);
  run.type('..\t');
  await run.shows(`ann · tick ${tick + 2} · paused`);
  run.type('+++- ');
  await run.shows('· 4× ·');
  run.type('q');
  assert.equal(await run.ended(), 0);
  assert.match(run.emulator.text(), /1 passed/);
});

test('--watch ends with its script, and a terminal gets a progress bar that goes away', async (context) => {
  const path = folder({ 'a.replay': SHORT, 'long.replay': 'halfcast-replay 1\nhold turn-left 10m' });
  assert.equal(await start(context, [node, command, 'replay', '--watch', path('a.replay')]).ended(), 0);
  const run = start(context, [node, command, 'replay', path('long.replay'), '-o', path('a.cast')]);
  await run.shows('Exporting');
  run.type('\x03');
  await run.ended();
  assert.doesNotMatch(run.emulator.text(), /Exporting/);
});
