import type { Bitmap, Rect } from '../../image/bitmap.ts';
import { alphaOf } from '../../image/color.ts';
import { Texture } from '../../image/texture.ts';
import { type Diagnostic, Report } from '../diagnostics.ts';
import { loadImage } from './image.ts';
import { IMAGE_PIXELS_LIMIT } from './image-limits.ts';

export interface StoredImage {
  readonly image: Bitmap | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads each image once, however many keys, levels and scenes name it. */
export class ImageStore {
  private readonly images = new Map<string, StoredImage>();
  private readonly textures = new WeakMap<Bitmap, Map<string, Texture>>();
  private readonly sources = new WeakMap<Texture, { image: Bitmap; rect: Rect; hasGaps?: boolean }>();
  private pixels = 0;

  load(path: string): StoredImage {
    let stored = this.images.get(path);
    if (stored === undefined) {
      // Checking a thousand scenes must not keep every one's textures.
      if (this.pixels > IMAGE_PIXELS_LIMIT) {
        this.images.clear();
        this.pixels = 0;
      }
      const report = new Report(path);
      stored = { image: loadImage(report), diagnostics: report.diagnostics };
      this.pixels += stored.image?.pixels.length ?? 0;
      this.images.set(path, stored);
    }
    return stored;
  }

  texture(image: Bitmap, rect: Rect = image.bounds): Texture {
    const byRect = this.textures.get(image) ?? new Map<string, Texture>();
    const key = [rect.x, rect.y, rect.width, rect.height].join();
    const texture = byRect.get(key) ?? new Texture(image, rect);
    this.textures.set(image, byRect.set(key, texture));
    this.sources.set(texture, { image, rect });
    return texture;
  }

  /** Whether a texture from this store has transparent texels. */
  hasGaps(texture: Texture): boolean {
    const source = this.sources.get(texture);
    return source !== undefined && (source.hasGaps ??= hasGaps(source.image, source.rect));
  }
}

/** Editors leave a few texels a shade short of opaque, and those are no window. */
const NEARLY_OPAQUE = 240;

function hasGaps(image: Bitmap, { x, y, width, height }: Rect): boolean {
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      if (alphaOf(image.at(column, row)) < NEARLY_OPAQUE) return true;
    }
  }
  return false;
}
