import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { alphaOf, RGB_MASK } from '../../src/image/color.ts';
import { CLEAR } from '../../textures/paint/canvas.ts';
import { CAST } from '../../textures/paint/cast/index.ts';
import { LOOKS } from '../../textures/paint/looks/index.ts';
import { Model } from '../../textures/paint/model.ts';
import { portrait } from '../../textures/paint/portrait.ts';
import { texture } from '../support/files.ts';

// The other figures take a second or more each, and go through the same code as the knight.
const PAINTERS = { ...LOOKS, knight: CAST.knight, wand: CAST.wand, keg: CAST.keg };

test('the bundled textures are what their painters paint', () => {
  const stale = Object.entries(PAINTERS).filter(([name, paint]) => {
    const { image } = readDocument(texture(name)).document;
    const stored = Array.from(image.pixels, (color) => (alphaOf(color) === 0 ? CLEAR : color & RGB_MASK));
    return stored.join() !== paint().pixels.join();
  });
  assert.deepEqual(
    stale.map(([name]) => name),
    [],
  );
});

test("a figure's side view faces the viewer's left, and nearer parts hide further ones", () => {
  const [body, nose] = [0x0000ff, 0xff0000];
  const head = new Model().ball([0, 8, 6], 2, () => nose).ball([0, 8, 0], 5, () => body);
  const colorsAcross = (facing) => {
    const picture = portrait(head.turned('y', facing), 20, 18);
    return [3, 10, 16].map((x) => picture.at(x, 8));
  };
  assert.deepEqual(colorsAcross(0), [CLEAR, nose, CLEAR]);
  assert.deepEqual(colorsAcross(-90), [nose, body, CLEAR]);
  assert.deepEqual(colorsAcross(-180), [CLEAR, body, CLEAR]);
});
