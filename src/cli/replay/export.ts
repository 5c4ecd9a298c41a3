import type { Client } from '../../app/client.ts';
import { writePng } from '../../formats/images/png.ts';
import { writeWholeFile } from '../../formats/output-file.ts';
import { screenshot } from '../../replay/export/raster.ts';
import type { Script } from '../../replay/script.ts';
import { printable } from '../../terminal/text.ts';
import { CommandError, EXIT_USAGE } from '../exit.ts';
import { checkOutputSize, chooseScale, outputKind, requireNotInput, whileWriting } from '../output.ts';
import { writeCast, writeGif } from './animations.ts';
import type { ExportJob } from './job.ts';
import { filmOf, type ReplayOptions } from './options.ts';
import { Progress } from './progress.ts';

/** A player blurs what it enlarges, so a video is made sharp at about the size that it is watched at. */
const WIDEST_MP4 = 1920;

/** The options that mean something only to an export, or to `--watch`. */
const FLAGS = {
  fps: '--fps',
  maxSize: '--max-size',
  bare: '--bare',
  glyphs: '--glyphs',
  player: '--player',
} as const;
type Flag = keyof typeof FLAGS;
const VIEW_FLAGS: readonly Flag[] = ['bare', 'glyphs', 'player'];
const WATCH_FLAGS: readonly Flag[] = [...VIEW_FLAGS, 'fps'];

interface ExportKind {
  readonly takes: readonly Flag[];
  /** Left out for a file that has no pixels. */
  usualScale?(columns: number): number;
  /** May return a line for the user. */
  write(job: ExportJob): Promise<string | void> | void;
}

/** Every kind of export, by its file's ending. */
const EXPORTS = {
  png: {
    takes: VIEW_FLAGS,
    usualScale: () => 1,
    write: ({ film, path, scale }) =>
      writeWholeFile(path, writePng(screenshot((film.lastView as Client).compose(false), scale))),
  },
  gif: { takes: [...VIEW_FLAGS, 'fps', 'maxSize'], usualScale: () => 4, write: writeGif },
  cast: { takes: [...VIEW_FLAGS, 'fps', 'maxSize'], write: writeCast },
  mp4: {
    takes: [...VIEW_FLAGS, 'fps'],
    usualScale: (columns) => (8 * columns <= WIDEST_MP4 ? 8 : 4),
    write: async (job) => (await import('./mp4.ts')).writeMp4(job),
  },
} satisfies Record<string, ExportKind>;

const ENDINGS = Object.keys(EXPORTS) as (keyof typeof EXPORTS)[];
const kindOf = (path: string): ExportKind => EXPORTS[outputKind(path, ENDINGS)];

/** Refuses an option that would do nothing. */
export function checkOptions(options: ReplayOptions): void {
  const { output, watch } = options;
  const taken = [...(output === undefined ? [] : kindOf(output).takes), ...(watch ? WATCH_FLAGS : [])];
  const idle = (Object.keys(FLAGS) as Flag[]).find(
    (flag) => options[flag] !== undefined && !taken.includes(flag),
  );
  if (idle === undefined) return;
  const uses = ENDINGS.map((ending) => `OUT.${ending}`)
    .filter((name) => kindOf(name).takes.includes(idle))
    .map((name) => `-o ${name}`);
  if (WATCH_FLAGS.includes(idle)) uses.push('--watch');
  throw new CommandError(`${FLAGS[idle]} goes with ${uses.join(' or ')}`, EXIT_USAGE);
}

/** Checks the output before anything is run or written, and returns the call that writes it. */
export function prepareExport(script: Script, path: string, options: ReplayOptions): () => Promise<void> {
  const kind = kindOf(path);
  const { columns, rows } = script.largestSize;
  const scale = kind.usualScale ? chooseScale(options, kind.usualScale(columns)) : 1;
  checkOutputSize(columns, 2 * rows, scale);
  requireNotInput(path, [...script.inputs, ...script.goldens]);
  return async () => {
    const film = filmOf(script, options);
    const progress = new Progress();
    const report = await whileWriting(
      (ending) => kind.write({ film, path, scale, options, progress, ending }),
      () => progress.end(),
    );
    if (report) process.stderr.write(`${printable(report)}\n`);
  };
}
