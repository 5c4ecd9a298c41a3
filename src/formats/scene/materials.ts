import type { Bitmap, Rect } from '../../image/bitmap.ts';
import { OPAQUE } from '../../image/color.ts';
import { ADDRESS_MODES, type Mapping, PLAIN_MAPPING } from '../../image/sampler.ts';
import { Texture } from '../../image/texture.ts';
import { Clip, type Frame } from '../../world/clip.ts';
import { type Material, plainMaterial } from '../../world/material.ts';
import { Problem, quote, type Report, suggest } from '../diagnostics.ts';
import { findFile } from '../find-file.ts';
import type { ImageStore } from '../image-store.ts';
import type { Words } from '../words.ts';

const MOST_FRAMES = 1024;
const DEFAULT_TICKS = 10;
/** Clips that play once unless told to loop. */
const ENDING_CLIPS = ['attack', 'death'];

/** Where frames are cut from. A clip starts with its material's. */
interface Sheet {
  image: Bitmap;
  rect: Rect | undefined;
  columns: number;
  rows: number;
}

interface ClipDraft {
  readonly frames: Omit<Frame, 'next'>[];
  /** The frame that follows the last, if any does. */
  loopTo: number | undefined;
}

interface Draft {
  readonly sheet: Sheet;
  readonly still: ClipDraft;
  readonly clips: Map<string, ClipDraft>;
  mapping: Mapping;
  glows: boolean;
  isSky: boolean;
  built?: Material;
}

/** Reads `material` and `clip` statements, and looks materials up by name. */
export class Materials {
  /** A material whose line was wrong is kept as undefined, so that its uses do not add errors of their own. */
  private readonly drafts = new Map<string, Draft | undefined>();

  constructor(
    private readonly store: ImageStore,
    private readonly report: Report,
  ) {}

  has(name: string): boolean {
    return this.drafts.has(name.toLowerCase());
  }

  /** The material that the next word names. */
  use(words: Words): Material {
    const draft = this.find(words);
    if (!draft) return plainMaterial(Texture.ofColor(0));
    draft.built ??= build(draft);
    return draft.built;
  }

  /** The image at a path that `words` has just read. */
  image(words: Words, written: string): Bitmap {
    const { image, diagnostics } = this.store.load(findFile(words, written));
    for (const { severity, message, line, source } of diagnostics) {
      const text = `${quote(written)}${source === undefined ? '' : `, line ${line}`}: ${message}`;
      if (severity === 'error') throw words.problem(text);
      this.report.warn(text, words.line, words.index);
    }
    return image as Bitmap;
  }

  /** Whole images as a material: a still for one, a loop for several. */
  fromImages(images: readonly Bitmap[]): Material {
    const frames = images.map((image) => ({ texture: this.store.texture(image), ticks: DEFAULT_TICKS }));
    return { ...plainMaterial(frames[0].texture), idle: toClip({ frames, loopTo: 0 }) };
  }

  readMaterial(words: Words): void {
    const name = words.word('a name for the material').toLowerCase();
    if (this.drafts.has(name)) throw words.problem(`there is already a material named ${quote(name)}`);
    this.drafts.set(name, undefined);
    const source = words.word('an image, or a colour as R,G,B');
    const image = /^[\d\s,+-]+$/.test(source)
      ? Texture.ofColor(words.color(source)).level(0, 0)
      : this.image(words, source);
    const sheet = wholeOf(image);
    const draft: Draft = {
      sheet,
      still: { frames: [], loopTo: 0 },
      clips: new Map(),
      mapping: PLAIN_MAPPING,
      glows: false,
      isSky: false,
    };
    const map = (change: Partial<Mapping>): void => {
      draft.mapping = { ...draft.mapping, ...change };
    };
    this.readFrames(words, sheet, draft.still, {
      scale: () => {
        const [scaleU, scaleV] = perAxis(words, (part) => words.number('scale', -256, 256, part));
        map({ scaleU, scaleV });
      },
      scroll: () => {
        const [scrollU, scrollV] = words.parts('U,V').map((part) => words.number('scroll', -60, 60, part));
        map({ scrollU, scrollV });
      },
      address: () => {
        const [addressU, addressV] = perAxis(words, (part) =>
          words.choice('address mode', ADDRESS_MODES, part),
        );
        map({ addressU, addressV });
      },
      border: () => map({ border: OPAQUE | words.color() }),
      glow: () => (draft.glows = true),
      sky: () => (draft.isSky = draft.glows = true),
    });
    this.drafts.set(name, draft);
  }

  /** A second line for the same clip adds frames to it. */
  readClip(words: Words): void {
    const draft = this.find(words);
    if (!draft) return;
    const name = words.word('a name for the clip, such as idle or run').toLowerCase();
    const clip = draft.clips.get(name) ?? { frames: [], loopTo: ENDING_CLIPS.includes(name) ? undefined : 0 };
    const sheet = words.accept('image')
      ? wholeOf(this.image(words, words.word('an image')))
      : { ...draft.sheet };
    this.readFrames(words, sheet, clip, {});
    draft.clips.set(name, clip);
  }

  private find(words: Words): Draft | undefined {
    const name = words.word('a material');
    if (!this.has(name))
      throw words.problem(`unknown material ${quote(name)}${suggest(name, [...this.drafts.keys()])}`);
    return this.drafts.get(name.toLowerCase());
  }

  private readFrames(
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
      ...others,
    });

    const demand = (holds: boolean, option: string, message: string): void => {
      if (!holds) throw new Problem(message, words.line, given.get(option));
    };
    const { image, columns, rows } = sheet;
    const area = sheet.rect ?? { x: 0, y: 0, width: image.width, height: image.height };
    const width = area.width / columns;
    const height = area.height / rows;
    const chosen = places ?? Array.from({ length: columns * rows }, (_, place) => place);
    const total = clip.frames.length + chosen.length;
    const divides = Number.isInteger(width) && Number.isInteger(height);
    demand(
      divides,
      'sheet',
      `${area.width}x${area.height} texels do not divide into ${columns}x${rows} frames`,
    );
    demand(Math.max(...chosen) < columns * rows, 'frames', `the sheet has frames 0 to ${columns * rows - 1}`);
    demand(total <= MOST_FRAMES, 'frames', `a clip has at most ${MOST_FRAMES} frames`);
    demand(
      [1, chosen.length].includes(ticks.length),
      'ticks',
      `give one duration, or one for each of ${chosen.length} frames`,
    );
    demand((loopTo ?? 0) < total, 'loop', `the clip has frames 0 to ${total - 1}`);
    clip.loopTo = loopTo;
    for (const [i, place] of chosen.entries()) {
      const x = area.x + (place % columns) * width;
      const y = area.y + Math.floor(place / columns) * height;
      clip.frames.push({
        texture: this.store.texture(image, { x, y, width, height }),
        ticks: ticks[i] ?? ticks[0],
      });
    }
  }
}

const wholeOf = (image: Bitmap): Sheet => ({ image, rect: undefined, columns: 1, rows: 1 });

/** One value for both axes, or `U,V`. */
function perAxis<T>(words: Words, read: (part: string) => T): T[] {
  const word = words.word('a value, or U,V');
  return (word.includes(',') ? words.parts('U,V', word) : [word, word]).map(read);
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
    for (let place = first; place !== last + step && places.length <= MOST_FRAMES; place += step)
      places.push(place);
  }
  return places;
}

function toClip({ frames, loopTo }: ClipDraft): Clip {
  return new Clip(frames.map((frame, i) => ({ ...frame, next: i + 1 < frames.length ? i + 1 : loopTo })));
}

function build({ still, clips, mapping, glows, isSky }: Draft): Material {
  const built = new Map([...clips].map(([name, clip]) => [name, toClip(clip)]));
  return { idle: built.get('idle') ?? toClip(still), clips: built, mapping, glows, isSky };
}
