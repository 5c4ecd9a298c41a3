import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tileAt } from '../../src/world/map/level.ts';
import { KEYS, ROOM, sceneDocument } from '../support/files.ts';
import { assertMessages, IMAGES, LOOKS, levelOf, messages } from './support.ts';

const YARD = 'cell . floor moss ceiling sky top 3\n';
const row = (level, layer, y) => [...level.heights[layer].subarray(y * level.width, (y + 1) * level.width)];

test('a flat scene has no heights, even if it spells them out', () => {
  assert.equal(levelOf(ROOM).heights, undefined);
  assert.equal(levelOf('cell a bottom 0 top 1\n1111\n1Na1\n1111').heights, undefined);
  assert.notEqual(levelOf('cell a elevator -1\n1111\n1Na1\n1111').heights, undefined);
});

test('a top that is not given is 1, or 1 above a floor or a lift that would reach that', () => {
  const level = levelOf(
    'cell a bottom 0.25\ncell b bottom 1\ncell c bottom -2\ncell d elevator 2\n11111111\n1N0abcd1\n11111111',
  );
  assert.deepEqual(row(level, 'bottoms', 1).slice(2, 7), [0, 0.25, 1, -2, 0]);
  assert.deepEqual(row(level, 'tops', 1).slice(2, 7), [1, 1, 2, 1, 3]);
});

test('walls and facades rise to the sky cells beside them, unless told', () => {
  const level = levelOf(`${YARD}cell T wall top 5\ncell r roof 2\n111111T\n1N00..1\n1000r.1\n1111111`);
  assert.deepEqual(row(level, 'roofs', 0), [1, 1, 3, 3, 3, 3, 5]);
  assert.deepEqual(row(level, 'roofs', 1), [1, 1, 1, 3, 3, 3, 3]);
  assert.equal(row(level, 'roofs', 2)[4], 2);
});

test('the core of a thick wall is as high as its faces', () => {
  assert.deepEqual(row(levelOf(`${YARD}11111111\n1N.111.1\n11111111`), 'roofs', 1), Array(8).fill(3));
});

test('grids lie over the characters and each other, and a dot or a blank keeps what is there', () => {
  const map = 'cell a bottom 0.125 top 9\n1111111\n1Naaaa1\n1111111\n';
  const grids = 'heights bottom step 0.5 from -1\n\n..0 z.\n\nend\nheights bottom\n\n# a note\n....a\n.\nend';
  assert.deepEqual(row(levelOf(map + grids), 'bottoms', 1).slice(2, 6), [-1, 0.125, 2.5, 0.125]);
});

test('a grid may have a margin above it, be spaced as its map is, or come from an include', () => {
  const clean = levelOf('11111\n1N001\n11111\nheights bottom\n.\n..12\n.\nend').heights;
  assert.deepEqual(levelOf('11111\n1N001\n11111\nheights bottom\n\n.\n..12\n.\n\nend').heights, clean);
  assert.deepEqual(
    levelOf('1 1 1 1 1\n1 N 0 0 1\n1 1 1 1 1\nHeights Bottom\n.\n. . 1 2\n.\nEnd').heights,
    clean,
  );
  const others = { ...IMAGES, 'hill.inc': 'heights bottom\n.\n..12\n.\nend' };
  assert.deepEqual(
    sceneDocument(`${LOOKS}include hill.inc\n11111\n1N001\n11111`, others).levels[0].heights,
    clean,
  );
});

test('a marker stands on the ground that most of its sides have, or the lowest', () => {
  const cells = 'cell h floor moss bottom 2 top 4\ncell * light 9,9,9\n';
  const onTop = levelOf(`${cells}11111\n1Nh01\n10*h1\n11111`);
  assert.deepEqual([row(onTop, 'bottoms', 2)[2], row(onTop, 'tops', 2)[2], onTop.lights[0].z], [2, 4, 2.5]);
  assert.equal(tileAt(onTop, 2, 2), tileAt(onTop, 3, 2));
  assert.equal(row(levelOf(`${cells}111111\n1h*0N1\n111111`), 'bottoms', 1)[2], 0);
  assert.deepEqual(row(levelOf(`${cells}111111\n1h*Nh1\n111111`), 'bottoms', 1).slice(1, 5), [2, 2, 2, 2]);
});

test('a marker or a door is as cell 0 where only one side leads to a step, a pit or a low lintel', () => {
  const cells = 'cell a floor moss bottom 0.25 top 2\ncell p bottom -1\ncell l top 0.3\ncell * light 9,9,9\n';
  for (const corridor of ['1Naaa1', '1N*pp1', '1Nlll1', '1aN*p1', '1a*N01', '1NDaa1']) {
    const level = levelOf(`${cells}111111\n${corridor}\n111111`);
    for (const { index: x } of corridor.matchAll(/[N*D]/g)) {
      assert.deepEqual([row(level, 'bottoms', 1)[x], row(level, 'tops', 1)[x]], [0, 1], corridor);
      assert.equal(tileAt(level, x, 1).floor, level.tiles[1].floor, corridor);
    }
  }
  const stairs = levelOf('11111\n1N001\n11111\nheights bottom\n.\n..12\n.\nend');
  assert.deepEqual(row(stairs, 'bottoms', 1).slice(1, 4), [0, 0.25, 0.5]);
  for (const corridor of ['1Na1', '1N*1']) {
    const text = `${KEYS}cell 0 bottom 2 top 5\ncell a bottom 3\ncell * light 9,9,9\n1111\n${corridor}\n1111`;
    const [level] = sceneDocument(text).levels;
    assert.deepEqual([row(level, 'bottoms', 1)[1], row(level, 'tops', 1)[1]], [2, 5], corridor);
  }
});

test('a marker that a grid leaves out stays off the ledge beside it, and keeps the ceiling over a digit', () => {
  const level = levelOf(`${YARD}11111\n1...1\n1.N.1\n11111\nheights bottom step 1\n.\n.11.\n.1..\n.\nend`);
  assert.equal(row(level, 'bottoms', 2)[2], 0);
  const raised = levelOf(`${YARD}1111\n1.N1\n1111\nheights bottom step 1\n.\n..1\n.\nend`);
  assert.deepEqual([row(raised, 'bottoms', 1)[2], row(raised, 'tops', 1)[2]], [1, 3]);
});

test('a door or a window between a yard and a room has a lintel as high as the wall', () => {
  const level = levelOf(
    `${YARD}cell T wall top 5\ncell * spawn\ncell | wall bars bottom 0.5 top 0.75\n1111111\n1.....1\nTTDT|TT\n10N0*01\n1000001\n1111111`,
  );
  assert.deepEqual(row(level, 'tops', 2).slice(2, 5), [1, 5, 0.75]);
  assert.deepEqual(row(level, 'roofs', 2), Array(7).fill(5));
  assert.deepEqual([tileAt(level, 2, 2).ceiling.isSky, tileAt(level, 4, 2).ceiling.isSky], [false, false]);
});

test('in a tall hall, a plain door is one wall above its higher side, and bars reach the ceiling', () => {
  const cells = 'cell a top 3\ncell b top 4 bottom 0.25\ncell P door bars\n';
  assert.deepEqual(row(levelOf(`${cells}1111111\n1NaDbPa1\n11111111`), 'tops', 1).slice(3, 6), [1.25, 4, 3]);
});

test('a secret door in a garden wall is just as high as the wall', () => {
  for (const top of [2, 4]) {
    const level = levelOf(
      `${YARD}cell T wall top ${top}\ncell ? door secret\n11111\n1...1\n1T?T1\n1.N.1\n11111`,
    );
    assert.equal(row(level, 'roofs', 2)[2], top);
  }
});

test('under the sky, a fence and a diagonal are as tall as their top', () => {
  const level = levelOf(
    `${YARD}cell | wall bars top 0.5\ncell / wall diagonal top 2\n111111\n1/.|.1\n1N...1\n111111`,
  );
  assert.deepEqual(row(level, 'roofs', 1).slice(1, 4), [2, 3, 0.5]);
});

test("a diagonal's corner is worked out from the walls beside it, and its open half is the ground there", () => {
  const corners = (level) => Array.from(level.cells, (index) => level.tiles[index].diagonal).filter(Boolean);
  const room = levelOf(`cell / wall diagonal\n${YARD}11111\n1/./1\n1.N.1\n1/./1\n11111`);
  assert.deepEqual(corners(room), ['nw', 'ne', 'sw', 'se']);
  assert.equal(tileAt(room, 1, 1).floor, tileAt(room, 2, 1).floor);
  assert.deepEqual(corners(levelOf('cell / wall diagonal\n111111\n100001\n101101\n100/01\n1N0001\n111111')), [
    'nw',
  ]);
  const pillar = levelOf('cell / wall diagonal\n111111\n1N0001\n10//01\n10//01\n100001\n111111');
  assert.deepEqual(corners(pillar), ['se', 'sw', 'ne', 'nw']);
  assert.deepEqual(corners(levelOf('cell / wall diagonal SE\n1111\n1/N1\n1111')), ['se']);
});

test('transparent texels make a wall or a door see-through, but never the four keys or the outside', () => {
  const looks = 'material left gaps.png rect 0,0,2,4\nmaterial framed a.png scale 2 address border\n';
  const cells = 'cell a wall bars\ncell b door bars\ncell c wall left\ncell d wall framed\n';
  const level = levelOf(`${looks}${cells}1abcd1\n1N0001\n111111`.replace('1abcd1', '111111\n1abcd1'));
  assert.deepEqual(
    [1, 2, 3, 4].map((x) => tileAt(level, x, 1).isSeeThrough),
    [true, true, false, true],
  );
  const [keyed] = sceneDocument(KEYS.replace(/NO .*/, 'NO gaps.png') + ROOM, IMAGES).levels;
  assert.equal(tileAt(keyed, 0, 0).isSeeThrough, false);
  const [caged] = sceneDocument(LOOKS.replace('wall stone', 'wall bars') + ROOM, IMAGES).levels;
  assert.deepEqual([tileAt(caged, 0, 0).isSeeThrough, tileAt(caged, -1, 0).isSeeThrough], [true, false]);
});

test('a texel that is all but opaque makes no window', () => {
  const isSeeThrough = (alpha) => {
    const others = { ...IMAGES, 'm.xpm42': `!XPM42\n1 1 1 1 c\n. #000000${alpha}\n.` };
    const [level] = sceneDocument(
      `${LOOKS}material m m.xpm42\ncell a wall m\n1111\n1Na1\n1111`,
      others,
    ).levels;
    return tileAt(level, 2, 1).isSeeThrough;
  };
  assert.deepEqual(['FE', 'C0'].map(isSeeThrough), [false, true]);
});

test('a light is half a wall up, or at the flame of a tall sprite, and under its ceiling', () => {
  const heightOf = (options) => levelOf(`cell t ${options} light 9,9,9\n1111\n1Nt1\n1111`).lights[0].z;
  assert.equal(heightOf('sprite stone size 0.3 lift 0.7'), 0.5);
  assert.equal(heightOf('sprite stone size 2.5 ceiling sky'), 2);
  assert.equal(heightOf('sprite stone size 2.5'), 0.95);
});

const SMALL = '1111\n1N01\n1111\n';
const MISTAKES = [
  ['cell a bottom 2 top 1\n', /7:17 error the top, 1, is below the floor, 2/],
  ['cell a top 2 roof 1\n', /7:14 error the roof, 1, is below the top/],
  ['cell a bottom 257\n', /bottom must be from -256 to 256/],
  ['cell a wall bottom 1\n', /a solid wall has no floor/],
  ['cell a wall floor stone\n', /unless it is diagonal or see-through/],
  ['cell a diagonal\n', /"diagonal" needs "wall"/],
  ['heights bottom step 1\n.\n', /7:1 error these heights never end/],
  ['heights botom step 1\n.\nend\n', /7:9 error unknown layer "botom"; did you mean "bottom"/],
  ['heights bottom\n.\n.\tA\n.\nend\n', /9:3 error "A" is no height/],
  ['heights bottom\n.\n....1\n.\nend\n', /9:5 error this height is beyond the map, which is 4 cells wide/],
  ['heights bottom\n.\n.\n.\n.\nend\n', /11:1 error the map has only 3 rows/],
  ['heights bottom\n.\nend\n', /7:1 warning these heights have 1 rows and the map has 3/],
  ['heights bottom step 10\n.\n..z\n.\nend\n', /9:3 error this height, 350, is past the limit of 256/],
  ['heights top from -1\n.\n..1\n.\nend\n', /13:3 error the ceiling here, -0.75, is below the floor, 0/],
];

for (const [lines, expected] of MISTAKES) {
  test(`one message for: ${lines.replaceAll('\n', ' / ')}`, () => {
    assertMessages(messages(LOOKS + lines + SMALL), [expected]);
  });
}

test('a diagonal that could face two ways is an error at its cell', () => {
  assertMessages(messages(`${LOOKS}cell / wall diagonal\n11111\n10/01\n10N01\n11111`), [
    /9:3 error .*name ne, se, sw or nw/,
  ]);
});
