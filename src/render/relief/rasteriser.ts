import type { Bitmap } from '../../image/bitmap.ts';
import { blueOf, greenOf, mix, OPAQUE, redOf, rgb } from '../../image/color.ts';

/** A point on the screen, in samples. Greater `z` is nearer. */
export class Vertex {
  x = 0;
  y = 0;
  z = 0;
  color = 0;
}

/**
 * A surface is pushed back by its slope, so that its own lines win against it. This is the most, in
 * pens.
 */
const GREATEST_OFFSET = 12;

/**
 * Draws lines and triangles with a depth buffer. Both are clipped first, so what is off the screen
 * costs nothing.
 */
export class Rasteriser {
  /** The thickness of a thin line, in samples. */
  readonly pen: number;
  private readonly depths: Float32Array;

  /** `supersampling` is the framebuffer's. Lines are as thick in pixels whatever it is. */
  constructor(
    readonly target: Bitmap,
    supersampling = 2,
  ) {
    this.pen = supersampling / 2;
    this.depths = new Float32Array(target.pixels.length);
  }

  clear(color: number): void {
    this.target.pixels.fill(color);
    this.depths.fill(-Infinity);
  }

  /** Bresenham's line, one or two pens thick, blended from one end's colour to the other's. */
  line(from: Vertex, to: Vertex, isThick: boolean): void {
    const { width, height } = this.target;
    const deltaX = to.x - from.x;
    const deltaY = to.y - from.y;
    // Liang and Barsky's clip: the part of the line from `enter` to `leave` is on the screen.
    const enter = Math.max(0, entry(from.x, deltaX, width), entry(from.y, deltaY, height));
    const leave = Math.min(1, 1 - entry(to.x, -deltaX, width), 1 - entry(to.y, -deltaY, height));
    if (!(enter <= leave)) return;
    let x = within(from.x + deltaX * enter, width);
    let y = within(from.y + deltaY * enter, height);
    const endX = within(from.x + deltaX * leave, width);
    const endY = within(from.y + deltaY * leave, height);
    const across = Math.abs(endX - x);
    const down = Math.abs(endY - y);
    const steps = Math.max(across, down);
    const beside = across >= down ? width : 1;
    const thickness = isThick ? 2 * this.pen : this.pen;
    for (let step = 0, error = across - down; step <= steps; step++) {
      const along = enter + ((leave - enter) * step) / Math.max(1, steps);
      const z = from.z + (to.z - from.z) * along;
      const color = mix(from.color, to.color, (along * 256) | 0);
      this.plot(y * width + x, z, color);
      for (let i = 1; i < thickness && x >= i && y >= i; i++) this.plot(y * width + x - i * beside, z, color);
      const doubled = 2 * error;
      if (doubled > -down) {
        error -= down;
        x += endX < x ? -1 : 1;
      }
      if (doubled < across) {
        error += across;
        y += endY < y ? -1 : 1;
      }
    }
  }

  /** Fills a triangle with its corners' colours blended, times `brightness`, plus the colour `base`. */
  triangle(a: Vertex, b: Vertex, c: Vertex, brightness: number, base: number): void {
    const { pixels, width, height } = this.target;
    const { depths } = this;
    const top = Math.max(0, Math.ceil(Math.min(a.y, b.y, c.y) - 0.5));
    const bottom = Math.min(height, Math.ceil(Math.max(a.y, b.y, c.y) - 0.5));
    const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (top >= bottom || area === 0) return;
    // A sample's shares of b and of c change evenly across the screen.
    const bPerX = (c.y - a.y) / area;
    const bPerY = (a.x - c.x) / area;
    const cPerX = (a.y - b.y) / area;
    const cPerY = (b.x - a.x) / area;
    const zOfB = b.z - a.z;
    const zOfC = c.z - a.z;
    const slope = Math.abs(bPerX * zOfB + cPerX * zOfC) + Math.abs(bPerY * zOfB + cPerY * zOfC);
    const zOfA = a.z - Math.min(GREATEST_OFFSET, 2 * slope + 1) * this.pen;

    for (let y = top | 0; y < bottom; y++) {
      const middle = y + 0.5;
      let left = Infinity;
      let right = -Infinity;
      for (let edge = 0, from = c, to = a; edge < 3; edge++, from = to, to = edge === 1 ? b : c) {
        if (from.y <= middle === to.y <= middle) continue;
        const x = from.x + ((middle - from.y) * (to.x - from.x)) / (to.y - from.y);
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
      const end = Math.min(width, right - 0.5);
      for (let x = Math.min(width, Math.max(0, Math.ceil(left - 0.5))) | 0; x < end; x++) {
        const ofB = (x + 0.5 - a.x) * bPerX + (middle - a.y) * bPerY;
        const ofC = (x + 0.5 - a.x) * cPerX + (middle - a.y) * cPerY;
        const z = zOfA + ofB * zOfB + ofC * zOfC;
        const at = y * width + x;
        if (z < depths[at]) continue;
        depths[at] = z;
        const ofA = 1 - ofB - ofC;
        const red = (redOf(a.color) * ofA + redOf(b.color) * ofB + redOf(c.color) * ofC) * brightness;
        const green = (greenOf(a.color) * ofA + greenOf(b.color) * ofB + greenOf(c.color) * ofC) * brightness;
        const blue = (blueOf(a.color) * ofA + blueOf(b.color) * ofB + blueOf(c.color) * ofC) * brightness;
        pixels[at] = OPAQUE | (base + rgb(red & 255, green & 255, blue & 255));
      }
    }
  }

  private plot(at: number, z: number, color: number): void {
    if (z < this.depths[at]) return;
    this.depths[at] = z;
    this.target.pixels[at] = color;
  }
}

/** The share of a step from `start` after which it is between 0 and `size`. */
function entry(start: number, step: number, size: number): number {
  if (start < 0) return step > 0 ? -start / step : Infinity;
  if (start > size) return step < 0 ? (size - start) / step : Infinity;
  return 0;
}

const within = (value: number, size: number): number => Math.max(0, Math.min(size - 1, value)) | 0;
