import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundledPath } from '../../formats/bundled.ts';
import { writeWholeFile } from '../../formats/output-file.ts';
import { printable } from '../../terminal/text.ts';
import { CommandError } from '../exit.ts';
import { whileWriting } from '../output.ts';

const LEVEL = 'level.cub';
const SCRIPT = 'win.replay';

/** Copies the starter level, and the script that wins it, into a folder. */
export async function createLevel(folder: string): Promise<void> {
  const [level, script] = [LEVEL, SCRIPT].map((name) => join(folder, name));
  const copy = (name: string, path: string): void =>
    writeWholeFile(path, readFileSync(bundledPath(`maps/starter/${name}`)), {
      isNew: true,
      makesFolders: true,
    });
  await whileWriting(() => {
    const taken = [level, script].find(isTaken);
    if (taken) throw new CommandError(`${taken} already exists, so nothing was written; name another folder`);
    copy(LEVEL, level);
    try {
      copy(SCRIPT, script);
    } catch (error) {
      // Half a result would stand in the way of a second try.
      rmSync(level);
      throw error;
    }
  });
  const lines = [
    `Wrote ${level} and ${script}.`,
    `  Play it, and see each change as you save:  halfcast ${forShell(level)}`,
    `  Test that it can still be won:             halfcast replay ${forShell(script)}`,
    `  Film that:                                 halfcast replay ${forShell(script)} -o win.gif`,
  ];
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** Even by a link that leads nowhere. What else can be wrong with a path, the writer will say. */
function isTaken(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

const forShell = (path: string): string =>
  /^[\w./\\:-]+$/.test(path) ? path : `"${path.replace(/["$`]/g, '\\$&')}"`;
