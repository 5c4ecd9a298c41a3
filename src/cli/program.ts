import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { bundledPath } from '../formats/bundled.ts';
import { DEFAULT_LIMITS } from '../ssh/limits.ts';
import { printable } from '../terminal/text.ts';
import { EXIT_USAGE } from './exit.ts';
import {
  colorOption,
  exactOption,
  fovOption,
  fpsOption,
  scaleOption,
  sizeOption,
  wholeNumber,
} from './options.ts';

const { version } = JSON.parse(readFileSync(bundledPath('package.json'), 'utf8')) as { version: string };
const FILE_HELP = 'a .cub scene, an .fdf height map, or an .xpm or .png image (default: the bundled game)';

// Each command is imported when it runs, so that none pays for another's libraries.
export const program: Command = new Command('halfcast')
  .description('A raycaster in your terminal. Press ? in it for the keys.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_USAGE))
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
  .showHelpAfterError('Run "halfcast --help" for usage.')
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

program
  .command('shot')
  .description('print one frame, or save it as a PNG')
  .argument('[file]', FILE_HELP)
  .option('-o, --output <out.png>', 'write a PNG instead')
  .addOption(sizeOption())
  .addOption(scaleOption('enlarge the PNG this many times'))
  .addOption(fovOption())
  .addOption(colorOption())
  .action(async (file, options) => (await import('./shot.ts')).shot(file, options));

program
  .command('check')
  .description('validate scenes, images and height maps')
  .argument('<files...>')
  .option('--strict', 'apply the rules of the cub3D subject')
  .option('--json', 'print a line of JSON for each file')
  .action(async (files, options) => (await import('./check.ts')).check(files, options));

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

program
  .command('serve')
  .description('let people join one shared world with ssh')
  .argument('[file]', FILE_HELP)
  .option('--host <address>', 'where to listen', '127.0.0.1')
  .option('--port <number>', 'which port; 0 picks a free one', wholeNumber(0, 65_535), 2222)
  .option('--host-key <file>', 'the private host key; made if it is missing (default: in your state folder)')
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
