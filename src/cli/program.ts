import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { bundledPath } from '../formats/bundled.ts';
import { printable } from '../terminal/text.ts';
import { EXIT_USAGE } from './exit.ts';
import { definePlay } from './play/command.ts';
import { defineReplay } from './replay/command.ts';
import { defineSceneCommands } from './scenes/command.ts';
import { defineServe } from './serve/command.ts';
import { defineShot } from './shot/command.ts';

const { version } = JSON.parse(readFileSync(bundledPath('package.json'), 'utf8')) as { version: string };

// Each command is imported when it runs, so that none pays for another's libraries.
export const program: Command = new Command('halfcast')
  .description('A raycaster in your terminal. Press ? in it for the keys.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_USAGE))
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
  .showHelpAfterError('Run "halfcast --help" for usage.');

for (const define of [definePlay, defineShot, defineSceneCommands, defineReplay, defineServe]) {
  define(program);
}
