import { tileAt } from '../../src/world/map/level.ts';
import { Ray } from '../../src/world/map/ray.ts';
import { decibels } from './simulated-link.ts';

/**
 * How near a picture is, in dB, to the plainest rendering there is: many point samples a pixel, of the
 * full-size textures. It knows walls, floors and ceilings, and no lights or sprites.
 */
export function decibelsFromReference(picture, level, { position: [x, y], angle }, fov = 70, samples = 8) {
  const { width, height } = picture;
  const focal = (samples * width) / 2 / Math.tan((fov * Math.PI) / 360);
  const [east, north] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const sums = new Float64Array(3 * width * height);
  const ray = new Ray(level);
  for (let column = 0; column < samples * width; column++) {
    const slope = (column + 0.5 - (samples * width) / 2) / focal;
    const [rayX, rayY] = [east + north * slope, east * slope - north];
    ray.cast({ x, y }, rayX, rayY);
    for (let row = 0; row < samples * height; row++) {
      const drop = (row + 0.5 - (samples * height) / 2) / focal;
      const distance = Math.min(ray.distance, 0.5 / Math.abs(drop));
      const isWall = distance === ray.distance;
      const [u, v] = isWall ? [ray.u, 0.5 + drop * distance] : [x + rayX * distance, y + rayY * distance];
      const tile = tileAt(level, Math.floor(u), Math.floor(v));
      const material = isWall ? ray.tile.walls[ray.facing] : drop > 0 ? tile.floor : tile.ceiling;
      const image = material.idle.textureAt(0).level(0, 0);
      const texel =
        image.pixels[Math.floor((v % 1) * image.height) * image.width + Math.floor((u % 1) * image.width)];
      const isShaded = isWall ? ray.facing % 2 === 0 : drop > 0;
      const light = material.glows ? 1 : (isShaded ? level.shade : 1) / (1 + level.fog * distance);
      const at = 3 * (Math.floor(row / samples) * width + Math.floor(column / samples));
      for (let channel = 0; channel < 3; channel++) {
        sums[at + channel] += ((texel >> (8 * channel)) & 255) * light;
      }
    }
  }
  const error = sums.reduce(
    (total, sum, i) =>
      total + (sum / samples ** 2 - ((picture.pixels[Math.floor(i / 3)] >> (8 * (i % 3))) & 255)) ** 2,
    0,
  );
  return decibels(error / sums.length);
}
