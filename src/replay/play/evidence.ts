import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Client } from '../../app/client.ts';
import { describeSystemError } from '../../formats/files.ts';
import { writePng } from '../../formats/images/png.ts';
import { WriteError, writeWholeFile } from '../../formats/output-file.ts';
import type { Bitmap } from '../../image/bitmap.ts';
import { FONT_CELL } from '../export/font.ts';
import { screenshot } from '../export/raster.ts';

/** A larger window's picture is not enlarged to show its text, which would take seconds. */
const MOST_CELLS_WITH_TEXT = 50_000;

export type Saved = { readonly path: string } | { readonly path?: undefined; readonly problem: string };

/** The pictures that one run's failures leave, in a temporary folder that is made for the first of them. */
export class Evidence {
  private folder: string | undefined;
  private last: { readonly client: Client; readonly version: number; readonly saved: Saved } | undefined;

  /** Failures that see the same screen share one picture. */
  saveScreen(name: string, client: Client): Saved {
    const { last } = this;
    if (last?.client === client && last.version === client.version) return last.saved;
    const showsText = client.cells.text.length <= MOST_CELLS_WITH_TEXT;
    const saved = this.save(
      name,
      showsText ? screenshot(client.compose(), FONT_CELL.width) : client.picture(),
    );
    this.last = { client, version: client.version, saved };
    return saved;
  }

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
