import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Random } from '../../src/math/random.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { depthInDiagonal } from '../../src/world/map/level.ts';
import { isClear } from '../../src/world/map/sight.ts';
import { arena } from '../support/files.ts';
import { corridor, near, Run } from './support.ts';

const HALL = 'cell 0 top 4\n';

test('a step of 0.3 is climbed, with an eye that follows smoothly, and one of 0.31 is not', () => {
  const run = new Run(
    `${HALL}cell a bottom 0.3 top 4\ncell b bottom 0.6 top 4\ncell c bottom 0.91 top 4`,
    corridor('cba0N'),
  );
  let eye = run.player.viewZ;
  for (let tick = 0; tick < 120; tick++) {
    assert.ok(Math.abs(run.hold({ walk: 1 }).player.viewZ - eye) < 0.06);
    eye = run.player.viewZ;
  }
  near(run.player.y, 2.25);
  near(run.player.z, 0.6);
  near(eye, 1.1);
});

test('a body falls off a ledge, takes time over it, and cannot get back', () => {
  const run = new Run(`${HALL}cell p bottom -2 top 4`, corridor('ppp0N')).hold({ walk: 1 }, 45);
  assert.ok(run.player.z < 0 && run.player.z > -1, String(run.player.z));
  near(run.wait(60).player.z, -2);
  near(run.hold({ walk: -1 }, 120).player.y, 3.75);
});

test('a body passes under 0.6, and not under less, nor on to a step that leaves less', () => {
  for (const [cell, y] of [
    ['top 0.6', 1.25],
    ['top 0.55', 3.25],
    ['bottom 0.3 top 0.85', 3.25],
  ]) {
    near(new Run(`cell l ${cell}`, corridor('0l0N')).hold({ walk: 1 }, 90).player.y, y);
  }
});

test('a body slides along a diagonal wall', () => {
  const run = new Run(
    'cell / wall red diagonal nw',
    '11111 / 11/01 / 1/001 / 1N001 / 11111'.replaceAll(' / ', '\n'),
  ).hold({ walk: 1 }, 200);
  assert.ok(run.player.x > 2.5 && run.player.y < 1.3, `${run.player.x} ${run.player.y}`);
});

const LIFT = `${HALL}cell L elevator 2 top 4\ncell u bottom 2 top 4`;

test('a lift waits, carries whoever stands on it, and comes when it is waited for', () => {
  const run = new Run(LIFT, corridor('uuL0N')).wait(300);
  assert.equal(run.world.terrain.revision, 0);
  run.hold({ walk: 1 }, 200);
  near(run.player.z, 2);
  assert.ok(run.player.y < 3);
  const other = run.match.join('bob');
  run.hold({ walk: 1 }, 420, other);
  near(other.z, 2);
  assert.ok(other.y < 3);
});

test('a ceiling stops above a head, and comes down once it is gone', () => {
  const run = new Run('cell c top 1\nwhen enter c then move ceiling c to 0', corridor('0c0N'))
    .hold({ walk: 1 }, 40)
    .wait(200);
  const top = () => run.world.terrain.ceilingOf(7);
  assert.ok(top() >= 0.6 && top() < 0.63);
  run.hold({ walk: 1 }, 30).wait(60);
  assert.equal(top(), 0);
});

test('sight passes over a low wall and under a lintel, and over a roof only from under the sky', () => {
  const sees = (cells, fromZ, toZ) =>
    isClear(
      new Run(cells, corridor('.x.N')).world.terrain,
      { x: 1.5, y: 3.5, z: fromZ },
      { x: 1.5, y: 1.5, z: toZ },
    );
  const indoors = 'cell . top 4\ncell x ';
  const outdoors = 'cell . ceiling air\ncell x ';
  assert.deepEqual(
    [0.3, 0.5].map((z) => sees(`${indoors}bottom 0.4 top 4`, z, z)),
    [false, true],
  );
  assert.deepEqual(
    [0.5, 1.5].map((toZ) => sees(`${indoors}top 0.8`, 0.5, toZ)),
    [true, false],
  );
  assert.deepEqual(
    [1.5, 2.5].map((z) => sees(`${outdoors}wall red top 2`, z, z)),
    [false, true],
  );
  assert.deepEqual(
    [0.5, 1.5, 2.5].map((z) => sees(`${outdoors}top 1 roof 2`, z, z)),
    [true, false, true],
  );
  assert.equal(sees(`${indoors}wall red top 2`, 2.5, 2.5), false);
});

test('a shot goes up to an enemy on a ledge by itself, but not through the ledge', () => {
  const cells = `${HALL}cell u bottom 1.5 top 4\ncell o bottom 1.5 top 4 sprite red enemy health 10 speed 0`;
  assert.equal(new Run(cells, corridor('o000N')).hold({ fire: true }).player.kills, 1);
  assert.equal(new Run(cells, corridor('ouu0N')).hold({ fire: true }).player.kills, 0);
});

test('an enemy throws down from a ledge, but cannot strike from one', () => {
  const cells = `${HALL}cell o bottom 1.5 top 4 sprite red enemy speed 0`;
  assert.ok(new Run(`${cells} throws red`, corridor('o000N')).wait(300).player.health < 100);
  assert.equal(new Run(cells, corridor('o0N')).hold({ walk: 1 }, 300).player.health, 100);
});

test('an enemy takes the stairs, a drop or a lift to get at the player, and a flyer needs none', () => {
  const reaches = (cells, grid, options = '') =>
    new Run(`${LIFT}\ncell o sprite red enemy top 4 ${options}\nwhen start then wake o\n${cells}`, grid).wait(
      900,
    ).player.health < 100;
  const stairs = 'cell a bottom 0.25 top 4\ncell b bottom 0.5 top 4\ncell h bottom 0.75 top 4';
  assert.ok(reaches(stairs, '111111 / 1hNhh1 / 1hhhb1 / 10o0a1 / 111111'));
  assert.ok(reaches('', corridor('uo00N'), 'bottom 2'));
  assert.ok(reaches('', corridor('NuuL0o')));
  assert.ok(!reaches('', corridor('Nuu00o')));
  assert.ok(reaches('', corridor('Nuu00o'), 'flies'));
});

/** Whether any point of a body, shrunk a little, is inside anything. It knows nothing of how bodies move. */
function isInsideSolid({ terrain }, body) {
  for (let turn = 0; turn < 16; turn++) {
    const radius = turn === 0 ? 0 : 0.195;
    const [x, y] = [body.x + radius * Math.sin(turn / 2.39), body.y + radius * Math.cos(turn / 2.39)];
    const [cellX, cellY] = [Math.floor(x), Math.floor(y)];
    const cell = cellY * terrain.width + cellX;
    const { walls, diagonal, door } = terrain.tileOf(cell);
    if (walls && (!diagonal || depthInDiagonal(diagonal, x - cellX, y - cellY) > 0)) return true;
    if (door && terrain.doors.openness(cellX, cellY) < 0.6) return true;
    if (body.z < terrain.floorOf(cell) - 0.001 || body.z + body.height > terrain.ceilingOf(cell) + 0.001) {
      return true;
    }
  }
  return false;
}

test('no input puts a body inside anything solid', () => {
  const cells = [
    'cell 0 top 2\ncell a bottom 0.25 top 2\ncell b bottom 0.5 top 1.2\ncell c bottom -0.3 top 0.65\ncell d bottom -1 top 3',
    'cell e bottom 0.8 top 3\ncell L bottom -0.2 elevator 1 top 1.9\ncell D door red\ncell m top 1.5\ncell f top 1.4',
    'cell p wall red diagonal ne\ncell q wall red diagonal sw\ncell r wall red diagonal se\ncell t sprite red solid',
    'cell o sprite red enemy damage 0 speed 4 size 0.9 bottom 0 top 2\ncell v sprite red enemy damage 0 flies size 0.5 bottom 0 top 2',
    'when start then wake o and wake v',
    'when start after 2s again then move ceiling m to 0 speed 3 and move floor f to 1.4',
    'when start after 3s again then move ceiling m to 1.5 and move floor f to -0.5 speed 4',
  ].join('\n');
  let walked = 0;
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const palette = '0000000aaabbcdeLDmfpqrt1';
      const grid = arena(9, (x, y) =>
        y === 1 && x < 5 ? ' ovmf'[x] : palette[random.between(0, palette.length - 1)],
      );
      const run = new Run(cells, grid);
      for (let leg = 0; leg < 30; leg++) {
        const intent = {
          ...NO_INTENT,
          walk: 1,
          strafe: random.between(-1, 1),
          run: leg % 2 === 0,
          use: true,
        };
        run.hold({ aimTurn: random.between(0, 359) });
        for (let tick = 0; tick < 25; tick++) {
          run.hold({ ...intent, use: tick === 0 });
          for (const body of run.world.actors) {
            assert.ok(!isInsideSolid(run.world, body), `${body.x} ${body.y} ${body.z} in\n${grid}`);
          }
        }
      }
      walked += run.player.walked;
    }),
    { seed: 5, numRuns: 60 },
  );
  assert.ok(walked > 800);
});
