import type { Mesh } from './mesh.ts';
import type { Projection } from './projection.ts';

/** Framing looks at the map with no more points along a side than this. */
const OVERVIEW_POINTS = 64;

/** The box that a projected map fills, in map cells from its centre. */
export interface Extent {
  readonly middleX: number;
  readonly middleY: number;
  readonly width: number;
  readonly height: number;
}

function overviewOf(mesh: Mesh): Mesh {
  return Math.max(mesh.columns, mesh.rows) > OVERVIEW_POINTS ? overviewOf(mesh.coarser) : mesh;
}

/**
 * Files use any unit for height. This makes the relief a fair share of the map's size, less if it is
 * jagged.
 */
export function readableHeightScale(mesh: Mesh): number {
  const { map, heights, columns, spacing } = overviewOf(mesh);
  if (map.max === map.min) return 1;
  const size = Math.max(map.columns, map.rows);
  const share = Math.max(0.1, 0.22 - size / 1000);
  let climb = 0;
  for (let point = 0; point < heights.length; point++) {
    if (point % columns > 0) climb += Math.abs(heights[point] - heights[point - 1]) || 0;
  }
  const meanSlope = climb / heights.length / spacing;
  return Math.min((share * size) / (map.max - map.min), 0.45 / meanSlope);
}

export function extentOf(mesh: Mesh, projection: Projection, heightScale: number): Extent {
  const { map, heights, columns, spacingX, spacingY } = overviewOf(mesh);
  const xs: number[] = [];
  const ys: number[] = [];
  for (const [point, height] of heights.entries()) {
    if (Number.isNaN(height)) continue;
    const [x, y] = projection.project([
      (point % columns) * spacingX - (map.columns - 1) / 2,
      Math.floor(point / columns) * spacingY - (map.rows - 1) / 2,
      (height - (map.min + map.max) / 2) * heightScale,
    ]);
    xs.push(x);
    ys.push(y);
  }
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return {
    middleX: (left + right) / 2,
    middleY: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}
