import { FileError } from '../app/file-error.ts';
import { BUNDLED_GAME, bundledNameOf } from '../formats/bundled.ts';
import { type Diagnostic, type Line, Problem, Report } from '../formats/diagnostics.ts';
import { type Document, readDocument } from '../formats/document.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../formats/files.ts';
import { Words } from '../formats/words.ts';
import type { Size } from '../terminal/cells.ts';
import { checkSettings } from './play/game.ts';
import { goldenPath } from './play/goldens.ts';
import { RollCall } from './syntax/roll-call.ts';
import {
  DEFAULT_SIZE,
  FORMAT_NAME,
  FORMAT_VERSION,
  readSetting,
  SETTINGS_BY_KEYWORD,
  type SettingName,
  type Settings,
} from './syntax/settings.ts';
import {
  LONGEST_SCRIPT_HOURS,
  LONGEST_SCRIPT_TICKS,
  readStep,
  STEP_KEYWORDS,
  type Step,
  type StepKeyword,
} from './syntax/steps.ts';

export const SCRIPT_BYTES_LIMIT: number = 64 * MEGABYTE;
const KEYWORDS = [...STEP_KEYWORDS, ...SETTINGS_BY_KEYWORD.keys()];

/**
 * A script that has been checked from end to end, with its scene open. Its steps are read again as it runs,
 * and none are kept.
 */
export class Script {
  settings: Settings = { size: DEFAULT_SIZE };
  document!: Document;
  /** The scene's. */
  warnings: readonly Diagnostic[] = [];
  /** The script, its scene, and all that the scene reads. */
  readonly inputs: string[];
  readonly goldens = new Set<string>();
  /** Holds every size that the window takes. */
  largestSize: Size = DEFAULT_SIZE;
  /** Whether anyone plays who is not named by a `player` line. */
  hasDefaultPlayer = true;
  private bytes: Uint8Array = new Uint8Array();
  private firstStep: Line | undefined;

  /** Throws a FileError that lists everything wrong with the script, or with its scene. */
  constructor(readonly file: string) {
    const report = new Report(file);
    this.inputs = [file];
    report.attempt(() => {
      this.bytes = readRegularFile(file, SCRIPT_BYTES_LIMIT);
      const given = this.readSettings(report);
      // Which steps make sense depends on the scene.
      if (given.has('scene') && this.settings.scene === undefined) return;
      this.open(report);
      for (const [name, message] of checkSettings(this.document, this.settings)) {
        const words = given.get(name);
        report.error(message, words?.line, words?.index);
      }
      this.checkSteps(report);
    });
    if (report.errorCount > 0) throw new FileError(report.diagnostics.toSorted((a, b) => a.line - b.line));
  }

  *steps(): Generator<Step> {
    let held: Step | undefined;
    for (const words of this.stepLines()) {
      const step = readStep(words.word('a step').toLowerCase() as StepKeyword, words, this.document.kind);
      if (held && joinFlights(held, step)) continue;
      if (held) yield held;
      held = step;
    }
    if (held) yield held;
  }

  private *lines(): Generator<Line> {
    for (const line of linesOf(this.bytes, this.file)) if (!/^\s*(#|\/\/)/.test(line.text)) yield line;
  }

  private *stepLines(): Generator<Words> {
    const first = this.firstStep?.number ?? Infinity;
    for (const line of this.lines()) if (line.number >= first) yield new Words(line);
  }

  /** Returns the line of each one that is given. */
  private readSettings(report: Report): Map<SettingName, Words> {
    const given = new Map<SettingName, Words>();
    const lines = this.lines();
    readVersion(lines.next().value as Line | undefined);
    for (const line of lines) {
      report.attempt(() => {
        const words = new Words(line);
        const keyword = words.choice('statement', KEYWORDS);
        const name = SETTINGS_BY_KEYWORD.get(keyword);
        if (name === undefined) return void (this.firstStep = line);
        if (given.has(name)) throw words.problem(`"${keyword}" is given twice`);
        given.set(name, words);
        this.settings = { ...this.settings, ...readSetting(name, words) };
      });
      if (this.firstStep || report.isFull) break;
    }
    return given;
  }

  private open(report: Report): void {
    const { scene = BUNDLED_GAME } = this.settings;
    const { document, diagnostics, files } = readDocument(scene, {
      onDemand: bundledNameOf(scene) !== undefined,
    });
    if (!document) throw new FileError([...report.diagnostics, ...diagnostics]);
    this.document = document;
    this.warnings = diagnostics;
    for (const file of files) this.inputs.push(file);
  }

  private checkSteps(report: Report): void {
    const rollCall = new RollCall(this.settings.mode, this.settings.size);
    let ticks = 0;
    for (const words of this.stepLines()) {
      report.attempt(() => {
        const step = readStep(this.stepKeyword(words), words, this.document.kind);
        rollCall.see(step, words);
        if (step.kind === 'expect-frame') this.goldens.add(goldenPath(this.file, step.path));
        if ((step.kind === 'hold' || step.kind === 'wait') && !step.until) ticks += step.ticks;
      });
      if (ticks > LONGEST_SCRIPT_TICKS) {
        throw new Problem(`the script runs past the limit of ${LONGEST_SCRIPT_HOURS} hours`, words.line);
      }
      if (report.isFull) break;
    }
    this.largestSize = rollCall.largestSize;
    this.hasDefaultPlayer = rollCall.hasDefault;
    if (rollCall.isShared) this.settings = { mode: 'coop', ...this.settings };
  }

  private stepKeyword(words: Words): StepKeyword {
    const keyword = words.choice('statement', KEYWORDS);
    if (STEP_KEYWORDS.includes(keyword as StepKeyword)) return keyword as StepKeyword;
    const hint = keyword === 'size' ? '; to change it later, use "resize"' : '';
    throw words.problem(
      `"${keyword}" must come before the first step, on line ${this.firstStep?.number}${hint}`,
    );
  }
}

/** A path is smooth only if all of it is known, so `fly-to` lines in a row become one step. */
function joinFlights(first: Step, second: Step): boolean {
  if (first.kind === 'meanwhile' && second.kind === 'meanwhile') return joinFlights(first.move, second.move);
  if (first.kind !== 'fly-to' || second.kind !== 'fly-to') return false;
  first.waypoints.push(...second.waypoints);
  return true;
}

function readVersion(line: Line | undefined): void {
  const words = line && new Words(line);
  if (!words?.accept(FORMAT_NAME)) {
    throw new Problem(`a script starts with "${FORMAT_NAME} ${FORMAT_VERSION}"`, line);
  }
  const version = words.integer('the format version', 1, 1_000_000);
  if (version > FORMAT_VERSION) {
    throw words.problem(
      `this script is in format ${version}, newer than the ${FORMAT_VERSION} that this halfcast reads; upgrade halfcast`,
    );
  }
  words.end();
}
