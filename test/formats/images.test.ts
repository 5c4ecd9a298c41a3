import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { readDocument } from '../../src/formats/document.ts';
import { Game } from '../../src/index.ts';
import { folder, png } from '../support/files.ts';
import { bmp, jpeg, XPM42 } from './support.ts';

const read = (content, name = 'image.xpm') => readDocument(folder({ [name]: content })(name));
const pixels = (content) =>
  Array.from(read(content).document.image.pixels, (pixel) => (pixel >>> 0).toString(16));
const complaint = (content) =>
  read(content)
    .diagnostics.map(({ line, column, message }) => `${line}:${column} ${message}`)
    .join();
const xpm = (...strings) =>
  `/* XPM */\nstatic char *a[] = {\n${strings.map((text) => `"${text}"`).join(',\n')}};\n`;

test("XPM colours are hex of any length, None, or X11's names", () => {
  const colors = [
    '#f80',
    '#123456',
    '#111222333',
    '#AAAABBBBCCCC',
    'none',
    'gray',
    'Green',
    'light Slate grey',
    'gray50',
  ];
  assert.deepEqual(pixels(xpm('9 1 9 1', ...colors.map((color, i) => `${i} c ${color}`), '012345678')), [
    'ffff8800',
    'ff123456',
    'ff112233',
    'ffaabbcc',
    '0',
    'ffbebebe',
    'ff00ff00',
    'ff778899',
    'ff7f7f7f',
  ]);
});

test("libXpm's later names and its rgb: form are colours too", () => {
  const colors = ['Silver', 'teal', 'crimson', 'rgb:ff/80/00', 'RGB:f/123/abcd'];
  assert.deepEqual(pixels(xpm('5 1 5 1', ...colors.map((color, i) => `${i} c ${color}`), '01234')), [
    'ffc0c0c0',
    'ff008080',
    'ffdc143c',
    'ffff8000',
    'ffff12ab',
  ]);
});

test('XPM42 has alpha, a grey mode, and blanks that are pixels', () => {
  for (const form of [
    XPM42,
    `\ufeff${XPM42.replaceAll('\n', '\r\n')}`,
    XPM42.trimEnd(),
    XPM42.replaceAll('\n', '\n\n'),
  ]) {
    assert.deepEqual(pixels(form), ['80ff8000', 'ff0000ff', '0', '80ff8000']);
  }
  assert.deepEqual(pixels(XPM42.replace(' c', ' m')), ['80979797', 'ff1d1d1d', '0', '80979797']);
  assert.match(complaint(XPM42.replace(' c', ' x')), /^2:9 the mode is c/);
  assert.match(complaint(XPM42.replace('#FF800080', 'orange')), /^3:1 colour 1 of 3 has no value such as/);
  assert.match(complaint(XPM42.replace('#"\n', '#?\n')), /^6:2 pixel "\?" is not in/);
});

test('every kind of PNG has the pixels that pngjs reads from it', () => {
  const source = new PNG({ width: 9, height: 7 });
  for (const bitDepth of [8, 16]) {
    const samples = (bitDepth === 8 ? Uint8Array : Uint16Array).from(
      { length: 9 * 7 * 4 },
      (_, i) => (257 + ((i * 7919) % 60_000)) | 1,
    );
    source.data = Buffer.from(samples.buffer);
    for (const colorType of [0, 2, 4, 6]) {
      const bytes = PNG.sync.write(source, { colorType, bitDepth });
      assert.deepEqual(
        Buffer.from(read(bytes).document.image.toRgba()),
        PNG.sync.read(bytes).data,
        `${colorType}, ${bitDepth}`,
      );
    }
  }
});

test('images read the same after so many that a thread decodes them', () => {
  const large = png(1500, 1500, (x) => (x ? 0x010203 : undefined));
  for (let i = 0; i < 9; i++) {
    assert.deepEqual(read(large).document.image.pixels.slice(0, 2), Int32Array.of(0, 0xff010203));
  }
  assert.match(
    complaint(Buffer.concat([large.subarray(0, -900), large.subarray(-12)])),
    /the PNG is damaged/,
  );
});

test('a PNG whose pixels end early is damaged, and is not filled in', () => {
  const short = Buffer.concat([png(9, 9, () => 1).subarray(0, 33), png(9, 3, () => 1).subarray(33)]);
  assert.match(complaint(short), /the PNG is damaged/);
});

test('a BMP is read from its bottom row up, or from the top if its height is negative', () => {
  assert.deepEqual(pixels(bmp(2)), ['ff000003', 'ff000004', 'ff000001', 'ff000002']);
  assert.deepEqual(pixels(bmp(-2)), ['ff000001', 'ff000002', 'ff000003', 'ff000004']);
  assert.match(complaint(bmp(8000)), /claims 2x8000 pixels, but is too short/);
  assert.match(complaint(bmp(16_385)), /limit of 16,384 a side/);
});

test('a JPEG is turned as its camera says, and refused if it is cut short or claims too much', () => {
  const isRed = (image, x, y) => (image.at(x, y) & 0xe0e0e0) === 0xe00000;
  const { image } = read(jpeg()).document;
  assert.deepEqual([image.width, isRed(image, 2, 8), isRed(image, 29, 8)], [32, true, false]);
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const turned = read(Buffer.concat([jpeg().subarray(0, 2), exif, jpeg().subarray(2)])).document.image;
  assert.deepEqual([turned.width, isRed(turned, 8, 2), isRed(turned, 8, 29)], [16, true, false]);
  assert.match(complaint(jpeg().subarray(0, -9)), /the JPEG is cut short/);
  const claiming = (side) => {
    const bytes = jpeg();
    const size = bytes.indexOf('ffc0', 0, 'hex') + 5;
    for (const at of [size, size + 2]) bytes.writeUInt16BE(side, at);
    return complaint(bytes);
  };
  assert.match(claiming(8000), /too short to hold them/);
  assert.match(claiming(60_000), /limit of 16,384 a side/);
});

test('key c wins, then g, g4 and m, and s is skipped', () => {
  assert.deepEqual(
    pixels(xpm('3 1 3 1', 'a s red m white c blue', 'b m white g gray', 'c\ts c m white', 'abc')),
    ['ff0000ff', 'ffbebebe', 'ffffffff'],
  );
});

test('comment marks and backslashes are pixels, and comments may hold quotes', () => {
  const text =
    '// it\'s "odd"\n"3 1 3 2 0 0", /* "x" */ "/* c red", "// c blue", "\\\\ c #000", "/*//\\\\/*", "extra"';
  assert.deepEqual(pixels(text), ['ffff0000', 'ff0000ff', 'ff000000']);
});

test('any number of characters a pixel, and any line ends', () => {
  for (const width of [1, 2, 3, 4, 7]) {
    const [a, b] = ['a', 'b'].map((last) => last.padStart(width, '.'));
    const text = xpm(`2 1 2 ${width}`, `${a} c red`, `${b} c blue`, b + a);
    for (const form of [text, `\ufeff${text.replaceAll('\n', ' \r\n')}`]) {
      assert.deepEqual(pixels(form), ['ff0000ff', 'ffff0000']);
    }
  }
});

test('an XPM fault is reported at its place', () => {
  assert.match(complaint(xpm('1 1 1 1', 'a c blurple', 'a')), /^4:3 unknown colour "blurple"; using black/);
  assert.match(complaint(xpm('2 1 1 1', 'a c red', 'ab')), /^5:3 pixel "b" is not in the colour table/);
  assert.match(complaint(xpm('2 1 1 1', 'a c red', 'a')), /^5:2 this row has 1 pixels/);
  assert.match(complaint(xpm('1 2 1 1', 'a c red', 'a')), /ends after 1 of its 2 rows/);
});

test('the content tells the type, and bytes after a PNG do no harm', () => {
  assert.deepEqual(
    pixels(Buffer.concat([png(2, 1, (x) => (x ? 0x010203 : undefined)), Buffer.from('junk')])),
    ['0', 'ff010203'],
  );
  assert.match(complaint('GIF89a'), /this is a GIF image/);
  assert.match(complaint(png(9, 9, () => 1).subarray(0, 50)), /cut short/);
});

test('a tiny file that claims a huge size is refused', () => {
  const claiming = (width, height) => {
    const bytes = png(1, 1, () => 0);
    bytes.writeUInt32BE(width, 16);
    bytes.writeUInt32BE(height, 20);
    return [complaint(bytes), complaint(xpm(`${width} ${height} 1 1`, 'a c red', 'a'))];
  };
  for (const message of [...claiming(16_385, 1), ...claiming(16_000, 16_000)]) {
    assert.match(message, /limit of 16,384 a side and 64M pixels/);
  }
  for (const message of claiming(8000, 8000)) assert.match(message, /too short to hold them/);
});

test('the viewer shows an image pixel for pixel at its own size, with transparency on a checkerboard', () => {
  const colorAt = (x, y) => (y === 0 ? undefined : x * 2560 + y * 9);
  const game = new Game(folder({ 'a.png': png(13, 7, colorAt) })('a.png'), { columns: 20, rows: 6 }).press(
    'actual-size',
  );
  for (let i = 13; i < 91; i++) {
    assert.deepEqual(game.pixel(3 + (i % 13), 2 + Math.floor(i / 13)), [
      0,
      10 * (i % 13),
      9 * Math.floor(i / 13),
    ]);
  }
  assert.notDeepEqual(game.pixel(4, 2), game.pixel(8, 2));
  assert.deepEqual(game.pixel(2, 5), [0x1e, 0x1e, 0x2e]);
  assert.deepEqual(game.press('address-mode').pixel(2, 5), game.pixel(15, 5));
});
