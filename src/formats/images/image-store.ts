import type { Bitmap, Rect } from '../../image/bitmap.ts';
import { Texture } from '../../image/texture.ts';
import { Allowance } from '../allowance.ts';
import { type Diagnostic, grouped, Report } from '../diagnostics.ts';
import { Gaps } from './gaps.ts';
import { loadImage } from './image.ts';
import { checkImageSize, IMAGE_PIXELS_LIMIT } from './image-limits.ts';

/** For a scene and all the levels after it. */
const TOTAL_PIXELS_LIMIT = 2 * IMAGE_PIXELS_LIMIT;
const TOTAL_FRAMES_LIMIT = 100_000;
/** What is worth keeping from one document for the next. */
const KEPT_PIXELS = IMAGE_PIXELS_LIMIT / 4;
/** What a texture takes beside its image, counted in pixels. */
const TEXTURE_COST = 100;

export interface StoredImage {
  readonly image: Bitmap | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads each image once, however many keys, levels and scenes name it. */
export class ImageStore {
  private readonly images = new Map<string, StoredImage>();
  private readonly textures = new WeakMap<Bitmap, Map<string, Texture>>();
  private readonly sources = new WeakMap<Texture, { image: Bitmap; rect: Rect }>();
  private readonly gaps = new WeakMap<Bitmap, Gaps>();
  private readonly inDocument = new Set<StoredImage>();
  private storedPixels = 0;
  private readonly pixels = new Allowance(
    TOTAL_PIXELS_LIMIT,
    'the images of this scene and its later levels have more pixels than the limit of 128M in all',
  );
  private readonly frames = new Allowance(
    TOTAL_FRAMES_LIMIT,
    `this scene and its later levels have more frames than the limit of ${grouped(TOTAL_FRAMES_LIMIT)} in all`,
  );

  /** Starts the limits afresh. Checking a thousand scenes must not keep every one's textures. */
  beginDocument(): void {
    this.pixels.reset();
    this.frames.reset();
    this.inDocument.clear();
    if (this.storedPixels <= KEPT_PIXELS) return;
    this.images.clear();
    this.storedPixels = 0;
  }

  load(path: string): StoredImage {
    const known = this.images.get(path);
    if (known && !this.inDocument.has(known)) this.pixels.spend(known.image?.pixels.length ?? 0);
    const stored = known ?? this.decode(path);
    this.images.set(path, stored);
    this.inDocument.add(stored);
    return stored;
  }

  texture(image: Bitmap, rect: Rect = image.bounds): Texture {
    this.frames.spend(1);
    const byRect = this.textures.get(image) ?? new Map<string, Texture>();
    const key = `${rect.x},${rect.y},${rect.width},${rect.height}`;
    const known = byRect.get(key);
    if (known) return known;
    const texture = new Texture(image, rect);
    this.textures.set(image, byRect.set(key, texture));
    this.sources.set(texture, { image, rect });
    this.storedPixels += TEXTURE_COST;
    return texture;
  }

  /** Whether a texture from this store has transparent texels. */
  hasGaps(texture: Texture): boolean {
    const source = this.sources.get(texture);
    if (!source) return false;
    const gaps = this.gaps.get(source.image) ?? new Gaps(source.image);
    this.gaps.set(source.image, gaps);
    return gaps.areIn(source.rect);
  }

  private decode(path: string): StoredImage {
    const report = new Report(path);
    const image = loadImage(report, (width, height, line) => {
      checkImageSize(width, height, line);
      this.pixels.spend(width * height);
    });
    this.storedPixels += image?.pixels.length ?? 0;
    return { image, diagnostics: report.diagnostics };
  }
}
