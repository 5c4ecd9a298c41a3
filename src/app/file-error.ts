import type { Diagnostic, Severity } from '../formats/diagnostics.ts';
import { widthOf } from '../terminal/kit.ts';
import { printable } from '../terminal/text.ts';

/** Characters of a long line that are shown on each side of the caret. */
const CONTEXT = 50;

/** A file that cannot be used. The message is safe to print. */
export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((diagnostic) => describeDiagnostic(diagnostic)).join('\n'));
  }
}

/** `file:line:column: message`, then the line and a caret. Nothing from the file can act on a terminal. */
export function describeDiagnostic(
  { severity, file, line, column, message, source }: Diagnostic,
  style: (severity: Severity, text: string) => string = (_, text) => text,
): string {
  const heading = `${printable(file)}:${line}:${column}: ${style(severity, `${severity}:`)} ${printable(message)}`;
  if (!source) return heading;
  const show = (text: string): string => printable(text.replaceAll('\t', ' '));
  const start = Math.max(0, column - 1 - CONTEXT);
  const end = start + 2 * CONTEXT;
  const before = (start > 0 ? '...' : '') + show(source.slice(start, column - 1));
  const after = show(source.slice(column - 1, end)) + (source.length > end ? '...' : '');
  return `${heading}\n  ${before}${after}\n  ${' '.repeat(widthOf(before))}${style(severity, '^')}`;
}
