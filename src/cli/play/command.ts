import type { Command } from 'commander';
import { colorOption, exactOption, FILE_HELP, fovOption, fpsOption } from '../options.ts';

export function definePlay(program: Command): void {
  program
    .argument('[file]', FILE_HELP)
    .option('--record <out.replay>', 'write what you play as a replay script')
    .addOption(fpsOption())
    .addOption(fovOption())
    .addOption(colorOption())
    .addOption(exactOption())
    .action(async (file, options) => (await import('./play.ts')).play(file, options));

  program
    .command('demo')
    .description('watch the bundled game play itself; a key takes over')
    .addOption(fpsOption())
    .addOption(colorOption())
    .addOption(exactOption())
    .action(async (options) => (await import('./demo.ts')).demo(options));
}
