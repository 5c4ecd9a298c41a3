import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { bundledPath } from '../../src/formats/bundled.ts';
import { Report } from '../../src/formats/diagnostics.ts';
import { readDocument } from '../../src/formats/document.ts';
import { readImage } from '../../src/formats/images/image.ts';
import { writePng } from '../../src/formats/images/png.ts';
import { Bitmap } from '../../src/image/bitmap.ts';

const root = mkdtempSync(join(tmpdir(), 'halfcast-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Writes files into a new folder, and returns a function that gives paths in it. */
export function folder(files = {}) {
  const base = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(base, name)), { recursive: true });
    writeFileSync(join(base, name), content);
  }
  return (name = '') => join(base, name);
}

/** An opaque image, unless `colorAt` gives undefined. */
export function bitmap(width, height, colorAt) {
  const image = new Bitmap(width, height);
  for (let i = 0; i < image.pixels.length; i++) {
    const color = colorAt(i % width, Math.floor(i / width));
    image.pixels[i] = color === undefined ? 0 : 0xff000000 | color;
  }
  return image;
}

export const png = (width, height, colorAt) => writePng(bitmap(width, height, colorAt));

export const readPng = (bytes) => readImage(bytes, new Report('picture.png'));

export const texture = (name) => bundledPath(`textures/${name}.xpm`);
export const KEYS = `NO ${texture('stone')}\nSO ${texture('brick')}\nWE ${texture('ivy')}\nEA ${texture('ice')}\nF 10,20,30\nC 40,50,60\n`;
export const TEXTURED_KEYS = KEYS.replace('10,20,30', texture('cobbles')).replace(
  '40,50,60',
  texture('beams'),
);
export const ROOM = '1111111\n1000001\n1000001\n100N001\n1000001\n1111111\n';

export const sceneFile = (text, others = {}) => folder({ 'scene.cub': text, ...others })('scene.cub');

/** Reads a scene, and throws if it has errors. */
export function sceneDocument(text, others) {
  const { document, diagnostics } = readDocument(sceneFile(text, others));
  if (!document) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join('\n'));
  return document;
}

/** A walled square with the player in the middle. */
export function arena(size, cellAt = () => '0') {
  const cell = (x, y) => {
    if (x === 0 || y === 0 || x === size - 1 || y === size - 1) return '1';
    return x === size >> 1 && y === size >> 1 ? 'N' : cellAt(x, y);
  };
  return Array.from(
    { length: size },
    (_, y) => `${Array.from({ length: size }, (_, x) => cell(x, y)).join('')}\n`,
  ).join('');
}
