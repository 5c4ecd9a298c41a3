import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeSystemError } from '../../formats/files.ts';
import { writePng } from '../../formats/images/png.ts';
import { WriteError, writeWholeFile } from '../../formats/output-file.ts';
import type { Bitmap } from '../../image/bitmap.ts';

export type Saved = { readonly path: string } | { readonly path?: undefined; readonly problem: string };

/** The pictures that one run's failures leave, in a temporary folder that is made for the first of them. */
export class Evidence {
  private folder: string | undefined;

  /** A picture that cannot be saved must not hide the failure that it was of. */
  save(name: string, picture: Bitmap): Saved {
    try {
      this.folder ??= mkdtempSync(join(tmpdir(), 'halfcast-'));
      const path = join(this.folder, name);
      writeWholeFile(path, writePng(picture));
      return { path };
    } catch (error) {
      const reason = error instanceof WriteError ? error.reason : describeSystemError(error);
      return { problem: `cannot save a picture in ${tmpdir()}: ${reason}` };
    }
  }
}
