import { extname } from 'node:path';
import type { Bitmap } from '../image/bitmap.ts';
import type { HeightMap } from '../world/height-map.ts';
import type { Level } from '../world/map/level.ts';
import { type Diagnostic, Problem, Report } from './diagnostics.ts';
import { HEIGHT_MAP_BYTES_LIMIT, readHeightMap } from './fdf.ts';
import { readRegularFile } from './files.ts';
import { readImage } from './images/image.ts';
import { IMAGE_BYTES_LIMIT } from './images/image-limits.ts';
import { ImageStore } from './images/image-store.ts';
import { isPng } from './images/png.ts';
import { readLevels } from './scene/scene.ts';

/** Anything that halfcast opens. */
export type Document =
  | { readonly kind: 'scene'; readonly levels: readonly Level[] }
  | { readonly kind: 'height map'; readonly map: HeightMap }
  | { readonly kind: 'image'; readonly image: Bitmap };

export interface Reading {
  /** Undefined if any diagnostic is an error. */
  readonly document: Document | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

function chained(levels: Level[]): Level[] {
  for (let i = levels.length - 2; i >= 0; i--) levels[i] = { ...levels[i], next: () => levels[i + 1] };
  return levels;
}

export function readDocument(file: string, { strict = false, store = new ImageStore() } = {}): Reading {
  const report = new Report(file);
  const document = report.attempt((): Document => {
    const extension = extname(file).toLowerCase();
    if (extension === '.cub') {
      return { kind: 'scene', levels: chained([...readLevels(report, store, strict)]) };
    }
    if (extension === '.fdf') {
      return {
        kind: 'height map',
        map: readHeightMap(readRegularFile(file, HEIGHT_MAP_BYTES_LIMIT), report),
      };
    }
    const bytes = readRegularFile(file, IMAGE_BYTES_LIMIT);
    if (['.xpm', '.png'].includes(extension) || isPng(bytes) || bytes.subarray(0, 100).includes('XPM')) {
      return { kind: 'image', image: readImage(bytes, report) };
    }
    if (extension === '.replay') throw new Problem('this is a script: run it with "halfcast replay"');
    throw new Problem(
      'unknown kind of file: name a scene .cub, a height map .fdf, and an image .xpm or .png',
    );
  });
  const rank = (diagnostic: Diagnostic): number =>
    report.diagnostics.findIndex(({ file }) => file === diagnostic.file);
  return {
    document: report.errorCount === 0 ? document : undefined,
    diagnostics: report.diagnostics.toSorted((a, b) => rank(a) - rank(b) || a.line - b.line),
  };
}
