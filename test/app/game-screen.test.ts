import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GameModel } from '../../src/app/screens/game/game-model.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { Match } from '../../src/world/rules/match.ts';
import { arena, ROOM } from '../support/files.ts';
import { levelOf } from '../world/support.ts';

const SIZE = { columns: 60, rows: 18 };

function open(declarations, grid, options = {}, names = ['ann']) {
  const model = new GameModel(new Match(levelOf(declarations, grid), options));
  const screens = names.map((name) => model.join(name));
  const hold = (actions, ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) {
      for (const [i, screen] of screens.entries()) screen.act(i === 0 ? actions : {});
      model.step();
    }
  };
  return { model, screens, screen: screens[0], hold };
}

function look(screen) {
  const framebuffer = new Framebuffer(SIZE.columns, 2 * SIZE.rows);
  const cells = new Cells(SIZE);
  screen.draw(framebuffer, false);
  screen.writeText(cells);
  return { text: cells.lines().join('\n'), pixels: framebuffer.picture.pixels };
}

test('the mouse shows at once, but only a tick turns the player', () => {
  const { screen, hold } = open('', ROOM);
  look(screen);
  screen.drag(25, -40);
  screen.drag(0, 2);
  assert.deepEqual(
    [screen.state().angle, screen.state().pitch, screen.player.angle, screen.isStale],
    [25, 26, 0, true],
  );
  const { pixels } = look(screen);
  hold({});
  assert.deepEqual([screen.player.angle, screen.player.intent.aimTurn, screen.state().pitch], [25, 25, 26]);
  assert.deepEqual(look(screen).pixels, pixels);
});

test('the mouse does not turn the dead', () => {
  const { screen, hold } = open('cell ~ hurts 500', '111 / 1~1 / 101 / 1N1 / 111');
  hold({ forward: 100 }, 70);
  screen.drag(25, 0);
  hold({});
  assert.deepEqual([screen.state().status, screen.state().angle], ['dead', 0]);
});

test('a screen is stale when its text changes, and not otherwise', () => {
  const { screen, hold } = open('when start after 10s then say "Boo"', ROOM);
  const staleTicks = [];
  for (let tick = 1; tick <= 900; tick++) {
    hold({});
    if (!screen.isStale) continue;
    staleTicks.push(tick);
    look(screen);
  }
  assert.deepEqual(staleTicks, [1, 360, 600, 750]);
});

test('digits and the wheel choose a weapon, and the wheel skips an empty one', () => {
  const { screen, hold } = open(
    'ammo shells\nweapon blue slot 2 carried ammo shells\nweapon air slot 3 carried',
    ROOM,
  );
  hold({ 'weapon-2': 100 });
  assert.match(look(screen).text, /blue 0$/);
  hold({ 'weapon-1': 100 });
  const wheeled = [1, 1, -1].map((steps) => (screen.wheel(steps), hold({}), screen.state().weapon));
  assert.deepEqual(wheeled, ['air', 'red', 'air']);
});

test('a full status line, a boss and a long sign fit in 60 columns', () => {
  const sign = 'The bridge is out, so take the lift by the west tower, and mind the drop';
  const { screen, hold } = open(
    `ammo shells start 120\nweapon blue damage 1 ammo shells\ncell v sprite red armor 100\ncell a sprite red key silver\ncell b sprite red key gold score 12345\ncell r sign "${sign}"\ncell o sprite red enemy speed 0 damage 0 boss "The Warden"`,
    '111 / 1o1 / 101 / 1r1 / 1b1 / 1a1 / 1v1 / 1N1 / 111',
  );
  hold({ forward: 100 }, 80);
  hold({}, 400);
  const { text } = look(screen);
  assert.match(
    text,
    /The Warden ■{24}\n *The bridge is out[^]*mind the drop[^]*♥ 100 ■+ +armour 100 +blue 120 +silver gold keys$/,
  );
});

test('the free camera goes through walls while the world waits, and not on a server', () => {
  const { screen, hold, model } = open('', ROOM);
  hold({ fly: 100 });
  hold({ forward: 100, rise: 100 }, 30);
  assert.match(screen.whereabouts(), /^at 3\.5,0\.5,0 · eye 2\.00/);
  assert.deepEqual([model.match.tick, screen.state().position], [0, [3.5, 3.5]]);
  hold({ fly: 100 });
  assert.equal(screen.whereabouts(), 'at 3.5,3.5,0 · eye 0.50 · cell 3,0 in the sights');
  hold({ 'look-down': 100 }, 30);
  assert.match(screen.whereabouts(), /cell 3,2 in/);
  const shared = open('', ROOM, { mode: 'coop' });
  shared.hold({ fly: 100 });
  assert.equal(shared.screen.freeCamera, undefined);
});

test("a frag shows in the feed and the table, and its victim watches through the killer's eyes", () => {
  const { screens, hold } = open('', arena(21), { mode: 'deathmatch', fragLimit: 2 }, ['ann', 'bob']);
  const [ann, bob] = screens;
  Object.assign(ann.player, { x: 10.5, y: 15.5, angle: 0 });
  Object.assign(bob.player, { x: 10.5, y: 10.5 });
  ann.setRoundTrip(150);
  hold({}, 120);
  assert.match(look(ann).text, /bob/);
  hold({ fire: 100 }, 181);
  hold({}, 70);
  assert.match(
    look(bob).text,
    /ann shot bob[^]*Press E to respawn · Watching ann[^]*#2 · 0 of 2 frags · 7:54/,
  );
  assert.deepEqual(look(bob).pixels, look(ann).pixels);
  hold({ scores: 100 });
  assert.match(look(ann).text, /ann +1 +0 +150 ms[^]*bob +0 +1 +0 ms/);
});

test('whoever waits at the exit watches a friend, and both see the countdown', () => {
  const { screens, hold } = open('cell x exit', ROOM.replace('1000001', '100x001'), { mode: 'coop' }, [
    'ann',
    'bob',
  ]);
  hold({ forward: 100 }, 40);
  assert.match(look(screens[0]).text, /The exit closes in 20 · Watching bob/);
  assert.match(look(screens[1]).text, /The exit closes in 20/);
  assert.deepEqual(
    screens.map((screen) => screen.state().status),
    ['waiting', 'playing'],
  );
});
