import { Bitmap, type Rect } from './bitmap.ts';
import { alphaOf, average, fade, OPAQUE, RGB_MASK } from './color.ts';

/** Enough halvings to bring the largest image down to one texel. */
const LEVELS = 16;
export const SMALLEST_LEVEL: number = LEVELS - 1;
/**
 * The mip levels of all the textures cut from one image may hold this many times its texels. All the levels
 * of textures that do not overlap come to three times, so only overlapping ones ever lose any.
 */
const MIP_SHARE = 3;
const SPARE_TEXELS = 0x10000;
/** What keeping a level costs beside its texels, counted in texels. */
const LEVEL_OVERHEAD = 64;

/** A rectangle of texels, whose rows begin `stride` apart in `pixels`. */
export interface Texels {
  readonly pixels: Int32Array;
  readonly offset: number;
  readonly stride: number;
  readonly width: number;
  readonly height: number;
  /** For each column, the first row that is not empty, and the row after the last. The sampler fills it in. */
  extents: Int32Array | undefined;
}

type Levels = (Texels | undefined)[];

/**
 * An image ready for sampling: premultiplied, so that transparent texels lend no colour to an edge,
 * and with mipmaps. U and V shrink separately, because a wall seen at a slant is squeezed along U
 * alone, and an ordinary mipmap would blur its rows of bricks too. Levels are made on first use.
 */
export class Texture {
  readonly width: number;
  readonly height: number;
  private readonly levels: Levels = [];

  /** Only texels inside the `rect` are read, so its neighbours in an atlas cannot bleed in at any level. */
  constructor(
    private readonly image: Bitmap,
    private readonly rect: Rect = image.bounds,
  ) {
    this.width = rect.width;
    this.height = rect.height;
  }

  static ofColor(color: number): Texture {
    return new Texture(new Bitmap(1, 1, Int32Array.of(OPAQUE | color)));
  }

  /** The image halved `levelU` times across and `levelV` times down. */
  level(levelU: number, levelV: number): Texels {
    return this.levels[levelU * LEVELS + levelV] ?? this.build(levelU, levelV);
  }

  /** A copy in which `change` has replaced each pixel. */
  recolor(change: (color: number) => number): Texture {
    const { width, height, pixels } = this.image.crop(this.rect);
    return new Texture(new Bitmap(width, height, pixels.map(change)));
  }

  private build(levelU: number, levelV: number): Texels {
    const { image, rect, width, height } = this;
    const atlas = Atlas.of(image);
    if (levelU + levelV === 0) {
      const offset = rect.y * image.width + rect.x;
      return (this.levels[0] = {
        pixels: atlas.pixels,
        offset,
        stride: image.width,
        width,
        height,
        extents: undefined,
      });
    }
    const halveU = levelU >= levelV;
    const halveV = levelV >= levelU;
    const level = halve(
      this.level(halveU ? levelU - 1 : levelU, halveV ? levelV - 1 : levelV),
      halveU,
      halveV,
    );
    atlas.keep(level, this.levels, levelU * LEVELS + levelV);
    return level;
  }
}

/** What the textures that are cut from one image share: its pixels, and a limit on their mip levels. */
class Atlas {
  private static readonly all = new WeakMap<Bitmap, Atlas>();
  private readonly kept: { readonly levels: Levels; readonly index: number; readonly cost: number }[] = [];
  private cost = 0;

  private constructor(readonly pixels: Int32Array) {}

  static of(image: Bitmap): Atlas {
    const atlas = Atlas.all.get(image) ?? new Atlas(premultiplied(image.pixels));
    Atlas.all.set(image, atlas);
    return atlas;
  }

  /** Past the limit the largest levels go: they are mostly steps on the way to the small ones that are drawn. */
  keep(level: Texels, levels: Levels, index: number): void {
    const limit = MIP_SHARE * this.pixels.length + SPARE_TEXELS;
    if (this.cost > limit) {
      this.kept.sort((a, b) => b.cost - a.cost);
      let count = 0;
      for (; this.cost > limit / 2; count++) {
        const dropped = this.kept[count];
        dropped.levels[dropped.index] = undefined;
        this.cost -= dropped.cost;
      }
      this.kept.splice(0, count);
    }
    const cost = level.pixels.length + LEVEL_OVERHEAD;
    levels[index] = level;
    this.kept.push({ levels, index, cost });
    this.cost += cost;
  }
}

/** The same array, unless a pixel is partly transparent. */
function premultiplied(pixels: Int32Array): Int32Array {
  let result = pixels;
  for (let i = 0; i < pixels.length; i++) {
    if (pixels[i] >> 24 === -1 || pixels[i] === 0) continue;
    if (result === pixels) result = pixels.slice();
    const alpha = alphaOf(pixels[i]);
    result[i] = (alpha << 24) | (fade(pixels[i], alpha) & RGB_MASK);
  }
  return result;
}

function halve(source: Texels, across: boolean, down: boolean): Texels {
  const width = across ? (source.width + 1) >> 1 : source.width;
  const height = down ? (source.height + 1) >> 1 : source.height;
  const half = new Int32Array(width * height);
  const columns = quarterPoints(source.width, width);
  const rows = quarterPoints(source.height, height);
  const { pixels, offset, stride } = source;
  for (let y = 0, at = 0; y < height; y++) {
    const upper = offset + rows[2 * y] * stride;
    const lower = offset + rows[2 * y + 1] * stride;
    for (let x = 0; x < width; x++) {
      const left = columns[2 * x];
      const right = columns[2 * x + 1];
      half[at++] = average(
        pixels[upper + left],
        pixels[upper + right],
        pixels[lower + left],
        pixels[lower + right],
      );
    }
  }
  return { pixels: half, offset: 0, stride: width, width, height, extents: undefined };
}

/** The source texels under 1/4 and 3/4 of each new texel. An odd size stays centred this way. */
function quarterPoints(sourceSize: number, size: number): Int32Array {
  const points = new Int32Array(2 * size);
  for (let i = 0; i < points.length; i++) points[i] = ((i + 0.5) * sourceSize) / points.length;
  return points;
}
