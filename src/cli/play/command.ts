import { type Command, Option } from 'commander';
import { LAYOUT_NAMES } from '../../app/input/layouts.ts';
import { DIFFICULTIES } from '../../world/rules/rules.ts';
import { colorOption, exactOption, FILE_HELP, fovOption, fpsOption, glyphsOption } from '../options.ts';
import { atOption } from './at-option.ts';

function withTerminalOptions(command: Command): Command {
  return command
    .addOption(glyphsOption())
    .addOption(
      new Option('--layout <name>', "your keyboard's layout (default: qwerty)").choices(LAYOUT_NAMES),
    )
    .addOption(fpsOption())
    .addOption(colorOption())
    .addOption(exactOption());
}

export function definePlay(program: Command): void {
  const commandNames = (): string[] => program.commands.map((command) => command.name());
  program
    .argument('[file]', FILE_HELP)
    .option('--record <out.replay>', 'write what you play as a replay script')
    .addOption(atOption())
    .addOption(
      new Option('--difficulty <level>', 'how hard the game is (default: normal)').choices(DIFFICULTIES),
    )
    .addOption(fovOption());
  withTerminalOptions(program).action(async (file, options) =>
    (await import('./play.ts')).play(file, options, commandNames()),
  );

  withTerminalOptions(program.command('demo'))
    .description('watch the bundled game play itself; a key takes over')
    .action(async (options) => (await import('./demo.ts')).demo(options));
}
