import { Bitmap } from '../image/bitmap.ts';
import { drawColumn, drawRow, FULL_LIGHT, type Lighting, type Mapping } from '../image/sampler.ts';
import type { Texture } from '../image/texture.ts';

/** The sampler as `Raycaster` calls it. Both go once the game screen draws through `Viewport`. */
export class Span {
  offset = 0;
  stride = 1;
  count = 0;
  u = 0;
  v = 0;
  stepU = 0;
  stepV = 0;
  footprintU = 0;
  footprintV = 0;
  blend = false;
  x = 0;
  y = 0;
  private light: Lighting = FULL_LIGHT;
  private end: Lighting = FULL_LIGHT;

  setLight(red: number, green: number, blue: number): void {
    this.light = this.end = { red, green, blue };
  }

  setEndLight(red: number, green: number, blue: number): void {
    this.end = { red, green, blue };
  }

  draw(target: Int32Array, texture: Texture, mapping: Mapping, seconds: number): void {
    this.x = this.offset;
    const paint = { texture, mapping, seconds, blends: this.blend };
    (this.stride === 1 ? drawRow : drawColumn)(
      new Bitmap(this.stride, 1, target),
      this,
      paint,
      this.light,
      this.end,
    );
  }
}
