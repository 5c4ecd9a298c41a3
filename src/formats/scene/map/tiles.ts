import type { Corner, Tile } from '../../../world/map/level.ts';
import type { Material } from '../../../world/map/material.ts';
import { Problem } from '../../diagnostics.ts';
import type { CellKind, Legend } from '../header/cells.ts';

export const WALL_TILE = 0;
export const FLOOR_TILE = 1;
/** A cell holds its tile's index in one byte. */
const TILES_LIMIT = 256;

/** What a cell's neighbours add to its kind. */
interface Setting {
  /** The index of a tile that lends whatever the kind does not say about its floor and ceiling. */
  readonly ground?: number | undefined;
  readonly corner?: Corner | undefined;
  readonly isInSecret?: boolean;
}

/** The level's tiles: one for each way that a character turns out, given its ground and its corner. */
export class TileSet {
  readonly tiles: Tile[] = [];
  private readonly walls: readonly Material[];
  private readonly open: CellKind;
  private readonly byKind = new Map<CellKind, Map<string, number>>();
  private readonly numbers = new Map<unknown, number>();
  private readonly byContent = new Map<string, number>();

  constructor(legend: Legend) {
    this.walls = legend.get('1')?.walls as Material[];
    this.open = legend.get('0') as CellKind;
    // The outside must hide what is beyond it, whatever cell 1 is like.
    this.indexOf({ walls: this.walls });
    this.indexOf(this.open);
  }

  indexOf(kind: CellKind, setting: Setting = {}): number {
    const known = this.byKind.get(kind) ?? new Map<string, number>();
    const key = `${setting.ground} ${setting.corner} ${setting.isInSecret}`;
    const index = known.get(key) ?? this.add(this.build(kind, setting));
    this.byKind.set(kind, known.set(key, index));
    return index;
  }

  private build(kind: CellKind, { ground: lender, corner, isInSecret = false }: Setting): Tile {
    const ground = lender === undefined ? undefined : this.tiles[lender];
    const isOnGround = !kind.walls && !kind.door && !kind.floor;
    return {
      walls: kind.walls,
      diagonal: corner,
      door: kind.door,
      lock: kind.lock,
      isSealed: kind.isSealed ?? false,
      isSecret: kind.isSecret ?? isInSecret,
      isSeeThrough: kind.isSeeThrough ?? false,
      isBars: kind.isBars ?? false,
      floor: (kind.floor ?? ground?.floor ?? this.open.floor) as Material,
      ceiling: (kind.ceiling ?? ground?.ceiling ?? this.open.ceiling) as Material,
      sides: kind.side ? Array<Material>(4).fill(kind.side) : (ground?.sides ?? this.walls),
      isBarrier: kind.isBarrier ?? false,
      isExit: kind.isExit ?? false,
      hurts: kind.hurts ?? (isOnGround ? ground?.hurts : 0) ?? 0,
      sign: kind.sign,
      elevator: kind.elevator,
    };
  }

  /** Tiles that are alike share an index: a hundred kinds of marker on grass are all grass. */
  private add(tile: Tile): number {
    const numberOf = (value: unknown): number => {
      if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
      return this.numbers.get(value) as number;
    };
    const content = Object.values(tile)
      .map((value) => (Array.isArray(value) ? value.map(numberOf).join(' ') : numberOf(value)))
      .join();
    const index = this.byContent.get(content) ?? this.tiles.push(tile) - 1;
    if (index >= TILES_LIMIT) {
      throw new Problem(
        `the map has more kinds of cell than the limit of ${TILES_LIMIT}; a diagonal wall or a sign counts once for each floor that it stands on`,
      );
    }
    this.byContent.set(content, index);
    return index;
  }
}
