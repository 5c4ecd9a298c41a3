// The public library: drive halfcast from your own tests, with no terminal and no waiting.

import { FileError } from './app/file-error.ts';
import { openDocument } from './app/open.ts';
import { FOV_RANGE, type State } from './app/screens/screen.ts';
import { type Diagnostic, Problem } from './formats/diagnostics.ts';
import { writePng } from './formats/images/png.ts';
import { Words } from './formats/words.ts';
import { blueOf, greenOf, redOf } from './image/color.ts';
import { type Failure, type Result, run } from './replay/runner.ts';
import { DEFAULT_SIZE, Script } from './replay/script.ts';
import { Simulation } from './replay/simulation.ts';
import { readSize, readStep, type STEP_KEYWORDS } from './replay/steps.ts';
import { printable } from './terminal/text.ts';

export type { Diagnostic, Failure, Result, State };
export { FileError };

export interface OpenOptions {
  /** The window, in cells. 80 by 24 if left out. */
  readonly columns?: number;
  readonly rows?: number;
  readonly seed?: number;
  /** Degrees across. */
  readonly fov?: number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, top row first. */
  readonly data: Uint8Array;
}

/** Ticks, of which there are 60 a second, or a time such as "1.5s". */
export type Duration = number | string;

/** A scene, height map or image, opened. Methods take what the script statement of the same name takes. */
export class Game {
  readonly warnings: readonly Diagnostic[];
  private readonly simulation: Simulation;

  /** With no file, the bundled game. Throws a FileError if the file cannot be used. */
  constructor(
    file?: string,
    { columns = DEFAULT_SIZE.columns, rows = DEFAULT_SIZE.rows, seed, fov }: OpenOptions = {},
  ) {
    const size = parse(`${columns}x${rows}`, readSize);
    if (fov !== undefined) parse(String(fov), (words) => words.number('fov', ...FOV_RANGE));
    const { document, warnings } = openDocument(file);
    this.warnings = warnings;
    this.simulation = new Simulation(document, { size, seed, fov });
  }

  get ticks(): number {
    return this.simulation.ticks;
  }

  get state(): State {
    return this.simulation.client.screen.state();
  }

  /** Holds actions such as "forward" or "forward+turn-left". */
  hold(actions: string, duration: Duration): this {
    return this.step('hold', `${actions} ${duration}`);
  }

  press(actions: string): this {
    return this.step('press', actions);
  }

  wait(duration: Duration): this {
    return this.step('wait', String(duration));
  }

  drag(columns: number, rows: number): this {
    return this.step('drag', `${columns} ${rows}`);
  }

  wheel(steps: number): this {
    return this.step('wheel', String(steps));
  }

  resize(columns: number, rows: number): this {
    return this.step('resize', `${columns}x${rows}`);
  }

  /** Feeds raw terminal bytes through the input decoder. They act from the next tick on. */
  input(bytes: string | Uint8Array): this {
    this.simulation.run({ kind: 'input', bytes: Buffer.from(bytes) });
    return this;
  }

  /** The text on the screen, a line for each row. */
  text(): string {
    return this.simulation.client.compose().lines().join('\n');
  }

  /** The picture without its text: a pixel for each column, and two for each row. */
  pixels(): Picture {
    const picture = this.simulation.client.picture();
    return { width: picture.width, height: picture.height, data: picture.toRgba() };
  }

  pixel(x: number, y: number): [red: number, green: number, blue: number] {
    const picture = this.simulation.client.picture();
    const color = x >= 0 && x < picture.width ? picture.at(x, y) : undefined;
    if (color === undefined) {
      throw new RangeError(`no pixel ${x},${y} in a picture of ${picture.width}x${picture.height}`);
    }
    return [redOf(color), greenOf(color), blueOf(color)];
  }

  png(): Uint8Array {
    return writePng(this.simulation.client.picture());
  }

  private step(keyword: (typeof STEP_KEYWORDS)[number], text: string): this {
    this.simulation.run(parse(text, (words) => readStep(keyword, words)));
    return this;
  }
}

/** Runs a script file. Failed expectations are in the result; a bad script or scene throws a FileError. */
export function runScript(file: string, { update = false }: { readonly update?: boolean } = {}): Result {
  return run(new Script(file), update);
}

function parse<T>(text: string, read: (words: Words) => T): T {
  try {
    return read(new Words({ file: '', number: 1, text }));
  } catch (error) {
    throw error instanceof Problem ? new RangeError(printable(error.message)) : error;
  }
}
