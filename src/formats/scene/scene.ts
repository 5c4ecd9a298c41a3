import { basename, extname, resolve } from 'node:path';
import type { Level } from '../../world/map/level.ts';
import { type Line, Problem, type Report } from '../diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../files.ts';
import { findFile } from '../find-file.ts';
import type { ImageStore } from '../images/image-store.ts';
import { Words } from '../words.ts';
import type { Context } from './context.ts';
import { builtInActors } from './header/built-in.ts';
import { Header } from './header/header.ts';
import { Grid } from './map/grid.ts';
import { layOut } from './map/layout.ts';
import { type SortedLines, sortLines } from './sort-lines.ts';
import { warnOfLooseEnds } from './triggers/loose-ends.ts';
import { readTriggers } from './triggers/triggers.ts';

const SCENE_BYTES_LIMIT = 32 * MEGABYTE;
/** For a chain of `next` levels, and for the files that one scene includes. */
const FILES_LIMIT = 100;

/**
 * Reads a scene and the levels that follow it, which are whole only if the report gains no error. With
 * `onDemand`, a later level is read, and joins the list, when `Level.next` first asks for it.
 */
export function readScene(context: Context, onDemand: boolean): Level[] {
  const { report } = context;
  const levels: Level[] = [];
  const reader = readChain(context, (index) => () => {
    if (index === levels.length) levels.push(reader.next().value as Level);
    if (report.errorCount > 0) throw new Error(`a level after ${report.file} is damaged: check that file`);
    return levels[index];
  });
  for (let read = reader.next(); !read.done; read = reader.next()) {
    if (read.value) levels.push(read.value);
    if (onDemand) break;
  }
  return levels;
}

/** @deprecated Use `readDocument` with `onDemand`. */
export function* readLevels(report: Report, store: ImageStore, strict: boolean): Generator<Level> {
  for (
    let level: Level | undefined = readScene({ report, store, strict }, true)[0];
    level;
    level = level.next?.()
  ) {
    yield level;
  }
}

/** Yields each level in turn, or nothing in place of one that has errors. */
function* readChain(context: Context, linkTo: (index: number) => () => Level): Generator<Level | undefined> {
  const { report, strict } = context;
  const seen = new Set<string>();
  let next: { path: string; line?: Line } | undefined = { path: report.file };
  while (next) {
    const { path, line }: { path: string; line?: Line } = next;
    if (seen.has(resolve(path))) {
      throw new Problem('the levels go round in a circle; after the last, the game starts over', line);
    }
    if (seen.add(resolve(path)).size > FILES_LIMIT) {
      throw new Problem(`more levels than the limit of ${FILES_LIMIT}`, line);
    }
    const lines = sortLines(withIncludes(path, line, strict ? undefined : new Set([resolve(path)]), report));
    const header: Header = new Header(lines, context);
    const level = report.attempt(() => readLevel(path, lines, header, context));
    next = header.next;
    yield level && { ...level, next: next && linkTo(seen.size) };
  }
}

/** A file's lines, with those of each file that it includes. Each file is included once. */
function* withIncludes(
  path: string,
  namedAt: Line | undefined,
  included: Set<string> | undefined,
  report: Report,
): Generator<Line> {
  report.files.add(resolve(path));
  try {
    for (const line of linesOf(readRegularFile(path, SCENE_BYTES_LIMIT), path)) {
      const keyword = /^\s*include(?!\S)/i.exec(line.text);
      if (!keyword || !included) {
        yield line;
        continue;
      }
      const other = report.attempt(() => findFile(new Words(line, keyword[0].length)));
      if (other === undefined || included.has(other)) continue;
      if (included.add(other).size > FILES_LIMIT) {
        throw new Problem(`more includes than the limit of ${FILES_LIMIT}`, line);
      }
      yield* withIncludes(other, line, included, report);
    }
  } catch (error) {
    throw error instanceof Problem && !error.line ? new Problem(error.message, namedAt) : error;
  }
}

function readLevel(
  path: string,
  lines: SortedLines,
  header: Header,
  context: Context,
): Omit<Level, 'next'> | undefined {
  const { report, strict } = context;
  const { rows } = lines;
  if (rows.length === 0) {
    throw new Problem('no map: after the keys, draw one with 1 for wall and 0 for floor', lines.keys.at(-1));
  }
  const stray = rows.find((row) => row.file !== path);
  if (stray) throw new Problem('an included file holds declarations only, no map', stray);
  if (strict) checkOrder(lines, report);
  const grid = new Grid(rows, !strict);
  if (grid.characters.includes('D'.charCodeAt(0))) header.addDefaultDoor();
  const layout = layOut(grid, header.legend, strict ? [] : lines.statements, context);
  if (!layout) return undefined;
  const triggers = strict ? [] : readTriggers(lines.statements, grid, layout, header.materials, report);
  if (report.errorCount === 0) warnOfLooseEnds(grid, layout, triggers, report);
  const { title = basename(path, extname(path)), ambient, shade, fog, avatar, arsenal } = header;
  const builtIn = builtInActors(context.store);
  return {
    ...layout,
    file: path,
    title,
    ambient,
    shade,
    fog,
    ...(header.sun && { sun: header.sun }),
    triggers,
    weapons: arsenal.weapons,
    ammo: arsenal.ammo,
    avatar: avatar ? () => avatar : builtIn.avatar,
    spareWeapon: builtIn.spareWeapon,
  };
}

/** The subject wants the map last, and in one piece. */
function checkOrder({ rows, keys, comments }: SortedLines, report: Report): void {
  for (const line of comments) report.error('the subject has no comments', line);
  for (const line of keys) if (line.number > rows[0].number) report.error('nothing may follow the map', line);
  const others = new Set([...keys, ...comments].map((line) => line.number));
  for (const [i, row] of rows.entries()) {
    const follows = i === 0 || rows[i - 1].number === row.number - 1 || others.has(row.number - 1);
    if (!follows) report.error('blank line in the map', { ...row, number: row.number - 1, text: '' });
  }
}
