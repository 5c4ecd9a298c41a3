// The exports that can be fitted to a size. Each returns a line that says what it chose.

import { OutputFile } from '../../formats/output-file.ts';
import type { Animation, Sink } from '../../replay/export/animation.ts';
import { CAST_FPS, CastAnimation } from '../../replay/export/cast.ts';
import { fit, type Outcome } from '../../replay/export/fit.ts';
import { GIF_FPS, GifAnimation } from '../../replay/export/gif/gif.ts';
import { describeQuality } from '../../terminal/link/link-figures.ts';
import { CommandError } from '../exit.ts';
import type { ExportJob } from './job.ts';
import { inSlices } from './progress.ts';

/** GitHub shows no larger GIF. */
const USUAL_GIF_LIMIT = 10e6;
/** With fewer frames a second than this, the report says how to get more. */
const SMOOTH_FPS = 10;

export const writeGif = (job: ExportJob): Promise<string> =>
  animate(
    job,
    GIF_FPS,
    USUAL_GIF_LIMIT,
    (sink) => new GifAnimation(sink, job.film.script.largestSize, job.scale),
  );

export function writeCast(job: ExportJob): Promise<string> {
  const { exact = false, maxSize = Infinity } = job.options;
  // With no size to meet, a cast holds just what live play would send.
  const encoding = { exact, isJson: maxSize < Infinity };
  return animate(
    job,
    CAST_FPS,
    Infinity,
    (sink) => new CastAnimation(sink, job.film.script.settings.size, encoding),
  );
}

async function animate(
  { film, path, scale, options, progress }: ExportJob,
  rates: { readonly usual: number; readonly most: number },
  usualLimit: number,
  open: (sink: Sink) => Animation,
): Promise<string> {
  const { fps = rates.usual, maxSize = usualLimit } = options;
  // Made now, so that a path that cannot be written is refused before the work.
  let file = new OutputFile(path);
  const restart = (): Sink => {
    file.discard();
    return (file = new OutputFile(path));
  };
  const request = {
    fps: Math.min(fps, rates.most),
    isFpsChosen: options.fps !== undefined,
    mostBytes: maxSize,
  };
  const outcome = await inSlices(fit(film, { restart, open }, request), (share) => progress.update(share));
  const remedy = `a larger --max-size${scale > 1 ? ', a smaller --scale' : ''} or a smaller "size" in the script`;
  if (!outcome) {
    throw new CommandError(
      `${path} does not fit in ${formatBytes(maxSize)}, even at 1 frame a second. Give ${remedy}`,
    );
  }
  file.commit();
  const limit = maxSize === Infinity ? '' : `, for a limit of ${formatBytes(maxSize)}`;
  const advice = outcome.fps < Math.min(SMOOTH_FPS, fps) ? `. For more frames, give ${remedy}` : '';
  return `Wrote ${path}: ${describe(outcome)}${limit}${advice}`;
}

function describe({ bytes, fps, meanSquaredError }: Outcome): string {
  const quality = describeQuality(meanSquaredError);
  return `${formatBytes(bytes)}, ${fps} frame${fps === 1 ? '' : 's'} a second, ${quality}`;
}

const formatBytes = (bytes: number): string =>
  bytes < 1e6 ? `${Number((bytes / 1e3).toPrecision(3))} KB` : `${Number((bytes / 1e6).toPrecision(3))} MB`;
