import { describeDiagnostic, FileError } from '../app/file-error.ts';
import type { Diagnostic, Severity } from '../formats/diagnostics.ts';
import { describeSystemError } from '../formats/files.ts';
import { WriteError } from '../formats/output-file.ts';
import { kitString } from '../terminal/kit.ts';
import { printable } from '../terminal/text.ts';

export const EXIT_FAILURE = 1;
export const EXIT_USAGE = 2;
/** The signals that end a process unless it listens for them. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** A user's mistake or bad luck: worth a plain message, and no stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT_FAILURE,
  ) {
    super(message);
  }
}

/** Colours our own words, where a person is reading. */
function tint(stream: NodeJS.WriteStream, color: 'red' | 'yellow' | 'green', text: string): string {
  return stream.isTTY && stream.hasColors() ? kitString(color, text) : text;
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const style = (severity: Severity, text: string): string =>
    tint(process.stderr, severity === 'error' ? 'red' : 'yellow', text);
  for (const diagnostic of diagnostics) process.stderr.write(`${describeDiagnostic(diagnostic, style)}\n`);
}

export function printVerdict(isOk: boolean, file: string, detail: string | undefined): void {
  const verdict = isOk ? tint(process.stdout, 'green', 'ok  ') : tint(process.stdout, 'red', 'FAIL');
  process.stdout.write(`${verdict} ${printable(file)}${detail === undefined ? '' : ` (${detail})`}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printable(JSON.stringify(value))}\n`);
}

/** What `--json` shows of a file's diagnostics. One from another file, such as an included one, names it. */
export function diagnosticsAsJson(diagnostics: readonly Diagnostic[], ownFile: string): object[] {
  return diagnostics.map(({ severity, line, column, message, file }) => ({
    severity,
    line,
    column,
    message,
    file: file === ownFile ? undefined : file,
  }));
}

/**
 * Prints an error that is the user's to mend, and returns the exit code. Any other is our bug, and is
 * rethrown.
 */
export function reportFailure(error: unknown): number {
  if (error instanceof FileError) printDiagnostics(error.diagnostics);
  else if (error instanceof CommandError || error instanceof WriteError) {
    process.stderr.write(`halfcast: ${printable(error.message)}\n`);
  } else throw error;
  return error instanceof CommandError ? error.exitCode : EXIT_FAILURE;
}

/** Ends the process when stdout fails. A reader that has seen enough, such as `head`, is no error. */
export function exitOnOutputError(error: NodeJS.ErrnoException): never {
  if (error.code === 'EPIPE') process.exit();
  process.exit(reportFailure(new WriteError('the output', describeSystemError(error))));
}
