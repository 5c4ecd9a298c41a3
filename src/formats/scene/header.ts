import { Bitmap } from '../../image/bitmap.ts';
import { alphaOf, OPAQUE } from '../../image/color.ts';
import { plainThing, plainWeapon, type Weapon } from '../../world/map/kinds.ts';
import { colorMaterial, type Material } from '../../world/map/material.ts';
import { bundledPath } from '../bundled.ts';
import { type Line, type Report } from '../diagnostics.ts';
import { findFile } from '../find-file.ts';
import type { ImageStore } from '../images/image-store.ts';
import { Words } from '../words.ts';
import { type Entry, readClassicKeys, unknownKey } from './classic-keys.ts';
import { type Legend, readCell } from './legend.ts';
import { Materials } from './materials.ts';
import type { Keyword, SortedLines } from './sort-lines.ts';

/** In the order of `Tile.walls`. */
const WALL_KEYS = { NO: 'north', EA: 'east', SO: 'south', WE: 'west' };
const LOOKS_LIKE_PATH = /[/\\]|\.[a-z]{3}/i;
/** Where one image ends and another starts on a line that names several. */
const BETWEEN_IMAGES = /(?<=\.(?:xpm|png))[\s,;]+/i;
const STAND_IN = colorMaterial(0x707070);

/** Everything that a scene says above its grid. */
export class Header {
  readonly legend: Legend = new Map();
  title: string | undefined;
  next: { readonly path: string; readonly line: Line } | undefined;
  ambient = 0xffffff;
  shade = 0.5;
  fog = 0.1;
  weapon: Weapon | undefined;
  private avatarMaterial: Material | undefined;
  private readonly materials: Materials;
  private readonly entries: Map<string, Entry>;

  constructor(
    lines: SortedLines,
    private readonly store: ImageStore,
    private readonly report: Report,
    private readonly strict: boolean,
  ) {
    this.materials = new Materials(store, report);
    this.entries = readClassicKeys(lines.keys, report, strict);
    // Materials go first, so that any line may use one that is declared below it.
    const rank = (keyword: Keyword): number => ({ material: 0, clip: 1 })[keyword as string] ?? 2;
    for (const { keyword, line } of lines.statements.toSorted((a, b) => rank(a.keyword) - rank(b.keyword))) {
      if (strict) report.error(unknownKey(keyword, strict), line);
      // Another project's private WEAPON or FOG line is no reason to refuse its scene.
      else {
        report.attempt(
          () => this.readStatement(keyword, line),
          /^\s*[A-Z]+\b/.test(line.text) ? 'warning' : 'error',
        );
      }
    }
    this.addClassicCells();
  }

  get avatar(): () => Material {
    return () => (this.avatarMaterial ??= this.builtInAvatar());
  }

  get spareWeapon(): () => Weapon {
    return () => plainWeapon('cannon', this.builtIn('cannon.xpm'));
  }

  /** A door that has no image of its own. Read only if the grid has one. */
  addDefaultDoor(): void {
    if (!this.strict && !this.legend.has('D')) this.legend.set('D', { door: this.builtIn('door.xpm') });
  }

  private readStatement(keyword: Keyword, line: Line): void {
    const { materials } = this;
    const words = new Words(line);
    words.word('a key');
    const readers: Record<Keyword, () => unknown> = {
      include: () => words.rest('a file'),
      next: () => (this.next = { path: findFile(words), line }),
      title: () => (this.title = words.rest('a title').slice(0, 60)),
      shade: () => (this.shade = words.number('shade', 0, 1)),
      fog: () => (this.fog = words.number('fog', 0, 10)),
      ambient: () => (this.ambient = words.color()),
      material: () => materials.readMaterial(words),
      clip: () => materials.readClip(words),
      cell: () => readCell(words, materials, this.legend),
      avatar: () => (this.avatarMaterial = materials.use(words)),
      weapon: () => {
        const weapon = { ...plainWeapon('weapon', materials.use(words)) };
        words.options({
          damage: () => (weapon.damage = words.integer('damage', 1, 10_000)),
          reload: () => (weapon.reload = words.integer('reload', 1, 600)),
        });
        this.weapon = weapon;
      },
    };
    readers[keyword]();
    if (keyword !== 'clip') words.end();
  }

  /** Cells 1, 0, 2 and D mean what cub3D's keys say, unless a `cell` line has said otherwise. */
  private addClassicCells(): void {
    const { legend } = this;
    const wall = legend.get('1') ?? {};
    const open = legend.get('0') ?? {};
    wall.walls ??= Object.entries(WALL_KEYS).map(
      ([key, side]) => this.required(key, `the texture seen when looking ${side}`) ?? STAND_IN,
    );
    open.floor ??= this.flat('F', 'floor');
    open.ceiling ??= this.flat('C', 'ceiling');
    legend.set('1', wall).set('0', open);
    if (this.entries.has('S') && !legend.has('2')) {
      const material = this.fromEntry('S') ?? this.builtIn('barrel.xpm');
      legend.set('2', { thing: plainThing(material) });
    }
    const door = legend.has('D') ? undefined : this.fromEntry('D');
    if (door) legend.set('D', { door });
  }

  private flat(key: string, surface: string): Material {
    const textured = this.fromEntry(`${key}T`);
    const plain = textured ? this.fromEntry(key) : this.required(key, `the colour of the ${surface}`);
    return textured ?? plain ?? STAND_IN;
  }

  private required(key: string, meaning: string): Material | undefined {
    if (!this.entries.has(key)) this.report.error(`missing key ${key}, ${meaning}`);
    return this.fromEntry(key);
  }

  private fromEntry(key: string): Material | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    const { value, line, index } = entry;
    const isFlat = key === 'F' || key === 'C';
    const isColor = isFlat && (this.strict || !LOOKS_LIKE_PATH.test(value));
    const read = (): Material => {
      const words = new Words(line, index);
      words.index = index;
      if (value === '') {
        throw words.problem(`${key} needs ${isFlat ? 'a colour, R,G,B' : 'the path of an image'}`);
      }
      if (this.materials.has(value)) return this.materials.use(words);
      if (isColor) return colorMaterial(words.color(value));
      const paths = value.split(BETWEEN_IMAGES).slice(0, key === 'S' ? 64 : 1);
      const images = paths.map((path) => this.materials.image(words, unquote(path)));
      return this.materials.fromImages(key === 'S' ? images.map(withoutBackdrop) : images);
    };
    return this.report.attempt(read, isColor || key in WALL_KEYS ? 'error' : 'warning');
  }

  private builtIn(name: string): Material {
    return this.materials.fromImages([this.store.load(bundledPath(`textures/${name}`)).image as Bitmap]);
  }

  private builtInAvatar(): Material {
    const materials = new Materials(this.store, this.report);
    const statement = (text: string): Words =>
      new Words({ file: bundledPath('textures/.'), number: 1, text });
    materials.readMaterial(statement('avatar textures/ranger.xpm sheet 8x1 frames 0'));
    for (const clip of ['run frames 1-4 ticks 8', 'attack frames 5', 'death frames 6-7']) {
      materials.readClip(statement(`avatar ${clip}`));
    }
    return materials.use(statement('avatar'));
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
