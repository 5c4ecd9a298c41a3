import { extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { IMAGE_PIXELS_LIMIT } from '../formats/images/image-limits.ts';
import { discardUnfinishedFiles, findSameFile } from '../formats/output-file.ts';
import { DOTS_ACROSS, type GlyphMode } from '../terminal/encoding/glyphs.ts';
import { CommandError, ENDING_SIGNALS, EXIT_USAGE } from './exit.ts';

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

/** A fine glyph is four dots across, so it needs a multiple of four pixels. */
export function chooseScale(
  { scale, glyphs }: { scale?: number; glyphs?: GlyphMode },
  usual: number,
): number {
  if (glyphs !== 'fine') return scale ?? usual;
  if (scale === undefined || scale % DOTS_ACROSS === 0) return scale ?? Math.max(usual, DOTS_ACROSS);
  throw new CommandError(`with --glyphs fine, --scale must be a multiple of ${DOTS_ACROSS}`, EXIT_USAGE);
}

/** No command writes to a file that it reads. */
export function requireNotInput(output: string, inputs: Iterable<string>): void {
  const input = findSameFile(output, inputs);
  if (input !== undefined) {
    throw new CommandError(`the output would overwrite the input, ${input}`, EXIT_USAGE);
  }
}

/**
 * Runs work that writes files. A signal still ends the process, but only when the work next awaits, and it
 * leaves no partial file. `tidy` is called however the work ends.
 */
export async function whileWriting<T>(
  work: (ending: AbortSignal) => T | Promise<T>,
  tidy?: () => void,
): Promise<T> {
  const ending = new AbortController();
  const stopListening = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, end);
  };
  const end = (signal: NodeJS.Signals): void => {
    ending.abort();
    discardUnfinishedFiles();
    tidy?.();
    stopListening();
    // Dying of the signal itself is what tells a shell to stop its loop.
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, end);
  try {
    return await work(ending.signal);
  } finally {
    discardUnfinishedFiles();
    tidy?.();
    // A whole turn of the event loop, in which a signal that came meanwhile is heard.
    await setImmediate();
    await setImmediate();
    stopListening();
  }
}
