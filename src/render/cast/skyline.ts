import type { Level } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';

const BLOCK_BITS = 3;
/** The side of a block, in cells. */
export const BLOCK: number = 1 << BLOCK_BITS;

/** How high a map rises in each block of cells, so that a ray can pass over a whole block at once. */
export class Skyline {
  /** Nothing on the map is higher. Rays end once they are above it. */
  summit: number;
  private readonly across: number;
  private readonly down: number;
  private readonly peaks: Float32Array;
  private revision = -1;

  constructor(private readonly terrain: Terrain) {
    const { level } = terrain;
    const declared = measured.get(level) ?? measure(level);
    measured.set(level, declared);
    this.across = Math.ceil(level.width / BLOCK);
    this.down = Math.ceil(level.height / BLOCK);
    this.peaks = declared.peaks.slice();
    this.summit = declared.summit;
  }

  /** Infinity outside the map, and in the last row and column of blocks, which may reach outside it. */
  peakOf(blockX: number, blockY: number): number {
    const isInside = blockX >= 0 && blockY >= 0 && blockX < this.across - 1 && blockY < this.down - 1;
    return isInside ? this.peaks[blockY * this.across + blockX] : Infinity;
  }

  /** Peaks only ever rise: one that is too high costs a little time, and hides nothing. */
  catchUp(): void {
    const { heights, width, changedAt, revision } = this.terrain;
    if (heights === undefined || revision === this.revision) return;
    for (const [cell, changed] of changedAt) {
      if (changed <= this.revision) continue;
      const peak = Math.max(heights.bottoms[cell], heights.tops[cell], heights.roofs[cell]);
      const block = blockAt(cell % width, Math.floor(cell / width), this.across);
      this.peaks[block] = Math.max(this.peaks[block], peak);
      this.summit = Math.max(this.summit, peak);
    }
    this.revision = revision;
  }
}

function blockAt(x: number, y: number, across: number): number {
  return (y >> BLOCK_BITS) * across + (x >> BLOCK_BITS);
}

/** A level's skyline before anything has moved. */
interface Peaks {
  readonly peaks: Float32Array;
  readonly summit: number;
}

const measured = new WeakMap<Level, Peaks>();

function measure({ heights, tiles, cells, width, height }: Level): Peaks {
  const across = Math.ceil(width / BLOCK);
  const peaks = new Float32Array(across * Math.ceil(height / BLOCK)).fill(heights ? -Infinity : 1);
  if (heights === undefined) return { peaks, summit: 1 };
  const { bottoms, tops, roofs } = heights;
  const isBare = tiles.map(({ walls, door, ceiling }) => !walls && !door && ceiling.isSky);
  let summit = 1;
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      // Open ground has nothing over it, except at the edge of the map, where a wall stands.
      const isOpen = x > 0 && y > 0 && x < width - 1 && y < height - 1 && isBare[cells[cell]];
      const peak = isOpen ? bottoms[cell] : Math.max(bottoms[cell], tops[cell], roofs[cell]);
      const block = blockAt(x, y, across);
      if (peak > peaks[block]) peaks[block] = peak;
      if (peak > summit) summit = peak;
    }
  }
  return { peaks, summit };
}

const skylines = new WeakMap<Terrain, Skyline>();

/** Up to date with the terrain as it is now. */
export function skylineOf(terrain: Terrain): Skyline {
  const skyline = skylines.get(terrain) ?? new Skyline(terrain);
  skylines.set(terrain, skyline);
  skyline.catchUp();
  return skyline;
}
