// Fits an animation into a size. A survey of a few frames chooses the frame rate. The quality is then steered
// frame by frame, so that what is left of the size lasts for what is left of the film.

import { clamp } from '../../math/scalar.ts';
import type { Animation, Sink } from './animation.ts';
import type { Film } from './film.ts';

/** Frame rates, each with the least quality that it is worth. Below that, fewer and better frames look better. */
const FRAME_RATES = [
  { fps: 60, quality: 1.2 },
  { fps: 30, quality: 1.1 },
  { fps: 20, quality: 1 },
  { fps: 15, quality: 0.85 },
  { fps: 12, quality: 0.7 },
  { fps: 10, quality: 0.6 },
  ...[8, 6, 5, 4, 3, 2, 1].map((fps) => ({ fps, quality: 0.55 })),
];
/** A frame rate that the user chose is kept down to this. */
const LEAST_FAIR_QUALITY = 0.5;
/** Below this, neither format gets any smaller. */
const WORST_QUALITY = 0.25;
/** The survey looks this often, or less often in a film that would need more than this many looks. */
const SECONDS_PER_SAMPLE = 0.5;
const MOST_SAMPLES = 24;
const SURVEY_FPS = 15;
/** The frames before the one that is measured bring the picture up to date. */
const FRAMES_PER_SAMPLE = 3;
/** The share of the limit to aim for, since the last frames can only be guessed at. */
const AIM = 0.97;
/** After an overshoot, the next try aims for at most this share of the last aim. */
const RETRY_SHARE = 0.9;

export interface Request {
  readonly fps: number;
  readonly isFpsChosen: boolean;
  /** Infinity for the best quality, whatever it takes. */
  readonly mostBytes: number;
}

export interface Outcome {
  readonly fps: number;
  readonly bytes: number;
  /** The mean over all frames, for each channel of a pixel. */
  readonly meanSquaredError: number;
}

/** Where an animation goes. A try that turns out too large is thrown away. */
export interface Target {
  restart(): Sink;
  open(sink: Sink): Animation;
}

/** Yields the share of the film that is done. Returns undefined if even the worst quality is too large. */
export function* fit(film: Film, target: Target, request: Request): Generator<number, Outcome | undefined> {
  const { mostBytes } = request;
  const costs = mostBytes === Infinity ? [1] : yield* survey(film, target);
  const bytesPerFrame = costs.reduce((sum, cost) => sum + cost) / costs.length;
  for (let aim = AIM * mostBytes; ; ) {
    const qualityAt = (fps: number): number => aim / (bytesPerFrame * (film.seconds * fps + 1));
    const fps = chooseFps(request, qualityAt);
    const steering = new QualitySteering(costs, film.seconds, fps, aim);
    const result = yield* encode(film, target, fps, steering, mostBytes);
    if (typeof result !== 'number') return result;
    if (fps === 1 && qualityAt(fps) <= WORST_QUALITY) return undefined;
    aim *= Math.min(RETRY_SHARE, result);
  }
}

function chooseFps({ fps, isFpsChosen }: Request, qualityAt: (fps: number) => number): number {
  if (isFpsChosen && qualityAt(fps) >= LEAST_FAIR_QUALITY) return fps;
  return FRAME_RATES.find((rate) => rate.fps <= fps && qualityAt(rate.fps) >= rate.quality)?.fps ?? 1;
}

class CountingSink implements Sink {
  bytes = 0;

  constructor(private readonly next?: Sink) {}

  write(data: Uint8Array | string): void {
    this.bytes += Buffer.byteLength(data);
    this.next?.write(data);
  }
}

/** The bytes that a frame of quality 1 takes, in each of several equal stretches of the film. */
function* survey(film: Film, target: Target): Generator<number, number[]> {
  const sink = new CountingSink();
  const animation = target.open(sink);
  const stride = Math.ceil(SURVEY_FPS * Math.max(SECONDS_PER_SAMPLE, film.seconds / MOST_SAMPLES));
  const samples: number[] = [];
  let count = 0;
  for (const { client, time } of film.frames(SURVEY_FPS)) {
    const place = count++ % stride;
    yield 0;
    if (place >= FRAMES_PER_SAMPLE) continue;
    sink.bytes = 0;
    animation.frame(client, time, 1);
    animation.flush(time);
    if (place === FRAMES_PER_SAMPLE - 1) samples.push(sink.bytes);
  }
  // A stretch is taken to be between the samples at its ends. The 1 keeps a still film from costing nothing.
  const costs = samples.map((bytes, i) => 1 + (bytes + (samples[i + 1] ?? bytes)) / 2);
  return costs.length > 0 ? costs : [1];
}

/** Gives each frame the quality at which the rest of the film would just use up the rest of the bytes. */
class QualitySteering {
  /** What the frames so far should have taken, by the survey. */
  private expectedBytes = 0;
  /** What the frames to come should take at quality 1. */
  private costToCome: number;

  constructor(
    private readonly costs: readonly number[],
    private readonly seconds: number,
    fps: number,
    private readonly aim: number,
  ) {
    this.costToCome = this.costAt(seconds);
    for (let frame = 0; frame < seconds * fps; frame++) this.costToCome += this.costAt(frame / fps);
  }

  next(time: number, spentBytes: number, best: number): number {
    if (this.aim === Infinity) return best;
    // The survey is trusted until a tenth of the bytes have shown how far off it is.
    const prior = this.aim / 10;
    const correction = (spentBytes + prior) / (this.expectedBytes + prior);
    const cost = this.costAt(time);
    const affordable = (this.aim - spentBytes) / (correction * Math.max(cost, this.costToCome));
    const quality = clamp(affordable, WORST_QUALITY, best);
    this.expectedBytes += quality * cost;
    this.costToCome -= cost;
    return quality;
  }

  private costAt(time: number): number {
    const { costs, seconds } = this;
    return costs[Math.floor((costs.length * time) / seconds)] ?? costs[costs.length - 1];
  }
}

/** If the limit is passed, gives up and returns the share of the film that did fit. */
function* encode(
  film: Film,
  target: Target,
  fps: number,
  steering: QualitySteering,
  mostBytes: number,
): Generator<number, Outcome | number> {
  const sink = new CountingSink(target.restart());
  const animation = target.open(sink);
  const frames = film.frames(fps);
  let error = 0;
  for (let count = 1; ; count++) {
    const { done, value } = frames.next();
    const { client, time } = value;
    animation[done ? 'finish' : 'frame'](
      client,
      time,
      steering.next(time, sink.bytes, animation.bestQuality),
    );
    error += animation.meanSquaredError();
    const share = done ? 1 : time / film.seconds;
    if (sink.bytes > mostBytes) return share;
    if (done) return { fps, bytes: sink.bytes, meanSquaredError: error / count };
    yield share;
  }
}
