import { exitOnOutputError, reportFailure } from './exit.ts';

async function main(): Promise<void> {
  // A bare `halfcast` has nothing to parse, and starts a tenth sooner without the parser.
  if (process.argv.length > 2) await (await import('./program.ts')).program.parseAsync();
  else await (await import('./play/play.ts')).play(undefined, {});
}

process.stdout.on('error', exitOnOutputError);

main().catch((error: unknown) => (process.exitCode = reportFailure(error)));
