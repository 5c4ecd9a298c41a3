import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describeSystemError, MEGABYTE } from '../../formats/files.ts';
import { locate } from '../../formats/find-file.ts';
import { makeFolders, WriteError } from '../../formats/output-file.ts';
import { MatchRecorder } from '../../replay/match-recorder.ts';
import type { Recording } from '../../ssh/hub/room.ts';
import type { RoomSetup } from '../../ssh/scenes.ts';

const MOST_BYTES_A_MATCH = 32 * MEGABYTE;
/** Each file counts as at least this much, which limits their number too. */
const LEAST_BYTES_A_MATCH = 64 * 1024;

/** The folder that `--record` fills. At its limit it records no more, and it never deletes anything. */
export class RecordingFolder {
  /** What the recordings that are under way may yet grow to. */
  private promisedBytes = 0;
  private count = 0;

  constructor(
    private readonly folder: string,
    private readonly mostMegabytes: number,
    private readonly log: (line: string) => void,
  ) {
    try {
      makeFolders(folder);
      // Fails now, and not at the first match, if this is a file or cannot be listed.
      this.storedBytes();
      accessSync(folder, constants.W_OK);
    } catch (error) {
      throw new WriteError(folder, describeSystemError(error));
    }
  }

  start(room: string, setup: RoomSetup): Recording | undefined {
    try {
      return this.open(room, setup);
    } catch (error) {
      this.log(
        `not recording room ${room}: ${error instanceof WriteError ? error.message : describeSystemError(error)}`,
      );
      return undefined;
    }
  }

  private open(room: string, setup: RoomSetup): Recording {
    const free = this.mostMegabytes * MEGABYTE - this.storedBytes() - this.promisedBytes;
    // Half, so that one room leaves space for the next.
    const mostBytes = Math.min(MOST_BYTES_A_MATCH, Math.floor(free / 2));
    if (mostBytes < LEAST_BYTES_A_MATCH) {
      throw new WriteError(this.folder, `it has reached the limit of ${this.mostMegabytes} MB`);
    }
    // A room's name is a client's text, and is never part of a path. The log says which room this was.
    const time = new Date().toISOString().slice(0, 19).replace(/[T:]/g, '-');
    const path = join(this.folder, `${time}-${process.pid}-${++this.count}.replay`);
    const recorder = new MatchRecorder(path, {
      scene: locate(setup.scene),
      options: setup.options,
      mostBytes,
    });
    this.promisedBytes += mostBytes;
    return {
      join: (name, options) => recorder.join(name, options),
      leave: (name) => recorder.leave(name),
      tick: (match) => recorder.tick(match),
      finish: (match) => {
        recorder.finish(match);
        this.promisedBytes -= mostBytes;
        const { problem } = recorder;
        this.log(`recorded room ${room} in ${path}${problem === undefined ? '' : `, but ${problem}`}`);
      },
    };
  }

  /** Counts what a killed server left unfinished, too. */
  private storedBytes(): number {
    const sizeOf = (name: string): number =>
      statSync(join(this.folder, name), { throwIfNoEntry: false })?.size ?? 0;
    return readdirSync(this.folder)
      .filter((name) => /\.(replay|partial)$/.test(name))
      .reduce((sum, name) => sum + Math.max(LEAST_BYTES_A_MATCH, sizeOf(name)), 0);
  }
}
