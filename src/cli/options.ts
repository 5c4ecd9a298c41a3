import { InvalidArgumentError, Option } from 'commander';
import { FOV_RANGE } from '../app/screens/screen.ts';
import { LARGEST_SIZE, type Size } from '../terminal/cells.ts';
import { GLYPH_CHOICES } from '../terminal/encoding/glyphs.ts';
import { COLOR_MODES } from '../terminal/encoding/palette.ts';

export const FILE_HELP =
  'a .cub scene, an .fdf height map, an image, or a name from "halfcast list" (default: the bundled game)';

export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (!(value >= low && value <= high)) {
      throw new InvalidArgumentError(`Give a whole number from ${low} to ${high}.`);
    }
    return value;
  };
}

function size(text: string): Size {
  const [columns, rows] = (/^(\d+)x(\d+)$/i.exec(text) ?? []).slice(1).map(Number);
  if (columns >= 1 && rows >= 1 && columns <= LARGEST_SIZE.columns && rows <= LARGEST_SIZE.rows) {
    return { columns, rows };
  }
  throw new InvalidArgumentError(
    `Give COLSxROWS, from 1x1 to the limit of ${LARGEST_SIZE.columns}x${LARGEST_SIZE.rows}.`,
  );
}

export const glyphsOption = (): Option =>
  new Option('--glyphs <mode>', 'half blocks, or finer ones (default: half)').choices(GLYPH_CHOICES);
export const fpsOption = (): Option =>
  new Option('--fps <number>', 'the most frames a second').argParser(wholeNumber(1, 60)).default(60);
export const fovOption = (): Option =>
  new Option('--fov <degrees>', 'the field of view, across (default: 70)').argParser(
    wholeNumber(...FOV_RANGE),
  );
export const colorOption = (): Option =>
  new Option('--color <mode>', 'the colours to use').choices(COLOR_MODES);
export const exactOption = (): Option => new Option('--exact', 'send every frame losslessly');
export const scaleOption = (help: string): Option =>
  new Option('--scale <number>', help).argParser(wholeNumber(1, 32));
export const sizeOption = (): Option =>
  new Option('--size <COLSxROWS>', 'the size in cells; a PNG has two pixels for each row').argParser(size);
