import { realpathSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { describeSystemError } from '../formats/files.ts';
import { IMAGE_PIXELS_LIMIT } from '../formats/images/image-limits.ts';
import { OutputFile } from '../formats/output-file.ts';
import { CommandError, EXIT_USAGE } from './exit.ts';

/** The kind of file that `-o` asks for, by its ending. */
export function outputKind<Kind extends string>(path: string, kinds: readonly Kind[]): Kind {
  const kind = kinds.find((candidate) => extname(path).toLowerCase() === `.${candidate}`);
  if (kind === undefined) {
    throw new CommandError(`the output's name must end in .${kinds.join(' or .')}`, EXIT_USAGE);
  }
  return kind;
}

export function checkOutputSize(width: number, height: number, scale: number): void {
  if (width * height * scale * scale <= IMAGE_PIXELS_LIMIT) return;
  throw new CommandError(
    `${width * scale}x${height * scale} is past the limit of 64M pixels; use a smaller --scale`,
    EXIT_USAGE,
  );
}

/** Has `fill` write a file, which appears only if it succeeds, and never in place of the input. */
export function writeOutput<T>(path: string, input: string | undefined, fill: (file: OutputFile) => T): T {
  let file: OutputFile | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) {
      throw new CommandError(`cannot write ${path}: it is not a regular file`);
    }
    if (existing && input !== undefined && realpathSync(input) === realpathSync(path)) {
      throw new CommandError(`the output would overwrite the input, ${path}`, EXIT_USAGE);
    }
    file = new OutputFile(path);
    const result = fill(file);
    file.commit();
    return result;
  } catch (error) {
    throw new CommandError(`cannot write ${path}: ${describeSystemError(error)}`);
  } finally {
    file?.discard();
  }
}
