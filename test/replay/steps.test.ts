import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, StepError } from '../../src/index.ts';
import { turnBetween } from '../../src/math/trig.ts';
import { fly } from '../../src/replay/play/flight.ts';
import { Playback } from '../../src/replay/play/playback.ts';
import { Script } from '../../src/replay/script.ts';
import { Simulation } from '../../src/replay/simulation.ts';
import { sceneFile } from '../support/files.ts';
import { failedLines, HALLS, inHalls, project, START } from './support.ts';

const halls = (options) => new Game(sceneFile(HALLS), options);

/** What `read` gives of the player's screen after each tick. */
function trace(lines, read) {
  const script = new Script(project(START + lines, { 'room.cub': HALLS })('a.replay'));
  const simulation = new Simulation(script.document, script.settings);
  const playback = new Playback(script, simulation.director);
  const values = [];
  while (playback.beforeTick()) {
    simulation.model.step();
    values.push(read(simulation.client.screen));
  }
  return values;
}

test('walk-to fetches a key, opens doors, and ends early with the level', () => {
  const { failures, state } = inHalls(`expect door 7 1 locked
expect door 7 1 closed
walk-to 1.5 3.5
expect position 1.5 3.5
expect keys gold
walk-to 9.7 1.5
expect door 7 1 open
turn-to 10`);
  assert.deepEqual([failures, state.status], [[], 'finished']);
  assert.ok(state.position[0] < 9.2);
});

test('a goal on the edge of a cell is in that cell', () => {
  assert.equal(halls().walkTo(1.5, 3).state.keys, 'gold');
});

test('walk-to fails with the reason, and nothing after it runs', () => {
  for (const [goal, reason] of [
    ['9.5 1.5', /the door at 7,1 is locked, and needs the gold key/],
    ['0.5 0.5', /in a wall/],
    ['4.5 3.5', /cut it off/],
    ['-3 99', /outside the map/],
  ]) {
    const outcome = inHalls(`walk-to ${goal}\nexpect health 1`);
    assert.deepEqual([outcome.ok, outcome.expectations, failedLines(outcome)], [false, 1, [1]]);
    assert.match(outcome.failures[0].actual, reason);
  }
});

test('a walk and a turn never jump', () => {
  const states = trace('turn-to 269.37\nwalk-to 1.5 3.5\nwalk-to 6.5 1.5', (screen) => screen.state());
  const turns = states.slice(1).map(({ angle }, i) => turnBetween(states[i].angle, angle));
  for (const [
    i,
    {
      position: [x, y],
    },
  ] of states.slice(1).entries()) {
    assert.ok(Math.hypot(x - states[i].position[0], y - states[i].position[1]) <= 0.0501);
    assert.ok(Math.abs(turns[i]) <= 2.0001);
  }
  assert.ok(turns[0] < 1 && turns[20] > 1.99);
});

test('turn-to ends exactly on an angle, a position or the middle of a cell, even after a drag', () => {
  const near = (game, angle) =>
    assert.ok(Math.abs(turnBetween(game.state.angle, angle)) < 1e-6, `${game.state.angle} is not ${angle}`);
  near(halls().turnTo(-0.123), 359.877);
  near(halls().turnTo(2, 2), 135);
  near(halls().turnTo({ x: 1.5, y: 2.25 }), 180);
  near(halls().drag(30, 0).turnTo(90), 90);
  assert.equal(halls().turnTo(90).ticks, 0);
});

test('until ends on the first tick that its condition holds, or fails at its limit', () => {
  assert.equal(inHalls('hold turn-right until angle > 100\nwait until angle > 100').ticks, 6);
  const opening = 'start 3.5 1.5 90\npress use\nexpect door 4 1 moving\nwait until door 4 1 open';
  assert.deepEqual([inHalls(`${opening} timeout 23`).ok, inHalls(`${opening} timeout 22`).ok], [true, false]);
  const { ticks, failures } = inHalls('wait until status finished\nwait 5');
  assert.deepEqual(
    [ticks, failures[0].expected, failures[0].actual],
    [3600, 'status finished', 'status playing after the timeout of 60s'],
  );
  assert.match(inHalls('expect door 2 1 closed').failures[0].actual, /no door/);
});

test('an intent lasts until the next move', () => {
  assert.equal(inHalls('intent turn 0.5\nwait 10\nhold look-up 5\nwait 10').state.angle, 100);
});

test('enemies that are asleep leave the player alone', () => {
  const health = (enemies) => new Game('keep', { start: [13.5, 14.5, 180], enemies }).wait('5s').state.health;
  assert.deepEqual([health('asleep'), health('awake') < 100], [100, true]);
});

test('the camera passes each waypoint on time, smoothly, and never overshoots', () => {
  const start = { x: 0, y: 0, z: 0.5, angle: 350, pitch: 0 };
  const waypoints = [
    { x: 4, y: 0, height: 3, angle: 10, ticks: 60 },
    { x: 6, y: 5, angle: 40, ticks: 120 },
  ];
  const poses = [start, ...[...fly(start, waypoints)].map(({ pose }) => pose)];
  assert.deepEqual(
    [poses[60], poses[180], poses.length],
    [{ x: 4, y: 0, z: 3, angle: 10, pitch: 0 }, { x: 6, y: 5, z: 3, angle: 40, pitch: 0 }, 181],
  );
  assert.ok(
    poses.every(({ z, y, angle }) => z <= 3 + 1e-9 && y >= 0 && (angle >= 350 || angle <= 40 + 1e-9)),
  );
  const speeds = poses.slice(1).map(({ x }, i) => x - poses[i].x);
  assert.ok(speeds[0] < 0.005 && speeds[60] > 0.02 && speeds.at(-1) < 0.005);
  assert.ok(speeds.slice(1).every((speed, i) => Math.abs(speed - speeds[i]) < 0.007));
});

test('fly-to lines in a row are one path, which faces its way, and land ends it', () => {
  const cameras = trace(
    'fly-to 2.5 1.5 in 0\nfly-to 5 1.5\nfly-to 7.5 1.5\nland\nwait 1',
    ({ freeCamera }) => freeCamera,
  );
  assert.deepEqual([cameras.length, cameras[59].x, cameras[59].angle, cameras[120]], [121, 5, 90, undefined]);
  assert.ok(cameras[60].x - cameras[59].x > 0.03);
  const game = halls();
  const own = game.pixels();
  assert.notDeepEqual(game.flyTo({ x: 5.5, y: 1.5, angle: 200, in: 0 }).pixels(), own);
  assert.deepEqual([game.land().pixels(), game.state.position], [own, [1.5, 1.5]]);
});

test('the library reads the map as it is now', () => {
  const game = halls();
  const { map } = game;
  assert.deepEqual([map.width, map.height, map.cell(11, 0), map.cell(0, 0).kind], [11, 5, undefined, 'wall']);
  assert.deepEqual(map.cell(7.9, 1), {
    x: 7.5,
    y: 1.5,
    kind: 'door',
    bottom: 0,
    top: 1,
    isExit: false,
    isSecret: false,
    door: 'locked',
    lock: 'gold',
  });
  game.walkTo(map.pickups()[0]);
  assert.deepEqual([map.pickups(), map.doors().map(({ door }) => door)], [[], ['closed', 'closed']]);
  assert.equal(game.walkTo(map.exits()[0]).state.status, 'finished');
});

test('a step that the library cannot do throws, with its moment, and the game goes on', () => {
  const game = halls().wait(3);
  assert.throws(() => game.walkTo(9.5, 1.5), {
    name: 'StepError',
    tick: 3,
    message: /gold key, at tick 3: position 1.5 1.5/,
  });
  assert.throws(() => game.waitUntil((state) => state.kills > 0, 5), StepError);
  assert.throws(() => game.expect('angle < 90'), /expected angle < 90, but got angle 90/);
  assert.equal(game.holdUntil('turn-left', (state) => state.angle <= 80).ticks, 13);
});

test('skip-to goes to any level of the chain, with the loadout', () => {
  const game = new Game('keep', { loadout: { armor: 30 } }).skipTo(3, { start: [14.5, 12.5, 45] });
  const { level, armor, position, angle } = game.state;
  assert.deepEqual([level, armor, position, angle, game.ticks], [3, 30, [14.5, 12.5], 45, 0]);
  assert.throws(() => game.skipTo(4), /expected level 4, but got the last level, 3/);
  assert.deepEqual(
    inHalls('walk-to 2.5 1.5\nskip-to 1\nstart 3.5 1.5 0\nexpect position 3.5 1.5').failures,
    [],
  );
});

test('a list of keys holds in any order', () => {
  const scene = HALLS.replace('cell x exit', 'cell r sprite wood key red')
    .replace('1E00D', '1E0rD')
    .replace('0x1', '001');
  assert.equal(
    new Game(sceneFile(scene)).walkTo(3.5, 1.5).walkTo(1.5, 3.5).expect('keys red,gold').state.keys,
    'gold,red',
  );
});

test("a player's delay is in every intent, steered or held", () => {
  const delays = trace('mode coop\ndelay 7\nturn-to 91\npress fire', ({ player }) => player.intent.delay);
  assert.deepEqual(new Set(delays), new Set([7]));
});
