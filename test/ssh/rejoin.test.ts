import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Places } from '../../src/ssh/hub/places.ts';
import { readLogin } from '../../src/ssh/names.ts';
import { down, SimulatedServer, up } from './simulation.ts';

/** Someone who has walked off from the start, which shows whether a later player has their place. */
function wanderer(server, user, options) {
  const terminal = server.join(user, options);
  terminal.type(down('a'), 600);
  terminal.type(up('a'), 600);
  const { x } = server.playerOf(terminal);
  assert.ok(x < 3.5);
  const owns = (other) => other.remote.name === terminal.remote.name && server.playerOf(other).x === x;
  return { terminal, owns };
}

test('with no key, the code on the screen gets the place back, and the name and address do not', async () => {
  const server = new SimulatedServer();
  const { terminal, owns } = wanderer(server, 'ann');
  const [user] = /ann\+\w{6}/.exec(await terminal.text());
  terminal.drop();
  const neighbour = server.join('ann');
  assert.deepEqual([neighbour.remote.name, server.join('ann+guess').remote.name], ['ann-2', 'ann-3']);
  assert.match(await neighbour.text(), /A place is kept for ann/);
  assert.ok(owns(server.join(user, { address: '198.51.100.7' })));
  assert.doesNotMatch(server.log.join('\n'), /\+/);
});

test("a code of one's own works the same, and is never shown", async () => {
  const server = new SimulatedServer();
  const { terminal, owns } = wanderer(server, 'ann+sesame');
  assert.doesNotMatch(await terminal.text(), /sesame/);
  terminal.type('\x03');
  assert.equal(server.join('ann').remote.name, 'ann-2');
  assert.ok(owns(server.join('ann+sesame')));
});

test('a key gets its place back, in the room that it dropped from, and another key does not', () => {
  const server = new SimulatedServer();
  const { terminal, owns } = wanderer(server, 'ann', { key: 'hers', room: 'den' });
  terminal.drop();
  assert.equal(server.join('ann', { key: 'his', room: 'den' }).remote.name, 'ann-2');
  assert.equal(server.join('bob', { key: 'hers' }).remote.room, 'main');
  const back = server.join('ann', { key: 'hers' });
  assert.deepEqual([back.remote.room, owns(back)], ['den', true]);
});

test('two friends with one name and one address each get their own place back', () => {
  const server = new SimulatedServer();
  const [first, second] = [server.join('pi'), server.join('pi')];
  first.drop();
  second.drop();
  const names = [second, first].map(({ code }) => server.join(`pi+${code}`).remote.name);
  assert.deepEqual(names, ['pi-2', 'pi']);
});

test('a place lasts ten minutes by the clock, though an empty room stands still', () => {
  for (const [minutes, isKept] of [
    [9.9, true],
    [10.1, false],
  ]) {
    const server = new SimulatedServer();
    const { terminal, owns } = wanderer(server, 'ann', { key: 'hers' });
    terminal.drop();
    server.advance(minutes * 60_000);
    assert.equal(owns(server.join('ann', { key: 'hers' })), isKept);
  }
});

test('after quitting, coming back with no code keeps the name and starts afresh', () => {
  const server = new SimulatedServer();
  const { terminal, owns } = wanderer(server, 'ann');
  terminal.type('\x03');
  assert.equal(server.join('ann', { address: '198.51.100.7' }).remote.name, 'ann-2');
  const again = server.join('ann');
  assert.deepEqual([again.remote.name, owns(again)], ['ann', false]);
});

test('a place is taken over from a link that the server still thinks alive, even when the game is full', () => {
  const server = new SimulatedServer({ limits: { players: 1 } });
  const { terminal, owns } = wanderer(server, 'ann');
  assert.ok(owns(server.join(`ann+${terminal.code}`)));
  assert.match(terminal.ending, /joined again/);
});

test('one key can play in two terminals, and takes over only from one that has gone silent', () => {
  const server = new SimulatedServer();
  const { terminal, owns } = wanderer(server, 'ann', { key: 'hers' });
  const twin = server.join('ann', { key: 'hers' });
  assert.deepEqual([twin.remote.name, terminal.ending], ['ann-2', undefined]);
  server.rooms.noteSilence(terminal.id, true);
  assert.ok(owns(server.join('ann', { key: 'hers' })));
  assert.equal(twin.ending, undefined);
});

test('a room keeps 256 places, and those who quit lose theirs before one who dropped', () => {
  const places = new Places();
  const leave = (name, hasQuit) => places.keep(places.take(readLogin(name, 'key'), '').place, 0, hasQuit);
  leave('ann', false);
  for (let i = 0; i < 256; i++) leave(`guest${i}`, true);
  assert.deepEqual(
    ['ann', 'guest0', 'guest1'].map((name) => places.isKept(name)),
    [true, false, true],
  );
});

test('a user name is read as a name, and perhaps a code', () => {
  const names = ['', ' ', 'c++', 'a+b', 'ann+sesame', 'ann+a+b+c', '+sesame'].map(
    (user) => readLogin(user).name,
  );
  assert.deepEqual(names, ['guest', 'guest', 'c', 'a', 'ann', 'ann', 'guest']);
  assert.deepEqual(
    ['ann+123', 'ann+1234'].map((user) => readLogin(user).issuedCode?.length),
    [6, undefined],
  );
  assert.notEqual(readLogin('ann+key-text').proof, readLogin('ann', 'key-text').proof);
});
