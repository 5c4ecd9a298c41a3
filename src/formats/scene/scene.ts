import { basename, extname, resolve } from 'node:path';
import type { Level } from '../../world/map/level.ts';
import { type Line, Problem, type Report } from '../diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../files.ts';
import { findFile } from '../find-file.ts';
import type { ImageStore } from '../images/image-store.ts';
import { Words } from '../words.ts';
import { Grid } from './grid.ts';
import { Header } from './header.ts';
import { layOut } from './layout.ts';
import { type SortedLines, sortLines } from './sort-lines.ts';

const SCENE_BYTES_LIMIT = 32 * MEGABYTE;
/** For a chain of `next` levels, and for the files that one scene includes. */
const FILES_LIMIT = 100;

/**
 * Reads a scene and, as they are asked for, the levels that follow. They are whole only if `report`
 * gains no error.
 */
export function* readLevels(report: Report, store: ImageStore, strict: boolean): Generator<Level> {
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
    const header: Header = new Header(lines, store, report, strict);
    const level = report.attempt(() => readLevel(path, lines, header, report, strict));
    if (level) yield level;
    next = header.next;
  }
}

/** A file's lines, with those of each file that it includes. Each file is included once. */
function* withIncludes(
  path: string,
  namedAt: Line | undefined,
  included: Set<string> | undefined,
  report: Report,
): Generator<Line> {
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
  report: Report,
  strict: boolean,
): Level | undefined {
  const { rows } = lines;
  if (rows.length === 0) {
    throw new Problem('no map: after the keys, draw one with 1 for wall and 0 for floor', lines.keys.at(-1));
  }
  const stray = rows.find((row) => row.file !== path);
  if (stray) throw new Problem('an included file holds declarations only, no map', stray);
  if (strict) checkOrder(lines, report);
  const grid = new Grid(rows, !strict);
  if (grid.characters.includes('D'.charCodeAt(0))) header.addDefaultDoor();
  const layout = layOut(grid, header.legend, report, strict);
  const { title = basename(path, extname(path)), ambient, shade, fog, weapon, avatar, spareWeapon } = header;
  return (
    layout && {
      ...layout,
      title,
      ambient,
      shade,
      fog,
      weapons: weapon ? [weapon] : [],
      avatar,
      spareWeapon,
      file: path,
      heights: undefined,
      spawns: [],
      triggers: [],
      ammo: [],
      next: undefined,
    }
  );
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
