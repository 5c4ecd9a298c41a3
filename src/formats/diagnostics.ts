import { closest, distance } from 'fastest-levenshtein';

export type Severity = 'error' | 'warning';

export interface Line {
  readonly file: string;
  /** Counted from 1. */
  readonly number: number;
  readonly text: string;
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** The line's text, or nothing for a remark about the whole file. */
  readonly source: string | undefined;
}

/** Past this many, a file is probably not what its name says, and more remarks would not help. */
const MOST_DIAGNOSTICS = 200;

/** Ends the reading of a statement or a file. `Report.attempt` turns it into a diagnostic. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly line?: Line,
    readonly index = 0,
  ) {
    super(message);
  }
}

/** Ends the reading of a whole document, where every further line would only say the same. */
export class PastLimit extends Error {
  constructor(
    message: string,
    public line?: Line,
  ) {
    super(message);
  }
}

export class MissingFile extends Problem {
  /** `path` is the first place where the file would be found. */
  constructor(
    message: string,
    line: Line,
    index: number,
    readonly path: string,
  ) {
    super(message, line, index);
  }
}

/** Collects everything that is wrong with a file. Messages hold raw text: sanitise them to show them. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  /** Every file that was read, or was named and not found, as absolute paths. */
  readonly files = new Set<string>();
  errorCount = 0;
  private warningCount = 0;

  private readonly said = new Set<string>();
  /** The file that a remark with no line is about. */
  current: string;

  constructor(readonly file: string) {
    this.current = file;
  }

  /** `index` counts characters into the line from 0. */
  add(severity: Severity, message: string, line?: Line, index = 0): void {
    const file = line?.file ?? this.current;
    if (severity === 'error' ? this.isFull : this.isFullOfWarnings) return;
    // Levels that share an include would each repeat its faults.
    const remark = JSON.stringify([file, line?.number, index, message]);
    if (this.said.has(remark)) return;
    this.said.add(remark);
    const count = severity === 'error' ? ++this.errorCount : ++this.warningCount;
    this.diagnostics.push({
      severity,
      file,
      line: line?.number ?? 1,
      column: index + 1,
      message: count > MOST_DIAGNOSTICS ? `too many ${severity}s; the rest are not shown` : message,
      source: line?.text,
    });
  }

  error(message: string, line?: Line, index = 0): void {
    this.add('error', message, line, index);
  }

  warn(message: string, line?: Line, index = 0): void {
    this.add('warning', message, line, index);
  }

  get isFull(): boolean {
    return this.errorCount > MOST_DIAGNOSTICS;
  }

  get isFullOfWarnings(): boolean {
    return this.warningCount > MOST_DIAGNOSTICS;
  }

  /** Runs `read`, and records a Problem that it throws. `line` is the statement that it reads. */
  attempt<T>(read: () => T, severity: Severity = 'error', line?: Line): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof PastLimit) error.line ??= line;
      if (!(error instanceof Problem)) throw error;
      if (error instanceof MissingFile) this.files.add(error.path);
      this.add(severity, error.message, error.line, error.index);
      return undefined;
    }
  }
}

export function quote(text: string): string {
  return `"${text.length > 120 ? `${text.slice(0, 117)}...` : text}"`;
}

/** Where an earlier line is, as told from a later one. */
export const placeOf = (earlier: Line, later: Line): string =>
  `on line ${earlier.number}${earlier.file === later.file ? '' : ` of ${earlier.file}`}`;

/** The one of `known` that a word is probably a slip for. */
export function nearestOf(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const typed = word.slice(0, 40).toLowerCase();
  const nearest = closest(typed, known);
  return distance(typed, nearest) <= Math.max(2, typed.length / 3) ? nearest : undefined;
}

/** The end of a message about a word that is not one of `known`. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const nearest = nearestOf(word, known);
  if (nearest !== undefined) return `; did you mean "${nearest}"?`;
  return `; expected one of: ${known.slice(0, 60).join(', ')}`;
}

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
