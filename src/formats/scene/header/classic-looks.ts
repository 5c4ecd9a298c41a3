import { Bitmap } from '../../../image/bitmap.ts';
import { alphaOf, OPAQUE } from '../../../image/color.ts';
import { colorMaterial, type Material } from '../../../world/map/material.ts';
import { bundledPath } from '../../bundled.ts';
import { type Line, quote } from '../../diagnostics.ts';
import { Words } from '../../words.ts';
import type { Context } from '../context.ts';
import { type Entry, readClassicKeys } from './classic-keys.ts';
import type { Materials } from './materials.ts';

/** In the order of `Tile.walls`. */
const WALL_KEYS = { NO: 'north', EA: 'east', SO: 'south', WE: 'west' };
const LOOKS_LIKE_PATH = /[/\\]|\.[a-z]{3}/i;
/** Where one image ends and another starts on a line that names several. */
const BETWEEN_IMAGES = /(?<=\.(?:xpm|xpm42|png|bmp|jpe?g)["']?)[\s,;]+/i;
const MOST_SPRITE_FRAMES = 64;
const STAND_IN = colorMaterial(0x707070);

/** The materials that cub3D's own keys give. Each is read once, and only if the scene needs it. */
export class ClassicLooks {
  private readonly entries: Map<string, Entry>;
  private readonly known = new Map<string, Material>();

  constructor(
    keys: readonly Line[],
    private readonly materials: Materials,
    private readonly context: Context,
  ) {
    this.entries = readClassicKeys(keys, context.report, context.strict);
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  walls(): Material[] {
    return Object.entries(WALL_KEYS).map(
      ([key, side]) => this.required(key, `the texture seen when looking ${side}`) ?? STAND_IN,
    );
  }

  flat(key: 'F' | 'C'): Material {
    const textured = this.fromEntry(`${key}T`);
    const meaning = `the colour of the ${key === 'F' ? 'floor' : 'ceiling'}`;
    const plain = textured ? this.fromEntry(key) : this.required(key, meaning);
    return textured ?? plain ?? STAND_IN;
  }

  door(): Material {
    return this.orBuiltIn('D', 'door.xpm');
  }

  sprite(): Material {
    return this.orBuiltIn('S', 'barrel.xpm');
  }

  private orBuiltIn(key: string, name: string): Material {
    const builtIn = (): Bitmap => this.context.store.load(bundledPath(`textures/${name}`)).image as Bitmap;
    const material = this.known.get(key) ?? this.fromEntry(key) ?? this.materials.fromImages([builtIn()]);
    this.known.set(key, material);
    return material;
  }

  private required(key: string, meaning: string): Material | undefined {
    if (!this.has(key)) this.context.report.error(`missing key ${key}, ${meaning}`);
    return this.fromEntry(key);
  }

  private fromEntry(key: string): Material | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    const { value, line, index } = entry;
    const isFlat = key === 'F' || key === 'C';
    const isColor = isFlat && (this.context.strict || !LOOKS_LIKE_PATH.test(value));
    const read = (): Material => {
      const words = new Words(line, index);
      words.index = index;
      if (value === '') {
        throw words.problem(`${key} needs ${isFlat ? 'a colour, R,G,B' : 'the path of an image'}`);
      }
      if (this.materials.has(value)) return this.materials.use(words);
      return isColor ? colorMaterial(words.color(value)) : this.fromImages(entry, words);
    };
    return this.context.report.attempt(read, isColor || key in WALL_KEYS ? 'error' : 'warning', line);
  }

  private fromImages({ key, value, line, index }: Entry, words: Words): Material {
    const { report, strict } = this.context;
    const [first, ...others] = value.split(BETWEEN_IMAGES).filter((path) => path !== '');
    if (strict && value !== first) {
      throw words.problem(`${key} takes one path, and nothing may follow it`);
    }
    const stray = key === 'S' ? undefined : others.find((path) => !LOOKS_LIKE_PATH.test(path));
    if (stray) {
      report.warn(`unexpected ${quote(stray)} after the path`, line, index + value.lastIndexOf(stray));
    }
    const paths = key === 'S' ? [first, ...others].slice(0, MOST_SPRITE_FRAMES) : [first];
    const images = paths.map((path) => this.materials.image(words, strict ? path : unquote(path)));
    return this.materials.fromImages(key === 'S' ? images.map(withoutBackdrop) : images);
  }
}

const unquote = (path: string): string => path.replace(/^(["'])(.*)\1$/, '$2');

/**
 * MiniLibX has no transparency, so cub3D sprites stand on a flat colour, usually black, that the game
 * skips.
 */
function withoutBackdrop(image: Bitmap): Bitmap {
  const { pixels, width, height } = image;
  const backdrop = pixels[0];
  const isKeyColor =
    (backdrop | OPAQUE) === OPAQUE || pixels.subarray(0, width).every((pixel) => pixel === backdrop);
  const isPlain = pixels.every((pixel) => pixel === backdrop);
  if (!isKeyColor || isPlain || pixels.some((pixel) => alphaOf(pixel) < 255)) return image;
  const cutOut = new Bitmap(width, height);
  cutOut.pixels.set(pixels.map((pixel) => (pixel === backdrop ? 0 : pixel)));
  return cutOut;
}
