import { closeSync, ftruncateSync, openSync, realpathSync, writeSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { State } from '../../app/screens/screen.ts';
import { BUNDLED_GAME, bundledNameOf } from '../../formats/bundled.ts';
import { describeSystemError } from '../../formats/files.ts';
import { locate } from '../../formats/find-file.ts';
import { OutputFile } from '../../formats/output-file.ts';
import { quotePath } from '../../formats/words.ts';
import { FORMAT_NAME, FORMAT_VERSION, formatSettings, type Settings } from '../syntax/settings.ts';
import { formatValue } from '../syntax/values.ts';

/**
 * A script that grows as people play. It is a whole script after every write, however the process ends. A full
 * disk ends the recording, and not the game.
 */
export class ScriptFile {
  /** Why the recording ended early, if it did. */
  problem: string | undefined;
  bytes = 0;
  /** Where the latest text begins. */
  private lastStart = 0;
  private descriptor: number | undefined;

  /** Throws a WriteError if the file exists, or cannot be made. */
  constructor(path: string, settings: Settings) {
    const file = new OutputFile(path, { isNew: true });
    const lines = formatSettings({
      ...settings,
      scene: sceneFrom(path, locate(settings.scene ?? BUNDLED_GAME)),
    });
    const heading = `${FORMAT_NAME} ${FORMAT_VERSION}\n${lines.join('\n')}\n\n`;
    file.write(heading);
    file.commit();
    this.bytes = Buffer.byteLength(heading);
    this.descriptor = openSync(path, 'r+');
  }

  get isOpen(): boolean {
    return this.descriptor !== undefined;
  }

  append(text: string): void {
    this.lastStart = this.bytes;
    this.replaceLast(text);
  }

  /** Rewrites the latest text in place, as a step gets longer. It must not get shorter. */
  replaceLast(text: string): void {
    const { descriptor, lastStart } = this;
    if (descriptor === undefined) return;
    const bytes = Buffer.from(`${text}\n`);
    try {
      // After a short write, the next one says what is wrong.
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(descriptor, bytes, done, undefined, lastStart + done);
      }
      this.bytes = lastStart + bytes.length;
    } catch (error) {
      this.problem = describeSystemError(error);
      ftruncateSync(descriptor, (this.bytes = lastStart));
      this.close();
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

export const formatExpectations = (state: State): string[] =>
  Object.entries(state).map(
    ([name, value]) =>
      `expect ${name} ${typeof value === 'string' && !/^[\w,-]+$/.test(value) ? quotePath(value) : formatValue(value)}`,
  );

/** A bundled scene's name, or else a relative path, so that the script and its scene can move together. */
function sceneFrom(script: string, scene: string): string {
  const target = join(realpathSync(dirname(scene)), basename(scene));
  return bundledNameOf(scene) ?? relative(realpathSync(dirname(script)), target).replaceAll(sep, '/');
}
