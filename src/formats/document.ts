import { extname, resolve } from 'node:path';
import type { Bitmap } from '../image/bitmap.ts';
import type { HeightMap } from '../world/height-map.ts';
import type { Level } from '../world/map/level.ts';
import { type Diagnostic, Problem, Report } from './diagnostics.ts';
import { HEIGHT_MAP_BYTES_LIMIT, readHeightMap } from './fdf.ts';
import { readRegularFile } from './files.ts';
import { locate } from './find-file.ts';
import { readImage } from './images/image.ts';
import { IMAGE_BYTES_LIMIT } from './images/image-limits.ts';
import { ImageStore } from './images/image-store.ts';
import { isPng } from './images/png.ts';
import { readScene } from './scene/scene.ts';

/** Anything that halfcast opens. */
export type Document =
  /** `levels` holds those that have been read so far. `Level.next` leads through all of them. */
  | { readonly kind: 'scene'; readonly levels: readonly Level[] }
  | { readonly kind: 'height map'; readonly map: HeightMap }
  | { readonly kind: 'image'; readonly image: Bitmap };

export interface Reading {
  /** The file that was asked for, once a bundled name has been looked up. */
  readonly file: string;
  /** Undefined if any diagnostic is an error. */
  readonly document: Document | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Every file that was read, or was named and not found, as absolute paths. */
  readonly files: readonly string[];
}

export interface ReadOptions {
  /** Applies the rules of the cub3D subject. */
  readonly strict?: boolean;
  /** Shares images between documents. */
  readonly store?: ImageStore;
  /**
   * Leaves later levels unread until play reaches them. By default only a bundled name does: tests vouch for
   * those levels, where a user's have to be checked before play.
   */
  readonly onDemand?: boolean;
}

/** Reads a file, or a bundled scene by its name. */
export function readDocument(argument: string, options: ReadOptions = {}): Reading {
  const file = locate(argument);
  const isName = file !== argument && extname(argument) === '';
  const { strict = false, store = new ImageStore(), onDemand = isName } = options;
  const report = new Report(file);
  report.files.add(resolve(file));
  const document = report.attempt((): Document => {
    const extension = extname(file).toLowerCase();
    if (extension === '.cub') {
      return { kind: 'scene', levels: readScene({ report, store, strict }, onDemand) };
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
    file,
    files: [...report.files],
    document: report.errorCount === 0 ? document : undefined,
    diagnostics: report.diagnostics.toSorted((a, b) => rank(a) - rank(b) || a.line - b.line),
  };
}
