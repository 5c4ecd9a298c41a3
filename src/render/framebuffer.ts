import { Bitmap, type Rect } from '../image/bitmap.ts';
import { average, mix } from '../image/color.ts';

/**
 * Where everything is drawn, and the picture that it boils down to. A pixel is half a terminal cell, and
 * square. Overlays go on `picture` after `downsample`, and cover the samples under them.
 */
export class Framebuffer {
  readonly samples: Bitmap;
  readonly picture: Bitmap;
  /** Where the player is likely to look, in samples. A slow link spends more of its bytes there. */
  readonly emphases: Rect[] = [];

  /** The size is the picture's, in pixels. `supersampling` is the samples along each side of one. */
  constructor(
    width: number,
    height: number,
    readonly supersampling: 2 | 4 = 2,
  ) {
    this.samples = new Bitmap(width * supersampling, height * supersampling);
    this.picture = new Bitmap(width, height);
  }

  /** The rectangle is in samples. It may have fractions, and reach past the edges. */
  emphasise(x: number, y: number, width: number, height: number): void {
    this.emphases.push({ x, y, width, height });
  }

  clearEmphases(): void {
    this.emphases.length = 0;
  }

  downsample(): void {
    const { samples, supersampling } = this;
    const { pixels, width, height } = this.picture;
    for (let y = 0, to = 0; y < height; y++) {
      const end = to + width;
      let from = supersampling * y * samples.width;
      if (supersampling === 2) for (; to < end; to++, from += 2) pixels[to] = meanOf2x2(samples, from);
      else for (; to < end; to++, from += 4) pixels[to] = meanOf4x4(samples, from);
    }
  }

  /** Mixes a colour into a downsampled pixel, by `weight / 256`, and keeps the detail under it. */
  tint(x: number, y: number, color: number, weight: number): void {
    const { picture, samples, supersampling } = this;
    const at = y * picture.width + x;
    if (supersampling === 2) {
      picture.pixels[at] = mix(picture.pixels[at], color, weight);
      return;
    }
    const corner = supersampling * (y * samples.width + x);
    for (let row = 0; row < supersampling; row++) {
      for (let i = corner + row * samples.width, end = i + supersampling; i < end; i++) {
        samples.pixels[i] = mix(samples.pixels[i], color, weight);
      }
    }
    picture.pixels[at] = meanOf4x4(samples, corner);
  }
}

function meanOf2x2({ pixels, width }: Bitmap, corner: number): number {
  return average(pixels[corner], pixels[corner + 1], pixels[corner + width], pixels[corner + width + 1]);
}

function meanOf4x4({ pixels, width }: Bitmap, corner: number): number {
  const lanes = 0xff00ff;
  let redBlue = 0x80008;
  let alphaGreen = 0x80008;
  for (let row = 0; row < 4; row++) {
    for (let i = corner + row * width, end = i + 4; i < end; i++) {
      redBlue += pixels[i] & lanes;
      alphaGreen += (pixels[i] >> 8) & lanes;
    }
  }
  return ((redBlue >> 4) & lanes) | (((alphaGreen >> 4) & lanes) << 8);
}
