import { Problem } from '../../formats/diagnostics.ts';
import { Words } from '../../formats/words.ts';
import { printable } from '../../terminal/text.ts';
import type { State } from './types.ts';

/** A step that could not be done, or an expectation that does not hold. */
export class StepError extends Error {
  override readonly name = 'StepError';

  constructor(
    message: string,
    readonly tick: number,
    readonly state: State,
  ) {
    super(printable(message));
  }
}

/** Has the script's own readers check an argument. A mistake is a RangeError. */
export function parse<T>(text: string, read: (words: Words) => T): T {
  try {
    const words = new Words({ file: '', number: 1, text });
    const value = read(words);
    words.end();
    return value;
  } catch (error) {
    throw error instanceof Problem ? new RangeError(printable(error.message)) : error;
  }
}
