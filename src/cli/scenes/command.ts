import type { Command } from 'commander';

export function defineSceneCommands(program: Command): void {
  program
    .command('check')
    .description('validate scenes, images and height maps, and see that levels can be won')
    .argument('<files...>')
    .option('--strict', 'apply the rules of the cub3D subject')
    .option('--json', 'print a line of JSON for each file')
    .action(async (files, options) => (await import('./check.ts')).check(files, options));

  program
    .command('list')
    .description('name the bundled scenes, which can stand wherever a file can')
    .option('--textures', 'name the bundled images instead, each with its size')
    .action(async (options) => (await import('./list.ts')).list(options));

  program
    .command('new')
    .description('write a small level, and a script that wins it')
    .argument('<folder>')
    .action(async (folder) => (await import('./new.ts')).createLevel(folder));
}
