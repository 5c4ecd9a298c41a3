import { Bitmap } from '../image/bitmap.ts';
import { average } from '../image/color.ts';

/** Samples along each side of a pixel. A pixel is half a terminal cell, and square. */
export const SUPERSAMPLING = 2;

/** Where everything is drawn, and the picture that it boils down to. */
export class Framebuffer {
  readonly samples: Bitmap;
  readonly picture: Bitmap;

  /** The size is the picture's, in pixels. */
  constructor(width: number, height: number) {
    this.samples = new Bitmap(width * SUPERSAMPLING, height * SUPERSAMPLING);
    this.picture = new Bitmap(width, height);
  }

  downsample(): void {
    const { pixels: samples, width: stride } = this.samples;
    const { pixels, width, height } = this.picture;
    for (let y = 0, to = 0; y < height; y++) {
      for (let end = to + width, from = 2 * y * stride; to < end; to++, from += 2) {
        pixels[to] = average(
          samples[from],
          samples[from + 1],
          samples[from + stride],
          samples[from + stride + 1],
        );
      }
    }
  }
}
