import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import type { Bitmap } from '../image/bitmap.ts';
import type { HeightMap } from '../world/height-map.ts';
import type { Level } from '../world/map/level.ts';
import { bundledScenes } from './bundled.ts';
import { type Diagnostic, PastLimit, Problem, Report, suggest } from './diagnostics.ts';
import { HEIGHT_MAP_BYTES_LIMIT, readHeightMap } from './fdf.ts';
import { readRegularFile } from './files.ts';
import { locate, scenesIn } from './find-file.ts';
import { IMAGE_EXTENSIONS, looksLikeImage, readImage } from './images/image.ts';
import { IMAGE_BYTES_LIMIT } from './images/image-limits.ts';
import { ImageStore } from './images/image-store.ts';
import type { Context } from './scene/context.ts';
import { readScene } from './scene/scene.ts';

/** Of the files in a folder that is given in place of one. */
const MOST_NAMED = 5;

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
  readonly review?: Context['review'];
}

/** Reads a file, or a bundled scene by its name. */
export function readDocument(argument: string, options: ReadOptions = {}): Reading {
  const file = locate(argument);
  const isName = file !== argument && extname(argument) === '';
  const { strict = false, store = new ImageStore(), onDemand = isName, review } = options;
  const report = new Report(file);
  report.files.add(resolve(file));
  store.beginDocument();
  let document: Document | undefined;
  try {
    document = report.attempt(() => readByKind({ report, store, strict, review }, onDemand));
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    report.error(error.message, error.line);
  }
  const rank = (diagnostic: Diagnostic): number =>
    report.diagnostics.findIndex((first) => first.file === diagnostic.file);
  return {
    file,
    files: [...report.files],
    document: report.errorCount === 0 ? document : undefined,
    diagnostics: report.diagnostics.toSorted((a, b) => rank(a) - rank(b) || a.line - b.line),
  };
}

function readByKind(context: Context, onDemand: boolean): Document {
  const { report } = context;
  const { file } = report;
  const extension = extname(file).toLowerCase();
  if (extension === '.cub') return { kind: 'scene', levels: readScene(context, onDemand) };
  if (extension === '.fdf') {
    return { kind: 'height map', map: readHeightMap(readRegularFile(file, HEIGHT_MAP_BYTES_LIMIT), report) };
  }
  if (/^[\w-]+$/.test(file) && !existsSync(file)) {
    const names = bundledScenes().map(({ name }) => name);
    throw new Problem(`there is no such file, and no bundled scene of that name${suggest(file, names)}`);
  }
  const inside = scenesIn(file);
  if (inside.length > 0) {
    const more = inside.length > MOST_NAMED ? ', ...' : '';
    throw new Problem(
      `this is a folder; name a file in it: ${inside.slice(0, MOST_NAMED).join(', ')}${more}`,
    );
  }
  const bytes = readRegularFile(file, IMAGE_BYTES_LIMIT);
  if (IMAGE_EXTENSIONS.includes(extension) || looksLikeImage(bytes)) {
    return { kind: 'image', image: readImage(bytes, report) };
  }
  if (extension === '.replay') throw new Problem('this is a script: run it with "halfcast replay"');
  throw new Problem(
    `unknown kind of file: name a scene .cub, a height map .fdf, and an image one of ${IMAGE_EXTENSIONS.join(' ')}`,
  );
}
