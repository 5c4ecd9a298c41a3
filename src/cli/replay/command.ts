import type { Command } from 'commander';
import { exactOption, scaleOption } from '../options.ts';

export function defineReplay(program: Command): void {
  program
    .command('replay')
    .description('run replay scripts as tests, watch one, or export one')
    .argument('<scripts...>')
    .option('--watch', 'play the script in the terminal, in real time')
    .option('--update', 'write the golden PNGs that "expect frame" names')
    .option('--json', 'print a line of JSON for each script')
    .option('-o, --output <out>', 'export the last frame (.png), an animation (.gif) or an asciicast (.cast)')
    .addOption(scaleOption('enlarge the export this many times (default: 1 for PNG, 4 for GIF)'))
    .addOption(exactOption())
    .action(async (scripts, options) => (await import('./replay.ts')).replay(scripts, options));
}
