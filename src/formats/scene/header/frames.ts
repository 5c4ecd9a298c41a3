import type { Bitmap, Rect } from '../../../image/bitmap.ts';
import type { Texture } from '../../../image/texture.ts';
import { Clip, type Frame } from '../../../world/map/clip.ts';
import { Problem } from '../../diagnostics.ts';
import type { ImageStore } from '../../images/image-store.ts';
import type { Words } from '../../words.ts';

const MOST_FRAMES = 1024;
/** The front, the back, and three steps of 45° between them. */
const FACINGS = 5;
export const DEFAULT_TICKS = 10;

/** Where frames are cut from. A clip starts with its material's. */
export interface Sheet {
  image: Bitmap;
  rect: Rect;
  columns: number;
  rows: number;
  /** Each row shows the frames of the first from another side. */
  hasFacings: boolean;
}

export interface ClipDraft {
  readonly frames: Omit<Frame, 'next'>[];
  /** The frame that follows the last, if any does. */
  loopTo: number | undefined;
}

export const wholeOf = (image: Bitmap): Sheet => ({
  image,
  rect: image.bounds,
  columns: 1,
  rows: 1,
  hasFacings: false,
});

/** Reads the options that choose frames, among `others`, and adds those frames to a clip. */
export function readFrames(
  store: ImageStore,
  words: Words,
  sheet: Sheet,
  clip: ClipDraft,
  others: Record<string, () => unknown>,
): void {
  let places: number[] | undefined;
  let ticks = [DEFAULT_TICKS];
  let { loopTo } = clip;
  const given = words.options({
    rect: () => (sheet.rect = readRect(words, sheet.image)),
    sheet: () => {
      [sheet.columns, sheet.rows] = words
        .parts('COLUMNSxROWS')
        .map((part) => words.integer('a sheet', 1, 64, part));
    },
    frames: () => (places = readFrameList(words)),
    ticks: () =>
      (ticks = words
        .word('ticks')
        .split(',')
        .map((part) => words.integer('ticks', 1, 36_000, part))),
    loop: () => (loopTo = words.integer('the frame to loop to', 0, MOST_FRAMES)),
    once: () => (loopTo = undefined),
    facings: () => (sheet.hasFacings = true),
    ...others,
  });

  const demand = (holds: boolean, option: string, message: string): void => {
    if (!holds) throw new Problem(message, words.line, given.get(option));
  };
  const { image, rect: area, columns, rows, hasFacings } = sheet;
  const count = hasFacings ? columns : columns * rows;
  const width = area.width / columns;
  const height = area.height / rows;
  const chosen = places ?? Array.from({ length: count }, (_, place) => place);
  const total = clip.frames.length + chosen.length;
  const divides = Number.isInteger(width) && Number.isInteger(height);
  demand(
    divides,
    'sheet',
    `${area.width}x${area.height} texels do not divide into ${columns}x${rows} frames`,
  );
  demand(
    !hasFacings || rows === FACINGS,
    'facings',
    `a sheet with facings has ${FACINGS} rows, from the front round to the back: write "sheet ${columns}x${FACINGS}"`,
  );
  demand(Math.max(...chosen) < count, 'frames', `the sheet has frames 0 to ${count - 1}`);
  demand(total <= MOST_FRAMES, 'frames', `a clip has at most ${MOST_FRAMES} frames`);
  demand(
    [1, chosen.length].includes(ticks.length),
    'ticks',
    `give one duration, or one for each of ${chosen.length} frames`,
  );
  demand((loopTo ?? 0) < total, 'loop', `the clip has frames 0 to ${total - 1}`);
  clip.loopTo = loopTo;
  const cut = (place: number): Texture => {
    const x = area.x + (place % columns) * width;
    const y = area.y + Math.floor(place / columns) * height;
    return store.texture(image, { x, y, width, height });
  };
  for (const [i, place] of chosen.entries()) {
    clip.frames.push({
      texture: cut(place),
      facings: hasFacings
        ? Array.from({ length: FACINGS }, (_, row) => cut(place + row * columns))
        : undefined,
      ticks: ticks[i] ?? ticks[0],
    });
  }
}

function readRect(words: Words, image: Bitmap): Rect {
  const [x, y, width, height] = words
    .parts('X,Y,WIDTH,HEIGHT')
    .map((part) => words.integer('a rect', 0, 16_384, part));
  if (width === 0 || height === 0 || x + width > image.width || y + height > image.height) {
    throw words.problem(`the rect must lie inside the image, which is ${image.width}x${image.height}`);
  }
  return { x, y, width, height };
}

/** Such as `0-3` or `0,1,2,1`. */
function readFrameList(words: Words): number[] {
  const places: number[] = [];
  for (const range of words.word('frames, such as 0-3 or 0,2,1').split(',')) {
    const [first, last = first] = range.split('-', 2).map((part) => words.integer('a frame', 0, 4095, part));
    const step = last < first ? -1 : 1;
    for (let place = first; place !== last + step && places.length <= MOST_FRAMES; place += step) {
      places.push(place);
    }
  }
  return places;
}

export function toClip({ frames, loopTo }: ClipDraft): Clip {
  return new Clip(frames.map((frame, i) => ({ ...frame, next: i + 1 < frames.length ? i + 1 : loopTo })));
}
