import type { Bitmap } from '../../image/bitmap.ts';
import { mix, OPAQUE } from '../../image/color.ts';
import { clamp } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Point } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { clearanceOf, DIAGONALS } from '../cast/sides.ts';
import { tintOf } from '../view/tint.ts';
import type { Chart } from '../view/view.ts';

/** Only the viewer is white, so that no door or key can be taken for them. */
const COLORS = {
  outline: 0x07080c,
  lowest: 0x101828,
  ground: 0x343c50,
  highest: 0x807850,
  wall: 0x98a4c0,
  seeThrough: 0x4c8c8c,
  door: 0x9a6234,
  lift: 0xa060e0,
  harm: 0xd0400c,
  exit: 0x50e678,
  viewer: 0xffffff,
};
/** The most of the picture's width and height that the map takes. What has not been seen takes none. */
const SHARE = { across: 0.28, down: 0.38 };
/** In pixels. A cell gains one for each so many rows of the picture. */
const SMALLEST_CELL = 2;
const ROWS_PER_SCALE = 40;
/** A floor this far above or below the viewer's has the last colour of its range. */
const HEIGHT_RANGE = 1.5;
const MARK_SIZE = 2;
/** How far from the viewer the dots that show their heading lie. */
const HEADING_PIXELS = [1.6, 2.6];
/** Leaves the top row of text alone. */
const TOP = 2;

/** Draws what has been seen round the viewer, north up, in the top right corner of the finished picture. */
export function drawMinimap(picture: Bitmap, terrain: Terrain, { explored, viewer, marks }: Chart): void {
  const { level } = terrain;
  const scale = Math.max(SMALLEST_CELL, Math.floor(picture.height / ROWS_PER_SCALE));
  const columns = Math.min(level.width, Math.floor((picture.width * SHARE.across) / scale));
  const rows = Math.min(level.height, Math.floor((picture.height * SHARE.down) / scale));
  const west = clamp(Math.floor(viewer.x) - (columns >> 1), 0, level.width - columns);
  const north = clamp(Math.floor(viewer.y) - (rows >> 1), 0, level.height - rows);
  const left = picture.width - columns * scale - 1;
  const mark = ({ x, y }: Point, size: number, color: number): void => {
    if (x < west || y < north || x >= west + columns || y >= north + rows) return;
    const pixel = (cells: number): number => Math.round(cells * scale - size / 2);
    picture.fillRect(left + pixel(x - west), TOP + pixel(y - north), size, size, OPAQUE | color);
  };

  const seen: Point[] = [];
  for (let y = north; y < north + rows; y++) {
    for (let x = west; x < west + columns; x++) if (explored.has(y * level.width + x)) seen.push({ x, y });
  }
  for (const { x, y } of seen) mark({ x: x + 0.5, y: y + 0.5 }, scale + 2, COLORS.outline);
  for (const { x, y } of seen) {
    mark({ x: x + 0.5, y: y + 0.5 }, scale, cellColor(terrain, x, y, viewer.z));
    const { diagonal } = terrain.tileAt(x, y);
    for (let i = 0; diagonal && i < scale * scale; i++) {
      const [across, down] = [((i % scale) + 0.5) / scale, (Math.floor(i / scale) + 0.5) / scale];
      if (clearanceOf(DIAGONALS[diagonal], across, down) < 0.5 / scale) continue;
      mark({ x: x + across, y: y + down }, 1, floorColor(terrain.floorOf(y * level.width + x) - viewer.z));
    }
  }
  for (const each of marks) mark(each, MARK_SIZE, each.color);
  // From the middle of the viewer's mark, so that the line keeps its shape as they walk.
  const [x, y] = [viewer.x, viewer.y].map((cells) => Math.round(cells * scale) / scale);
  for (const reach of HEADING_PIXELS) {
    mark(
      { x: x + (sine(viewer.angle) * reach) / scale, y: y - (cosine(viewer.angle) * reach) / scale },
      1,
      COLORS.viewer,
    );
  }
  mark(viewer, MARK_SIZE, COLORS.viewer);
}

function cellColor(terrain: Terrain, x: number, y: number, viewerZ: number): number {
  const cell = y * terrain.width + x;
  const tile = terrain.tileOf(cell);
  const floor = floorColor(terrain.floorOf(cell) - viewerZ);
  if (tile.isExit) return COLORS.exit;
  if (tile.walls) return tile.isSeeThrough ? COLORS.seeThrough : COLORS.wall;
  if (tile.door && tile.isSecret) return terrain.doors.openness(x, y) === 0 ? COLORS.wall : floor;
  if (tile.door) {
    return mix(tile.lock ? tintOf(tile.door) : COLORS.door, floor, terrain.doors.isPassable(x, y) ? 140 : 0);
  }
  if (tile.hurts > 0) return COLORS.harm;
  if (tile.isBarrier) return mix(tintOf(tile.floor), 0, 90);
  return tile.elevator === undefined ? floor : COLORS.lift;
}

function floorColor(rise: number): number {
  const weight = Math.min(256, (Math.abs(rise) / HEIGHT_RANGE) * 256) | 0;
  return mix(COLORS.ground, rise > 0 ? COLORS.highest : COLORS.lowest, weight);
}
