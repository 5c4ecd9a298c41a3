import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { Bot } from '../../src/world/bot/bot.ts';
import { bearing } from '../../src/world/bot/steering.ts';
import { Match, TABLE_TICKS } from '../../src/world/rules/match.ts';
import { REJOIN_TICKS } from '../../src/world/rules/roster.ts';
import { restoreSnapshot, takeSnapshot } from '../../src/world/rules/snapshot.ts';
import { botRun } from '../support/bot-run.ts';
import { arena, KEYS, ROOM } from '../support/files.ts';
import { levelOf, near, Run } from './support.ts';

const firstLevel = (name) => readDocument(`maps/${name}.cub`).document.levels[0];
const PERILS = 'cell $ sprite red score 70\ncell ~ hurts 400\ncell x exit\ncell k sprite red key brass\n';

test('alone, a death restores the score and what was carried into the level', () => {
  const arms = 'ammo shells\nweapon blue slot 2 ammo shells\n';
  const next = `${KEYS}material blue 0,0,9\nmaterial red 9,0,0\n${PERILS}${arms}111\n1~1\n1$1\n1N1\n111`;
  const cells = `${PERILS}${arms}next two.cub\ncell g sprite red gives blue ammo shells 9`;
  const run = new Run(cells, '111 / 1x1 / 1$1 / 1g1 / 1N1 / 111', {}, { 'two.cub': next });
  run.hold({ walk: 1 }, 110).hold({ use: true }).hold({ walk: 1, fire: true }, 70);
  const state = ({ player } = run) => [
    run.match.levelIndex,
    player.isAlive,
    player.score,
    player.inventory.ammo.get('shells'),
  ];
  assert.deepEqual(state(), [1, false, 140, 7]);
  run.wait(60).hold({ use: true });
  assert.deepEqual([...state(), run.player.deaths], [1, true, 70, 9, 1]);
});

test("together, one player's death does not restart the level", () => {
  const run = new Run(PERILS, '111 / 1~1 / 1k1 / 1N1 / 101 / 111', { mode: 'coop' });
  const bob = run.match.join('bob');
  const { world } = run.wait(120).hold({ walk: 1 }, 70);
  assert.equal(run.player.isAlive, false);
  run.wait(60).hold({ use: true });
  assert.deepEqual(
    [run.world === world, [...world.keys], run.player.health, bob.y],
    [true, ['brass'], 100, 4.5],
  );
});

test('friends start apart, cannot hurt each other, and get a countdown at the exit', () => {
  const run = new Run(PERILS, ROOM.replace('1000001', '100x001'), { mode: 'coop' });
  const others = ['bob', 'cy'].map((name) => run.match.join(name));
  assert.equal(new Set(run.match.players.map(({ x, y }) => `${x} ${y}`)).size, 3);
  assert.equal(new Set(run.match.players.map(({ color }) => color)).size, 3);
  run.wait(130).hold({ fire: true, turn: 1 }, 180).hold({ walk: 1 }, 60).wait(1000);
  assert.deepEqual(
    [others.map(({ health }) => health), run.player.hasExited, run.world.isFinished],
    [[100, 100], true, false],
  );
  assert.equal(run.wait(200).world.isFinished, true);
});

test('the countdown ends once everyone is out', () => {
  const run = new Run(PERILS, ROOM.replace('1000001', '100x001'), { mode: 'coop' });
  const bob = run.match.join('bob');
  run.walkTo(3.5, 1.5);
  run.walkTo(3.5, 1.5, bob);
  assert.ok(run.world.isFinished && run.match.tick < 300);
});

test('someone who comes back within ten minutes has their place and score', () => {
  const after = (ticks, options) => {
    const run = new Run(PERILS, '111 / 1$1 / 1N1 / 111', { mode: 'coop' }).hold({ walk: 1 }, 20);
    run.match.leave(run.player);
    const { score, y } = run.wait(ticks).match.join('ann', options);
    return [score, Number(y.toFixed(2))];
  };
  assert.deepEqual(
    [after(REJOIN_TICKS), after(REJOIN_TICKS + 1), after(1, { afresh: true })],
    [
      [70, 1.5],
      [0, 2.5],
      [0, 2.5],
    ],
  );
});

test('kept places are bounded', () => {
  const match = new Match(levelOf('', ROOM), { mode: 'coop' });
  for (let guest = 0; guest < 400; guest++) match.leave(match.join(`guest${guest}`));
  assert.equal(match.roster.kept.size, 256);
});

/** Two players in an open arena, with ann looking at bob from five cells, and their safety worn off. */
function duel(options = {}, declarations = '') {
  const run = new Run(declarations, arena(21), { mode: 'deathmatch', ...options });
  const bob = run.match.join('bob');
  Object.assign(run.player, { x: 10.5, y: 15.5, angle: 0 });
  Object.assign(bob, { x: 10.5, y: 10.5, angle: 0 });
  return Object.assign(run, { bob });
}

test('a spawn is safe for a moment, unless its player fires', () => {
  const run = duel();
  assert.equal(run.hold({ fire: true }, 100).bob.health, 100);
  assert.equal(run.hold({ aimTurn: 180, fire: true }, 1, run.bob).player.health, 90);
  assert.equal(run.hold({ fire: true }, 1).bob.health, 90);
});

test('a frag counts, the limit ends the match, and the next starts from nothing', () => {
  const run = duel({ fragLimit: 1 }).wait(120).hold({ fire: true }, 181);
  const [{ killer, victim }] = run.world.obituaries;
  assert.deepEqual(
    [killer.name, victim.name, run.player.frags, run.world.isFinished],
    ['ann', 'bob', 1, true],
  );
  assert.deepEqual([run.wait(TABLE_TICKS - 2).match.isOver, run.wait(1).match.isOver], [false, true]);
  assert.deepEqual(
    [run.wait(1).world.isFinished, run.player.frags, run.bob.deaths, run.bob.health],
    [false, 0, 0, 100],
  );
});

test("the time limit ends a match, and dying by one's own hand costs a frag", () => {
  const run = duel({ timeLimit: 10 }, 'weapon red damage 900 throws red splash 9')
    .wait(120)
    .hold({ aimTurn: 180, fire: true });
  assert.deepEqual(
    [run.wait(478).world.isFinished, run.wait(1).world.isFinished, run.player.frags],
    [false, true, -1],
  );
});

test('a shot is judged against what the shooter saw, up to a cap', () => {
  const hits = (seenAgo, delay) => {
    const run = duel().wait(120);
    const places = Array.from({ length: 60 }, () => ({
      ...run.hold({ strafe: 1, run: true }, 1, run.bob).bob,
    }));
    Object.assign(run.player, { x: places.at(-seenAgo).x, y: 12.5 });
    return run.hold({ fire: true, delay }).bob.health < 100;
  };
  assert.deepEqual(
    [hits(12, 12), hits(12, 0), hits(1, 12), hits(40, 40), hits(21, 50)],
    [true, false, false, false, true],
  );
});

test('any scene is an arena: spawns are spread out, and there is a weapon but no enemy or lock', () => {
  const match = new Match(firstLevel('gallery'), { mode: 'deathmatch', bots: 3 });
  const player = match.join('ann');
  const gaps = match.players.flatMap((a, i) =>
    match.players.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
  );
  assert.ok(player.weapon && gaps.length === 6 && Math.min(...gaps) >= 2, gaps.join());
  const { world } = new Match(firstLevel('keep'), { mode: 'deathmatch' });
  assert.deepEqual([world.enemies.length, world.keys.has('gold')], [0, true]);
});

test('in a deathmatch what was picked up comes back', () => {
  const armed = new Run('cell v sprite red armor 10', ROOM.replace('1000001', '100v001'), {
    mode: 'deathmatch',
  });
  armed.walkTo(3.5, 1.5);
  const count = () => [...armed.world.pickups.values()].length;
  assert.deepEqual([count(), armed.wait(1200) && count(), armed.player.armor], [0, 1, 10]);
});

test('bots fill empty places, leave as people come, and keep the teams even', () => {
  const match = new Match(levelOf('', arena(15)), { mode: 'teams', bots: 3 });
  const census = () =>
    [0, 1].map((team) =>
      match.players
        .filter((player) => player.team === team)
        .map(({ isBot }) => (isBot ? 'b' : 'P'))
        .sort()
        .join(''),
    );
  const ann = match.join('ann');
  assert.deepEqual(census(), ['Pb', 'bb']);
  match.join('Ash-bot');
  assert.deepEqual([census(), new Set(match.players.map(({ name }) => name)).size], [['Pb', 'Pb'], 4]);
  match.leave(ann);
  assert.deepEqual(census(), ['bb', 'Pb']);
});

test('a team keeps the frags of a player who has left', () => {
  const run = duel({ mode: 'teams' }).wait(120).hold({ fire: true }, 181);
  run.match.leave(run.player);
  run.match.join('ann', { afresh: true });
  assert.deepEqual(run.match.teamFrags, [1, 0]);
});

test('a better bot beats a worse one', () => {
  const match = new Match(firstLevel('foundry'), { mode: 'deathmatch', fragLimit: 12 });
  const bots = ['expert', 'novice'].map((skill) => new Bot(match.join(skill), { skill }));
  while (!match.world.isFinished) {
    for (const bot of bots) bot.player.intent = bot.think(match.world);
    match.step();
  }
  assert.ok(
    match.players[0].frags === 12 && match.players[1].frags < 8,
    match.players.map(({ frags }) => frags).join(),
  );
});

test('the bot takes a quarter of a second to react', () => {
  const run = new Run('cell o sprite red enemy speed 0', '111 / 1o1 / 101 / 101 / 1N1 / 111');
  const bot = new Bot(run.player);
  while (run.player.firedTick < 0) run.hold(bot.think(run.world));
  assert.ok(run.match.tick > 15 && run.match.tick < 22);
  near(bearing(run.player, run.enemy), 0);
});

test('the bot wins the three released levels', () => {
  assert.deepEqual(
    botRun(firstLevel('keep')).map(({ isWon }) => isWon),
    [true, true, true],
  );
});

for (const [name, options] of Object.entries({
  bastion: { mode: 'coop', bots: 2 },
  keep: { mode: 'teams', bots: 5 },
})) {
  test(`a copy restored from a snapshot of ${name} goes on as the original does`, () => {
    const match = new Match(firstLevel(name), options);
    const summary = ({ world }) => world.actors.map(({ x, y, z, health }) => [x, y, z, health]);
    match.join('ann');
    for (let tick = 0; tick < 1500; tick++) match.step();
    const copy = restoreSnapshot(firstLevel(name), structuredClone(takeSnapshot(match)));
    const before = summary(match);
    for (const each of [match, copy]) {
      each.join('bob');
      for (let tick = 0; tick < 1500; tick++) each.step();
    }
    assert.notDeepEqual(summary(match), before);
    assert.deepEqual(summary(copy), summary(match));
  });
}

test('a reload keeps the place and the keys, and moves a player out of a new wall', () => {
  const run = new Run(PERILS, '11111 / 10k01 / 10N01 / 11111').hold({ walk: 1, look: 1 }, 20);
  const { y, pitch } = run.player;
  run.match.reload(levelOf('', '11111 / 10001 / 1N001 / 11111'));
  assert.deepEqual([run.player.y, run.player.pitch, [...run.world.keys]], [y, pitch, ['brass']]);
  run.match.reload(levelOf('', '11111 / 11111 / 1N001 / 11111'));
  assert.deepEqual([run.player.x, run.player.y], [2.5, 2.5]);
});
