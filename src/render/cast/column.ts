import type { Material } from '../../world/map/material.ts';
import type { Camera } from './camera.ts';
import type { Gaps } from './gaps.ts';
import type { Side } from './sides.ts';

/** A run of one column's rows that shows an upright surface: a wall, a door, or the riser of a step. */
export interface Face {
  readonly top: number;
  /** The row after the last. */
  readonly bottom: number;
  readonly distance: number;
  readonly material: Material;
  /** Across the texture, and the height of the texture's top edge. */
  readonly u: number;
  readonly hangsFrom: number;
  /** The cell in front of it, which lights it, its plane in that cell, and the place along that plane. */
  readonly cell: number;
  readonly side: Side;
  readonly along: number;
  /** The height of the floor that it stands on, or -Infinity if it stands on none. */
  readonly foot: number;
}

/** A run that shows a level surface: a floor or a roof if it is below the eye, a ceiling if above. */
export interface Flat {
  readonly top: number;
  readonly bottom: number;
  /** `SKY` where the ray met nothing. */
  readonly z: number;
}

export const SKY: number = Infinity;

/** All that one column of the screen shows. Faces and flats cover each row exactly once. */
export class Column {
  /** All are in order from near to far. */
  readonly faces: Face[] = [];
  readonly flats: Flat[] = [];
  /** See-through faces, which lie over the others. */
  readonly panes: Face[] = [];
  /** The distance at which its ray ended. */
  reach = Infinity;

  /** The ray goes `directionX`, `directionY` across the map for each cell of distance. */
  constructor(
    readonly x: number,
    readonly directionX: number,
    readonly directionY: number,
  ) {}

  /** Takes out of `gaps` the rows in which something is nearer than `distance`. */
  occlude(gaps: Gaps, camera: Camera, distance: number): void {
    for (const face of this.faces) {
      if (face.distance > distance) break;
      gaps.cover(face.top, face.bottom);
    }
    const scale = camera.focal / distance;
    for (const { top, bottom, z } of this.flats) {
      if (gaps.length === 0 || z === SKY) return;
      // A floor is nearer in the rows below where it lies at that distance, and a ceiling in those above.
      const row = camera.rowBelow(z, scale, this.x);
      if (z < camera.z) gaps.cover(Math.max(top, row), bottom);
      else gaps.cover(top, Math.min(bottom, row));
    }
  }
}
