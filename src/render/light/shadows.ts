import type { Point3 } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { SectorRay } from '../cast/sector-ray.ts';

/** A point on the very plane of a door is lit from both sides, as if through the gap beneath it. */
const ALMOST = 1 - 1e-9;

/** Says whether light gets from one point to another. Bars and glass let it through. */
export class Shadows {
  private readonly ray: SectorRay;

  constructor(terrain: Terrain) {
    this.ray = new SectorRay(terrain, true);
  }

  isClear(from: Point3, to: Point3): boolean {
    const { ray } = this;
    const rise = to.z - from.z;
    ray.start(from.x, from.y, to.x - from.x, to.y - from.y);
    ray.passOver(from.z, rise);
    // A lamp that is set in a wall shines out of it.
    let isInLamp = ray.far.isWall && from.z < ray.far.floor;
    while (ray.next(ALMOST)) {
      const { near, far } = ray;
      const z = from.z + rise * ray.distance;
      if (!isInLamp && !near.isClear(from.z + rise * near.entry, z)) return false;
      if (z < (z > near.roof ? far.floor : ray.sill)) return false;
      if (z < ray.eaves && z >= (isInLamp ? far.ceiling : ray.lintel)) return false;
      if (ray.isAtDoor && z <= far.top && !far.tile.isSeeThrough) return false;
      isInLamp = false;
    }
    return isInLamp || ray.far.isClear(from.z + rise * ray.far.entry, to.z);
  }
}
