import { closeSync, ftruncateSync, openSync, realpathSync, writeSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { InputLog } from '../app/client.ts';
import { type Actions, FULL, withoutTriggers } from '../app/input/actions.ts';
import type { State } from '../app/screens/screen.ts';
import { describeSystemError } from '../formats/files.ts';
import type { Size } from '../terminal/cells.ts';
import { formatValue } from './expectations.ts';
import { FORMAT_NAME, FORMAT_VERSION, SCRIPT_BYTES_LIMIT, type Settings } from './script.ts';
import { LONGEST_SCRIPT_TICKS } from './steps.ts';

/** Room for the expectations at the end. */
const RESERVE_BYTES = 4096;

/**
 * Writes live play as a script. The line for what is being held is rewritten in place every tick, so the
 * file is always a whole script, however the process ends.
 */
export class Recorder implements InputLog {
  /** Why recording ended early, if it did. */
  problem: string | undefined;
  private readonly descriptor: number;
  /** The length of the lines that are final, and of the file. */
  private settledBytes = 0;
  private fileBytes = 0;
  private ticks = 0;
  private held: { readonly first: string; readonly rest: string; ticks: number } | undefined;

  /** Throws if the file exists. */
  constructor(file: string, { scene, size, seed, fov }: Settings) {
    this.descriptor = openSync(file, 'wx');
    this.append(`${FORMAT_NAME} ${FORMAT_VERSION}`);
    if (scene !== undefined) this.append(`scene ${pathFrom(file, scene)}`);
    this.append(`size ${size.columns}x${size.rows}`);
    if (seed !== undefined) this.append(`seed ${seed}`);
    if (fov !== undefined) this.append(`fov ${fov}`);
    this.append('');
  }

  tick(actions: Actions): void {
    if (++this.ticks > LONGEST_SCRIPT_TICKS || this.fileBytes > SCRIPT_BYTES_LIMIT - RESERVE_BYTES) {
      this.problem ??= 'it reached the limit for a script';
    }
    const text = formatActions(actions);
    if (this.held?.rest === text) {
      this.held.ticks++;
    } else {
      this.settledBytes = this.fileBytes;
      this.held = { first: text, rest: formatActions(withoutTriggers(actions)), ticks: 1 };
      // A trigger on its own reads best as a press.
      if (text !== '' && this.held.rest === '') return this.append(`press ${text}`);
    }
    const { first, ticks } = this.held;
    this.write(first === '' ? `wait ${ticks}` : `hold ${first} ${ticks}`);
  }

  drag(columns: number, rows: number): void {
    this.append(`drag ${columns} ${rows}`);
  }

  wheel(steps: number): void {
    this.append(`wheel ${steps}`);
  }

  resize({ columns, rows }: Size): void {
    this.append(`resize ${columns}x${rows}`);
  }

  /** Ends the script with expectations, which make it a regression test. */
  finish(state: State): void {
    this.append('');
    for (const [name, value] of Object.entries(state)) {
      this.append(`expect ${name} ${typeof value === 'string' ? quoteIfNeeded(value) : formatValue(value)}`);
    }
    closeSync(this.descriptor);
  }

  private append(line: string): void {
    this.held = undefined;
    this.settledBytes = this.fileBytes;
    this.write(line);
  }

  /** Replaces the last line, which only ever grows. A full disk ends the recording, not the game. */
  private write(line: string): void {
    if (this.problem !== undefined) return;
    const bytes = Buffer.from(`${line}\n`);
    try {
      if (writeSync(this.descriptor, bytes, 0, bytes.length, this.settledBytes) < bytes.length) {
        this.problem = 'the disk is full';
      } else this.fileBytes = this.settledBytes + bytes.length;
    } catch (error) {
      this.problem = describeSystemError(error);
    }
    if (this.problem !== undefined) ftruncateSync(this.descriptor, this.settledBytes);
  }
}

function formatActions(actions: Actions): string {
  return Object.entries(actions)
    .map(([action, strength]) => (strength === FULL ? action : `${action}:${strength}%`))
    .sort()
    .join('+');
}

const quoteIfNeeded = (word: string): string =>
  /[\s#',]/.test(word) && !word.includes('"') ? `"${word}"` : word;

/** Relative, so that the script and its scene can move together. */
function pathFrom(script: string, scene: string): string {
  const target = join(realpathSync(dirname(scene)), basename(scene));
  return quoteIfNeeded(relative(realpathSync(dirname(script)), target).replaceAll(sep, '/'));
}
