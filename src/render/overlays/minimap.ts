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
  unseen: 0x07080c,
  lowest: 0x0e1420,
  ground: 0x283040,
  highest: 0x6e6a50,
  wall: 0x7c88a4,
  seeThrough: 0x4c8c8c,
  door: 0x9a6234,
  lift: 0xa060e0,
  harm: 0xd0400c,
  exit: 0x50e678,
  viewer: 0xffffff,
  heading: 0xd8d8d8,
};
/** The most of the picture's width and height that the map takes. */
const SHARE = { across: 0.29, down: 0.38 };
/** A cell is one pixel wide for each this many rows of pixels in the picture. */
const ROWS_PER_SCALE = 48;
/** A floor this far above or below the viewer's has the last colour of its range. */
const HEIGHT_RANGE = 1.5;
/** Leaves the top row of text alone. */
const TOP = 2;

/** Draws what has been seen round the viewer, north up, in the top right corner of the finished picture. */
export function drawMinimap(picture: Bitmap, terrain: Terrain, { explored, viewer, marks }: Chart): void {
  const { level } = terrain;
  const scale = Math.max(1, Math.round(picture.height / ROWS_PER_SCALE));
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

  picture.fillRect(left, TOP, columns * scale, rows * scale, OPAQUE | COLORS.unseen);
  for (let y = north; y < north + rows; y++) {
    for (let x = west; x < west + columns; x++) {
      const cell = y * level.width + x;
      if (!explored.has(cell)) continue;
      mark({ x: x + 0.5, y: y + 0.5 }, scale, cellColor(terrain, x, y, viewer.z));
      const { diagonal } = terrain.tileOf(cell);
      for (let i = 0; diagonal && i < scale * scale; i++) {
        const [across, down] = [((i % scale) + 0.5) / scale, (Math.floor(i / scale) + 0.5) / scale];
        if (clearanceOf(DIAGONALS[diagonal], across, down) <= 1e-9) continue;
        mark({ x: x + across, y: y + down }, 1, floorColor(terrain.floorOf(cell) - viewer.z));
      }
    }
  }
  for (const each of marks) mark(each, scale, each.color);
  // From the middle of the viewer's own pixel, so that the line keeps its shape as they walk.
  const centre = (cells: number): number => (Math.round(cells * scale - scale / 2) + scale / 2) / scale;
  for (let reach = 1; reach <= scale + 1; reach++) {
    const x = centre(viewer.x) + (sine(viewer.angle) * reach) / scale;
    mark(
      { x, y: centre(viewer.y) - (cosine(viewer.angle) * reach) / scale },
      1,
      mix(COLORS.heading, COLORS.ground, (90 * reach) / (scale + 1)),
    );
  }
  mark(viewer, scale, COLORS.viewer);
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
