import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../src/math/random.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { Viewport } from '../../src/render/viewport.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { arena, KEYS, texture } from '../support/files.ts';
import { enter } from './scenes.ts';

/** Everything that can change a picture. Nothing in it is animated, or that would hide a missed redraw. */
const BUSY = `${KEYS}ambient 120,120,140
material sky 90,120,170 sky
material ball 255,160,40 glow
material red 200,40,40
material knight ${texture('knight')} sheet 12x5 facings frames 0
material gun ${texture('cannon')} sheet 4x1 frames 0
clip gun attack frames 1-3 ticks 4
weapon gun damage 5 reload 50 flash 200,120,40
weapon red slot 2 carried reload 70 throws ball velocity 3
cell . ceiling sky
cell D door red
cell ? door secret
cell ^ elevator 0.9 ceiling sky
cell m ceiling sky sprite red size 1.5
cell * light 255,200,120 radius 4
cell + sprite ball size 0.2 score 1
cell h sprite red size 0.4 hidden
cell e sprite knight size 0.8 enemy health 20 damage 1 speed 1 throws ball reload 200
when start after 1s again then light * 0,0,255 and move floor m to 1.3 speed 2 and open D and paint wall 3,0 red
when start after 1.7s again then light * 255,200,120 and move floor m to 0 speed 2 and close D
when start after 3s then spawn h and open ?
11111111111
1*00D0+0h01
100e1000*01
11D111?1D11
1..m..+...1
1.^..N..m.1
1+...e....1
11111111111`;

/** Plays at random, with long pauses, and calls `see` after each tick. */
function wander({ match, player }, seed, ticks, see) {
  const random = new Random(seed);
  for (let tick = 0; tick < ticks; tick++) {
    if (tick % 50 === 0) {
      player.aim(random.between(0, 359), 0);
      player.intent = {
        ...NO_INTENT,
        walk: 1,
        use: true,
        fire: random.next() < 0.4,
        weapon: random.between(1, 2),
      };
    } else if (tick % 50 === 12) player.intent = NO_INTENT;
    match.step();
    see(match.world, tick);
  }
}

for (const { name, more = '', options } of [
  { name: 'with lamps' },
  { name: 'in the sun', more: 'sun 200 35 140,110,60\n' },
  { name: 'among bots', options: { mode: 'deathmatch', bots: 1 } },
]) {
  test(`the kept picture equals a fresh one on every tick of random play, ${name}`, () => {
    const scene = enter(more + BUSY, {}, options);
    const { player } = scene;
    const [kept, fresh] = [new Viewport(), new Viewport()];
    const [keptBuffer, freshBuffer] = [new Framebuffer(40, 24), new Framebuffer(40, 24)];
    let skipped = 0;
    wander(scene, name.length, 600, (world, tick) => {
      const shot = { world, player, fov: 70, showsMap: tick % 200 > 170 };
      for (const viewport of [kept, fresh]) viewport.observe(world, player);
      if (kept.isStale(shot)) kept.draw(keptBuffer, shot);
      else skipped++;
      // To the renderer these are another world and terrain, so nothing that it has cached applies.
      const twin = Object.create(world, { terrain: { value: Object.create(world.terrain) } });
      fresh.draw(freshBuffer, { ...shot, world: twin });
      assert.ok(
        keptBuffer.picture.pixels.every((pixel, i) => pixel === freshBuffer.picture.pixels[i]),
        `tick ${tick}`,
      );
    });
    assert.ok(skipped > 20, `only ${skipped} frames were saved`);
  });
}

/** How many of the next 100 ticks call for a new picture. */
function redraws(scene, afterFirst = () => {}) {
  const { match, world, player } = scene;
  const [viewport, framebuffer, shot] = [new Viewport(), new Framebuffer(40, 24), { world, player, fov: 70 }];
  viewport.draw(framebuffer, shot);
  afterFirst(world);
  let count = 0;
  for (let tick = 0; tick < 100; tick++) {
    match.step();
    if (!viewport.isStale(shot)) continue;
    viewport.draw(framebuffer, shot);
    count++;
  }
  return count;
}

const PLAIN = `${KEYS}material red 200,40,40
material torch ${texture('torch')} sheet 6x1 ticks 10
cell D door red
cell t sprite torch
cell e sprite red enemy speed 1 patrols facing 90
`;

test('a still scene is never redrawn, and an animation only when its frame changes', () => {
  assert.equal(redraws(enter(PLAIN + arena(9))), 0);
  assert.equal(redraws(enter(PLAIN + arena(9, (x, y) => (x === 4 && y === 2 ? 't' : '0')))), 10);
});

test('doors, animations and enemies cause no redraw from behind a wall, or from behind the viewer', () => {
  const rooms = (start) =>
    `${PLAIN}1111111\n1t0D0e1\n1000001\n1111111\n1111111\n1111111\n100${start}001\n1111111`;
  const open = (world) => world.terrain.doors.push(3, 1);
  assert.equal(redraws(enter(rooms('N')), open), 0);
  assert.equal(redraws(enter(rooms('S')), open), 0);
  assert.equal(
    redraws(enter(`${PLAIN}111\n101\n1D1\n101\n1N1\n111`), (world) => world.terrain.doors.push(1, 2)),
    24,
  );
});

test('a door out of sight causes a redraw when it lets light into view', () => {
  const scene = `${PLAIN}ambient 50,50,50\ncell * light 255,255,255 radius 12\n111\n101\n1N1\n101\n101\n101\n1D1\n1*1\n111`;
  assert.ok(redraws(enter(scene), (world) => world.terrain.doors.push(1, 6)) > 0);
});

test('a pickup that someone else takes causes a redraw', () => {
  const scene = enter(
    `${PLAIN}cell + sprite red score 1\n${arena(9, (x, y) => (x === 4 && y === 2 ? '+' : '0'))}`,
  );
  assert.equal(
    redraws(scene, ({ pickups }) => pickups.remove([...pickups.values()][0])),
    1,
  );
});

test('a floor that rises out of sight causes a redraw when its shadow falls in view', () => {
  const yard = arena(21, (x, y) => (x === 10 && y === 16 ? 'm' : '.'));
  const scene = enter(`${PLAIN}material sky 90,120,170 sky
sun 180 20 200,200,200
cell . ceiling sky
cell m ceiling sky
when start then move floor m to 6 speed 5
${yard}`);
  const count = redraws(scene);
  assert.ok(count > 0 && count < 30, String(count));
});

test('turning gives the drift that moves the old picture on to the new', () => {
  const { world, player } = enter(PLAIN + arena(9));
  const [viewport, framebuffer, shot] = [
    new Viewport(),
    new Framebuffer(80, 48, 4),
    { world, player, fov: 90 },
  ];
  viewport.draw(framebuffer, shot);
  assert.equal(viewport.drift, undefined);
  player.aim(10, 0);
  viewport.draw(framebuffer, shot);
  assert.equal(viewport.drift(40).toFixed(2), '-7.05');
  assert.equal(viewport.horizon, 24);
});
