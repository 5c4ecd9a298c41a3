import { Bitmap, type Rect } from './bitmap.ts';
import { average, fade, OPAQUE, RGB_MASK } from './color.ts';

/** Enough halvings to bring the largest image down to one texel. */
const LEVELS = 16;

/**
 * An image ready for sampling: premultiplied, so that transparent texels lend no colour to an edge,
 * and with mipmaps. U and V shrink separately, because a wall seen at a slant is squeezed along U
 * alone, and an ordinary mipmap would blur its rows of bricks too. Levels are made on first use.
 */
export class Texture {
  readonly width: number;
  readonly height: number;
  private readonly levels: (Bitmap | undefined)[] = Array<undefined>(LEVELS * LEVELS).fill(undefined);

  /** A `rect` is copied out, so its neighbours in an atlas cannot bleed in at any level. */
  constructor(
    private readonly image: Bitmap,
    private readonly rect: Rect = image.bounds,
  ) {
    this.width = rect.width;
    this.height = rect.height;
  }

  static ofColor(color: number): Texture {
    const image = new Bitmap(1, 1);
    image.pixels[0] = OPAQUE | color;
    return new Texture(image);
  }

  /** The image halved `levelU` times across and `levelV` times down. */
  level(levelU: number, levelV: number): Bitmap {
    return this.levels[levelU * LEVELS + levelV] ?? this.build(levelU, levelV);
  }

  private build(levelU: number, levelV: number): Bitmap {
    const halveU = levelU >= levelV;
    const halveV = levelV >= levelU;
    const level =
      levelU + levelV === 0
        ? premultiply(this.image.crop(this.rect))
        : halve(this.level(halveU ? levelU - 1 : levelU, halveV ? levelV - 1 : levelV), halveU, halveV);
    this.levels[levelU * LEVELS + levelV] = level;
    return level;
  }
}

function premultiply(image: Bitmap): Bitmap {
  const { pixels } = image;
  for (let i = 0; i < pixels.length; i++) {
    const alpha = pixels[i] >>> 24;
    if (alpha < 255) pixels[i] = (alpha << 24) | (fade(pixels[i], alpha) & RGB_MASK);
  }
  return image;
}

function halve(source: Bitmap, across: boolean, down: boolean): Bitmap {
  const width = across ? (source.width + 1) >> 1 : source.width;
  const height = down ? (source.height + 1) >> 1 : source.height;
  const half = new Bitmap(width, height);
  const columns = quarterPoints(source.width, width);
  const rows = quarterPoints(source.height, height);
  const { pixels } = source;
  for (let y = 0, at = 0; y < height; y++) {
    const upper = rows[2 * y] * source.width;
    const lower = rows[2 * y + 1] * source.width;
    for (let x = 0; x < width; x++) {
      const left = columns[2 * x];
      const right = columns[2 * x + 1];
      half.pixels[at++] = average(
        pixels[upper + left],
        pixels[upper + right],
        pixels[lower + left],
        pixels[lower + right],
      );
    }
  }
  return half;
}

/** The source texels under 1/4 and 3/4 of each new texel. An odd size stays centred this way. */
function quarterPoints(sourceSize: number, size: number): Int32Array {
  const points = new Int32Array(2 * size);
  for (let i = 0; i < points.length; i++) points[i] = ((i + 0.5) * sourceSize) / points.length;
  return points;
}
