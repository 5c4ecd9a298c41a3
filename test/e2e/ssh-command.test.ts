import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, copyFileSync, readFileSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { describe, test } from 'node:test';
import { HALL } from '../ssh/simulation.ts';
import { folder } from '../support/files.ts';
import { buildHalfcast, needs, shellWords, until } from '../support/pty.ts';
import { assertTurnedAway, openGame, scriptedClient, sshCommand, terminals } from '../support/ssh.ts';

const HALFCAST = buildHalfcast();
const halfcast = (...rest) => spawnSync(HALFCAST[0], [HALFCAST[1], ...rest], { encoding: 'utf8' });
const serve = (...rest) => [...HALFCAST, 'serve', '--port', '0', '--fps', '10', ...rest];
const portIn = async (read) => (await until(() => /ssh -p (\d+) 127.0.0.1/.exec(read()), read))[1];

const workersOf = (pid) =>
  execFileSync('pgrep', ['-P', pid, '-f', 'serve-worker']).toString().match(/\d+/g).map(Number);

async function join(start, port, name) {
  const run = start(sshCommand(port, name));
  await run.shows('? help');
  return run;
}

async function assertPlays(run) {
  run.type('?');
  await run.shows('Controls');
}

describe('halfcast serve', { concurrency: 2, ...needs('ssh', 'pgrep', 'nohup') }, () => {
  test('keeps its host key, plays on while its terminal is paused, and restores terminals on SIGTERM', async (context) => {
    const start = terminals(context);
    const state = folder();
    const server = start(serve(HALL, '--workers', '1'), { columns: 120, env: { XDG_STATE_HOME: state() } });
    const port = await portIn(() => server.output);
    const file = state('halfcast/host_key');
    const key = readFileSync(file);
    assert.equal(statSync(file).mode & 0o777, 0o600);
    assert.ok(server.output.includes(execFileSync('ssh-keygen', ['-lf', file]).toString().split(' ')[1]));
    const second = halfcast('serve', HALL, '--port', port, '--host-key', file, '--workers', '1');
    assert.deepEqual([second.status, readFileSync(file)], [1, key]);
    assert.match(second.stderr, /^halfcast: cannot listen .*address already in use\n$/);

    server.type('\x13');
    const player = await join(start, port, 'alice');
    await openGame(await scriptedClient(port, { username: 'bob' }));
    await player.shows('bob joined');
    assert.doesNotMatch(server.output, /joined/);
    server.type('\x11');
    await server.shows('joined bob');

    server.kill('SIGTERM');
    await assertTurnedAway(player, /shutting down/);
    assert.equal(await server.ended(), 0);
  });

  test('under nohup it outlives its shell, and even when killed it restores terminals', async (context) => {
    const start = terminals(context);
    const path = folder({ log: '' });
    const command = shellWords(serve(HALL, '--workers', '1'));
    const shell = start(['sh', '-c', `nohup ${command} >'${path('log')}' & echo "pid $!."; wait`]);
    const port = await portIn(() => readFileSync(path('log'), 'utf8'));
    const pid = Number(/pid (\d+)\./.exec(shell.output)[1]);
    process.kill(-shell.child.pid, 'SIGHUP');
    await shell.ended();
    const player = await join(start, port, 'alice').finally(() => process.kill(pid, 'SIGKILL'));
    await assertTurnedAway(player, /shutting down/);
  });

  test('in the foreground, it ends cleanly with its terminal', async (context) => {
    const start = terminals(context);
    const server = start(serve(HALL, '--workers', '1'));
    const player = await join(start, await portIn(() => server.output), 'alice');
    server.child.destroy();
    await assertTurnedAway(player, /shutting down/);
    await server.ended();
    assert.equal(server.exit.signal, constants.signals.SIGHUP);
  });

  test('a killed worker takes only its own players, who get their places back from the next', async (context) => {
    const start = terminals(context);
    const scene = folder()('hall.cub');
    copyFileSync(HALL, scene);
    const server = start(serve(scene, '--workers', '2'), { columns: 200 });
    const port = await portIn(() => server.output);
    const pid = String(server.child.pid);
    const players = {
      ann: await join(start, port, 'ann+sesame'),
      bob: await join(start, port, 'bob+sesame'),
    };
    process.kill(workersOf(pid)[0], 'SIGKILL');
    const [, lost] = await until(() => /left (\w+) .*its worker ended/.exec(server.output));
    const other = players[lost === 'ann' ? 'bob' : 'ann'];
    await players[lost].ended();
    await other.shows(`${lost} left`);
    await until(() => workersOf(pid).length === 2);
    await join(start, port, `${lost}+sesame`);
    await other.shows(`${lost} is back`);
    await assertPlays(other);

    // A worker that read another scene would draw another world.
    appendFileSync(scene, '\n');
    for (const worker of workersOf(pid)) process.kill(worker, 'SIGKILL');
    await server.shows('the scene has changed');
  });

  test('refuses options that make no sense, before it makes a key', () => {
    for (const [parameters, message] of [
      [['--host', '192.0.2.1'], /say who may join/],
      [['--mode', 'alone'], /coop, deathmatch, teams/],
      [['--time-limit', '10'], /such as 90s or 8m/],
      [['ripple', '--mode', 'teams'], /need a scene/],
    ]) {
      const { status, stderr } = halfcast('serve', '--host-key', folder()('key'), ...parameters);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });
});
