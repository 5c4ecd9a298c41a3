import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../src/math/random.ts';
import { HeldIntent } from '../../src/ssh/held-intent.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { hitRate } from './duel.ts';
import { down, SimulatedServer, up } from './simulation.ts';

const stateOf = ({ tick, levelIndex, players, world }) => ({
  tick,
  levelIndex,
  players: players.map(({ name, x, y, angle, health, frags, score }) => [
    name,
    x,
    y,
    angle,
    health,
    frags,
    score,
  ]),
  enemies: world.enemies.map(({ x, y, health }) => [x, y, health]),
});

for (const mode of ['coop', 'teams']) {
  test(`in ${mode}, every copy stays the same as the hub's, through joins, drops and new matches`, () => {
    const server = new SimulatedServer({
      scene: 'keep',
      options: { mode, bots: 3, timeLimit: 8 },
      workers: 3,
    });
    const random = new Random(7);
    const pick = (items) => items[Math.floor(random.next() * items.length)];
    const terminals = [];
    for (let round = 0; round < 100; round++) {
      if (terminals.length === 0 || random.next() < 0.15) {
        terminals.push(
          server.join(`${pick(['ann', 'bob', 'cat', 'Ash-bot'])}+code`, { size: { columns: 20, rows: 8 } }),
        );
      }
      if (terminals.length > 2 && random.next() < 0.2) terminals.shift().drop();
      const drag = `\x1b[<0;1;1M\x1b[<32;${pick([5, 40])};1M\x1b[<0;1;1m`;
      for (const terminal of terminals) {
        terminal.send(pick([down, down, up])(pick('wwadjle ')) + pick(['', drag]));
      }
      server.holdUp = () => 40 * random.next();
      server.advance(140);
      server.holdUp = () => 0;
      server.advance(50);
      // Until just after a tick, when it has reached the workers.
      for (const { tick } = server.match(); server.match().tick === tick; ) server.advance(0.5);
      server.advance(1);
      const truth = server.match();
      for (const { match } of server.workers.flatMap(({ byName }) => [...byName.values()])) {
        assert.deepEqual(stateOf(match), stateOf(truth));
      }
    }
    assert.doesNotMatch(server.log.join(), /out of step/);
    assert.equal(server.match().options.seed, mode === 'coop' ? 1 : 2);
  });
}

test('a copy that drifts is made again, and its player plays on in the true world', () => {
  const server = new SimulatedServer();
  const ann = server.join('ann');
  ann.remote.view.screen.player.x += 1;
  server.advance(2100);
  assert.equal(server.log.filter((line) => line.includes('out of step')).length, 1);
  ann.type(down('w'), 300);
  ann.type(up('w'), 600);
  const { x, y } = server.playerOf(ann);
  assert.deepEqual([ann.remote.view.screen.state().position, y < 4], [[x, y], true]);
});

test('a key acts within a tick and a bit of arriving, and a drag turns by just what it says', () => {
  const server = new SimulatedServer();
  const ann = server.join('ann');
  const player = server.playerOf(ann);
  for (let i = 0; i < 20; i++) {
    ann.type(down('l'), 20);
    assert.equal(player.intent.turn, 1);
    ann.type(up('l'), 21);
    assert.equal(player.intent.turn, 0);
  }
  const { angle } = player;
  ann.type('\x1b[<0;1;1M');
  for (let column = 2; column <= 11; column++) ann.type(`\x1b[<32;${column};1M`, 1000 / 60);
  server.advance(200);
  assert.ok(Math.abs(player.angle - angle - 10) < 1e-9);
});

test('at a round trip of 150 ms, what is in the sights is hit, and would often not be without rewinding', () => {
  const [rewound, plain] = [true, false].map((rewinds) =>
    hitRate({ megabits: 10, roundTrip: 150 }, 80, rewinds, { columns: 20, rows: 8 }),
  );
  assert.ok(rewound >= 0.95 && plain < 0.85, `${rewound}, ${plain}`);
});

test('a worker that falls behind still reads the keys once for each tick', (context) => {
  const server = new SimulatedServer();
  const acts = context.mock.method(server.join('ann').remote.view.screen, 'act');
  const delays = [45, 0, 0];
  server.holdUp = () => delays.push(delays.shift()) && delays[0];
  server.advance(1000);
  assert.ok(Math.abs(acts.mock.callCount() - 60) <= 4, String(acts.mock.callCount()));
});

test('a snapshot that waits to be sent does not change with its match', () => {
  const server = new SimulatedServer({ options: { mode: 'deathmatch', bots: 2 } });
  server.join('ann').type('', 500);
  let sent;
  server.rooms.byName.get('main').copyTo({ send: (event) => (sent ??= event) });
  const before = structuredClone(sent);
  server.advance(500);
  assert.deepEqual(sent, before);
});

test('intents that bunch up lose no press, and a gap repeats none', () => {
  const input = new HeldIntent();
  input.add({ ...NO_INTENT, turn: 1, fire: true, use: true, weapon: 2, aimTurn: 3 });
  input.add({ ...NO_INTENT, walk: 1, aimTurn: 4, delay: 9 });
  const held = { ...NO_INTENT, walk: 1, delay: 9 };
  assert.deepEqual(input.take(), { ...held, turn: 1, fire: true, use: true, weapon: 2, aimTurn: 7 });
  assert.deepEqual(input.take(), held);
  input.add({ ...held, use: true, weapon: 1, aimLook: 1 });
  input.take();
  assert.deepEqual(input.take(), held);
});

test('an empty room waits', () => {
  const server = new SimulatedServer();
  server.join('ann').drop();
  server.join('bob', { room: 'den' });
  const { tick } = server.match();
  server.advance(1000);
  assert.deepEqual([server.match().tick, server.match('den').tick >= 60], [tick, true]);
});
