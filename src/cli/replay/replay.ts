import { FileError } from '../../app/file-error.ts';
import { createModel, openDocument } from '../../app/open.ts';
import { autopilot } from '../../replay/autopilot.ts';
import { type Result, run } from '../../replay/runner.ts';
import { Script } from '../../replay/script.ts';
import {
  CommandError,
  diagnosticsAsJson,
  EXIT_FAILURE,
  EXIT_USAGE,
  printDiagnostics,
  printJson,
  printVerdict,
} from '../exit.ts';

export interface ReplayOptions {
  readonly watch?: boolean;
  readonly update?: boolean;
  readonly json?: boolean;
  readonly exact?: boolean;
  readonly output?: string;
  readonly scale?: number;
}

export async function replay(files: readonly string[], options: ReplayOptions): Promise<void> {
  const { watch, output, json } = options;
  if (files.length > 1 && (watch || output !== undefined)) {
    throw new CommandError(`${watch ? '--watch' : '-o'} takes one script`, EXIT_USAGE);
  }
  let passed = 0;
  for (const file of files) {
    const result = await runFile(file, options);
    if (json) printJson({ ...result, diagnostics: diagnosticsAsJson(result.diagnostics, file) });
    else printResult(result);
    if (result.ok) passed++;
  }
  if (!json) process.stdout.write(`${passed} passed, ${files.length - passed} failed\n`);
  if (passed < files.length) process.exitCode = EXIT_FAILURE;
}

async function runFile(file: string, options: ReplayOptions): Promise<Result> {
  try {
    const script = new Script(file);
    if (options.watch) await watchScript(script, options);
    if (options.output === undefined) return run(script, options.update);
    return await (await import('./export.ts')).exportScript(script, options.output, options);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return {
      file,
      ok: false,
      ticks: 0,
      expectations: 0,
      failures: [],
      state: {},
      diagnostics: error.diagnostics,
    };
  }
}

/** Shows the script at the window's size. Its verdict comes from a run at its own. */
async function watchScript(script: Script, options: ReplayOptions): Promise<void> {
  const { LocalTerminal, requireTerminal } = await import('../play/local-terminal.ts');
  requireTerminal();
  const terminal = new LocalTerminal(
    createModel(openDocument(script.settings.scene).document, script.settings),
    options,
  );
  const { session } = terminal;
  const events = {
    ended: (): void => void setTimeout(() => terminal.quit(), 300),
    keyPressed: (): void => {},
  };
  session.autopilot = autopilot(script, session.client, events);
  session.setBanner('Replay · Q stops');
  await terminal.run();
  // A signal ended it.
  if (process.exitCode) process.exit();
}

function printResult({ file, ok, ticks, expectations, failures, diagnostics }: Result): void {
  printDiagnostics([
    ...diagnostics,
    ...failures.map(({ line, source, expected, actual }) => ({
      severity: 'error' as const,
      file,
      line,
      column: source.search(/\S/) + 1,
      message: `expected ${expected}, but got ${actual}`,
      source,
    })),
  ]);
  const hasRun = ok || failures.length > 0;
  const counts = `${expectations - failures.length} of ${expectations} expectations, ${ticks} ticks`;
  printVerdict(ok, file, hasRun ? counts : undefined);
}
