import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundledPath } from '../../src/formats/bundled.ts';
import { readRoomName } from '../../src/ssh/names.ts';
import { down, SimulatedServer, up } from './simulation.ts';

const ESCAPE = '\x1b[27u';
const [DOWN, RIGHT] = ['\x1b[B', '\x1b[C'];
const roomsOf = (server) => [...server.rooms.byName.keys()];

function enter(server, { remote }, choice) {
  remote.enter(choice);
  server.advance(20);
}

test('a room is made when it is first named, and has a world of its own', () => {
  const server = new SimulatedServer();
  server.join('ann');
  server.join('bob', { room: 'den' });
  server.join('cat', { room: 'den' });
  const names = (room) => server.match(room).players.map(({ name }) => name);
  assert.deepEqual([names('main'), names('den')], [['ann'], ['bob', 'cat']]);
});

test("a room's name is only ever a name", () => {
  const good = ['den', ' Den ', 'a_b-2', 'cafe\u0301', 'дом', 'constructor', 'x'.repeat(16)];
  assert.deepEqual(good.map(readRoomName), ['den', 'den', 'a_b-2', 'café', 'дом', 'constructor', good[6]]);
  const bad = [
    '',
    '-v',
    '../a',
    'a/b',
    'a.cub',
    'a b',
    'a;b',
    '$HOME',
    'a\nb',
    '\x1b[2J',
    '漢',
    'x'.repeat(17),
  ];
  assert.deepEqual(bad.filter(readRoomName), []);
});

test('the menu lists the rooms, joins one, and makes one with a mode and a map', async () => {
  const server = new SimulatedServer();
  const ann = server.join('ann');
  server.join('bob', { room: 'den' });
  ann.type(`${ESCAPE}${DOWN}\r`);
  assert.match(await ann.text(), /main +1 here +coop[^]*den +1 \w+ +coop/);
  ann.type(`${DOWN}${DOWN}\r`);
  assert.equal(ann.remote.room, 'den');

  ann.type(`${ESCAPE}${DOWN}\r\rPit${DOWN}${RIGHT}${DOWN}${DOWN}\r`);
  const { rules, players } = server.match('pit');
  assert.deepEqual([ann.remote.room, rules.mode, players.length], ['pit', 'teams', 4]);
  assert.match(await ann.text(), /Red \d+ Blue \d+/);
  assert.deepEqual(
    server.workers.map(({ byName }) => [...byName.keys()]),
    [['pit'], ['den']],
  );
});

test('the list follows a room to its next map', () => {
  const server = new SimulatedServer({ scene: 'arena-court', options: { mode: 'deathmatch', timeLimit: 1 } });
  const { remote } = server.join('ann', { size: { columns: 20, rows: 8 } });
  const [before] = remote.rooms;
  server.advance(9500);
  assert.deepEqual(
    [before.map, remote.rooms[0].map],
    server.match().levels.map(({ title }) => title),
  );
});

test('a choice that cannot be had is explained, and moves nobody', async () => {
  const server = new SimulatedServer();
  const ann = server.join('ann');
  for (const [choice, message] of [
    [{ name: '../etc', mode: 'coop', map: 'keep' }, /up to 16 letters/],
    [{ name: 'new', mode: 'coop', map: bundledPath('maps/keep.cub') }, /no such map/],
    [{ name: 'MAIN', mode: 'teams', map: 'keep' }, /already a room called main/],
  ]) {
    enter(server, ann, choice);
    assert.match(await ann.text(), message);
  }
  assert.deepEqual([ann.remote.room, roomsOf(server)], ['main', ['main']]);
  for (let i = 0; i < 20; i++) enter(server, ann, { name: `room${i}` });
  assert.match(await ann.text(), /too many changes of room/);
});

test('an empty room goes: at once after a quit, and ten minutes after a drop', () => {
  const server = new SimulatedServer();
  server.join('ann', { room: 'left' }).type('\x03');
  server.join('bob', { room: 'lost' }).drop();
  server.advance(9.9 * 60_000);
  assert.deepEqual(roomsOf(server), ['main', 'lost']);
  const cat = server.join('cat');
  assert.deepEqual(
    cat.remote.rooms.map(({ name }) => name),
    ['main'],
  );
  cat.drop();
  server.advance(0.2 * 60_000);
  assert.deepEqual(roomsOf(server), ['main']);
});

test("an empty room's name can be had for a new one", () => {
  const server = new SimulatedServer();
  server.join('ann', { room: 'den' }).drop();
  enter(server, server.join('bob'), { name: 'den', mode: 'deathmatch', map: 'keep' });
  assert.equal(server.match('den').rules.mode, 'deathmatch');
});

test('the main room starts a contest anew once everyone has gone for good, and keeps a co-op game', () => {
  for (const [mode, user, isKept] of [
    ['coop', 'ann', true],
    ['deathmatch', 'ann+sesame', true],
    ['deathmatch', 'ann', false],
  ]) {
    const server = new SimulatedServer({ options: { mode } });
    const match = server.match();
    server.join(user).type('\x03');
    assert.equal(server.match() === match, isKept);
  }
});

test('the limits on rooms and players hold across workers, and an empty room gives way', () => {
  const server = new SimulatedServer({ limits: { rooms: 2, players: 2 } });
  const ann = server.join('ann', { room: 'one' });
  assert.match(server.join('bob', { room: 'two' }).ending, /too many rooms: the limit is 2/);
  ann.drop();
  server.join('bob', { room: 'two' });
  assert.deepEqual(roomsOf(server), ['main', 'two']);
  server.join('cat');
  assert.match(server.join('dan').ending, /game is full: the limit is 2/);
});

test('a fault in one match ends that room alone, and the main room is made again', () => {
  const server = new SimulatedServer();
  const [ann, bob] = [server.join('ann'), server.join('bob', { room: 'den' })];
  server.match().step = () => assert.fail('broken');
  server.advance(100);
  assert.deepEqual([ann.ending, bob.ending], ['the room had a fault; you can join again', undefined]);
  assert.match(server.log.join(), /room main had a fault: .*broken/);
  server.join('ann').type('', 100);
  assert.ok(server.match().tick > 0);
});

test('chat reaches the room and no other, as plain text, and typing moves nobody', async () => {
  const server = new SimulatedServer();
  const [ann, bob, cat] = [server.join('ann'), server.join('bob'), server.join('cat', { room: 'den' })];
  const { x, y } = server.playerOf(ann);
  ann.type('twasd ok?\r', 500);
  ann.remote.say(`\x1b]0;x\x07${'z'.repeat(500)}`);
  const heard = await bob.text();
  assert.match(heard, /ann: wasd ok\?/);
  assert.equal(heard.match(/z/g).length, 120 - 6);
  assert.match(heard, /\?\]0;x\?z/);
  assert.doesNotMatch(await cat.text(), /wasd/);
  assert.deepEqual([server.playerOf(ann).x, server.playerOf(ann).y], [x, y]);
  assert.doesNotMatch(server.log.join('\n'), /wasd/);
});

test('chat is held to a burst of five, and then a line every two seconds', async () => {
  const server = new SimulatedServer();
  const [ann, bob] = [server.join('ann'), server.join('bob')];
  for (let line = 1; line <= 9; line++) ann.type(`tline${line}\r`, 1);
  assert.match(await ann.text(), /Not sent/);
  server.advance(1500);
  ann.type('tline10\rtline11\r');
  assert.deepEqual((await bob.text()).match(/(?<=line)\d+/g), ['2', '3', '4', '5', '10']);
});

test('a height map is served too, with a view for each', () => {
  const server = new SimulatedServer({ scene: bundledPath('maps/ripple.fdf'), workers: 1 });
  const [ann, bob] = [server.join('ann'), server.join('bob')];
  ann.type(down('='), 300);
  ann.type(up('='));
  const zooms = [ann, bob].map(({ remote }) => remote.view.screen.state().zoom);
  assert.ok(zooms[0] > 1.3 && zooms[1] === 1, String(zooms));
});
