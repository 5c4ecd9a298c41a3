import { randomBytes } from 'node:crypto';
import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';

/** A file that is streamed to disk, and takes its name only once whole. A failed export spoils nothing. */
export class OutputFile {
  private readonly partial: string;
  private readonly descriptor: number;

  constructor(private readonly path: string) {
    this.partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
    this.descriptor = openSync(this.partial, 'wx');
  }

  write(data: Uint8Array | string): void {
    writeFileSync(this.descriptor, data);
  }

  commit(): void {
    closeSync(this.descriptor);
    renameSync(this.partial, this.path);
  }

  /** Does nothing after a commit. */
  discard(): void {
    rmSync(this.partial, { force: true });
  }
}
