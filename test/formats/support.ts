import assert from 'node:assert/strict';
import { Transformer } from '@napi-rs/image';
import { readDocument } from '../../src/formats/document.ts';
import { png, sceneDocument, sceneFile } from '../support/files.ts';

/** `a.png` is opaque, and the right half of `gaps.png` is not. */
export const IMAGES = {
  'a.png': png(4, 4, () => 0),
  'gaps.png': png(4, 4, (x) => (x < 2 ? 0 : undefined)),
  'figure.png': png(2, 5, (x, y) => 16 * y + x),
};

export const XPM42 = '!XPM42\n2 2 3 1 c\n# #FF800080\n" #0000ffFF\n  #12345600\n#"\n #\n';

/** Red on the left, and blue on the right. */
export const jpeg = () => new Transformer(png(32, 16, (x) => (x < 16 ? 0xff0000 : 0x0000ff))).jpegSync(95);

/** Four pixels of 24 bits, whose blues are 1 to 4 in the order stored. */
export function bmp(height) {
  const header = Buffer.alloc(54);
  header.write('BM');
  for (const [at, value] of [
    [2, 70],
    [10, 54],
    [14, 40],
    [18, 2],
    [22, height],
    [26, 1 | (24 << 16)],
  ]) {
    header.writeInt32LE(value, at);
  }
  return Buffer.concat([header, Buffer.from('01000002000000000300000400000000', 'hex')]);
}

/** Six lines of looks, which need no cub3D key. */
export const LOOKS = `material stone a.png
material moss a.png
material bars gaps.png
material sky a.png sky
cell 1 wall stone
cell 0 floor stone ceiling stone
`;

export const messages = (text, options?, others = IMAGES) =>
  readDocument(sceneFile(text, others), options).diagnostics.map(
    ({ severity, line, column, message }) => `${line}:${column} ${severity} ${message}`,
  );

export function assertMessages(actual, expected) {
  assert.equal(actual.length, expected.length, actual.join('\n'));
  for (const [i, pattern] of expected.entries()) assert.match(actual[i], pattern);
}

export const levelOf = (text) => sceneDocument(LOOKS + text, IMAGES).levels[0];

/** A scene that uses every statement and option, for tests that damage it. */
export const EVERYTHING = `${LOOKS}title All
sun 90 30 255,240,200
material figure figure.png sheet 2x5 facings
clip figure run frames 0-1 ticks 4
material bolt 255,0,0 glow
ammo shot start 4 most 9
weapon figure slot 2 carried damage 5 reload 9 ammo shot pellets 3 spread 8 range 9 flash 9,9,9
weapon bolt throws bolt velocity 8 splash 2
avatar figure
cell . floor moss ceiling sky top 3 side moss
cell / wall stone diagonal top 2
cell | wall bars bars bottom 0.25 top 0.75
cell Z door stone sealed
cell K door bars lock red
cell ? door secret
cell ^ elevator 1 roof 4
cell ~ floor moss hurts 5
cell ! sign "Hello" spawn
cell k sprite bolt key red armor 5 gives figure ammo shot 3
cell b sprite bolt solid explodes 2 damage 9 health 3
cell e sprite figure size 1.5 facing 90 enemy health 9 strafes throws bolt range 5 drops k becomes f at 4 boss "E"
cell f sprite figure hidden enemy flies rams explodes 1 light 9,9,9
group gates Z 2,1-3,2
when use 0,3 after 0.1s again then open gates and say "x" and move floor ^ to 1 speed 2 and paint wall 1 moss
when start then spawn f and wake e and light f 1,2,3 and close Z
when dead e then teleport ! facing 90 and exit

111111111
1/0e0f0b1
100000?01
1|Z1K1111
1..N.~^.1
1.!..../1
111111111
heights bottom step 0.125 from 0
.........
......11.
.........
.........
.1.......
.2.......
.........
end
`;
