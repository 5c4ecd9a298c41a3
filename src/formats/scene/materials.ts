import type { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE } from '../../image/color.ts';
import { ADDRESS_MODES, type Mapping, PLAIN_MAPPING } from '../../image/sampler.ts';
import { Texture } from '../../image/texture.ts';
import { type Material, plainMaterial } from '../../world/map/material.ts';
import { quote, type Report, suggest } from '../diagnostics.ts';
import { findFile } from '../find-file.ts';
import type { ImageStore } from '../images/image-store.ts';
import type { Words } from '../words.ts';
import { type ClipDraft, DEFAULT_TICKS, readFrames, type Sheet, toClip, wholeOf } from './frames.ts';

/** Clips that play once unless told to loop. */
const ENDING_CLIPS = ['attack', 'death'];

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
    readFrames(this.store, words, sheet, draft.still, {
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
    readFrames(this.store, words, sheet, clip, {});
    draft.clips.set(name, clip);
  }

  private find(words: Words): Draft | undefined {
    const name = words.word('a material');
    if (!this.has(name)) {
      throw words.problem(`unknown material ${quote(name)}${suggest(name, [...this.drafts.keys()])}`);
    }
    return this.drafts.get(name.toLowerCase());
  }
}

/** One value for both axes, or `U,V`. */
function perAxis<T>(words: Words, read: (part: string) => T): T[] {
  const word = words.word('a value, or U,V');
  return (word.includes(',') ? words.parts('U,V', word) : [word, word]).map(read);
}

function build({ still, clips, mapping, glows, isSky }: Draft): Material {
  const built = new Map([...clips].map(([name, clip]) => [name, toClip(clip)]));
  return { idle: built.get('idle') ?? toClip(still), clips: built, mapping, glows, isSky };
}
