import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Random } from '../../src/math/random.ts';
import { Pilot } from '../../src/world/bot/pilot.ts';
import { Navigator } from '../../src/world/navigation/navigator.ts';
import { Search } from '../../src/world/navigation/search.ts';
import { whyUnwinnable } from '../../src/world/navigation/winnable.ts';
import { arena } from '../support/files.ts';
import { levelOf, near, Run } from './support.ts';

const LOCKS =
  'cell L door red lock brass\ncell k sprite red key brass\ncell o sprite red enemy\nwhen start then wake o\n';

test('an awake enemy goes round a locked door', () => {
  const run = new Run(LOCKS, '1111111 / 1o0L0N1 / 1011101 / 1011101 / 1000001 / 1111111').wait(600);
  assert.ok(run.player.health < 100);
});

test('with no way round, it waits at the door, and never opens it', () => {
  const run = new Run(LOCKS, '1111111 / 1o0L0N1 / 1111111').wait(900);
  near(run.enemy.x, 2.75);
  assert.deepEqual([run.player.health, run.world.terrain.doors.openness(3, 1)], [100, 0]);
});

test('an enemy takes a way that opens while the player stands still', () => {
  const run = new Run(
    `${LOCKS}cell h bottom 0.9\nwhen start after 2s then move floor h to 0`,
    '1111111 / 1o0h0N1 / 1111111',
  );
  assert.deepEqual([run.wait(120).enemy.x, run.wait(400).player.health < 100], [1.5, true]);
});

test('the pilot opens doors, ends on the spot, and turns no faster than a key', () => {
  const run = new Run('cell D door red', '1111111 / 1N00001 / 11111D1 / 100D001 / 1111111');
  const pilot = new Pilot(run.world, run.player, { x: 1.4, y: 3.6 });
  for (let intent = pilot.steer(); !pilot.outcome; intent = pilot.steer()) {
    assert.ok(intent.aimTurn === 0 && Math.abs(intent.turn) <= 1 && run.hold(intent).match.tick < 480);
  }
  assert.equal(pilot.outcome.failure, undefined);
  near(run.player.x, 1.4, 0.003);
  near(run.player.y, 3.6, 0.003);
});

test('the pilot cuts straight across a room', () => {
  const run = new Run('', arena(21));
  assert.equal(run.walkTo(16.5, 2.5), undefined);
  near(run.player.walked, 10, 0.5);
});

test('the pilot steps round an enemy if there is room, and gets as near to a corner as a body can', () => {
  const asleep = (grid) => new Run('cell o sprite red enemy', grid, { enemiesSleep: true });
  assert.equal(asleep('1111111 / 1000001 / 1N0o001 / 1000001 / 1111111').walkTo(5.5, 2.5), undefined);
  assert.equal(asleep('1111111 / 1N0o001 / 1111111').walkTo(5.5, 1.5), 'an enemy stands in the way');
  assert.equal(asleep('11111 / 1N001 / 10101 / 11111').walkTo(3, 2), undefined);
});

test('the pilot says why there is no way', () => {
  const cells =
    'cell L door red lock brass\ncell Z door red sealed\ncell h bottom 0.4\ncell ~ solid\ncell l top 0.3';
  const why = (cell, x = 3.5) => new Run(cells, `11111 / 10${cell}01 / 1N111 / 11111`).walkTo(x, 1.5);
  assert.match(why('L'), /door at 2,1 is locked, and needs the brass key/);
  assert.match(why('Z'), /door at 2,1 is sealed/);
  assert.match(why('h'), /step from 1,1 to 2,1 is 0.4 high, and a player climbs 0.3/);
  assert.match(why('1', 2.5), /in a wall/);
  assert.match(why('~', 2.5), /solid/);
  assert.match(why('l', 2.5), /too low/);
  assert.match(why('0', 9), /outside the map/);
});

test('the pilot keeps off a floor that hurts if it can, and squeezes between posts if it must', () => {
  const lava = new Run('cell ~ hurts 50', '1111111 / 1N~~~01 / 1011101 / 1000001 / 1111111');
  assert.deepEqual([lava.walkTo(5.5, 1.5), lava.player.health], [undefined, 100]);
  assert.equal(
    new Run('cell t sprite red solid', '11111 / 10001 / 1ttt1 / 10N01 / 11111').walkTo(2.5, 1.5),
    undefined,
  );
});

test('the pilot gets out from between a post and a wall', () => {
  const run = new Run('cell t sprite red solid', '11111 / 10011 / 1t001 / 10001 / 10N01 / 11111');
  Object.assign(run.player, { x: 1.3, y: 2.92 });
  assert.equal(run.walkTo(1.5, 1.5), undefined);
});

test('the pilot takes teleporters, and waits for a floor that is on its way', () => {
  const pads = 'cell a\ncell b\nwhen enter a again then teleport b\nwhen enter b again then teleport a';
  const run = new Run(pads, '111111111 / 1N0a1b001 / 111111111');
  assert.deepEqual([run.walkTo(7.5, 1.5), run.walkTo(1.5, 1.5)], [undefined, undefined]);
  near(run.player.x, 1.5, 0.01);
  const gate = new Run(
    'cell h bottom 0.9\nwhen start after 1s then move floor h to 0',
    '11111 / 10h01 / 1N111 / 11111',
  );
  assert.equal(gate.walkTo(3.5, 1.5), undefined);
});

test('the pilot gets wherever the navigator says that it can', () => {
  const cells = [
    'cell 0 top 3\ncell a bottom 0.25 top 3\ncell b bottom 0.5 top 3\ncell c bottom -0.3 top 0.65\ncell d bottom -1 top 3',
    'cell e bottom 1 top 3\ncell L elevator 1 bottom 0 top 3\ncell D door red',
    'cell p wall red diagonal ne\ncell q wall red diagonal sw',
  ].join('\n');
  let walks = 0;
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const palette = '000000000aaaabbcdeeLDpq1111';
      const grid = arena(11, () => palette[random.between(0, palette.length - 1)]);
      const run = new Run(cells, grid);
      const navigator = Navigator.forPlayer(run.world.terrain, new Set());
      const reached = [];
      new Search(navigator, new Map(), 60).run((cell) => reached.push(cell) < 0);
      const { x, y } = navigator.waypoint(reached.at(-1));
      assert.equal(
        run.walkTo(x, y),
        undefined,
        `to ${x} ${y}, stopped at ${run.player.x} ${run.player.y} in\n${grid}`,
      );
      near(Math.hypot(run.player.x - x, run.player.y - y), 0, 0.4);
      walks += Number(run.player.walked > 4);
    }),
    { seed: 3, numRuns: 150 },
  );
  assert.ok(walks > 100);
});

const PUZZLE = [
  'cell x exit\ncell L door red lock brass\ncell k sprite red key brass\ncell Z door red sealed\ncell s wall blue',
  'cell o sprite red enemy drops k\ncell p bottom -1\ncell K sprite red key brass bottom -1\ncell h bottom 0.4\ncell ~ solid',
  'cell l bottom -1 elevator 0\ncell t\ncell H sprite red key brass hidden\n',
].join('\n');

const VERDICTS = [
  ['a key before its door', '', '1kNL0x1', undefined],
  [
    'a key behind its own door',
    '',
    '10NLkx1',
    /door at 3,1 needs the brass key, and the one at 4,1 cannot be reached/,
  ],
  ['no key', '', '10NL0x1', /the map has none/],
  ['a key that an enemy drops', '', '1oNL0x1', undefined],
  ['a key in a pit with no way out', '', '1KNL0x1', /needs the brass key|no way on from 1,1/],
  ['a key in a pit with a lift', '', '1KlNLx1', undefined],
  ['a hidden key that nothing brings in', '', '1HNL0x1', /brass key/],
  ['a hidden key that a step brings in', 'when enter t then spawn H', '1HtNLx1', undefined],
  ['a step that is too high', '', '10Nh0x1', /exit at 5,1: the step from 2,1 to 3,1/],
  ['a switch that lowers it', 'when use s then move floor h to 0', 's0Nh0x1', undefined],
  ['a switch behind its own door', 'when use s then open Z', '10NZx0s', /door at 3,1 is sealed/],
  [
    'a switch across a moat, to use',
    'when use s then open Z',
    's~NZ0x1',
    /its trigger at 0,1 cannot be reached first: the solid floor at 1,1/,
  ],
  ['a switch across a moat, to shoot', 'when shoot s then open Z', 's~NZ0x1', undefined],
  ['a teleporter past a wall', 'when enter t then teleport 4,1', '1tN10x1', undefined],
  ['a switch that teleports', 'when use s then teleport 4,1', 's0N10x1', undefined],
  ['a boss whose death ends the level', 'when dead o then exit', '1oN0001', undefined],
  ['a boss behind a wall', 'when dead o then exit', '1o1N001', /no trigger that ends the level/],
  ['no exit at all', '', '10N1001', undefined],
];

for (const [name, triggers, row, verdict] of VERDICTS) {
  test(`a level with ${name} ${verdict ? 'cannot be won' : 'gets no complaint'}`, () => {
    const impasse = whyUnwinnable(levelOf(PUZZLE + triggers, `1111111 / ${row} / 1111111`));
    if (verdict) assert.match(impasse?.reason ?? '', verdict);
    else assert.equal(impasse, undefined);
  });
}
