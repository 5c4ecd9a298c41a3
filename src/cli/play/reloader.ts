import { basename } from 'node:path';
import { describeDiagnostic } from '../../app/file-error.ts';
import type { Diagnostic } from '../../formats/diagnostics.ts';
import { type Reading, readDocument } from '../../formats/document.ts';
import { FileWatcher } from './file-watcher.ts';
import type { LocalTerminal } from './local-terminal.ts';

/** A file's name is enough on the screen. The whole path is printed when play ends. */
const describeBriefly = (diagnostic: Diagnostic): string[] =>
  describeDiagnostic({ ...diagnostic, file: basename(diagnostic.file) }).split('\n');

/** Reads a document again whenever one of its files is saved. A broken save leaves the last good one running. */
export class Reloader {
  /** Those of the latest reading. */
  diagnostics: readonly Diagnostic[];
  private readonly watcher = new FileWatcher(() => this.reload());

  /** `readAt` is when the reading began. */
  constructor(
    private readonly terminal: LocalTerminal,
    private good: Reading,
    readAt: number,
  ) {
    this.diagnostics = good.diagnostics;
    this.watcher.watch(good.files, readAt);
  }

  stop(): void {
    this.watcher.stop();
  }

  private reload(): void {
    const { session, loop } = this.terminal;
    if (session.client.log) return session.notify('Not reloaded: the recording would no longer replay');
    const readAt = Date.now();
    const reading = readDocument(this.good.file);
    const { document, diagnostics, files } = reading;
    this.diagnostics = diagnostics;
    // A broken file may stop short of naming the others.
    this.watcher.watch(document ? files : [...new Set([...files, ...this.good.files])], readAt);
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    const more = errors.length > 1 ? [`and ${errors.length - 1} more`] : [];
    session.setProblem([...errors.slice(0, 1).flatMap(describeBriefly), ...more]);
    if (!document) return;
    this.good = reading;
    loop.model.reload?.(document);
    session.notify(diagnostics.length > 0 ? `Reloaded. ${describeBriefly(diagnostics[0])[0]}` : 'Reloaded');
  }
}
