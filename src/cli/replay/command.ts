import { type Command, InvalidArgumentError } from 'commander';
import { exactOption, glyphsOption, scaleOption, wholeNumber } from '../options.ts';

/** Decimal, which is the smaller reading, so a file is under its limit however a site counts. */
const BYTES_PER_UNIT: Readonly<Record<string, number>> = {
  '': 1,
  k: 1e3,
  m: 1e6,
  g: 1e9,
  ki: 2 ** 10,
  mi: 2 ** 20,
  gi: 2 ** 30,
};
const SMALLEST_LIMIT = 1000;

function fileSize(text: string): number {
  if (text.toLowerCase() === 'none') return Infinity;
  const [, amount, unit = ''] = /^\s*(\d+\.?\d*|\.\d+)\s*([kmg]i?)?b?\s*$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(amount) * BYTES_PER_UNIT[unit.toLowerCase()]);
  if (!(bytes >= SMALLEST_LIMIT)) {
    throw new InvalidArgumentError('Give a size of 1KB or more, such as 5MB or 800KB, or "none".');
  }
  return bytes;
}

export function defineReplay(program: Command): void {
  program
    .command('replay')
    .description('run replay scripts as tests, watch one, or export one')
    .argument('<scripts...>', 'scripts, or folders that have scripts under them')
    .option('--watch', 'play the script in the terminal, in real time')
    .option('--update', 'write the golden PNGs that "expect frame" names')
    .option('--json', 'print a line of JSON for each script')
    .option('-o, --output <out>', 'export the last frame (.png), or the whole run (.gif, .cast, .mp4)')
    .option(
      '--fps <number>',
      'frames a second (default: 20 for GIF, 60 for a cast, 30 for MP4)',
      wholeNumber(1, 60),
    )
    .option(
      '--max-size <size>',
      'fit a GIF or a cast into a size such as 5MB, or "none" (default: 10MB for GIF)',
      fileSize,
    )
    .addOption(scaleOption('pixels across a cell (default: 1 for PNG, 4 for GIF, 8 for MP4)'))
    .option('--bare', 'leave out the weapon, the sights and the text')
    .option('--player <name>', "watch or export through this player's eyes")
    .addOption(glyphsOption())
    .addOption(exactOption())
    .action(async (scripts, options) => (await import('./replay.ts')).replay(scripts, options));
}
