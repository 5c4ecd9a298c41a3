import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arena, png } from '../support/files.ts';
import { corridor, near, Run } from './support.ts';

const DUMMY = 'cell o sprite red enemy health 500 speed 0 damage 0\n';
const damageDone = (run, enemy = run.enemy) => enemy.origin.kind.enemy.health - enemy.health;
/** A room with the player in the middle, and each character at so many cells east and south of them. */
const room = (things) =>
  arena(
    21,
    (x, y) => Object.keys(things).find((key) => String(things[key]) === `${x - 10},${y - 10}`) ?? '0',
  );

test('a weapon uses its ammunition, and an empty one gives way to one that needs none', () => {
  const run = new Run(
    `${DUMMY}ammo shells start 2\nweapon blue slot 2 carried damage 100 ammo shells`,
    corridor('o0N'),
  );
  run.hold({ weapon: 2 }).hold({ fire: true }, 10);
  assert.equal(damageDone(run), 0);
  run.hold({ fire: true }, 56);
  assert.deepEqual(
    [damageDone(run), run.player.inventory.weapon.name, run.player.notice],
    [210, 'red', 'Out of shells'],
  );
});

test('pickups give a weapon, ammunition up to the most, and armour, and wait until they are of use', () => {
  const run = new Run(
    'ammo shells most 12\nweapon blue slot 2 ammo shells\ncell g sprite red gives blue ammo shells 8\ncell a sprite red ammo shells 8\ncell v sprite red armor 60',
    corridor('vvvaagN'),
  );
  assert.equal(run.hold({ weapon: 2 }).player.inventory.weapon.name, 'red');
  const { inventory, armor } = run.hold({ walk: 1 }, 150).player;
  assert.deepEqual([inventory.weapon.name, inventory.ammo.get('shells'), armor], ['blue', 12, 100]);
  assert.equal([...run.world.pickups.values()].length, 2);
});

test('spread wastes pellets at a distance, and a range is a limit', () => {
  const hit = (weapon, cells) =>
    damageDone(new Run(`${DUMMY}weapon blue ${weapon}`, room({ o: [0, -cells] })).hold({ fire: true }));
  assert.deepEqual(
    [1, 4, 9].map((cells) => hit('damage 10 pellets 5 spread 16', cells)),
    [50, 30, 10],
  );
  assert.deepEqual(
    [3, 5].map((cells) => hit('damage 10 range 4', cells)),
    [10, 0],
  );
});

test('a missile takes time, and its splash falls off with distance, hurts its owner, and stops at a wall', () => {
  const cells = `${DUMMY}cell p sprite red enemy health 500 speed 0\ncell q sprite red enemy health 500 speed 0\nweapon blue damage 100 throws red velocity 12 splash 3`;
  const run = new Run(cells, '11111 / 1o1q1 / 10111 / 1p001 / 10001 / 1N001 / 11111').hold({ fire: true });
  assert.ok(run.world.enemies.every((enemy) => damageDone(run, enemy) === 0));
  const [far, walled, direct] = run.wait(15).world.enemies.map((enemy) => damageDone(run, enemy));
  assert.deepEqual([walled, direct], [0, 100]);
  assert.ok(
    far > 10 && far < 50 && run.player.health < 85 && run.player.health > 60,
    `${far} ${run.player.health}`,
  );
  assert.equal(run.player.lastWound.by, run.player);
});

test('a missile stops at a wall', () => {
  const run = new Run(
    'cell w sprite red enemy speed 0 throws red reload 600',
    '11111 / 1w001 / 10001 / 10001 / 10001 / 1N001 / 11111',
  );
  while (run.world.missiles.size === 0) run.wait(1);
  const [missile] = run.world.missiles;
  run.hold({ strafe: 1 }, 30).wait(60);
  assert.deepEqual([run.world.missiles.size, run.player.health], [0, 100]);
  near(missile.y, 6, 0.1);
});

test('glass stops shots and sight, and bars do not', () => {
  const pane = png(2, 1, (x) => (x ? 0xffffff : undefined));
  const through = (option) => {
    const run = new Run(
      `${DUMMY}material pane p.png\ncell g wall pane ${option}`,
      corridor('o0g0N'),
      {},
      { 'p.png': pane },
    );
    return [run.wait(20).enemy.isAwake, damageDone(run.hold({ fire: true, walk: 1 }))];
  };
  assert.deepEqual(
    [through(''), through('bars')],
    [
      [false, 0],
      [true, 10],
    ],
  );
});

test('armour takes half of a wound, and difficulty scales it', () => {
  const lost = (options) => {
    const { player } = new Run('cell ~ hurts 40', corridor('~N'), options).hold({ walk: 1 }, 30);
    return [100 - player.health, player.armor];
  };
  const loadout = { weapons: [], ammo: {}, armor: 50, score: 0, kills: 0 };
  assert.deepEqual([{}, { loadout }, { difficulty: 'easy' }, { difficulty: 'hard' }].map(lost), [
    [20, 0],
    [10, 40],
    [10, 0],
    [28, 0],
  ]);
});

test('enemies attack more often on hard, and less on easy', () => {
  const blows = (difficulty) => {
    const run = new Run('cell o sprite red enemy damage 0 reload 100', corridor('o0N'), { difficulty });
    return new Set(Array.from({ length: 120 }, () => run.wait(20).player.hurtTick)).size;
  };
  assert.ok(blows('easy') < blows('normal') && blows('normal') < blows('hard'));
});

test("barrels go off one after another, and the kill is the shooter's", () => {
  const cells =
    'cell b sprite red solid explodes 2.5 damage 80 health 10\ncell o sprite red enemy health 20 speed 0';
  const run = new Run(cells, '11111 / 1b0o1 / 10111 / 1b111 / 10111 / 10111 / 10111 / 1N111 / 11111').hold({
    fire: true,
  });
  assert.deepEqual(
    run.wait(1).world.barrels.map((barrel) => barrel.isAlive),
    [true, false],
  );
  run.wait(20);
  assert.deepEqual([run.player.kills, run.player.health, run.world.terrain.posts.size], [1, 100, 0]);
});

test('an enemy drops what it carries, where it can be reached', () => {
  const cells =
    'cell k sprite red key brass\ncell ~ solid\ncell o sprite red enemy health 10 speed 0 drops k';
  assert.ok(new Run(cells, corridor('o0N')).hold({ fire: true, walk: 1 }, 60).world.keys.has('brass'));
  assert.ok(
    new Run(`${cells} flies`, corridor('o~N')).hold({ fire: true, walk: 1 }, 60).world.keys.has('brass'),
  );
});

test('a boss goes through each phase, however hard it is hit', () => {
  const cells =
    'cell p sprite blue enemy speed 0 boss "Grim"\ncell o sprite red enemy health 100 speed 0 becomes p at 40 boss "Grim"\nweapon red damage 500';
  const run = new Run(cells, corridor('o00N')).hold({ fire: true });
  assert.deepEqual([run.enemy.health, run.enemy.kind === run.enemy.origin.kind], [40, false]);
  assert.deepEqual([run.hold({ fire: true }, 21).player.kills, run.player.score], [1, 100]);
});

const enemy = (options, place = [0, -6], others = {}) =>
  new Run(`cell o sprite red enemy health 500 damage 0 ${options}`, room({ o: place }), others);
const gap = ({ enemy: { x, y }, player }) => Math.hypot(x - player.x, y - player.y);

test('one that charges closes in twice as fast', () => {
  near((6 - gap(enemy('charges').wait(68))) / (6 - gap(enemy('').wait(68))), 2, 0.1);
});

test('one that strafes backs away and circles', () => {
  const run = enemy('strafes throws red', [0, -2]);
  let aside = 0;
  for (let second = 0; second < 10; second++) aside = Math.max(aside, Math.abs(run.wait(60).enemy.x - 10.5));
  assert.ok(gap(run) > 3.5 && gap(run) < 7 && aside > 1, `${gap(run)} ${aside}`);
});

test('a guard keeps to its post', () => {
  const run = enemy('guards', [0, -8]).wait(600);
  assert.ok(gap(run) > 4.5 && gap(run) < 6, String(gap(run)));
});

test('a patrol walks up and down until it sees someone', () => {
  const run = new Run(
    'cell o sprite red enemy patrols facing 90',
    '1111111 / 1o00001 / 1111111 / 1N11111 / 1111111',
  );
  const places = Array.from({ length: 10 }, () => run.wait(60).enemy.x);
  assert.ok(Math.max(...places) > 4.5 && places.at(-1) < 3 && !run.enemy.isAwake, places.join());
});

test('a shield turns most of a shot from the front, and none from behind', () => {
  const hit = (facing) => damageDone(enemy(`shields speed 0 facing ${facing}`).hold({ fire: true }));
  assert.deepEqual([hit(180), hit(0)], [2, 10]);
  assert.equal(damageDone(enemy('shields speed 0 facing 0').wait(200).hold({ fire: true })), 2);
});

test('one that rams blows itself up', () => {
  const run = new Run('cell o sprite red enemy rams explodes 2 damage 60', room({ o: [0, -3] })).wait(200);
  assert.deepEqual([run.enemy.isAlive, run.player.kills], [false, 0]);
  assert.ok(run.player.health < 70 && run.player.health > 40);
});

test('a volley is a fan of missiles', () => {
  const run = enemy('speed 0 throws red pellets 3 spread 40');
  while (run.world.missiles.size === 0) run.wait(1);
  const headings = [...run.world.missiles].map(({ step }) =>
    Math.round((Math.atan2(step.x, step.y) * 180) / Math.PI),
  );
  assert.deepEqual(headings, [20, 0, -20]);
});

test('enemies that are left asleep stay so, even when shot', () => {
  near(gap(enemy('', [0, -3], { enemiesSleep: true }).hold({ fire: true }, 200)), 3);
});

test('a crowd does not stand inside itself', () => {
  const run = new Run(
    'cell o sprite red enemy damage 0',
    arena(9, (x, y) => (y < 3 || x === 1 ? 'o' : '0')),
  ).wait(400);
  const { enemies } = run.world;
  assert.ok(enemies.every((a) => enemies.every((b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > 0.3)));
});
