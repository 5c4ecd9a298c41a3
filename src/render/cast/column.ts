import type { Camera } from './camera.ts';
import { Face } from './face.ts';
import type { Gaps } from './gaps.ts';
import { Pool } from './pool.ts';

export const SKY: number = Infinity;

/** A run of rows that shows a level surface: a floor or a roof if it is below the eye, a ceiling if above. */
export class Flat {
  top = 0;
  /** The row after the last. */
  bottom = 0;
  /** `SKY` where the ray met nothing. */
  z = SKY;
}

/** All that one column of the screen shows. Faces and flats cover each row exactly once. */
export class Column {
  /** From near to far. */
  readonly faces: Pool<Face> = new Pool(Face);
  /** From the top down. */
  readonly flats: Pool<Flat> = new Pool(Flat);
  /** See-through faces, which lie over the others, from near to far. */
  readonly panes: Pool<Face> = new Pool(Face);
  /** How far its ray goes across the map for each cell of distance. */
  directionX = 0.5;
  directionY = 0.5;
  /** The distance at which the ray ended. */
  reach = Infinity;
  showsSky = false;

  constructor(readonly x: number) {}

  /** Empties it, and points its ray through the middle of the column. */
  aim(camera: Camera): void {
    const slope = camera.slopeAt(this.x + 0.5);
    this.directionX = camera.aheadX - camera.aheadY * slope;
    this.directionY = camera.aheadY + camera.aheadX * slope;
    this.faces.length = this.flats.length = this.panes.length = 0;
  }

  /** The caller gives it its height. */
  addFlat(top: number, bottom: number): Flat {
    const flat = this.flats.add();
    const { items, length } = this.flats;
    let at = length - 1;
    for (; at > 0 && items[at - 1].top > top; at--) items[at] = items[at - 1];
    flat.top = top;
    flat.bottom = bottom;
    return (items[at] = flat);
  }

  /** Takes out of `gaps` the rows in which something is nearer than a sprite is. */
  occlude(gaps: Gaps, camera: Camera, { distance }: { readonly distance: number }): void {
    const { faces, flats } = this;
    for (let i = 0; i < faces.length && faces.items[i].distance <= distance; i++) {
      gaps.cover(faces.items[i].top, faces.items[i].bottom);
    }
    const scale = camera.focal / distance;
    for (let i = 0; i < flats.length && flats.items[i].top < gaps.bottom; i++) {
      const { top, bottom, z } = flats.items[i];
      if (z === SKY || bottom <= gaps.open[0]) continue;
      // A floor is nearer in the rows below where it lies at that distance, and a ceiling in those above.
      const row = camera.rowBelow(z, scale, this.x);
      if (z < camera.z) gaps.cover(Math.max(top, row), bottom);
      else gaps.cover(top, Math.min(bottom, row));
    }
  }
}
