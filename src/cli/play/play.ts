import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Client } from '../../app/client.ts';
import { createModel, openBundledGameEarly, openDocument } from '../../app/open.ts';
import { suggest } from '../../formats/diagnostics.ts';
import type { Document } from '../../formats/document.ts';
import { describeSystemError } from '../../formats/files.ts';
import type { Recorder } from '../../replay/recorder.ts';
import { printable } from '../../terminal/text.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { LocalTerminal, requireTerminal, type TerminalOptions } from './local-terminal.ts';

const COMMANDS = ['demo', 'shot', 'check', 'replay', 'serve'];
/** After the first frames, and long before anyone reaches an exit. */
const LATER_LEVELS_MS = 600;

interface PlayOptions extends TerminalOptions {
  readonly record?: string;
  readonly fov?: number;
}

export async function play(file: string | undefined, options: PlayOptions): Promise<void> {
  if (file !== undefined && /^[a-z]+$/i.test(file) && !existsSync(file)) {
    throw new CommandError(`"${file}" is no file and no command${suggest(file, COMMANDS)}`, EXIT_USAGE);
  }
  const { record, fov } = options;
  const document = open(file);
  requireTerminal();
  const terminal = new LocalTerminal(createModel(document, { fov }), options);
  const { client } = terminal.session;
  const recorder = record === undefined ? undefined : await startRecording(record, client, file, fov);
  await terminal.run();
  if (!recorder) return;
  recorder.finish(client.screen.state());
  if (recorder.problem !== undefined) throw new CommandError(`${record} stops early: ${recorder.problem}`);
  process.stdout.write(printable(`Recorded ${record}. To run it: halfcast replay ${record}`).concat('\n'));
}

function open(file: string | undefined): Document {
  if (file === undefined) {
    const { document, readRest } = openBundledGameEarly();
    setTimeout(readRest, LATER_LEVELS_MS).unref();
    return document;
  }
  const { document, warnings } = openDocument(file);
  // Printed any sooner, they would be wiped on a terminal with no alternate screen.
  process.once('exit', () => printDiagnostics(warnings));
  return document;
}

async function startRecording(
  path: string,
  client: Client,
  scene: string | undefined,
  fov: number | undefined,
): Promise<Recorder> {
  if (scene !== undefined && /\p{Cc}/u.test(resolve(scene))) {
    throw new CommandError(
      `cannot record: a script cannot name ${scene}, whose path has a control character`,
    );
  }
  const { Recorder } = await import('../../replay/recorder.ts');
  try {
    return (client.log = new Recorder(path, { scene, size: client.cells, fov }));
  } catch (error) {
    throw new CommandError(`cannot record to ${path}: ${describeSystemError(error)}`);
  }
}
