import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Game } from '../../src/index.ts';
import { arctangent, cosine, sine } from '../../src/math/trig.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { GridStepper } from '../../src/world/map/grid-stepper.ts';
import { tileAt } from '../../src/world/map/level.ts';
import { BODY_RADIUS } from '../../src/world/physics/body.ts';
import { Match } from '../../src/world/rules/match.ts';
import { arena, KEYS, ROOM, sceneDocument, sceneFile } from '../support/files.ts';

const SEEDED = { seed: 42, numRuns: 80 };
const levels = fc
  .array(fc.constantFrom('0', '0', '1'), { minLength: 81, maxLength: 81 })
  .map((cells) => sceneDocument(KEYS + arena(9, (x, y) => cells[y * 9 + x])).levels[0]);
const between = (min, max) => fc.double({ min, max, noNaN: true });
const near = (actual, expected, tolerance = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const CAST = 'material red 255,0,0\nweapon red damage 10 reload 20\n';
const play = (declarations, grid, others) =>
  new Game(sceneFile(`${KEYS}${CAST}${declarations}\n${grid}`, others));

test("our trigonometry agrees with the engine's", () => {
  fc.assert(
    fc.property(between(-1000, 1000), (degrees) => {
      near(sine(degrees), Math.sin((degrees * Math.PI) / 180), 1e-13);
      near(cosine(degrees), Math.cos((degrees * Math.PI) / 180), 1e-13);
      near(arctangent(degrees / 100), (Math.atan(degrees / 100) * 180) / Math.PI, 1e-7);
    }),
    SEEDED,
  );
});

test('DDA finds the wall that a brute-force march finds', () => {
  fc.assert(
    fc.property(levels, fc.integer({ min: 0, max: 71 }), (level, step) => {
      const from = { x: 4.3137, y: 4.6291 };
      const [x, y] = [sine(step * 5), -cosine(step * 5)];
      const ray = new GridStepper();
      for (ray.start(from.x, from.y, x, y); !tileAt(level, ray.cellX, ray.cellY).walls; ) ray.step();
      let distance = 0;
      while (!tileAt(level, Math.floor(from.x + x * distance), Math.floor(from.y + y * distance)).walls) {
        distance += 1e-4;
      }
      near(ray.entry, distance, 2e-4);
      assert.deepEqual(
        [ray.cellX, ray.cellY],
        [Math.floor(from.x + x * distance), Math.floor(from.y + y * distance)],
      );
    }),
    SEEDED,
  );
});

test('a body keeps its radius from every wall, and never crosses a corner', () => {
  const moves = fc.array(fc.record({ angle: between(0, 359), strafe: fc.integer({ min: -1, max: 1 }) }), {
    minLength: 8,
  });
  fc.assert(
    fc.property(levels, moves, (level, route) => {
      const match = new Match(level);
      const player = match.join('');
      const isWall = (x, y) => tileAt(level, Math.floor(x), Math.floor(y)).walls !== undefined;
      for (const { angle, strafe } of route) {
        Object.assign(player, { angle, intent: { ...NO_INTENT, walk: 1, strafe } });
        for (let tick = 0; tick < 40; tick++) {
          const { x, y } = player;
          match.step();
          assert.ok(!(isWall(x, player.y) && isWall(player.x, y)));
          for (let turn = 0; turn < 360; turn += 15) {
            assert.ok(
              !isWall(
                player.x + sine(turn) * (BODY_RADIUS - 1e-6),
                player.y + cosine(turn) * (BODY_RADIUS - 1e-6),
              ),
            );
          }
        }
      }
    }),
    SEEDED,
  );
});

test('walking is 3 cells a second, also diagonally, and turning is 120° a second', () => {
  const game = play('', arena(21)).hold('forward', '1s');
  near(game.state.position[1], 7.5);
  const [x, y] = game.hold('forward+strafe-right', '1s').state.position;
  near(Math.hypot(x - 10.5, y - 7.5), 3);
  assert.equal(game.hold('turn-left', '1s').state.angle, 240);
  near(play('', arena(21)).hold('forward+run', '1s').state.position[1], 6);
});

test('a player slides along a wall without catching on its seams', () => {
  const [x, y] = play('', '1111111111\n1N00000001\n1111111111').hold('turn-right', 15).hold('forward', '2s')
    .state.position;
  near(x, 1.5 + 6 * 0.5);
  near(y, 1.25);
});

const HALL = '111\n101\n101\n1D1\n1N1\n111';

test('a door stops a player until it is used, and closes behind them', () => {
  const game = play('', HALL).hold('forward', '1s');
  near(game.state.position[1], 4.25);
  assert.match(game.press('use').text(), /Door opened/);
  near(game.hold('forward', '2s').state.position[1], 1.25);
  near(game.wait('6s').hold('back', '2s').state.position[1], 2.75);
});

test('a door never closes on someone in it', () => {
  const game = play('', HALL).press('use').wait(30).hold('forward', 20).wait('20s');
  near(game.hold('forward', 20).state.position[1], 2.5);
});

test('a locked door needs its key', () => {
  const game = play(
    'cell L door red lock brass\ncell k sprite red key brass',
    '111\n101\n1L1\n1N1\n1k1\n111',
  );
  assert.match(game.press('use').text(), /Locked: find the brass key/);
  near(game.hold('forward', '1s').state.position[1], 3.25);
  assert.equal(game.hold('back', 20).state.keys, 'brass');
  near(game.press('use').hold('forward', '2s').state.position[1], 1.25);
});

test('solid floor stops walking but not shooting', () => {
  const game = play(
    'cell ~ floor red solid\ncell o sprite red enemy health 10',
    '111\n1o1\n1~1\n1N1\n111',
  ).hold('forward+fire', '1s');
  assert.deepEqual([game.state.position[1], game.state.kills], [3.25, 1]);
});

test('an enemy waits until it sees the player, then finds its way round a wall', () => {
  const game = play('cell o sprite red enemy damage 5', '1111111\n1o00001\n1011101\n1001N01\n1111111').wait(
    '5s',
  );
  assert.equal(game.state.health, 100);
  game
    .hold('strafe-right', 20)
    .hold('forward', 40)
    .wait(20)
    .hold('back', 40)
    .hold('strafe-left', 20)
    .wait('5s');
  assert.ok(game.state.health < 100);
});

test('a missile hurts a player who stands still, and misses one who steps aside', () => {
  const open = () =>
    play(
      'cell w sprite red enemy speed 0 throws red',
      arena(13, (x, y) => (x === 6 && y === 1 ? 'w' : '0')),
    );
  assert.ok(open().wait(170).state.health < 100);
  assert.equal(open().wait(90).hold('strafe-left', 20).wait(60).state.health, 100);
});

test('a shot 10° off still hits, but none passes a wall', () => {
  const declarations = 'cell o sprite red enemy health 10 speed 0';
  assert.equal(
    play(
      declarations,
      arena(13, (x, y) => (x === 6 && y === 1 ? 'o' : '0')),
    )
      .hold('turn-left', 5)
      .press('fire').state.kills,
    1,
  );
  assert.equal(play(declarations, '111\n1o1\n111\n1N1\n111').press('fire').state.kills, 0);
});

test('after death the level starts again, and the same seed gives the same fight', () => {
  const file = sceneFile(
    `${KEYS}${CAST}cell o sprite red enemy damage 20\n${ROOM.replace('10000', '1o000')}`,
  );
  const wounds = (seed) => {
    const game = new Game(file, { seed });
    return Array.from({ length: 6 }, () => game.wait('1s').state.health);
  };
  assert.deepEqual(wounds(7), wounds(7));
  assert.notDeepEqual(wounds(7), wounds(8));
  const game = new Game(file).wait('20s');
  assert.match(game.text(), /You died/);
  assert.deepEqual([game.press('use').state.status, game.state.health], ['playing', 100]);
});

test('a potion waits for a player who needs it', () => {
  const game = play('cell + sprite red heals 25\ncell $ sprite red score 70', '111\n1$1\n1+1\n1N1\n111');
  assert.doesNotMatch(game.hold('forward', 20).text(), /health/);
  assert.deepEqual([game.hold('forward', 20).state.score, game.state.health], [70, 100]);
});

test('an exit shows a summary, then leads to the next level', () => {
  const game = play('next two.cub\ncell x exit', '111\n1x1\n1N1\n111', {
    'two.cub': `title Second\n${KEYS}${ROOM}`,
  }).hold('forward', 20);
  assert.match(game.text(), /scene cleared[^]*Time +0:00/);
  assert.match(game.wait('1s').press('use').text(), /Second/);
  assert.deepEqual([game.state.level, game.state.position], [2, [3.5, 3.5]]);
});
