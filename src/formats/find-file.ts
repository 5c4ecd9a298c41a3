import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, resolve } from 'node:path';
import { bundledPath, bundledScene, bundledTextures } from './bundled.ts';
import { MissingFile, nearestOf, quote } from './diagnostics.ts';
import type { Words } from './words.ts';

/** No system opens a longer one. */
const LONGEST_PATH = 4096;
const IN_PACKAGE = /^(?:\.\.?\/)*(maps|textures)\/([^/]+)$/;

/**
 * What a FILE-or-NAME argument stands for: that file, from `folder` if one is given, or else the package's
 * own. A file that is nowhere comes back as it is, so that reading it says what is wrong.
 */
export function locate(argument: string, folder?: string): string {
  const path = folder === undefined ? argument : resolve(folder, argument);
  return isFile(path) ? path : (findBundled(argument) ?? path);
}

/** Finds a file that a script names: from the script's own folder and no other, or else in the package. */
export function findBeside(words: Words, written = words.path('a file')): string {
  const home = resolve(dirname(words.line.file));
  return findIn([home], written) ?? findBundled(written) ?? missing(words, written, `looked in ${home}`);
}

/**
 * Finds a file that a scene names. Students write paths from wherever they run their program,
 * usually the repository's root, and on systems that ignore letter case.
 */
export function findFile(words: Words, written = words.path('a file')): string {
  const beside = resolve(dirname(words.line.file), written);
  if (existsSync(beside)) return beside;
  return (
    findIn(foldersFor(words), written) ??
    findBundled(written) ??
    missingFromScene(words, written, adviceOnPackage(written))
  );
}

/** Like `findFile`, but takes only a path that a C program could open on Linux. */
export function findExactly(words: Words, written: string): string {
  if (written.includes('\\')) throw words.problem('write the path with /, not with a backslash');
  const folders = foldersFor(words);
  const found = findIn(folders, written) ?? missingFromScene(words, written);
  // A disk that ignores letter case finds the path as written, so ask its folders how they spell it.
  const spellingOf = (path: string): string | undefined =>
    findIgnoringCase(path, (start) => folders.includes(start));
  const isExact = (folder: string): boolean =>
    existsSync(isAbsolute(written) ? written : `${folder}/${written}`) &&
    spellingOf(resolve(folder, written))?.normalize() === resolve(folder, written).normalize();
  if (folders.some(isExact)) return found;
  throw words.problem(
    `write the path just as the file has it, letter case included: ${quote(spellingOf(found) ?? found)}`,
  );
}

const foldersFor = (words: Words): string[] => [...ancestors(resolve(dirname(words.line.file))), resolve()];

function* ancestors(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestors(dirname(folder));
}

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** Where a path may lead from some folders. `system` is this one's rules for paths, or another's. */
export function placesOf(written: string, folders: readonly string[], system = { resolve }): string[] {
  const spellings = [written, withSlashes(written)];
  return [...new Set(folders.flatMap((folder) => spellings.map((path) => system.resolve(folder, path))))];
}

/** Nearest first, and then again ignoring letter case. */
function findIn(folders: readonly string[], written: string): string | undefined {
  if (written.length > LONGEST_PATH) return undefined;
  const paths = placesOf(written, folders);
  const exact = paths.find((path) => existsSync(path));
  if (exact !== undefined) return exact;
  for (const path of paths) {
    const found = findIgnoringCase(path, existsSync);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A bundled scene's name, or a path into the package's `maps` or `textures`. */
function findBundled(written: string): string | undefined {
  const [, folder, name] = IN_PACKAGE.exec(withSlashes(written)) ?? [];
  if (name === undefined) return bundledScene(written)?.path;
  const path = join(bundledPath(folder), name);
  return isFile(path) ? path : undefined;
}

function adviceOnPackage(written: string): string {
  const [, folder, name] = IN_PACKAGE.exec(withSlashes(written)) ?? [];
  if (name === undefined) return '';
  const also = ", and then in halfcast's own files";
  const files =
    folder === 'maps' ? entriesOf(bundledPath('maps')) : bundledTextures().map((path) => basename(path));
  const stem = nearestOf(
    parse(name).name,
    files.map((file) => parse(file).name),
  );
  const nearest = files.find((file) => parse(file).name === stem);
  if (nearest) return `${also}; did you mean "${folder}/${nearest}"?`;
  return `${also}, which "halfcast list${folder === 'maps' ? '' : ' --textures'}" names`;
}

function missingFromScene(words: Words, written: string, advice = ''): never {
  const home = resolve(dirname(words.line.file));
  return missing(
    words,
    written,
    `looked in ${home}, the folders above it, and the working directory${advice}`,
  );
}

function missing(words: Words, written: string, where: string): never {
  const path = withSlashes(written);
  const message = `cannot find ${quote(written)}${isAbsolute(path) ? '' : `: ${where}`}`;
  throw new MissingFile(message, words.line, words.index, resolve(dirname(words.line.file), path));
}

/** The scenes and height maps in a folder. None if it is no folder. */
export const scenesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter((name) => /\.(cub|fdf)$/i.test(name))
    .map((name) => join(folder, name));

const isFile = (path: string): boolean =>
  existsSync(path) && !statSync(path, { throwIfNoEntry: false })?.isDirectory();

// macOS stores an accent as a separate mark, where most editors type one character.
const fold = (name: string): string => name.normalize().toLowerCase();

/** An absolute path as its folders spell it. Any start of it that `isTrusted` is taken as it is. */
function findIgnoringCase(path: string, isTrusted: (start: string) => boolean): string | undefined {
  const { root, dir, base } = parse(path);
  if (path === root || isTrusted(path)) return path;
  const folder = findIgnoringCase(dir, isTrusted);
  if (folder === undefined) return undefined;
  const entries = entriesOf(folder);
  const name = entries.includes(base) ? base : entries.find((entry) => fold(entry) === fold(base));
  return name === undefined ? undefined : join(folder, name);
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
