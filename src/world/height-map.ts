/** A grid of heights, row by row. */
export interface HeightMap {
  readonly columns: number;
  readonly rows: number;
  /** NaN where there is no point: past the end of a short row, or where the file marks missing data. */
  readonly heights: Float32Array;
  /** Opaque colours where the file gives them and 0 elsewhere; undefined if it gives none. */
  readonly colors: Int32Array | undefined;
  readonly min: number;
  readonly max: number;
}
