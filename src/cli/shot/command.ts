import type { Command } from 'commander';
import { colorOption, FILE_HELP, fovOption, glyphsOption, scaleOption, sizeOption } from '../options.ts';
import { atOption } from '../play/at-option.ts';

export function defineShot(program: Command): void {
  program
    .command('shot')
    .description('print one frame, or save it as a PNG')
    .argument('[file]', FILE_HELP)
    .option('-o, --output <out.png>', 'write a PNG instead')
    .addOption(sizeOption())
    .addOption(scaleOption('enlarge the PNG this many times'))
    .addOption(atOption())
    .addOption(glyphsOption())
    .addOption(fovOption())
    .addOption(colorOption())
    .action(async (file, options) => (await import('./shot.ts')).shot(file, options));
}
