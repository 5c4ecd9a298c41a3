import { clamp } from '../math/scalar.ts';
import type { Material } from '../world/map/material.ts';
import { EAST, NORTH, SOUTH, WEST } from '../world/map/ray.ts';
import type { World } from '../world/world.ts';
import { type Brush, fogAt } from './brush.ts';
import { type Camera, stagger } from './camera.ts';
import type { Lightmap } from './lightmap.ts';

/** What the walls cover in each column. Floors fill the rest, and sprites test against the distance. */
export class WallColumns {
  readonly distances: Float64Array;
  /** The first row of wall, and the first row below it. */
  readonly tops: Int32Array;
  readonly bottoms: Int32Array;

  constructor(width: number) {
    this.distances = new Float64Array(width);
    this.tops = new Int32Array(width);
    this.bottoms = new Int32Array(width);
  }
}

/** One ray a column. A wall is upright and at one distance all the way down, so a column is one span. */
export function drawWalls(
  world: World,
  camera: Camera,
  lightmap: Lightmap,
  brush: Brush,
  columns: WallColumns,
): void {
  const { level, ray } = world;
  const { width, height, focal, horizon, aheadX, aheadY } = camera;
  const { span } = brush;
  // Beyond this a wall is under half a sample high, and a ray across a huge map need not look for it.
  const furthest = 2 * focal + 1;
  span.blend = false;
  span.stride = width;
  span.stepU = 0;
  for (let column = 0; column < width; column++) {
    const slope = camera.slopeAt(column + 0.5);
    const rayX = aheadX - aheadY * slope;
    const rayY = aheadY + aheadX * slope;
    if (!ray.cast(camera, rayX, rayY, furthest)) {
      columns.distances[column] = furthest;
      columns.tops[column] = columns.bottoms[column] = 0;
      continue;
    }
    const { facing, tile } = ray;
    const distance = Math.max(ray.distance, 1e-4);
    const wallHeight = focal / distance;
    // Measured from this column's first sample. V starts where the screen clips the wall, not at its top.
    const wallTop = horizon - wallHeight / 2 - stagger(column);
    const top = clamp(Math.ceil(wallTop), 0, height) | 0;
    const bottom = clamp(Math.ceil(wallTop + wallHeight), 0, height) | 0;
    columns.distances[column] = distance;
    columns.tops[column] = top;
    columns.bottoms[column] = bottom;
    if (top === bottom) continue;

    const isNorthSouth = facing === NORTH || facing === SOUTH;
    span.offset = top * width + column;
    span.count = bottom - top;
    span.u = clamp(ray.u, 0, 0.99999);
    span.v = (top - wallTop) / wallHeight;
    span.stepV = span.footprintV = 1 / wallHeight;
    span.footprintU = span.stepV / Math.abs(isNorthSouth ? rayY : rayX);

    // A wall is lit by the open cell in front of it; a door stands inside its own.
    const back = tile.walls ? 1 : 0;
    const litX = ray.cellX + (facing === EAST ? -back : facing === WEST ? back : 0);
    const litY = ray.cellY + (facing === SOUTH ? -back : facing === NORTH ? back : 0);
    lightmap.measure(litX, litY, camera.x + rayX * distance, camera.y + rayY * distance);
    brush.load(tile.walls ? tile.walls[facing] : (tile.door as Material));
    brush.light(lightmap, (isNorthSouth ? level.shade : 1) * fogAt(distance, level.fog));
    brush.paint();
  }
}
