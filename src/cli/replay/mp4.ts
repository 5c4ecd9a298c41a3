import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Client } from '../../app/client.ts';
import { describeSystemError } from '../../formats/files.ts';
import { OutputFile, WriteError } from '../../formats/output-file.ts';
import { FONT_CELL } from '../../replay/export/font.ts';
import { place, rasterise } from '../../replay/export/raster.ts';
import { Cells } from '../../terminal/cells.ts';
import { CommandError } from '../exit.ts';
import type { ExportJob } from './job.ts';

const USUAL_FPS = 30;
const NO_FFMPEG =
  'an .mp4 needs ffmpeg, which is not on the PATH. Install it (https://ffmpeg.org), or export a .gif or a .cast';
/** What every player and browser can show: H.264, with colour at half resolution, which needs even sides. */
const OUTPUT_OPTIONS = [
  '-vf pad=ceil(iw/2)*2:ih,scale=out_color_matrix=bt709 -pix_fmt yuv420p',
  '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1',
  '-c:v libx264 -preset veryfast -crf 20 -movflags +faststart -f mp4',
].flatMap((options) => options.split(' '));

/** Has ffmpeg fill the file from raw frames. */
export async function writeMp4(job: ExportJob): Promise<void> {
  const { film, scale, ending: signal } = job;
  const { fps = USUAL_FPS } = job.options;
  const file = new OutputFile(job.path);
  const { columns, rows } = film.script.largestSize;
  const input = `-v error -y -f rawvideo -pix_fmt bgr0 -s ${columns * scale}x${2 * rows * scale} -r ${fps} -i -`;
  const ffmpeg = spawn('ffmpeg', [...input.split(' '), ...OUTPUT_OPTIONS, `file:${resolve(file.partial)}`], {
    stdio: ['pipe', 'ignore', 'pipe'],
    signal,
    killSignal: 'SIGKILL',
  });
  await once(ffmpeg, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw new CommandError(
      error.code === 'ENOENT' ? NO_FFMPEG : `cannot run ffmpeg: ${describeSystemError(error)}`,
    );
  });
  // If ffmpeg gives up, the pipe breaks. Its own last words say more than that.
  const feeding = pipeline(rawFrames(job, fps), ffmpeg.stdin).catch((error: NodeJS.ErrnoException) => {
    if (error.code === undefined) throw error;
  });
  const [[code, cause], complaint] = await Promise.all([once(ffmpeg, 'close'), text(ffmpeg.stderr), feeding]);
  if (code !== 0) {
    throw new WriteError(
      file.path,
      `ffmpeg failed: ${complaint.trim().split('\n')[0] || (cause ?? `exit code ${code}`)}`,
    );
  }
  file.commit();
}

function* rawFrames({ film, scale, progress }: ExportJob, fps: number): Generator<Uint8Array> {
  const canvas = new Cells(film.script.largestSize);
  const frames = film.seconds > 0 ? film.frames(fps) : [{ client: film.lastView as Client, time: 0 }];
  for (const { client, time } of frames) {
    place(client.compose(scale >= FONT_CELL.width), canvas);
    const pixels = new Int32Array(2 * canvas.text.length * scale * scale);
    rasterise(canvas, canvas.top, canvas.bottom, scale, pixels);
    progress.update(time / film.seconds);
    yield new Uint8Array(pixels.buffer);
  }
}
