import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { describe, test } from 'node:test';
import { folder } from '../support/files.ts';
import { buildHalfcast, needs, shellWords, until } from '../support/pty.ts';
import { keyPair, sshCommand, terminals } from '../support/ssh.ts';

const HALFCAST = buildHalfcast();
const page = (name) => readFileSync(`docs/${name}.md`, 'utf8');
const commandsOn = (name, start) =>
  [...page(name).matchAll(new RegExp(`^${start}([^#\\n]*)`, 'gm'))].map(
    ([, rest]) => rest.match(/\S+/g) ?? [],
  );

/** Runs in a folder of its own. Later options win, so these keep every example on loopback, and light. */
async function serve(start, parameters, path = folder()) {
  const overrides = ['--host', '127.0.0.1', '--port', '0', '--workers', '1', '--fps', '5'];
  const command = shellWords([...HALFCAST, 'serve', ...parameters, ...overrides]);
  const server = start(['sh', '-c', `cd '${path()}' && exec ${command}`]);
  const [, port] = await until(
    () => /ssh -p (\d+) /.exec(server.output),
    () => server.output,
  );
  return { server, port };
}

async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

describe("the manual's examples", { concurrency: 2, ...needs('ssh') }, () => {
  test('each way to host can be joined', async (context) => {
    const start = terminals(context);
    const key = keyPair();
    const path = folder({ authorized_keys: key.line });
    const [unit] = commandsOn('ssh', 'ExecStart=\\S+ serve');
    const examples = [
      ...commandsOn('ssh', 'halfcast serve'),
      unit.map((word) => word.replace(/^\/.*\//, '')),
    ];
    const expected = ['? help', ' frags · 7:', / of 30 · 4:/, '? help'];
    assert.equal(examples.length, expected.length);
    for (const [i, parameters] of examples.entries()) {
      const { server, port } = await serve(start, parameters, path);
      const player = start(sshCommand(port, 'ann', '-i', key.file));
      await until(
        () => player.emulator.text().split(expected[i]).length > 1,
        () => player.emulator.text(),
      );
      server.kill('SIGTERM');
      assert.equal(await server.ended(), 0);
    }
  });

  test('each way to join works', async (context) => {
    const start = terminals(context);
    const { server, port } = await serve(start, ['keep']);
    const expected = [/joined ann .*room main/, /joined ann .*room attic/, /joined ann-2 .*room main/];
    const examples = commandsOn('multiplayer', 'ssh -p 2222');
    assert.equal(examples.length, expected.length);
    for (const [i, words] of examples.entries()) {
      const destination = words.find((word) => word.endsWith('@HOST'));
      start(sshCommand(port, destination.split('@')[0], ...words.filter((word) => word !== destination)));
      await until(
        () => expected[i].test(server.output),
        () => server.output,
      );
    }
    assert.doesNotMatch(server.output, /sesame/);
  });

  test('an ordinary sshd gives the game, and no shell', needs('sshd'), async (context) => {
    const start = terminals(context);
    const [key, port, { username, uid }] = [keyPair(), await freePort(), userInfo()];
    const path = folder({ keys: key.line });
    const game = `env HOME=${path()} ${shellWords([...HALFCAST, '--fps', '5'])}`;
    const match = /```sshd\n([^`]*)/
      .exec(page('ssh'))[1]
      .replace('play', username)
      .replace(/\/usr\S+/, game);
    const settings = [
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey ${keyPair().file}`,
      `AuthorizedKeysFile ${path('keys')}`,
    ];
    writeFileSync(
      path('config'),
      [...settings, 'StrictModes no', 'PidFile none', 'PasswordAuthentication no', match].join('\n'),
    );
    // Run by root, sshd wants the empty folder that its service would have made.
    if (uid === 0) mkdirSync('/run/sshd', { recursive: true });
    const sshd = start([execFileSync('which', ['sshd']).toString().trim(), '-D', '-e', '-f', path('config')]);
    await sshd.shows('Server listening');
    const player = start(sshCommand(port, username, '-C', '-i', key.file, '-t', 'echo shell'));
    await player.shows('Quit');
    player.type('\r');
    await player.shows('♥ 100');
    player.type('\x03');
    assert.deepEqual([await player.ended(), player.emulator.isRestored], [0, true]);
  });
});
