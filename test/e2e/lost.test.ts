// Every way that a command could cost someone a file.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { folder, KEYS, png, ROOM } from '../support/files.ts';
import { buildHalfcast, needs, shellWords, until } from '../support/pty.ts';

const [node, command] = buildHalfcast();
const posix = { skip: process.platform === 'win32' };
const IMAGE = png(64, 64, (x, y) => x * y * 7919);
const START = 'halfcast-replay 1\nscene room.cub\n';
const project = (others) =>
  folder({
    'room.cub': KEYS.replace(/^NO .*/, 'NO wall.png') + ROOM,
    'wall.png': IMAGE,
    'g.png': IMAGE,
    'g.replay': `${START}expect frame g.png`,
    ...others,
  });
const contents = (path) =>
  readdirSync(path()).map((name) => [name, existsSync(path(name)) && readFileSync(path(name), 'latin1')]);
const halfcast = (path, line, env) =>
  spawnSync(node, [command, ...line.split(' ')], {
    cwd: path(),
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
const inShell = (path, before, line) =>
  spawnSync('sh', ['-c', `${before} exec ${shellWords([node, command])} ${line}`], {
    cwd: path(),
    encoding: 'utf8',
  });

test('no output replaces a file that the command reads, under any name', posix, () => {
  const path = project({ 'new.replay': `${START}expect frame new.png`, 'script.gif': START });
  linkSync(path('wall.png'), path('hard.png'));
  symlinkSync('g.png', path('soft.png'));
  const before = contents(path);
  for (const line of [
    'shot room.cub -o wall.png',
    'shot room.cub -o hard.png',
    'replay g.replay -o wall.png',
    'replay g.replay -o g.png',
    'replay g.replay --update -o soft.png',
    'replay new.replay -o new.png',
    'replay script.gif -o script.gif',
  ]) {
    const { status, stderr } = halfcast(path, line);
    assert.deepEqual([line, status, contents(path)], [line, 2, before]);
    assert.match(stderr, /would overwrite the input/);
  }
});

test("--update writes neither another script's texture nor its golden", () => {
  const path = project({
    'a.replay': 'halfcast-replay 1\nscene ripple\nexpect frame wall.png',
    'h.replay': `${START}hold turn-left 9\nexpect frame g.png`,
  });
  const { stdout, stderr } = halfcast(path, 'replay --update .');
  assert.match(stdout, /^FAIL a.replay.*\nok +g.replay.*\nFAIL h.replay/);
  assert.match(stderr, /one of its textures[^]*golden of a different frame, at g.replay:3/);
  assert.deepEqual(readFileSync(path('wall.png')), IMAGE);
});

test('past a limit on file size, the old file stays and nothing is left beside it', posix, () => {
  const path = project({
    'g.replay': `${START}size 160x48\nhold turn-left 9\nexpect frame g.png`,
    'old.gif': 'old',
    'old.cast': 'old',
  });
  const before = contents(path);
  for (const line of [
    'replay g.replay --update',
    'shot room.cub -o g.png',
    'replay g.replay -o old.gif',
    'replay g.replay -o old.cast',
  ]) {
    const { status, stderr } = inShell(path, 'ulimit -f 4;', line);
    assert.deepEqual([line, status, contents(path)], [line, 1, before]);
    assert.match(stderr, /file too large/);
  }
});

for (const [kind, signal] of Object.entries({ gif: 'SIGINT', cast: 'SIGTERM', mp4: 'SIGHUP' })) {
  test(
    `${signal} during a .${kind} export leaves the old file and nothing else`,
    kind === 'mp4' ? needs('ffmpeg') : posix,
    async (context) => {
      const path = project({ 'long.replay': `${START}hold turn-left 10m`, [`out.${kind}`]: 'old' });
      const before = contents(path);
      const child = spawn(node, [command, 'replay', 'long.replay', '-o', `out.${kind}`], {
        cwd: path(),
        stdio: 'ignore',
      });
      context.after(() => child.kill('SIGKILL'));
      await until(() => readdirSync(path()).length > before.length);
      child.kill(signal);
      assert.deepEqual([await once(child, 'exit'), contents(path)], [[null, signal], before]);
    },
  );
}

test('a full output is reported', { skip: !existsSync('/dev/full') }, () => {
  const { status, stderr } = inShell(project(), '', 'shot room.cub >/dev/full');
  assert.deepEqual([status, stderr], [1, 'halfcast: cannot write the output: no space left on device\n']);
});

test('with no temporary folder, a failure is still reported, without its picture', () => {
  const path = project();
  const { status, stderr } = halfcast(path, 'replay g.replay', { TMPDIR: path('gone'), TEMP: path('gone') });
  assert.equal(status, 1);
  assert.match(
    stderr,
    /expected frame g.png[^]*\n {2}cannot save a picture in .*gone: no such file or directory\n$/,
  );
});
