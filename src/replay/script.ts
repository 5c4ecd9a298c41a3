import { FileError } from '../app/file-error.ts';
import { FOV_RANGE } from '../app/screens/screen.ts';
import { type Line, Problem, Report } from '../formats/diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../formats/files.ts';
import { findFile } from '../formats/find-file.ts';
import { Words } from '../formats/words.ts';
import type { Size } from '../terminal/cells.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';
import { LONGEST_SCRIPT_TICKS, readSize, readStep, STEP_KEYWORDS, type Step } from './steps.ts';

export const FORMAT_NAME = 'halfcast-replay';
export const FORMAT_VERSION = 1;
export const SCRIPT_BYTES_LIMIT: number = 64 * MEGABYTE;
export const DEFAULT_SIZE: Size = { columns: 80, rows: 24 };
const SETTING_KEYWORDS = ['scene', 'size', 'seed', 'fov'] as const;

export interface Settings {
  /** Left out for the bundled game. */
  scene?: string | undefined;
  size: Size;
  seed?: number | undefined;
  fov?: number | undefined;
}

/** A script that has been checked from end to end. Its steps are read again as it runs, and none are kept. */
export class Script {
  readonly settings: Settings = { size: DEFAULT_SIZE };
  readonly ticks: number = 0;
  /** Holds every size that the window takes. */
  readonly largestSize: Size;
  private readonly bytes: Uint8Array = new Uint8Array();

  /** Throws a FileError that lists everything wrong with the script. */
  constructor(readonly file: string) {
    const report = new Report(file);
    const bytes = report.attempt(() => readRegularFile(file, SCRIPT_BYTES_LIMIT));
    if (bytes) this.bytes = bytes;
    const summary = bytes && report.attempt(() => this.check(report));
    if (!summary || report.errorCount > 0) throw new FileError(report.diagnostics);
    this.ticks = summary.ticks;
    this.largestSize = summary.largest;
  }

  *steps(): Generator<Step> {
    for (const words of this.statements()) {
      const keyword = words.word('a statement').toLowerCase();
      const known = STEP_KEYWORDS.find((candidate) => candidate === keyword);
      if (known) yield readStep(known, words);
    }
  }

  private *statements(): Generator<Words> {
    for (const line of linesOf(this.bytes, this.file)) {
      if (!/^\s*(#|\/\/)/.test(line.text)) yield new Words(line);
    }
  }

  private check(report: Report): { ticks: number; largest: Size } {
    const statements = this.statements();
    readVersion(statements.next().value as Words | undefined);
    const given = new Set<string>();
    const largest = { columns: 0, rows: 0 };
    const include = ({ columns, rows }: Size): void => {
      largest.columns = Math.max(largest.columns, columns);
      largest.rows = Math.max(largest.rows, rows);
    };
    let firstStep: Line | undefined;
    let ticks = 0;
    for (const words of statements) {
      report.attempt(() => {
        const keyword = words.choice('statement', [...SETTING_KEYWORDS, ...STEP_KEYWORDS]);
        if (keyword === 'scene' || keyword === 'size' || keyword === 'seed' || keyword === 'fov') {
          const hint = keyword === 'size' ? '; to change it later, use "resize"' : '';
          if (firstStep) {
            throw words.problem(
              `"${keyword}" must come before the first step, on line ${firstStep.number}${hint}`,
            );
          }
          if (given.has(keyword)) throw words.problem(`"${keyword}" is given twice`);
          given.add(keyword);
          this.readSetting(keyword, words);
          return;
        }
        firstStep ??= words.line;
        const step = readStep(keyword, words);
        if (step.kind === 'resize') include(step.size);
        if (step.kind === 'hold') ticks += step.ticks;
      });
      if (ticks > LONGEST_SCRIPT_TICKS) {
        throw new Problem(
          `the script runs past the limit of ${LONGEST_SCRIPT_TICKS / TICKS_PER_SECOND / 3600} hours`,
          words.line,
        );
      }
      if (report.isFull) break;
    }
    include(this.settings.size);
    return { ticks, largest };
  }

  private readSetting(keyword: (typeof SETTING_KEYWORDS)[number], words: Words): void {
    const { settings } = this;
    if (keyword === 'scene') settings.scene = findFile(words);
    else if (keyword === 'size') settings.size = readSize(words);
    else if (keyword === 'seed') settings.seed = words.integer('the seed', 0, 2_000_000_000);
    else settings.fov = words.number('fov', ...FOV_RANGE);
    words.end();
  }
}

function readVersion(words: Words | undefined): void {
  if (!words?.accept(FORMAT_NAME)) {
    throw new Problem(`a script starts with "${FORMAT_NAME} ${FORMAT_VERSION}"`, words?.line);
  }
  const version = words.integer('the format version', 1, 1_000_000);
  if (version > FORMAT_VERSION) {
    throw words.problem(
      `this script is in format ${version}, newer than the ${FORMAT_VERSION} that this halfcast reads; upgrade halfcast`,
    );
  }
  words.end();
}
