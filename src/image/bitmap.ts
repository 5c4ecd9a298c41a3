import { alphaOf, blueOf, greenOf, redOf } from './color.ts';

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Pixels as 0xAARRGGBB, top row first. */
export class Bitmap {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly pixels: Int32Array = new Int32Array(width * height),
  ) {}

  get bounds(): Rect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  toRgba(): Uint8Array {
    const { pixels } = this;
    const bytes = new Uint8Array(pixels.length * 4);
    for (let i = 0, at = 0; i < pixels.length; i++, at += 4) {
      const color = pixels[i];
      bytes[at] = redOf(color);
      bytes[at + 1] = greenOf(color);
      bytes[at + 2] = blueOf(color);
      bytes[at + 3] = alphaOf(color);
    }
    return bytes;
  }

  at(x: number, y: number): number {
    return this.pixels[y * this.width + x];
  }

  /** Fills the part of the rectangle that lies inside the bitmap. */
  fillRect(x: number, y: number, width: number, height: number, color: number): void {
    const left = Math.max(0, x);
    const right = Math.min(this.width, x + width);
    if (left >= right) return;
    for (let row = Math.max(0, y); row < Math.min(this.height, y + height); row++) {
      this.pixels.fill(color, row * this.width + left, row * this.width + right);
    }
  }

  crop({ x, y, width, height }: Rect): Bitmap {
    const part = new Bitmap(width, height);
    for (let row = 0; row < height; row++) {
      const start = (y + row) * this.width + x;
      part.pixels.set(this.pixels.subarray(start, start + width), row * width);
    }
    return part;
  }

  /** A copy in which each pixel is a square of `scale` pixels. */
  enlarge(scale: number): Bitmap {
    const large = new Bitmap(this.width * scale, this.height * scale);
    for (let y = 0; y < this.height; y++) {
      const start = y * scale * large.width;
      for (let x = 0; x < large.width; x++) large.pixels[start + x] = this.at((x / scale) | 0, y);
      for (let copy = 1; copy < scale; copy++) {
        large.pixels.copyWithin(start + copy * large.width, start, start + large.width);
      }
    }
    return large;
  }
}
