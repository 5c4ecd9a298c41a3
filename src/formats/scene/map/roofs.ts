import type { Heights, Tile } from '../../../world/map/level.ts';
import { BLANK, type Grid } from './grid.ts';

// How a cell looks from above.
const SKY = 0;
const ROOFED = 1;
const WALL = 2;
/** A door, a window or a diagonal wall: part of a line of walls, with a floor of its own. */
const GAP = 3;

function shapeOf({ walls, door, diagonal, isSeeThrough, isSecret, ceiling }: Tile): number {
  if (walls && !diagonal && !isSeeThrough) return WALL;
  if (walls || (door && (isSecret || !ceiling.isSky))) return GAP;
  return ceiling.isSky ? SKY : ROOFED;
}

/** Gives a roof to each cell whose `roofs` is still NaN, so that buildings close round what is open. */
export function fillRoofs(grid: Grid, cells: Uint8Array, tiles: readonly Tile[], heights: Heights): void {
  const { width, height, characters } = grid;
  const { bottoms, tops, roofs } = heights;
  const shapes = Uint8Array.from(tiles, shapeOf);
  const hasSky = shapes.includes(SKY);

  /** The highest roof among the eight cells round one, of those with a shape from `first` to `last`. */
  const highestRound = (cell: number, first: number, last: number): number => {
    const x = cell % width;
    const y = (cell - x) / width;
    let highest = -Infinity;
    for (let row = Math.max(0, y - 1); row <= y + 1 && row < height; row++) {
      for (let column = Math.max(0, x - 1); column <= x + 1 && column < width; column++) {
        const other = row * width + column;
        const shape = shapes[cells[other]];
        if (shape >= first && shape <= last && roofs[other] > highest) highest = roofs[other];
      }
    }
    return highest;
  };
  const wallAt = (cell: number): number =>
    shapes[cells[cell]] === WALL && characters[cell] !== BLANK && !Number.isNaN(roofs[cell])
      ? roofs[cell]
      : Infinity;
  /** A gap rises to this, so that it leaves no notch in the walls that it stands between. */
  const lowestWallBeside = (cell: number): number => {
    const x = cell % width;
    const lowest = Math.min(
      x > 0 ? wallAt(cell - 1) : Infinity,
      x < width - 1 ? wallAt(cell + 1) : Infinity,
      cell >= width ? wallAt(cell - width) : Infinity,
      cell + width < cells.length ? wallAt(cell + width) : Infinity,
    );
    return lowest < Infinity ? lowest : -Infinity;
  };

  // Each pass builds on the one before.
  for (let cell = 0; cell < cells.length; cell++) if (shapes[cells[cell]] === SKY) roofs[cell] = tops[cell];
  for (let cell = 0; cell < cells.length; cell++) {
    if (shapes[cells[cell]] !== ROOFED) continue;
    const roof = Number.isNaN(roofs[cell]) && hasSky ? highestRound(cell, SKY, SKY) : roofs[cell];
    roofs[cell] = roof > tops[cell] ? roof : tops[cell];
  }
  for (let cell = 0; cell < cells.length; cell++) {
    if (shapes[cells[cell]] !== WALL || !Number.isNaN(roofs[cell])) continue;
    const roof = highestRound(cell, SKY, ROOFED);
    if (roof > -Infinity) roofs[cell] = roof;
  }
  for (let cell = 0; cell < cells.length; cell++) {
    if (shapes[cells[cell]] !== GAP) continue;
    const { door, isSecret, ceiling } = tiles[cells[cell]];
    if (Number.isNaN(roofs[cell])) {
      const flank = lowestWallBeside(cell);
      const isFlush = isSecret && flank > -Infinity;
      const roof = isFlush ? flank : Math.max(flank, highestRound(cell, SKY, door ? SKY : ROOFED));
      roofs[cell] = roof > -Infinity ? roof : tops[cell];
    }
    roofs[cell] = Math.max(roofs[cell], ceiling.isSky ? bottoms[cell] : tops[cell]);
  }
  for (let cell = 0; cell < cells.length; cell++) {
    if (shapes[cells[cell]] !== WALL) continue;
    if (Number.isNaN(roofs[cell])) {
      // The core of a thick wall is as high as its lowest face.
      const roof = characters[cell] === BLANK ? -Infinity : lowestWallBeside(cell);
      roofs[cell] = roof > -Infinity ? roof : 1;
    }
    tops[cell] = roofs[cell];
    bottoms[cell] = Math.min(0, roofs[cell]);
  }
}
