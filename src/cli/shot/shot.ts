import { Client } from '../../app/client.ts';
import { EPISODES } from '../../app/episodes.ts';
import { createModel, openDocument } from '../../app/open.ts';
import { usableSize } from '../../app/session/host.ts';
import { bundledScene } from '../../formats/bundled.ts';
import type { Document } from '../../formats/document.ts';
import { writePng } from '../../formats/images/png.ts';
import { writeWholeFile } from '../../formats/output-file.ts';
import { screenshot } from '../../replay/export/raster.ts';
import { type Cells, LARGEST_SIZE, type Size } from '../../terminal/cells.ts';
import { guessColorMode } from '../../terminal/color-support.ts';
import { toAnsiLines } from '../../terminal/encoding/exact-row.ts';
import type { GlyphMode } from '../../terminal/encoding/glyphs.ts';
import type { ColorMode } from '../../terminal/encoding/palette.ts';
import type { Pose } from '../../world/map/level.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { checkOutputSize, chooseScale, outputKind, requireNotInput, whileWriting } from '../output.ts';
import { checkStart } from '../play/check-start.ts';

const PNG_SIZE: Size = { columns: 160, rows: 48 };

interface ShotOptions {
  readonly output?: string;
  readonly size?: Size;
  readonly scale?: number;
  readonly fov?: number;
  readonly at?: Pose;
  readonly color?: ColorMode;
  readonly glyphs?: GlyphMode;
}

export async function shot(file: string | undefined, options: ShotOptions): Promise<void> {
  const { output, size, at, color } = options;
  if (output !== undefined) outputKind(output, ['png']);
  else if (options.scale !== undefined) {
    throw new CommandError('--scale enlarges a PNG, so it needs -o OUT.png', EXIT_USAGE);
  }
  const { document, warnings, files } =
    file === undefined
      ? openDocument(bundledScene(EPISODES[0].name)?.path, { onDemand: true })
      : openDocument(file);
  printDiagnostics(warnings);
  checkStart(document, at);

  if (output === undefined) {
    const cells = draw(document, size ?? ansiSize(document), options);
    process.stdout.write(toAnsiLines(cells, color ?? guessColorMode(process.env)));
    return;
  }
  requireNotInput(output, files);
  const scale = chooseScale(options, 1);
  const image = document.kind === 'image' && !size && options.glyphs !== 'fine' ? document.image : undefined;
  const { columns, rows } = size ?? PNG_SIZE;
  checkOutputSize(image?.width ?? columns, image?.height ?? 2 * rows, scale);
  const png = writePng(
    image?.enlarge(scale) ?? screenshot(draw(document, { columns, rows }, options), scale),
  );
  await whileWriting(() => writeWholeFile(output, png));
}

function draw(document: Document, size: Size, { fov, at, glyphs = 'half' }: ShotOptions): Cells {
  const client = new Client(createModel(document, { fov, match: { at } }).join('player'), size);
  client.glyphs = glyphs;
  client.isBare = true;
  return client.compose();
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
