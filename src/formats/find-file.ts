import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { quote } from './diagnostics.ts';
import type { Words } from './words.ts';

/**
 * Finds a file that a statement names. Students write paths from wherever they run their program,
 * usually the repository's root, and on systems that ignore letter case.
 */
export function findFile(words: Words, written = words.rest('a file')): string {
  const path = written.replaceAll('\\', '/');
  const home = resolve(dirname(words.line.file));
  const folders = isAbsolute(path) ? ['/'] : [...ancestors(home), resolve()];
  for (const folder of folders) if (existsSync(join(folder, path))) return join(folder, path);
  for (const folder of folders) {
    const found = findIgnoringCase(folder, path.split('/'));
    if (found !== undefined) return found;
  }
  const where = isAbsolute(path)
    ? ''
    : `: looked in ${home}, the folders above it, and the working directory`;
  throw words.problem(`cannot find ${quote(written)}${where}`);
}

function* ancestors(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestors(dirname(folder));
}

// macOS stores an accent as a separate mark, where most editors type one character.
const fold = (name: string): string => name.normalize().toLowerCase();

function findIgnoringCase(folder: string, parts: readonly string[]): string | undefined {
  let path = folder;
  for (const part of parts) {
    const name = ['', '.', '..'].includes(part)
      ? part
      : entriesOf(path).find((entry) => fold(entry) === fold(part));
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return path;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
