import assert from 'node:assert/strict';
import { test } from 'node:test';
import { average, blueOf, greenOf, redOf, rgb } from '../../src/image/color.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { nearestPaletteColor, roundToPalette } from '../../src/terminal/encoding/palette.ts';
import { bitmap } from '../support/files.ts';

/** Three cells of one colour in the palette, and a fourth that shows that the picture has blocks. */
function rounded(color) {
  const cells = new Cells({ columns: 4, rows: 1 });
  cells.setPicture(bitmap(4, 2, (x, y) => (x < 3 ? color : y * 0xffffff)));
  cells.write(2, 0, 'x', color, color);
  return roundToPalette(cells, new Cells(cells));
}

function seenAs(color) {
  const { top, bottom } = rounded(color);
  const mean = average(top[0], top[1], bottom[0], bottom[1]);
  return [redOf(mean), greenOf(mean), blueOf(mean)];
}

test('brown wood stays brown, and purple hills stay purple', () => {
  for (const wood of [rgb(160, 100, 66), rgb(130, 80, 52)]) {
    const [red, green, blue] = seenAs(wood);
    assert.ok(red > green + 20 && green > blue + 15, String([red, green, blue]));
  }
  const [red, green, blue] = seenAs(rgb(80, 48, 108));
  assert.ok(blue > green + 30 && red > green + 15, String([red, green, blue]));
});

test("a dither is a checker of the palette's colours, and text has none", () => {
  const { top, bottom } = rounded(rgb(130, 80, 52));
  assert.deepEqual([top[0] !== bottom[0], top[1], bottom[1], top[2]], [true, bottom[0], top[0], bottom[2]]);
  assert.ok([...top, ...bottom].every((color) => nearestPaletteColor(color) === color));
});

test('a colour of the palette stays as it is', () => {
  for (const color of [0, 0xffffff, 0xff0000, 0x5f87af, 0x303030, 0xd7af00]) {
    assert.deepEqual([...rounded(color).top.subarray(0, 3)], [color, color, color]);
  }
});
