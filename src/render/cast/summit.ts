import type { Level } from '../../world/map/level.ts';

const summits = new WeakMap<Level, number>();

/** The height of the highest thing in a level, before anything has moved. Rays end once they are above it. */
export function summitOf(level: Level): number {
  const summit = summits.get(level) ?? measure(level);
  summits.set(level, summit);
  return summit;
}

function measure({ heights, tiles, cells, width, height }: Level): number {
  if (heights === undefined) return 1;
  const { bottoms, tops, roofs } = heights;
  const isBare = tiles.map(({ walls, door, ceiling }) => !walls && !door && ceiling.isSky);
  let summit = 1;
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      // Open ground has nothing over it, except at the edge of the map, where a wall stands.
      const isInner = x > 0 && y > 0 && x < width - 1 && y < height - 1;
      summit = Math.max(
        summit,
        isInner && isBare[cells[cell]] ? bottoms[cell] : Math.max(tops[cell], roofs[cell]),
      );
    }
  }
  return summit;
}
