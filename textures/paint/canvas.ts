// A small painting kit. Colours are 0xRRGGBB, and CLEAR is no paint at all.

export const CLEAR = -1;
export const INK = 0x140e1c;
export type Shader = (x: number, y: number) => number;
export type Point = readonly [number, number];

const channels = (color: number): number[] => [color >> 16, (color >> 8) & 255, color & 255];
const fromChannels = (values: number[]): number =>
  values.reduce((color, value) => (color << 8) | Math.max(0, Math.min(255, Math.round(value))), 0);

export function blend(from: number, to: number, share: number): number {
  const target = channels(to);
  const amount = Math.max(0, Math.min(1, share));
  return fromChannels(channels(from).map((value, i) => value + (target[i] - value) * amount));
}

/** Lighter towards warm, darker towards cool, as a painter would. Half a step is the finest. */
export function tone(color: number, steps: number): number {
  const step = Math.round(steps * 2) / 2;
  const gains = step > 0 ? [0.17, 0.16, 0.12] : [0.17, 0.165, 0.125];
  return fromChannels(
    channels(color).map((value, i) => value * (1 + gains[i] * step) + Math.max(0, step) * 5),
  );
}

/** One of a row of colours, by a share from 0 to 1. */
export function pick(colors: readonly number[], share: number): number {
  return colors[Math.max(0, Math.min(colors.length - 1, Math.floor(share * colors.length)))];
}

export function gradient(colors: readonly number[], share: number): number {
  const place = Math.max(0, Math.min(0.9999, share)) * (colors.length - 1);
  return blend(colors[Math.floor(place)], colors[Math.floor(place) + 1], place % 1);
}

/** From 0 to 1, the same for the same arguments. */
export function hash(x: number, y: number, seed = 0): number {
  let value =
    Math.imul(x + 101, 0x27d4eb2d) ^ Math.imul(y + 57, 0x165667b1) ^ Math.imul(seed + 3, 0x9e3779b1);
  value = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return ((value ^ (value >>> 16)) >>> 0) / 2 ** 32;
}

export const wrap = (value: number, size: number): number => ((value % size) + size) % size;

/** Smooth noise that repeats every 1 in u and v, with so many bumps across and down. */
export function noise(u: number, v: number, across: number, down: number, seed = 0): number {
  const [x, y] = [u * across, v * down];
  const ease = (value: number): number => wrap(value, 1) ** 2 * (3 - 2 * wrap(value, 1));
  const corner = (dx: number, dy: number): number =>
    hash(wrap(Math.floor(x) + dx, across), wrap(Math.floor(y) + dy, down), seed);
  const row = (dy: number): number => corner(0, dy) + (corner(1, dy) - corner(0, dy)) * ease(x);
  return row(0) + (row(1) - row(0)) * ease(y);
}

export class Canvas {
  readonly pixels: number[];

  constructor(
    readonly width: number,
    readonly height: number,
    shader: Shader = () => CLEAR,
  ) {
    this.pixels = Array.from({ length: width * height }, (_, i) => shader(i % width, Math.floor(i / width)));
  }

  /** Frames side by side. */
  static sheet(frames: readonly Canvas[]): Canvas {
    const [{ width, height }] = frames;
    return new Canvas(width * frames.length, height, (x, y) =>
      frames[Math.floor(x / width)].at(x % width, y),
    );
  }

  at(x: number, y: number): number {
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? CLEAR : this.pixels[y * this.width + x];
  }

  /** Paints wherever the shader does not give CLEAR. */
  paint(shader: Shader): this {
    const layer = new Canvas(this.width, this.height, shader);
    for (const [i, color] of layer.pixels.entries()) if (color !== CLEAR) this.pixels[i] = color;
    return this;
  }

  box(left: number, top: number, width: number, height: number, color: number): this {
    return this.paint((x, y) =>
      x >= left && x < left + width && y >= top && y < top + height ? color : CLEAR,
    );
  }

  /** A box lit from the upper left, or if `depth` is negative, a hollow. */
  plate(left: number, top: number, width: number, height: number, color: number, depth = 1.5): this {
    return this.box(left, top, width, height, tone(color, -depth))
      .box(left, top, width - 1, height - 1, tone(color, depth))
      .box(left + 1, top + 1, width - 2, height - 2, color);
  }

  /** An ellipse, shaded as a ball unless `relief` is 0. */
  ball([cx, cy]: Point, radiusX: number, radiusY: number, color: number, relief = 1): this {
    return this.paint((x, y) => rounded((x + 0.5 - cx) / radiusX, (y + 0.5 - cy) / radiusY, color, relief));
  }

  /** A rounded limb that tapers from one radius to another. */
  limb([ax, ay]: Point, [bx, by]: Point, from: number, to: number, color: number, relief = 1): this {
    return this.paint((x, y) => {
      const along =
        ((x + 0.5 - ax) * (bx - ax) + (y + 0.5 - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
      const share = Math.max(0, Math.min(1, along));
      const radius = from + (to - from) * share;
      return rounded(
        (x + 0.5 - ax - (bx - ax) * share) / radius,
        (y + 0.5 - ay - (by - ay) * share) / radius,
        color,
        relief,
      );
    });
  }

  /** Takes x and y of each corner in turn. */
  polygon(corners: readonly number[], color: number | Shader): this {
    return this.paint((x, y) => {
      let isInside = false;
      for (let i = 0; i < corners.length; i += 2) {
        const [ax, ay, bx, by] = [0, 1, 2, 3].map((offset) => corners[(i + offset) % corners.length]);
        if (ay > y + 0.5 !== by > y + 0.5 && x + 0.5 < ax + ((y + 0.5 - ay) * (bx - ax)) / (by - ay)) {
          isInside = !isInside;
        }
      }
      if (!isInside) return CLEAR;
      return typeof color === 'number' ? color : color(x, y);
    });
  }

  /** Rows of text in which `#` is paint. */
  stamp(left: number, top: number, rows: readonly string[], color: number): this {
    return this.paint((x, y) => (rows[y - top]?.[x - left] === '#' ? color : CLEAR));
  }

  /** A dark line round everything, which keeps a figure readable against any wall. */
  outline(color = INK): this {
    const touches = (x: number, y: number): boolean =>
      [this.at(x - 1, y), this.at(x + 1, y), this.at(x, y - 1), this.at(x, y + 1)].some(
        (other) => other !== CLEAR,
      );
    return this.paint((x, y) => (this.at(x, y) === CLEAR && touches(x, y) ? color : CLEAR));
  }

  /** Pressed down towards the floor, and spread. */
  squashed(height: number, width: number): Canvas {
    const middle = this.width / 2;
    return new Canvas(this.width, this.height, (x, y) =>
      this.at(
        Math.floor(middle + (x + 0.5 - middle) / width),
        Math.floor(this.height - (this.height - y - 0.5) / height),
      ),
    );
  }
}

function rounded(x: number, y: number, color: number, relief: number): number {
  const squared = x * x + y * y;
  if (squared > 1) return CLEAR;
  return tone(
    color,
    Math.round(relief * (2.2 * (-0.45 * x - 0.55 * y + 0.7 * Math.sqrt(1 - squared)) - 1.1)),
  );
}
