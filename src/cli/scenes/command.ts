import type { Command } from 'commander';

export function defineSceneCommands(program: Command): void {
  program
    .command('check')
    .description('validate scenes, images and height maps')
    .argument('<files...>')
    .option('--strict', 'apply the rules of the cub3D subject')
    .option('--json', 'print a line of JSON for each file')
    .action(async (files, options) => (await import('./check.ts')).check(files, options));
}
