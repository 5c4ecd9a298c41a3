import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import ssh2 from 'ssh2';
import { systemClock } from '../../src/cli/system-clock.ts';
import { Hub } from '../../src/ssh/hub/hub.ts';
import { loadHostKey } from '../../src/ssh/keys/host-key.ts';
import { DEFAULT_LIMITS } from '../../src/ssh/limits.ts';
import { Scenes } from '../../src/ssh/scenes.ts';
import { lightenCompression } from '../../src/ssh/worker/internals.ts';
import { Worker } from '../../src/ssh/worker/worker.ts';
import { HALL } from '../ssh/simulation.ts';
import { folder } from '../support/files.ts';
import { needs, until } from '../support/pty.ts';
import {
  assertTurnedAway,
  keyPair,
  openGame,
  scriptedClient,
  sshCommand,
  terminals,
} from '../support/ssh.ts';

const hostKey = loadHostKey(folder()('host_key'));
const scenes = new Scenes();
const CTRL_C = '\x03';
const listed = ({ line }) => line.split(' ')[1];

/** A hub and two workers, all in this process, so that a test can set any limit and look inside. */
async function host(context, changedLimits = {}, authorizedKeys) {
  const log = [];
  const limits = { ...DEFAULT_LIMITS, ...changedLimits };
  function startWorker(onMessage, onExit) {
    const later = (call) => systemClock.after(0, call);
    const worker = new Worker(systemClock, {
      hostKey: hostKey.privateKey,
      authorizedKeys,
      limits,
      scenes,
      fps: 10,
      send: (message) => later(() => onMessage(message)),
      onStopped: () => later(onExit),
    });
    const send = (message, socket) => {
      const copy = structuredClone(message);
      later(() => worker.receive(copy, socket));
    };
    return { name: 'worker', send, kill: onExit };
  }
  const setup = { scene: HALL, options: { mode: 'coop', seed: 0 } };
  const hub = new Hub(systemClock, {
    limits,
    scenes,
    setup,
    workers: 2,
    startWorker,
    log: (line) => log.push(line),
  });
  const port = await hub.listen('127.0.0.1', 0);
  const start = terminals(context);
  context.after(() => hub.close());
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
  async function scripted(options) {
    const client = await scriptedClient(port, options);
    context.after(() => client.destroy());
    return client;
  }
  const { players } = hub.rooms.byName.get('main').match;
  return { port, players, start, logged, join, withoutPty, scripted };
}

describe('serve', { concurrency: 3, ...needs('ssh') }, () => {
  test('two players see each other, the scores, and who comes and goes', async (context) => {
    const { join, players, logged } = await host(context);
    const alice = await join('alice');
    const bob = await join('bob', [], { columns: 100, rows: 30, env: { TERM: 'linux' } });
    await alice.shows('bob joined');
    bob.type('\x1b[115;1:1u');
    await until(() => players[1].y > 7.5);
    bob.type('\x1b[115;1:3u');
    await bob.shows('alice');
    alice.type('\x1b[<0;1;1M\x1b[<32;181;1M');
    await until(() => /[▀▄ ]bob(?! joined)/.test(alice.emulator.text()));
    alice.type('\t');
    await until(() => /Scores[^]*alice +0[^]*bob +0/.test(alice.emulator.text()));
    assert.deepEqual([alice.output.includes('38;2;'), bob.output.includes('38;2;')], [true, false]);
    bob.type(CTRL_C);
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

  test('an OpenSSH that has no zlib, or no AES-GCM, can play', async (context) => {
    const { scripted } = await host(context);
    for (const algorithms of [{ compress: ['none'] }, { cipher: ['aes256-ctr'] }]) {
      const channel = await openGame(await scripted({ ident: 'OpenSSH_9.9', algorithms }));
      let output = '';
      channel.on('data', (bytes) => (output += bytes));
      await until(() => output.includes('? help'));
    }
  });

  test('a room is asked for as a command is, and is never one', async (context) => {
    const { join, start, port, logged } = await host(context);
    await join('alice', ['-t', 'Den']);
    await logged(/^joined alice .*room den/);
    await assertTurnedAway(start(sshCommand(port, 'eve', '-t', 'cat ../x')), /runs no commands.*16 letters/);
  });

  test('a key takes its place back from a link that has died without a word', async (context) => {
    const key = keyPair();
    const { join, players, logged } = await host(context, {}, [listed(key)]);
    (await join('alice', ['-i', key.file])).kill('SIGSTOP');
    const [player] = players;
    await sleep(4000);
    await join('alice', ['-i', key.file]);
    await logged(/^left alice .*joined again/);
    assert.deepEqual([players.length, players[0] === player], [1, true]);
  });

  test('dropbear and plink can play', needs('dbclient', 'plink'), async (context) => {
    const { port, start } = await host(context);
    const plink = ['plink', '-batch', '-no-antispoof', '-hostkey', hostKey.fingerprint, '-P', String(port)];
    for (const command of [['dbclient', '-y', '-y', '-p', String(port)], plink, [...plink, '-C']]) {
      const run = start([...command, 'pat@127.0.0.1']);
      await run.shows('? help');
      run.type('?');
      await run.shows('Controls');
      run.type(CTRL_C);
      assert.equal(await run.ended(), 0);
    }
  });

  test('listed keys of each type get in, and a wrong key or a forged signature does not', async (context) => {
    const good = ['ed25519', 'ecdsa', 'rsa'].map((type) => keyPair(type));
    const wrong = keyPair();
    const { join, withoutPty, logged, scripted, players } = await host(context, {}, good.map(listed));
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
    await until(() => players.length === 0);
    for (const garbage of [
      'GET / HTTP/1.0\r\n\r\n',
      `SSH-2.0-OpenSSH\r\n${'\xff'.repeat(99)}`,
      'x'.repeat(50_000),
    ]) {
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
    const { join, scripted, logged } = await host(context);
    const alice = await join('alice');
    await openGame(await scripted({ username: `\x1b]0;x\x07\n漢${'z'.repeat(500)}` }));
    await alice.shows('?]0;x???zzzzzzzz joined');
    await logged(/^joined \?\]0;x\?\?\?z{8} from/);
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
    await openGame(client);
    await assert.rejects(openGame(client), /open failure/);
    await logged(/^refused .*second channel/);
  });

  test('a connection that asks for tiny packets is closed', async (context) => {
    const { scripted, logged } = await host(context);
    const client = await scripted();
    const { session } = client._protocol;
    client._protocol.session = (id, window) => session.call(client._protocol, id, window, 10);
    await openGame(client).catch(() => {});
    await logged(/^refused .*packets are smaller than the limit/);
  });

  test('the limits on logging in hold', async (context) => {
    const { port, logged } = await host(context, { loginSeconds: 1, waitingConnections: 1 });
    await Promise.all([0, 1].map(() => once(connect(port, '127.0.0.1').resume(), 'close')));
    await logged(/^refused .*limit of 1 seconds/);
    await logged(/^refused .*logging in: the limit is 1/);
    const guarded = await host(context, { loginAttempts: 1 }, [listed(keyPair())]);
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
});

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
  assert.deepEqual([String(await once(await openGame(client), 'data')), isLightened], ['hello', true]);
});
