import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signNear } from '../../src/world/behaviour/using.ts';
import { corridor, near, Run } from './support.ts';

const CELLS =
  'cell s wall blue\ncell t\ncell Z door red sealed\ncell o sprite red enemy health 10 speed 0\ncell $ sprite red score 5\n';
const said = (run) => run.player.notice;

test('each cause sets its trigger off, and no other does', () => {
  const causes = { use: { use: true }, shoot: { fire: true } };
  for (const cause of Object.keys(causes)) {
    for (const [act, intent] of Object.entries(causes)) {
      const run = new Run(`${CELLS}when ${cause} s then say "done"`, corridor('sN')).hold(intent);
      assert.equal(said(run) === 'done', cause === act);
    }
  }
  for (const [cause, cells] of [
    ['enter t', 't0N'],
    ['pickup $', '$0N'],
  ]) {
    const run = new Run(`${CELLS}when ${cause} then say "done"`, corridor(cells)).hold({ walk: 1 }, 20);
    assert.deepEqual([said(run), said(run.hold({ walk: 1 }, 20))], ['', 'done']);
  }
});

test('a switch cannot be shot through a wall, and a missile sets it off too', () => {
  const trigger = `${CELLS}when shoot s then say "done"\n`;
  assert.equal(said(new Run(trigger, corridor('s010N')).hold({ fire: true })), '');
  assert.equal(
    said(
      new Run(`${trigger}weapon red throws red velocity 20`, corridor('s000N')).hold({ fire: true }).wait(20),
    ),
    'done',
  );
});

test('a group is dead only when the last of it is, hidden ones included', () => {
  const run = new Run(
    `${CELLS}cell h sprite red enemy health 10 speed 0 hidden\ngroup pack o h\nwhen dead pack then exit\nwhen enter t then spawn h`,
    corridor('hoo0tN'),
  ).hold({ fire: true }, 60);
  assert.deepEqual([run.player.kills, run.world.enemiesLeft, run.world.isFinished], [2, 1, false]);
  assert.equal(run.hold({ walk: 1 }, 20).world.enemies[2].isAwake, true);
  assert.equal(run.hold({ fire: true }, 2).world.isFinished, true);
});

test('a trigger waits out its delay, and goes off once unless it says again', () => {
  const count = (options) => {
    const run = new Run(`${CELLS}when use s ${options} then say "done"`, corridor('sN'));
    const ticks = new Set();
    for (let tick = 0; tick < 200; tick++) ticks.add(run.hold({ use: tick % 80 === 0 }).player.noticeTick);
    return [...ticks].filter(Number.isFinite);
  };
  assert.deepEqual([count(''), count('after 1s'), count('again')], [[1], [61], [1, 81, 161]]);
});

test('a sealed door opens for its trigger alone, stays open, and closes for another', () => {
  const run = new Run(`${CELLS}when use s then open Z\nwhen enter t then close Z`, corridor('t0ZNs')).hold({
    use: true,
  });
  const openness = () => run.world.terrain.doors.openness(1, 3);
  assert.deepEqual([said(run), run.wait(30) && openness()], ['This door opens from somewhere else', 0]);
  run.hold({ aimTurn: 180, use: true }).wait(900).hold({ aimTurn: 180, use: true }).wait(30);
  assert.equal(openness(), 1);
  assert.equal(run.hold({ walk: 1 }, 100) && openness(), 0);
});

test('floors move at their speed, lights and materials change, and the level itself does not', () => {
  const run = new Run(
    `${CELLS}cell * light 9,9,9\nwhen start then move floor t to 0.5 speed 0.5 and light * 255,0,0 and paint floor t blue`,
    corridor('t*tN'),
  ).wait(30);
  const { terrain, level } = run.world;
  near(terrain.floorOf(4), 0.25, 0.01);
  assert.deepEqual([run.wait(60) && terrain.floorOf(10), terrain.lights[0].color], [0.5, 0xff0000]);
  assert.deepEqual(
    [terrain.tileOf(4).floor.idle.textureAt(0).level(0, 0).pixels[0] & 0xffffff, terrain.tiles.length],
    [255, level.tiles.length + 1],
  );
  assert.deepEqual(
    [level.heights, level.lights[0].color, level.tiles[level.cells[4]].floor === terrain.tileOf(4).floor],
    [undefined, 0x090909, false],
  );
});

test('a teleporter does not send back whoever arrives on it', () => {
  const run = new Run(
    'cell a\ncell b\nwhen enter a again then teleport b facing 90\nwhen enter b again then teleport a',
    corridor('b1aN'),
  );
  const { y, angle } = run.hold({ walk: 1 }, 11).wait(60).player;
  assert.deepEqual([y, angle], [1.5, 90]);
});

test('a teleporter whose far end has been filled in puts the player beside it', () => {
  const run = new Run(
    'cell a\ncell b\nwhen start then move floor b to 1 speed 9\nwhen enter a then teleport b',
    corridor('0b1a0N'),
  );
  const { y, z } = run.hold({ walk: 1 }, 31).wait(5).player;
  assert.deepEqual([y, z], [1.5, 0]);
});

test('touching secret cells count once, and a secret door stays open and hides what is behind it', () => {
  const run = new Run(`${CELLS}cell h secret\ncell H door secret`, corridor('h0ohhHN')).wait(60);
  assert.deepEqual([run.world.secrets, run.enemy.isAwake], [2, false]);
  run.hold({ use: true }).wait(900).hold({ walk: 1 }, 60);
  assert.deepEqual([run.world.secretsFound, run.player.y < 5], [1, true]);
});

test('a sign is read from near, when faced', () => {
  const run = new Run('cell r wall red sign "Beware"', corridor('r00N'));
  const read = () => signNear(run.world, run.player);
  assert.deepEqual(
    [read(), run.hold({ walk: 1 }, 20) && read(), run.hold({ aimTurn: 180 }) && read()],
    [undefined, 'Beware', undefined],
  );
});
