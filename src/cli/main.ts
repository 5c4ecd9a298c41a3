#!/usr/bin/env node
import { reportFailure } from './exit.ts';

async function main(): Promise<void> {
  // A bare `halfcast` has nothing to parse, and starts a tenth sooner without the parser.
  if (process.argv.length > 2) await (await import('./program.ts')).program.parseAsync();
  else await (await import('./play/play.ts')).play(undefined, {});
}

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
);

main().catch((error: unknown) => (process.exitCode = reportFailure(error)));
