import { Bitmap } from '../../../image/bitmap.ts';
import { OPAQUE } from '../../../image/color.ts';
import { ADDRESS_MODES, type Mapping, PLAIN_MAPPING } from '../../../image/sampler.ts';
import { Texture } from '../../../image/texture.ts';
import { type Material, plainMaterial } from '../../../world/map/material.ts';
import { type Line, placeOf, quote, suggest } from '../../diagnostics.ts';
import { findExactly, findFile } from '../../find-file.ts';
import type { Words } from '../../words.ts';
import type { Context } from '../context.ts';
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
  private readonly lines = new Map<string, Line>();

  /** What each material's idle frames are, to tell later whether it can be seen through. */
  private readonly idleFrames = new Map<Material, ClipDraft['frames']>();

  constructor(private readonly context: Context) {}

  has(name: string): boolean {
    return this.drafts.has(name.toLowerCase());
  }

  /** The material that the next word names. */
  use(words: Words, name = words.word('a material')): Material {
    const draft = this.find(words, name);
    if (!draft) return plainMaterial(Texture.ofColor(0));
    if (!draft.built) {
      draft.built = build(draft);
      this.idleFrames.set(draft.built, (draft.clips.get('idle') ?? draft.still).frames);
    }
    return draft.built;
  }

  /** Whether a wall or door of this material shows what is behind it. */
  isSeeThrough(material: Material): boolean {
    const { addressU, addressV, border } = material.mapping;
    if ([addressU, addressV].includes('border') && border === 0) return true;
    const frames = this.idleFrames.get(material) ?? [];
    return frames.some(({ texture }) => this.context.store.hasGaps(texture));
  }

  /** The image at a path that `words` has just read. */
  image(words: Words, written: string): Bitmap {
    const { store, report, strict } = this.context;
    const path = (strict ? findExactly : findFile)(words, written);
    report.files.add(path);
    const { image, diagnostics } = store.load(path);
    for (const { severity, message, line, source } of diagnostics) {
      const text = `${quote(written)}${source === undefined ? '' : `, line ${line}`}: ${message}`;
      if (severity === 'error') throw words.problem(text);
      report.warn(text, words.line, words.index);
    }
    return image as Bitmap;
  }

  /** Whole images as a material: a still for one, a loop for several. */
  fromImages(images: readonly Bitmap[]): Material {
    const frames = images.map((image) => ({
      texture: this.context.store.texture(image),
      ticks: DEFAULT_TICKS,
    }));
    const material = { ...plainMaterial(frames[0].texture), idle: toClip({ frames, loopTo: 0 }) };
    this.idleFrames.set(material, frames);
    return material;
  }

  readMaterial(words: Words): void {
    const name = words.word('a name for the material').toLowerCase();
    const first = this.lines.get(name);
    if (first) {
      throw words.problem(`there is already a material named ${quote(name)}, ${placeOf(first, words.line)}`);
    }
    this.lines.set(name, words.line);
    this.drafts.set(name, undefined);
    const source = words.string('an image, or a colour as R,G,B');
    const image = /^[\d\s,+-]+$/.test(source) ? swatch(words.color(source)) : this.image(words, source);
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
    readFrames(this.context.store, words, sheet, draft.still, {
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
    const draft = this.find(words, words.word('a material'));
    if (!draft) return;
    const name = words.word('a name for the clip, such as idle or run').toLowerCase();
    const clip = draft.clips.get(name) ?? { frames: [], loopTo: ENDING_CLIPS.includes(name) ? undefined : 0 };
    const sheet = words.accept('image')
      ? wholeOf(this.image(words, words.string('an image')))
      : { ...draft.sheet };
    readFrames(this.context.store, words, sheet, clip, {});
    draft.clips.set(name, clip);
  }

  private find(words: Words, name: string): Draft | undefined {
    if (!this.has(name)) {
      throw words.problem(`unknown material ${quote(name)}${suggest(name, [...this.drafts.keys()])}`);
    }
    return this.drafts.get(name.toLowerCase());
  }
}

function swatch(color: number): Bitmap {
  return new Bitmap(1, 1, Int32Array.of(OPAQUE | color));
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
