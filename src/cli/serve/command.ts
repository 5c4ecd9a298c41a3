import type { Command } from 'commander';
import { DEFAULT_LIMITS } from '../../ssh/limits.ts';
import { FILE_HELP, fovOption, fpsOption, wholeNumber } from '../options.ts';

export function defineServe(program: Command): void {
  program
    .command('serve')
    .description('let people join one shared world with ssh')
    .argument('[file]', FILE_HELP)
    .option('--host <address>', 'where to listen', '127.0.0.1')
    .option('--port <number>', 'which port; 0 picks a free one', wholeNumber(0, 65_535), 2222)
    .option(
      '--host-key <file>',
      'the private host key; made if it is missing (default: in your state folder)',
    )
    .option('--authorized-keys <file>', "admit only these keys, in OpenSSH's format")
    .option('--open', 'admit anyone who can reach the port')
    .option(
      '--max-players <number>',
      `the most players at once (default: ${DEFAULT_LIMITS.players})`,
      wholeNumber(1, 1000),
    )
    .option(
      '--max-per-address <number>',
      `the most connections from one address (default: ${DEFAULT_LIMITS.connectionsPerAddress})`,
      wholeNumber(1, 2000),
    )
    .addOption(fpsOption())
    .addOption(fovOption())
    .action(async (file, options) => (await import('./serve.ts')).serve(file, options));
}
