import type { Bitmap, Rect } from '../../image/bitmap.ts';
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
    return texture;
  }
}
