import { EAST, NORTH } from '../../world/map/grid-stepper.ts';
import type { Material } from '../../world/map/material.ts';
import type { SectorRay } from './sector-ray.ts';
import { EDGES, type Side } from './sides.ts';

/** Stands in for a distance of nothing, which cannot be divided by. */
export const NEAREST = 1e-4;
/** Walls hang from a whole height, so their textures line up whatever their own heights are. */
const WALLS_HANG_FROM = 1;

/** What a ray can meet at a stop: a wall or riser, the face above a lintel, a door, or bars or glass. */
export const LOWER = 0;
export const UPPER = 1;
export const DOOR = 2;
export const PANE = 3;
export type Part = typeof LOWER | typeof UPPER | typeof DOOR | typeof PANE;

/** A run of one column's rows that shows an upright surface: a wall, a door, or the riser of a step. */
export class Face {
  top = 0;
  /** The row after the last. */
  bottom = 0;
  distance = 0.5;
  material!: Material;
  /** Across the texture, and the height of the texture's top edge. */
  u = 0.5;
  hangsFrom = 0.5;
  /** The cell in front of it, which lights it, its plane in that cell, and the place along that plane. */
  cell = 0;
  side: Side = EDGES[0];
  along = 0.5;
  /** The height of the floor that it stands on, or -Infinity if it stands on none. */
  foot = -Infinity;

  /** Makes it one part of where a ray has stopped: what that is made of, and how its texture lies. */
  set(ray: SectorRay, part: Part, top: number, bottom: number): void {
    const { near, far, side, along } = ray;
    const { walls, door, isSecret, sides } = far.tile;
    const { facing } = side;
    const isWall = part === PANE || (part === LOWER && far.isWall);
    this.top = top;
    this.bottom = bottom;
    this.distance = Math.max(ray.distance, NEAREST);
    this.material = door && (part === DOOR || isSecret) ? door : (isWall && walls ? walls : sides)[facing];
    this.u = this.along = along;
    this.hangsFrom = WALLS_HANG_FROM;
    this.cell = near.cell;
    this.side = side;
    this.foot = part === LOWER || (part !== UPPER && far.floor === near.floor) ? near.floor : -Infinity;
    if (part === DOOR) {
      this.u += facing === NORTH || facing === EAST ? -far.openness() : far.openness();
      this.hangsFrom = far.top;
    } else if (part !== UPPER) {
      this.hangsFrom += (part === PANE ? far.floor : 0) - far.sunk;
    }
  }
}
