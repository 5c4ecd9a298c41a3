import { basename, extname, resolve } from 'node:path';
import type { Level } from '../../world/map/level.ts';
import { Allowance } from '../allowance.ts';
import { type Line, Problem, type Report } from '../diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../files.ts';
import { findFile } from '../find-file.ts';
import { Words } from '../words.ts';
import type { Context } from './context.ts';
import { builtInAvatar, spareWeapon } from './header/built-in.ts';
import { Header } from './header/header.ts';
import { Grid } from './map/grid.ts';
import { layOut } from './map/layout.ts';
import { type SortedLines, sortLines } from './sort-lines.ts';
import { warnOfLooseEnds } from './triggers/loose-ends.ts';
import { readTriggers } from './triggers/triggers.ts';

const SCENE_BYTES_LIMIT = 32 * MEGABYTE;
const TOTAL_BYTES_LIMIT = 128 * MEGABYTE;
const TOTAL_CELLS_LIMIT = 32 * 1024 * 1024;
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

/** Yields each level in turn, or nothing in place of one that has errors. */
function* readChain(context: Context, linkTo: (index: number) => () => Level): Generator<Level | undefined> {
  const { report } = context;
  const seen = new Set<string>();
  const bytes = new Allowance(
    TOTAL_BYTES_LIMIT,
    'the scene, its includes and its later levels are past the limit of 128 MB in all',
  );
  const cells = new Allowance(
    TOTAL_CELLS_LIMIT,
    'the scene and its later levels have more cells than the limit of 32M in all',
  );
  let next: { path: string; line?: Line } | undefined = { path: report.file };
  while (next) {
    const { path, line }: { path: string; line?: Line } = next;
    if (seen.has(resolve(path))) {
      throw new Problem('the levels go round in a circle; after the last, the game starts over', line);
    }
    if (seen.add(resolve(path)).size > FILES_LIMIT) {
      throw new Problem(`more levels than the limit of ${FILES_LIMIT}`, line);
    }
    report.current = path;
    const lines = sortLines(
      withIncludes(path, line, { ...context, bytes, included: new Set([resolve(path)]) }),
    );
    const header: Header = new Header(lines, context);
    next = header.next;
    const link = next && linkTo(seen.size);
    yield report.attempt(() => {
      const grid = readGrid(path, lines, context);
      cells.spend(grid.characters.length);
      return readLevel({ path, lines, header, grid, next: link }, context);
    });
  }
}

/** A file's lines, with those of each file that it includes. Each file is included once. */
function* withIncludes(
  path: string,
  namedAt: Line | undefined,
  context: Context & { bytes: Allowance; included: Set<string> },
): Generator<Line> {
  const { report, strict, included } = context;
  report.files.add(resolve(path));
  try {
    const bytes = readRegularFile(path, SCENE_BYTES_LIMIT);
    context.bytes.spend(bytes.length);
    for (const line of linesOf(bytes, path)) {
      const keyword = /^\s*include(?!\S)/i.exec(line.text);
      if (!keyword || strict) {
        yield line;
        continue;
      }
      const other = report.attempt(() => findFile(new Words(line, keyword[0].length)));
      if (other === undefined || included.has(other)) continue;
      if (included.add(other).size > FILES_LIMIT) {
        throw new Problem(`more includes than the limit of ${FILES_LIMIT}`, line);
      }
      yield* withIncludes(other, line, context);
    }
  } catch (error) {
    throw error instanceof Problem && !error.line ? new Problem(error.message, namedAt) : error;
  }
}

function readGrid(path: string, lines: SortedLines, { report, strict }: Context): Grid {
  const { rows } = lines;
  if (rows.length === 0) {
    throw new Problem('no map: after the keys, draw one with 1 for wall and 0 for floor', lines.keys.at(-1));
  }
  const stray = rows.find((row) => row.file !== path);
  if (stray) throw new Problem('an included file holds declarations only, no map', stray);
  if (strict) checkOrder(lines, report);
  return new Grid(rows, !strict);
}

interface Parts {
  readonly path: string;
  readonly lines: SortedLines;
  readonly header: Header;
  readonly grid: Grid;
  readonly next: Level['next'];
}

function readLevel({ path, lines, header, grid, next }: Parts, context: Context): Level | undefined {
  const { report, strict } = context;
  const statements = strict ? [] : lines.statements;
  if (grid.characters.includes('D'.charCodeAt(0))) header.addDefaultDoor();
  const layout = layOut(grid, header.legend, statements, context);
  if (!layout) return undefined;
  const { title = basename(path, extname(path)), ambient, shade, fog, sun, avatar, arsenal } = header;
  const level: Level = {
    ...layout,
    file: path,
    title,
    ambient,
    shade,
    fog,
    sun,
    triggers: readTriggers(statements, grid, layout, header.materials, report),
    weapons: arsenal.weapons,
    ammo: arsenal.ammo,
    avatar: avatar ? () => avatar : builtInAvatar,
    spareWeapon,
    next,
  };
  if (report.errorCount > 0) return level;
  warnOfLooseEnds(grid, level, report);
  const remark = context.review?.(level);
  if (remark) report.warn(remark.reason, ...grid.place(remark.cell));
  return level;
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
