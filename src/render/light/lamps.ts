import { length } from '../../math/scalar.ts';
import type { Light, Point3 } from '../../world/map/level.ts';

/** No light reaches further than one block, so a cell need only ask the nine around it. */
const BLOCK = 16;
/** A cell is lit by this many of the nearest lights, which bounds the work of first seeing it. */
const MOST_LIGHTS = 24;
/** A white light makes what is next to it this much brighter than its texture. */
const PEAK = 1.15;
/** A light is as tall as a wall, so it is as bright at the foot of one as at the top. */
const HALF_HEIGHT = 0.5;

/** How much of a light's colour reaches a point, if nothing is in the way. */
export function strengthOf(light: Light, { x, y, z }: Point3): number {
  const east = light.x - x;
  const south = light.y - y;
  const up = Math.max(0, Math.abs(light.z - z) - HALF_HEIGHT);
  const nearness = 1 - Math.sqrt(east * east + south * south + up * up) / light.radius;
  return nearness > 0 ? PEAK * nearness * nearness : 0;
}

/** A level's lights, by place. */
export class Lamps {
  private readonly blocks = new Map<number, Light[]>();

  constructor(readonly lights: readonly Light[]) {
    for (const light of lights) {
      const key = blockKey(light.x, light.y);
      if (!this.blocks.get(key)?.push(light)) this.blocks.set(key, [light]);
    }
  }

  /** Those that may reach the cell whose middle this is, nearest first. */
  reaching(x: number, y: number): Light[] {
    const distance = (light: Light): number => length(light.x - x, light.y - y);
    const near: Light[] = [];
    for (let block = 0; block < 9; block++) {
      const key = blockKey(x + BLOCK * ((block % 3) - 1), y + BLOCK * (Math.floor(block / 3) - 1));
      for (const light of this.blocks.get(key) ?? []) {
        if (distance(light) < light.radius + 1) near.push(light);
      }
    }
    return near.sort((a, b) => distance(a) - distance(b));
  }

  lighting(x: number, y: number): Light[] {
    return this.reaching(x, y).slice(0, MOST_LIGHTS);
  }
}

const blockKey = (x: number, y: number): number => Math.floor(y / BLOCK) * 4096 + Math.floor(x / BLOCK);
