import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { FileError } from '../../app/file-error.ts';
import { describeSystemError } from '../../formats/files.ts';
import { locate } from '../../formats/find-file.ts';
import { describeMoment } from '../../replay/play/failure.ts';
import { GoldenUpdater } from '../../replay/play/goldens.ts';
import { type Failure, type Result, Trial } from '../../replay/runner.ts';
import { Script } from '../../replay/script.ts';
import { printable } from '../../terminal/text.ts';
import {
  CommandError,
  diagnosticsAsJson,
  EXIT_FAILURE,
  EXIT_USAGE,
  printDiagnostics,
  printJson,
  printVerdict,
} from '../exit.ts';
import { whileWriting } from '../output.ts';
import { checkOptions, prepareExport } from './export.ts';
import type { ReplayOptions } from './options.ts';
import { inSlices } from './progress.ts';

export async function replay(paths: readonly string[], options: ReplayOptions): Promise<void> {
  const { watch, output, json } = options;
  checkOptions(options);
  const files = paths.flatMap(scriptsAt);
  if (files.length > 1 && (watch || output !== undefined)) {
    throw new CommandError(`${watch ? '--watch' : '-o'} takes one script`, EXIT_USAGE);
  }
  // One script's golden may be another's texture, so all are read before any is written.
  const updater = options.update ? new GoldenUpdater(files.flatMap(inputsOf)) : undefined;
  let passed = 0;
  for (const file of files) {
    const result = await runFile(file, options, updater);
    if (json) printJson({ ...result, diagnostics: diagnosticsAsJson(result.diagnostics, file) });
    else printResult(result);
    if (result.ok) passed++;
  }
  if (!json) process.stdout.write(`${passed} passed, ${files.length - passed} failed\n`);
  if (passed < files.length) process.exitCode = EXIT_FAILURE;
}

/** A folder with no scripts is an error: a run that tests nothing must not pass. */
function scriptsAt(path: string): string[] {
  if (!isFolder(path)) return [locate(path)];
  const scripts = scriptsUnder(path);
  if (scripts.length === 0) throw new CommandError(`there is no .replay script under ${path}`);
  return scripts;
}

/** Hidden entries, installed packages and links to folders are not the project's own tests. */
function scriptsUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory()
          ? scriptsUnder(path)
          : extname(path).toLowerCase() === '.replay'
            ? [path]
            : [];
      });
  } catch (error) {
    throw new CommandError(`cannot read ${folder}: ${describeSystemError(error)}`);
  }
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function inputsOf(file: string): readonly string[] {
  try {
    return new Script(file).inputs;
  } catch (error) {
    if (error instanceof FileError) return [file];
    throw error;
  }
}

async function runFile(
  file: string,
  options: ReplayOptions,
  updater: GoldenUpdater | undefined,
): Promise<Result> {
  try {
    const { output } = options;
    const script = new Script(file);
    const writeExport = output === undefined ? undefined : prepareExport(script, output, options);
    if (options.watch) await (await import('./watch.ts')).watch(script, options);
    const result = await whileWriting(() => inSlices(new Trial(script, updater).run()));
    await writeExport?.();
    return result;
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

function printResult({ file, ok, ticks, expectations, failures, diagnostics, players }: Result): void {
  printDiagnostics(diagnostics);
  for (const [i, failure] of failures.entries()) {
    const { line, source, expected, actual } = failure;
    const message = `expected ${expected}, but got ${actual}`;
    printDiagnostics([{ severity: 'error', file, line, column: source.search(/\S/) + 1, message, source }]);
    // Failures at one moment share its description, which follows the last of them.
    if (failures[i + 1]?.tick !== failure.tick || failures[i + 1].player !== failure.player) {
      printMoment(failure, players !== undefined);
    }
  }
  const hasRun = ok || failures.length > 0;
  const counts = `${expectations - failures.length} of ${expectations} expectations, ${ticks} ticks`;
  printVerdict(ok, file, hasRun ? counts : undefined);
}

function printMoment({ tick, player, state, picture, pictureProblem }: Failure, isShared: boolean): void {
  const lines = [
    `${isShared ? `${player}, ` : ''}${describeMoment(tick, state)}`,
    picture ? `picture: ${picture}` : pictureProblem,
  ];
  for (const line of lines) if (line) process.stderr.write(`  ${printable(line)}\n`);
}
