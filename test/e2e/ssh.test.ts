import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { describe, test } from 'node:test';
import ssh2 from 'ssh2';
import { createModel } from '../../src/app/open.ts';
import { systemClock } from '../../src/cli/system-clock.ts';
import { Report } from '../../src/formats/diagnostics.ts';
import { loadAuthorizedKeys } from '../../src/ssh/authorized-keys.ts';
import { loadHostKey } from '../../src/ssh/host-key.ts';
import { lightenCompression } from '../../src/ssh/internals.ts';
import { DEFAULT_LIMITS } from '../../src/ssh/limits.ts';
import { GameServer } from '../../src/ssh/server.ts';
import { arena, folder, sceneDocument, TEXTURED_KEYS } from '../support/files.ts';
import { HALFCAST, halfcast, needs, PtyRun, until } from '../support/pty.ts';
import { keyPair, sshCommand } from '../support/ssh.ts';

const hostKey = loadHostKey(folder()('host_key'));
const HALL = sceneDocument(TEXTURED_KEYS + arena(9));

function readKeys(text) {
  const report = new Report(folder({ keys: text })('keys'));
  return {
    keys: loadAuthorizedKeys(report),
    warnings: report.diagnostics.map(({ line, message }) => `${line} ${message}`),
  };
}

async function host(context, limits = {}, authorizedKeys) {
  const log = [];
  const model = createModel(HALL, { isShared: true });
  const server = new GameServer(model, systemClock, {
    hostKey: hostKey.privateKey,
    authorizedKeys,
    fps: 30,
    limits: { ...DEFAULT_LIMITS, ...limits },
    log: (line) => log.push(line),
  });
  const port = await server.listen('127.0.0.1', 0);
  const runs = [];
  context.after(() => {
    for (const run of runs) run.kill();
    return server.close();
  });
  const start = (command, options) => runs[runs.push(new PtyRun(command, options)) - 1];
  const logged = (pattern) =>
    until(
      () => log.some((line) => pattern.test(line)),
      () => `${pattern} in\n${log.join('\n')}`,
    );
  async function join(name, extra = [], options = {}) {
    const run = start(sshCommand(port, name, ...extra), options);
    await run.shows('? help');
    return run;
  }
  const withoutPty = (...rest) => {
    const [program, ...parameters] = sshCommand(port, 'eve', ...rest);
    return new Promise((resolve) =>
      execFile(program, parameters, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      ).stdin.end(),
    );
  };
  /** A client that can be made to do what OpenSSH never would. */
  async function scripted(options) {
    const client = new ssh2.Client().connect({
      host: '127.0.0.1',
      port,
      username: 'script',
      password: '',
      ...options,
    });
    await once(client, 'ready');
    context.after(() => client.destroy());
    return client.on('error', () => {});
  }
  return { port, log, players: model.match.players, start, logged, join, withoutPty, scripted };
}

const shell = (client) =>
  new Promise((resolve, reject) =>
    client.shell({ cols: 80, rows: 24 }, (error, channel) => (error ? reject(error) : resolve(channel))),
  );

async function assertTurnedAway(run, message) {
  assert.notEqual(await run.ended(), 0);
  assert.match(run.emulator.text(), message);
  assert.ok(run.emulator.isRestored);
}

describe('serve', { concurrency: 3, ...needs('ssh') }, () => {
  test('two players see each other, the scores, and who comes and goes', async (context) => {
    const { join, players, logged } = await host(context);
    const alice = await join('alice');
    const bob = await join('bob', [], { columns: 100, rows: 30, env: { TERM: 'linux' } });
    await alice.shows('bob joined');
    bob.type('\x1b[115;1:1u');
    await until(() => players[1].y > 6.5);
    bob.type('\x1b[115;1:3u');
    await bob.shows('alice');
    alice.type('\x1b[<0;1;1M\x1b[<32;181;1M');
    await until(() => /[▀▄█ ]bob(?! joined)/.test(alice.emulator.text()));
    alice.type('\t');
    await until(() => /Scores[^]*alice +0[^]*bob +0/.test(alice.emulator.text()));
    assert.deepEqual([alice.output.includes('38;2;'), bob.output.includes('38;2;')], [true, false]);
    bob.type('q');
    assert.deepEqual([await bob.ended(), bob.emulator.isRestored], [0, true]);
    await alice.shows('bob left');
    await logged(/^left bob from 127.0.0.1: quit$/);
  });

  test('a resize is followed, up to the limit', async (context) => {
    const { join } = await host(context, { window: { columns: 100, rows: 30 } });
    const run = await join('alice');
    run.resize({ columns: 120, rows: 28 });
    await run.shows('at most 100x30');
    await until(() => run.emulator.cells().top[27 * 120 + 99] >= 0);
    assert.equal(run.emulator.cells().top[27 * 120 + 100], -1);
  });

  test('stock OpenSSH compresses with no flags', async (context) => {
    const { withoutPty } = await host(context);
    assert.match((await withoutPty('-v')).stderr, /server->client .*compression: zlib@openssh.com/);
  });

  test('dropbear and plink can play', needs('dbclient', 'plink'), async (context) => {
    const { port, start } = await host(context);
    const plink = ['plink', '-batch', '-no-antispoof', '-hostkey', hostKey.fingerprint, '-P', String(port)];
    for (const command of [['dbclient', '-y', '-y', '-p', String(port)], plink, [...plink, '-C']]) {
      const run = start([...command, 'pat@127.0.0.1']);
      await run.shows('? help');
      run.type('?');
      await run.shows('Controls');
      run.type('q');
      assert.equal(await run.ended(), 0);
    }
  });

  test('listed keys of each type get in, and a wrong key or a forged signature does not', async (context) => {
    const good = ['ed25519', 'ecdsa', 'rsa'].map((type) => keyPair(type));
    const wrong = keyPair();
    const { join, withoutPty, logged, scripted, players } = await host(
      context,
      {},
      readKeys(good.map(({ line }) => line).join('\n')).keys,
    );
    assert.match((await withoutPty('-tt', '-i', wrong.file)).stderr, /Permission denied/);
    await logged(/^refused eve .*no authorized key/);
    const forged = ssh2.utils.parseKey(wrong.privateKey);
    forged.getPublicSSH = () => ssh2.utils.parseKey(good[0].line).getPublicSSH();
    await assert.rejects(
      scripted({ authHandler: [{ type: 'publickey', username: 'script', key: forged }] }),
      /authentication methods failed/,
    );
    for (const { file } of good) await join('same', ['-i', file]);
    assert.deepEqual(
      players.map(({ name }) => name),
      ['same', 'same-2', 'same-3'],
    );
  });

  test('an abrupt disconnect is cleaned up, and so is garbage', async (context) => {
    const { join, players, logged, port } = await host(context);
    (await join('alice')).kill();
    await logged(/^left alice .*disconnected/);
    assert.deepEqual(players, []);
    for (const garbage of ['GET / HTTP/1.0\r\n\r\n', `SSH-2.0-OpenSSH\r\n${'\xff'.repeat(99)}`]) {
      await once(
        connect(port, '127.0.0.1')
          .on('error', () => {})
          .end(garbage)
          .resume(),
        'close',
      );
    }
    await join('bob');
  });

  test('a client gets the game and nothing else', async (context) => {
    const { withoutPty, port } = await host(context);
    for (const [parameters, message] of [
      [['-T'], /ssh -t/],
      [['id'], /runs no commands/],
      [['-s', 'sftp'], /subsystem request failed/],
      [['-W', `127.0.0.1:${port}`], /open failed|forwarding failed/],
      [['-N', '-o', 'ExitOnForwardFailure=yes', '-R', `0:127.0.0.1:${port}`], /forwarding failed/],
    ]) {
      const { code, stdout, stderr } = await withoutPty(...parameters);
      assert.deepEqual([code > 0, stdout], [true, '']);
      assert.match(stderr, message);
    }
  });

  test('a name reaches others only as short, plain text', async (context) => {
    const { join, scripted, log } = await host(context);
    const alice = await join('alice');
    await shell(await scripted({ username: `\x1b]0;x\x07\n漢${'z'.repeat(500)}` }));
    await alice.shows('?]0;x???zzzzzzzz joined');
    assert.match(log.at(-1), /^joined \?\]0;x\?\?\?z{8} from/);
  });

  test('the limits on players and on connections from an address hold', async (context) => {
    for (const [limits, message] of [
      [{ players: 1 }, /game is full: the limit is 1/],
      [{ connectionsPerAddress: 1 }, /one address: the limit is 1/],
    ]) {
      const { join, start, port, players } = await host(context, limits);
      await join('alice');
      await assertTurnedAway(start(sshCommand(port, 'bob')), message);
      assert.equal(players.length, 1);
    }
  });

  test('a connection gets one channel', async (context) => {
    const { scripted, logged } = await host(context);
    const client = await scripted();
    await shell(client);
    await assert.rejects(shell(client), /open failure/);
    await logged(/^refused .*second channel/);
  });

  test('the limits on logging in hold', async (context) => {
    const { port, logged } = await host(context, { loginSeconds: 1, waitingConnections: 1 });
    await Promise.all([0, 1].map(() => once(connect(port, '127.0.0.1').resume(), 'close')));
    await logged(/^refused .*limit of 1 seconds/);
    await logged(/^refused .*logging in: the limit is 1/);
    const guarded = await host(context, { loginAttempts: 1 }, readKeys(keyPair().line).keys);
    await guarded.withoutPty('-i', keyPair().file);
    await guarded.logged(/limit of 1 tries/);
  });

  test('an idle player is sent away, though their terminal still answers', async (context) => {
    const { start, port } = await host(context, { idleSeconds: 1 });
    await assertTurnedAway(start(sshCommand(port, 'alice')), /idle for longer than the limit/);
  });

  test('so is one who floods the input', async (context) => {
    const { join } = await host(context, { inputBytesPerSecond: 2000 });
    const run = await join('alice');
    run.type('x'.repeat(6000));
    await assertTurnedAway(run, /more input than the limit/);
  });

  test('a stalled player does not hold up the others', async (context) => {
    const { join, players } = await host(context);
    const [alice, bob] = [await join('alice'), await join('bob')];
    bob.type('\x1b[1;1:1C');
    await until(() => players[1].angle > 0);
    bob.kill('SIGSTOP');
    alice.type('\x1b[1;1:1C');
    await until(() => players[0].angle > 180);
    alice.type('?');
    await alice.shows('Controls');
    assert.equal(players.length, 2);
  });

  test('the command keeps its host key, prints its fingerprint, and restores terminals on SIGTERM', async (context) => {
    const state = folder();
    const server = new PtyRun([...HALFCAST, 'serve', '--port', '0'], {
      columns: 120,
      env: { XDG_STATE_HOME: state() },
    });
    context.after(() => server.kill());
    const [, port] = await until(() => /ssh -p (\d+) 127.0.0.1/.exec(server.output));
    const file = state('halfcast/host_key');
    const key = readFileSync(file);
    assert.equal(statSync(file).mode & 0o777, 0o600);
    assert.ok(
      server.output.includes(execFileSync('ssh-keygen', ['-lf', file], { encoding: 'utf8' }).split(' ')[1]),
    );
    const second = halfcast('serve', '--port', port, '--host-key', file);
    assert.deepEqual([second.status, readFileSync(file)], [1, key]);
    assert.match(second.stderr, /^halfcast: cannot listen .*address already in use\n$/);

    const player = new PtyRun(sshCommand(port, 'alice'));
    context.after(() => player.kill());
    await player.shows('? help');
    server.kill('SIGTERM');
    await assertTurnedAway(player, /shutting down/);
    assert.equal(await server.ended(), 0);
  });
});

test(
  'an authorized_keys line with an option that we cannot honour admits nobody',
  needs('ssh-keygen'),
  () => {
    const { line } = keyPair();
    const options = [
      'no-port-forwarding,no-X11-forwarding',
      'restrict,pty',
      'from="10.0.0.1"',
      'command="echo ssh-rsa x"',
      'restrict',
      'cert-authority',
      'no-pty',
    ];
    const { keys, warnings } = readKeys(
      `\ufeff# friends\r\n${options.map((option) => `${option} ${line}\r\n`).join('')}`,
    );
    assert.deepEqual([keys.length, warnings.map((warning) => warning[0])], [2, ['4', '5', '6', '7', '8']]);
    assert.throws(() => readKeys(`expiry-time="20200101" ${line}`), /no usable key/);
  },
);

test('ssh2 still lets us lighten its compression', async (context) => {
  let isLightened;
  const server = new ssh2.Server(
    { hostKeys: [hostKey.privateKey], algorithms: { compress: ['zlib@openssh.com'] } },
    (connection) => {
      connection.on('authentication', (login) => login.accept()).on('error', () => {});
      connection.on('ready', () => (isLightened = lightenCompression(connection)));
      connection.on('session', (accept) =>
        accept()
          .on('pty', (grant) => grant())
          .on('shell', (open) => open().end('hello')),
      );
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new ssh2.Client().connect({ host: '127.0.0.1', port: server.address().port, username: 'a' });
  context.after(() => client.end() && server.close());
  await once(client, 'ready');
  assert.deepEqual([String(await once(await shell(client), 'data')), isLightened], ['hello', true]);
});
