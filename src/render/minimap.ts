import type { Bitmap } from '../image/bitmap.ts';
import { mix, OPAQUE } from '../image/color.ts';
import { clamp } from '../math/scalar.ts';
import { cosine, sine } from '../math/trig.ts';
import type { Player } from '../world/actors/player.ts';
import { type Level, type Point, tileAt } from '../world/map/level.ts';
import type { Material } from '../world/map/material.ts';
import type { World } from '../world/world.ts';

const COLORS = {
  ground: 0x10131c,
  wall: 0x8894ad,
  rock: 0x2a3040,
  door: 0xc89650,
  exit: 0x50e678,
  viewer: 0xffffff,
  heading: 0xffd75f,
  player: 0x4fc3ff,
  enemy: 0xff4646,
};

/** Draws the cells round the viewer, north up, in the top right corner of the finished picture. */
export function drawMinimap(picture: Bitmap, world: World, viewer: Player): void {
  const { level } = world;
  const cellSize = Math.max(2, Math.round(picture.height / 40));
  const columns = Math.min(level.width, Math.floor((picture.width * 0.36) / cellSize));
  const rows = Math.min(level.height, Math.floor((picture.height * 0.48) / cellSize));
  const west = clamp(Math.floor(viewer.x) - (columns >> 1), 0, level.width - columns);
  const north = clamp(Math.floor(viewer.y) - (rows >> 1), 0, level.height - rows);
  const left = picture.width - columns * cellSize - 1;
  const top = 2;
  const mark = ({ x, y }: Point, size: number, color: number): void => {
    if (x < west || y < north || x >= west + columns || y >= north + rows) return;
    const pixel = (cells: number): number => Math.round(cells * cellSize - size / 2);
    picture.fillRect(left + pixel(x - west), top + pixel(y - north), size, size, OPAQUE | color);
  };

  for (let y = north; y < north + rows; y++) {
    for (let x = west; x < west + columns; x++) {
      mark({ x: x + 0.5, y: y + 0.5 }, cellSize, cellColor(world, x, y));
    }
  }
  for (const thing of world.pickups.values()) {
    if (thing.kind.reward?.key) mark(thing, 2, tintOf(thing.kind.material));
  }
  for (const enemy of world.enemies) if (enemy.isAlive) mark(enemy, cellSize >> 1, COLORS.enemy);
  for (const player of world.players) mark(player, 2, COLORS.player);
  for (const reach of [2, 3]) {
    const x = viewer.x + (sine(viewer.angle) * reach) / cellSize;
    mark({ x, y: viewer.y - (cosine(viewer.angle) * reach) / cellSize }, 1, COLORS.heading);
  }
  mark(viewer, 2, COLORS.viewer);
}

function cellColor({ level, doors }: World, x: number, y: number): number {
  const tile = tileAt(level, x, y);
  if (tile.isExit) return COLORS.exit;
  if (tile.walls) return isFacingFloor(level, x, y) ? COLORS.wall : COLORS.rock;
  if (!tile.door) return COLORS.ground;
  return mix(tile.lock ? tintOf(tile.door) : COLORS.door, COLORS.ground, doors.isPassable(x, y) ? 160 : 0);
}

function isFacingFloor(level: Level, x: number, y: number): boolean {
  for (let near = 0; near < 9; near++) {
    if (!tileAt(level, x - 1 + (near % 3), y - 1 + Math.floor(near / 3)).walls) return true;
  }
  return false;
}

/** A material's mean colour, which is its last mip level, at full brightness. */
function tintOf(material: Material): number {
  const mean = material.idle.textureAt(0).level(14, 14).pixels[0];
  const channels = [16, 8, 0].map((shift) => (mean >> shift) & 255);
  const brightest = Math.max(1, ...channels);
  return channels.reduce((color, channel) => (color << 8) | ((channel * 255) / brightest), 0);
}
