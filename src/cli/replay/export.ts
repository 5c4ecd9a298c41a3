import type { Client } from '../../app/client.ts';
import { writePng } from '../../formats/images/png.ts';
import { OutputFile, writeWholeFile } from '../../formats/output-file.ts';
import type { Animation, Sink } from '../../replay/export/animation.ts';
import { CAST_FPS, CastAnimation } from '../../replay/export/cast.ts';
import type { Film } from '../../replay/export/film.ts';
import { fit, type Outcome } from '../../replay/export/fit.ts';
import { screenshot } from '../../replay/export/raster.ts';
import type { Script } from '../../replay/script.ts';
import { printable } from '../../terminal/text.ts';
import { CommandError } from '../exit.ts';
import { checkOutputSize, chooseScale, outputKind, requireNotInput, whileWriting } from '../output.ts';
import { filmOf, OUTPUT_KINDS, type OutputKind, type ReplayOptions } from './options.ts';
import { inSlices, Progress } from './progress.ts';

/** GitHub shows no larger GIF. */
const USUAL_GIF_LIMIT = 10e6;
const MP4_FPS = 30;
/** With fewer frames a second than this, the report says how to get more. */
const SMOOTH_FPS = 10;
/** A player blurs what it enlarges, so a video is made sharp at about the size that it is watched at. */
const WIDEST_MP4 = 1920;

/** An export whose options and output have been checked, before anything is run or written. */
export class Export {
  private readonly kind: OutputKind;
  private readonly scale: number;

  constructor(
    private readonly script: Script,
    private readonly path: string,
    private readonly options: ReplayOptions,
  ) {
    const { columns, rows } = script.largestSize;
    this.kind = outputKind(path, OUTPUT_KINDS);
    const usualScale = { png: 1, gif: 4, cast: 1, mp4: 8 * columns <= WIDEST_MP4 ? 8 : 4 }[this.kind];
    this.scale = this.kind === 'cast' ? 1 : chooseScale(options, usualScale);
    checkOutputSize(columns, 2 * rows, this.scale);
    requireNotInput(path, [...script.inputs, ...script.goldens]);
  }

  async write(): Promise<void> {
    const { path, scale, kind, options } = this;
    const film = filmOf(this.script, options);
    const progress = new Progress();
    const report = await whileWriting(
      async (signal) => {
        if (kind === 'png') {
          return writeWholeFile(path, writePng(screenshot((film.lastView as Client).compose(false), scale)));
        }
        if (kind !== 'mp4') return this.animate(film, progress);
        const { writeMp4 } = await import('./mp4.ts');
        const file = new OutputFile(path);
        await writeMp4(film, file, { fps: options.fps ?? MP4_FPS, scale, progress, signal });
        file.commit();
      },
      () => progress.end(),
    );
    if (report) process.stderr.write(`${printable(report)}\n`);
  }

  /** Returns what it chose. */
  private async animate(film: Film, progress: Progress): Promise<string> {
    const { path, scale, script, options } = this;
    const gif = this.kind === 'gif' ? await import('../../replay/export/gif/gif.ts') : undefined;
    const rates = gif?.GIF_FPS ?? CAST_FPS;
    const { fps = rates.usual, maxSize = gif ? USUAL_GIF_LIMIT : Infinity, exact = false } = options;
    // Made now, so that a path that cannot be written is refused before the work.
    let file = new OutputFile(path);
    const target = {
      restart(): Sink {
        file.discard();
        return (file = new OutputFile(path));
      },
      open: (sink: Sink): Animation =>
        gif
          ? new gif.GifAnimation(sink, script.largestSize, scale)
          : new CastAnimation(sink, script.settings.size, exact),
    };
    const request = {
      fps: Math.min(fps, rates.most),
      isFpsChosen: options.fps !== undefined,
      mostBytes: maxSize,
    };
    const outcome = await inSlices(fit(film, target, request), (share) => progress.update(share));
    const smaller = `a smaller "size" in the script${gif && scale > 1 ? ', or a smaller --scale' : ''}`;
    if (!outcome) {
      throw new CommandError(
        `${path} does not fit in ${formatBytes(maxSize)}, even at 1 frame a second. Give a larger --max-size or ${smaller}`,
      );
    }
    file.commit();
    const summary = `Wrote ${path}: ${describe(outcome)}`;
    const isJerky = outcome.fps < Math.min(SMOOTH_FPS, fps);
    const limit = maxSize === Infinity ? '' : `, for a limit of ${formatBytes(maxSize)}`;
    return `${summary}${limit}${isJerky ? `. For more frames, give a larger --max-size or ${smaller}` : ''}`;
  }
}

function describe({ bytes, fps, meanSquaredError }: Outcome): string {
  const quality = describeQuality(meanSquaredError);
  return `${formatBytes(bytes)}, ${fps} frame${fps === 1 ? '' : 's'} a second, ${quality}`;
}

const formatBytes = (bytes: number): string =>
  bytes < 1e6 ? `${Number((bytes / 1e3).toPrecision(3))} KB` : `${Number((bytes / 1e6).toPrecision(3))} MB`;

function describeQuality(meanSquaredError: number): string {
  // oxlint-disable-next-line no-restricted-properties -- only reported, so it feeds no replay
  const decibels = 10 * Math.log10((255 * 255) / meanSquaredError);
  return meanSquaredError === 0 ? 'exact' : `${decibels.toFixed(1)} dB`;
}
