// The one file writer. Whatever goes wrong, a path holds either its old file or the whole new one.

import {
  accessSync,
  closeSync,
  constants,
  copyFileSync,
  fchmodSync,
  fsyncSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { describeSystemError } from './files.ts';

const PERMISSION_BITS = 0o777;

export interface WriteOptions {
  /** Refuses a path that exists, even one that appears while we write. */
  readonly isNew?: boolean;
  /** Only the owner may read the file, or the folders made for it. */
  readonly isPrivate?: boolean;
  readonly makesFolders?: boolean;
}

/** A file that could not be written. What was at its path is still there. */
export class WriteError extends Error {
  override readonly name = 'WriteError';

  constructor(
    readonly path: string,
    readonly reason: string,
    /** The system's name for the cause, such as "EEXIST". */
    readonly code?: string,
  ) {
    super(`cannot write ${path}: ${reason}`);
  }
}

const unfinished = new Set<OutputFile>();

/** A file that is streamed to disk under another name, and takes its own once whole. Throws WriteErrors. */
export class OutputFile {
  /** Where the bytes are until the commit. Another program may be given this path to fill. */
  readonly partial: string;
  private readonly target: string;
  private descriptor: number | undefined;

  constructor(
    readonly path: string,
    private readonly options: WriteOptions = {},
  ) {
    const { isNew, isPrivate, makesFolders } = options;
    const old = this.attempt(() => {
      if (makesFolders) makeFolders(dirname(path), isPrivate ? 0o700 : 0o777);
      return isNew ? undefined : statSync(path, { throwIfNoEntry: false });
    });
    if (old && !old.isFile()) throw new WriteError(path, 'it is not a regular file');
    this.target = isNew ? path : this.attempt(() => followLinks(path));
    this.partial = join(dirname(this.target), `.halfcast-${crypto.randomUUID()}.partial`);
    this.attempt(() => {
      // A rename would replace even a file that its owner has made read-only.
      if (old) accessSync(path, constants.W_OK);
      this.descriptor = openSync(this.partial, 'wx', isPrivate ? 0o600 : 0o666);
      unfinished.add(this);
      if (old && !isPrivate) fchmodSync(this.descriptor, old.mode & PERMISSION_BITS);
    });
  }

  write(data: Uint8Array | string): void {
    this.attempt(() => writeFileSync(this.descriptor as number, data));
  }

  commit(): void {
    this.attempt(() => {
      // Without this, a power cut could keep the new name and lose the bytes.
      fsyncSync(this.descriptor as number);
      this.close();
      if (this.options.isNew) claimName(this.partial, this.target);
      else renameSync(this.partial, this.target);
    });
    this.discard();
  }

  /** Does nothing after a commit. */
  discard(): void {
    if (!unfinished.delete(this)) return;
    this.close();
    rmSync(this.partial, { force: true });
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  private attempt<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      this.discard();
      throw new WriteError(this.path, describeSystemError(error), (error as NodeJS.ErrnoException).code);
    }
  }
}

export function writeWholeFile(path: string, data: Uint8Array | string, options?: WriteOptions): void {
  const file = new OutputFile(path, options);
  file.write(data);
  file.commit();
}

/** Node's own recursive mkdir tries for ever where a folder takes no new ones, as /proc does. */
export function makeFolders(path: string, mode = PERMISSION_BITS): void {
  if (statSync(path, { throwIfNoEntry: false })) return;
  if (dirname(path) !== path) makeFolders(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    // Another process may have made it meanwhile.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** For a host that is about to end on a signal. The writer itself listens for none. */
export function discardUnfinishedFiles(): void {
  for (const file of unfinished) file.discard();
}

/** The same for every path to one file, through links or in another letter case, even if it is yet to be made. */
export function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const { root, dir, base } = parse(resolve(isMissing ? followLinks(path) : path));
    return base === '' ? root : `${identityOf(dir)}/${base.toLowerCase()}`;
  }
}

/** The first of `paths` that is the same file as `path`. */
export function findSameFile(path: string, paths: Iterable<string>): string | undefined {
  const identity = identityOf(path);
  return [...paths].find((other) => identityOf(other) === identity);
}

/** A symbolic link stays, and the file that it names is written, even if that is yet to be made. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Unlike a rename, a hard link fails if the name is taken. */
function claimName(partial: string, path: string): void {
  try {
    linkSync(partial, path);
  } catch {
    // FAT and some network drives have no links. The copy refuses a name that is taken, too.
    copyFileSync(partial, path, constants.COPYFILE_EXCL);
  }
}
