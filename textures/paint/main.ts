// Paints every bundled texture and height map: npm run paint. To paint only some textures, name them after
// `--`. The engine knows nothing of this folder.

import { writeFileSync } from 'node:fs';
import { type Canvas, CLEAR } from './canvas.ts';
import { CAST } from './cast/index.ts';
import { FIGURES } from './figures.ts';
import { HEIGHT_MAPS } from './height-maps.ts';
import { LOOKS } from './looks/index.ts';
import { PROPS } from './props.ts';
import { SURFACES } from './surfaces.ts';

const CODES = '.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789#$%&+-:;<=>@^_~';

function toXpm(name: string, { width, height, pixels }: Canvas): string {
  const colors = [...new Set(pixels)];
  const characters = colors.length > CODES.length ? 2 : 1;
  const code = (i: number): string =>
    CODES[i % CODES.length] + (characters > 1 ? CODES[Math.floor(i / CODES.length)] : '');
  const codes = new Map(colors.map((color, i) => [color, code(i)]));
  const strings = [
    `${width} ${height} ${colors.length} ${characters}`,
    ...colors.map(
      (color) =>
        `${codes.get(color)} c ${color === CLEAR ? 'None' : `#${color.toString(16).padStart(6, '0')}`}`,
    ),
    ...Array.from({ length: height }, (_, y) =>
      pixels
        .slice(y * width, (y + 1) * width)
        .map((color) => codes.get(color))
        .join(''),
    ),
  ];
  return `/* XPM */\nstatic char *${name.replaceAll('-', '_')}[] = {\n${strings.map((text) => `"${text}"`).join(',\n')}\n};\n`;
}

const TEXTURES = { ...SURFACES, ...FIGURES, ...PROPS, ...CAST, ...LOOKS };
const wanted = process.argv.slice(2);

for (const [name, paint] of Object.entries(TEXTURES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  writeFileSync(new URL(`../${name}.xpm`, import.meta.url), toXpm(name, paint()));
}
for (const [name, write] of Object.entries(HEIGHT_MAPS)) {
  writeFileSync(new URL(`../../maps/${name}.fdf`, import.meta.url), write());
}
