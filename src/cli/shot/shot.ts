import { createModel, openDocument } from '../../app/open.ts';
import { usableSize } from '../../app/session/session.ts';
import type { Document } from '../../formats/document.ts';
import { writePng } from '../../formats/images/png.ts';
import { writeWholeFile } from '../../formats/output-file.ts';
import type { Bitmap } from '../../image/bitmap.ts';
import { Framebuffer } from '../../render/framebuffer.ts';
import { Cells, LARGEST_SIZE, type Size } from '../../terminal/cells.ts';
import { toAnsiLines } from '../../terminal/encoding/exact-row.ts';
import { type ColorMode, guessColorMode } from '../../terminal/encoding/palette.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { checkOutputSize, outputKind, requireNotInput, whileWriting } from '../output.ts';

const PNG_SIZE: Size = { columns: 160, rows: 48 };

interface ShotOptions {
  readonly output?: string;
  readonly size?: Size;
  readonly scale?: number;
  readonly fov?: number;
  readonly color?: ColorMode;
}

export async function shot(
  file: string | undefined,
  { output, size, scale, fov, color }: ShotOptions,
): Promise<void> {
  if (output !== undefined) outputKind(output, ['png']);
  else if (scale !== undefined) {
    throw new CommandError('--scale enlarges a PNG, so it needs -o OUT.png', EXIT_USAGE);
  }
  const { document, warnings } = openDocument(file);
  printDiagnostics(warnings);

  if (output === undefined) {
    const cells = new Cells(size ?? ansiSize(document));
    cells.setPicture(draw(document, cells, fov));
    process.stdout.write(toAnsiLines(cells, color ?? guessColorMode(process.env)));
    return;
  }
  const picture = document.kind === 'image' && !size ? document.image : draw(document, size ?? PNG_SIZE, fov);
  checkOutputSize(picture.width, picture.height, scale ?? 1);
  requireNotInput(output, file === undefined ? [] : [file]);
  const png = writePng(picture.enlarge(scale ?? 1));
  await whileWriting(() => writeWholeFile(output, png));
}

function draw(document: Document, { columns, rows }: Size, fov: number | undefined): Bitmap {
  const framebuffer = new Framebuffer(columns, 2 * rows);
  createModel(document, { fov }).join('player').draw(framebuffer, true);
  return framebuffer.picture;
}

/** The window, less a row for the prompt. An image comes at its own size, unless its lines would wrap. */
function ansiSize(document: Document): Size {
  const { isTTY, columns, rows } = process.stdout;
  const window = usableSize(columns, rows - 1);
  if (document.kind !== 'image') return window;
  const { width, height } = document.image;
  const shrink = Math.min(
    1,
    (isTTY ? window : LARGEST_SIZE).columns / width,
    (2 * LARGEST_SIZE.rows) / height,
  );
  return { columns: Math.max(1, Math.round(width * shrink)), rows: Math.ceil((height * shrink) / 2) };
}
