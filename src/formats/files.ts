import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { type Line, Problem } from './diagnostics.ts';

export const MEGABYTE: number = 1024 * 1024;

/** The system's own words for a failed call, such as "permission denied". Rethrows anything else. */
export function describeSystemError(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'ERR_INVALID_ARG_VALUE') return 'not a valid file name';
  if (errno === undefined) throw error;
  return getSystemErrorMap().get(errno)?.[1] ?? String(code);
}

/** Looks before it opens: opening a pipe or a device could block, or never end. */
export function readRegularFile(path: string, limit: number): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) {
      throw new Problem(
        `not a regular file but ${stats.isDirectory() ? 'a folder' : 'a device, pipe or socket'}`,
      );
    }
    if (stats.size > limit) throw new Problem(`the file is larger than the limit of ${limit / MEGABYTE} MB`);
    if (stats.size === 0) throw new Problem('the file is empty');
    return readFileSync(path);
  } catch (error) {
    throw error instanceof Problem
      ? error
      : new Problem(`cannot read the file: ${describeSystemError(error)}`);
  }
}

export function requireText(bytes: Uint8Array): void {
  if (bytes.includes(0)) {
    throw new Problem('not UTF-8 text: it holds NUL bytes. If it is UTF-16, save it as UTF-8');
  }
}

/** The lines that are not blank, without their trailing blanks. */
export function* linesOf(bytes: Uint8Array, file: string): Generator<Line> {
  requireText(bytes);
  const text = new TextDecoder().decode(bytes);
  const lineEnd = /\r\r?\n|[\r\n]|$/g;
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = lineEnd.exec(text)?.index ?? text.length;
    const line = text.slice(start, end).trimEnd();
    if (line !== '') yield { file, number, text: line };
    start = lineEnd.lastIndex;
  }
}
