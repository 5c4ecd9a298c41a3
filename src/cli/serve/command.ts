import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_LIMITS } from '../../ssh/limits.ts';
import { DIFFICULTIES, MODES, RULES } from '../../world/rules/rules.ts';
import { FILE_HELP, fovOption, fpsOption, wholeNumber } from '../options.ts';

const SHARED_MODES = MODES.filter((mode) => RULES[mode].isShared);

export function defineServe(program: Command): void {
  const { players, connectionsPerAddress, rooms } = DEFAULT_LIMITS;
  program
    .command('serve')
    .description('let people play together with ssh')
    .argument('[file]', FILE_HELP)
    .optionsGroup('The game:')
    .addOption(new Option('--mode <mode>', 'how people play').choices(SHARED_MODES).default('coop'))
    .option(
      '--bots <number>',
      'the bots that the first player meets; one leaves for each who follows (default: 3, or in coop 0)',
      wholeNumber(0, 31),
    )
    .addOption(new Option('--difficulty <level>', 'of coop (default: normal)').choices(DIFFICULTIES))
    .option(
      '--frag-limit <number>',
      'the frags that win (default: 15, or for a team 30)',
      wholeNumber(1, 1000),
    )
    .option('--time-limit <time>', 'the length of a match, such as 90s or 8m (default: 8m)', seconds)
    .option('--record <folder>', 'write each match there as a script')
    .option(
      '--record-limit <megabytes>',
      'the most that the folder may hold',
      wholeNumber(1, 1_000_000),
      1024,
    )
    .addOption(fpsOption())
    .addOption(fovOption())
    .optionsGroup('The server:')
    .option('--host <address>', 'where to listen', '127.0.0.1')
    .option('--port <number>', 'which port; 0 picks a free one', wholeNumber(0, 65_535), 2222)
    .option(
      '--host-key <file>',
      'the private host key; made if it is missing (default: in your state folder)',
    )
    .option('--authorized-keys <file>', "admit only these keys, in OpenSSH's format")
    .option('--open', 'admit anyone who can reach the port')
    .option('--workers <number>', 'the processes that draw (default: one for each core)', wholeNumber(1, 256))
    .option('--max-players <number>', 'the most players at once', wholeNumber(1, 1000), players)
    .option(
      '--max-per-address <number>',
      'the most connections from one address',
      wholeNumber(1, 2000),
      connectionsPerAddress,
    )
    .option('--max-rooms <number>', 'the most rooms, with the main one', wholeNumber(1, 256), rooms)
    .action(async (file, options) => (await import('./serve.ts')).serve(file, options));
  program
    .command('serve-worker', { hidden: true })
    .action(async () => (await import('./worker-process.ts')).runWorker());
}

/** A bare number could be either seconds or minutes, so it needs its unit. */
function seconds(text: string): number {
  const [, count, unit] = /^(\d+)([sm])$/.exec(text) ?? [];
  const value = Number(count) * (unit === 'm' ? 60 : 1);
  if (value >= 1 && value <= 24 * 60 * 60) return value;
  throw new InvalidArgumentError('Give seconds or minutes, such as 90s or 8m, up to a day.');
}
