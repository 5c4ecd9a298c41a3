import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import ssh2 from 'ssh2';
import { folder } from './files.ts';
import { PtyRun } from './pty.ts';

/** The real OpenSSH client, for a server of ours on loopback, with none of the user's own settings. */
export function sshCommand(port, user, ...rest) {
  const options = [
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'LogLevel=ERROR',
    'BatchMode=yes',
    'IdentitiesOnly=yes',
    'IdentityAgent=none',
  ];
  return [
    'ssh',
    '-F',
    '/dev/null',
    ...options.flatMap((option) => ['-o', option]),
    '-p',
    String(port),
    '-l',
    user,
    '127.0.0.1',
    ...rest,
  ];
}

export function keyPair(type = 'ed25519') {
  const file = folder()('key');
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', '', '-f', file]);
  return { file, privateKey: readFileSync(file), line: readFileSync(`${file}.pub`, 'utf8').trim() };
}

/** A client that can be made to do what OpenSSH never would. */
export async function scriptedClient(port, options) {
  const client = new ssh2.Client().connect({ host: '127.0.0.1', port, username: 'script', ...options });
  await once(client, 'ready');
  return client.on('error', () => {});
}

/** Asks for a terminal, and then for a room or the shell. */
export function openGame(client, { room, columns = 80, rows = 24 } = {}) {
  const pty = { cols: columns, rows, term: 'xterm-256color' };
  return room === undefined
    ? promisify(client.shell).call(client, pty)
    : promisify(client.exec).call(client, room, { pty });
}

/** Starts programs in terminals of their own, and ends them with the test. */
export function terminals(context) {
  const runs = [];
  context.after(() => {
    for (const run of runs) run.kill();
  });
  return (command, options) => runs[runs.push(new PtyRun(command, options)) - 1];
}

export async function assertTurnedAway(run, message) {
  assert.notEqual(await run.ended(), 0);
  assert.match(run.emulator.text().replaceAll('\n', ''), message);
  assert.ok(run.emulator.isRestored);
}
