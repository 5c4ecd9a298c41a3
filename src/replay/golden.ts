import { lstatSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Report } from '../formats/diagnostics.ts';
import { describeSystemError } from '../formats/files.ts';
import { loadImage } from '../formats/images/image.ts';
import { writePng } from '../formats/images/png.ts';
import { Bitmap } from '../image/bitmap.ts';
import { mix, OPAQUE } from '../image/color.ts';
import type { Mismatch } from './expectations.ts';

const DIFFERENT = OPAQUE | 0xff00ff;

/** Compares a picture with a golden PNG, which is named relative to the script. */
export function compareWithGolden(
  picture: Bitmap,
  written: string,
  script: string,
  updates: boolean,
): Mismatch | undefined {
  const path = resolve(dirname(script), written);
  const expected = `frame ${written}`;
  const report = new Report(path);
  const golden = loadImage(report);
  const fits = golden?.width === picture.width && golden.height === picture.height;
  const count = fits
    ? picture.pixels.reduce((sum, pixel, i) => sum + Number(pixel !== golden.pixels[i]), 0)
    : undefined;
  if (count === 0) return undefined;
  if (updates) {
    const refusal = update(picture, path, dirname(script));
    return refusal === undefined ? undefined : { expected, actual: `not updated: ${refusal}` };
  }
  if (!golden) {
    return { expected, actual: `no golden (${report.diagnostics[0].message}); --update writes it` };
  }

  const folder = mkdtempSync(join(tmpdir(), 'halfcast-'));
  const save = (image: Bitmap, what: string): string => {
    const file = join(folder, `${basename(path, extname(path))}.${what}.png`);
    writeFileSync(file, writePng(image));
    return file;
  };
  const how =
    count === undefined
      ? `a frame of ${picture.width}x${picture.height} pixels, not ${golden.width}x${golden.height}`
      : `${count} of ${picture.pixels.length} pixels differ`;
  return {
    expected,
    actual: `${how}; see ${save(picture, 'actual')} and ${save(difference(picture, golden), 'diff')}`,
  };
}

/** The picture dimmed, with the pixels that differ in magenta. */
function difference(picture: Bitmap, golden: Bitmap): Bitmap {
  const image = new Bitmap(picture.width, picture.height);
  for (const [i, pixel] of picture.pixels.entries()) {
    const x = i % picture.width;
    const isSame = x < golden.width && golden.at(x, Math.floor(i / picture.width)) === pixel;
    image.pixels[i] = isSame ? mix(pixel, 0, 170) : DIFFERENT;
  }
  return image;
}

/** Writes a golden, or says why not. A script from someone else must not be able to write anywhere it likes. */
function update(picture: Bitmap, path: string, scriptFolder: string): string | undefined {
  if (extname(path).toLowerCase() !== '.png') return 'a golden must be a .png file';
  try {
    let existing = path;
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    const way = relative(realpathSync(scriptFolder), realpathSync(existing));
    if (way.split(sep)[0] === '..' || isAbsolute(way)) return "a golden must be under the script's folder";
    if (existing === path && !lstatSync(path).isFile()) return 'a golden must be a regular file';
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, writePng(picture));
    return undefined;
  } catch (error) {
    return describeSystemError(error);
  }
}
