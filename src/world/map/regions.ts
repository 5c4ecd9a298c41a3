/** Splits cells into the groups that touch side by side and are alike. */
export function regionsOf(
  cells: Iterable<number>,
  width: number,
  areAlike: (a: number, b: number) => boolean = () => true,
): number[][] {
  const left = new Set(cells);
  const regions: number[][] = [];
  for (const first of left) {
    const region = [first];
    left.delete(first);
    for (const cell of region) {
      for (const other of neighboursOf(cell, width)) {
        if (left.has(other) && areAlike(cell, other) && left.delete(other)) region.push(other);
      }
    }
    regions.push(region);
  }
  return regions;
}

/** West, east, north and south. */
export const neighboursOf = (cell: number, width: number): number[] => [
  cell - 1,
  cell + 1,
  cell - width,
  cell + width,
];

/** The cells whose tile passes a test. It costs nothing if no tile does, however large the map. */
export function cellsWhere<Tile>(
  { cells, tiles }: { readonly cells: ArrayLike<number>; readonly tiles: readonly Tile[] },
  test: (tile: Tile) => boolean,
): number[] {
  const passes = tiles.map(test);
  const found: number[] = [];
  if (!passes.includes(true)) return found;
  for (let cell = 0; cell < cells.length; cell++) if (passes[cells[cell]]) found.push(cell);
  return found;
}
