import { type Camera, stagger } from './camera.ts';
import { type Column, SKY } from './column.ts';
import { DOOR, LOWER, NEAREST, PANE, type Part, UPPER } from './face.ts';
import { Gaps } from './gaps.ts';
import type { Sector } from './sector.ts';
import type { SectorRay } from './sector-ray.ts';

/**
 * Turns a ray's stops into runs of rows. It works from near to far, and each surface takes only the rows that
 * are still open, so nothing is drawn twice and no depth buffer is needed.
 *
 * One stop, from the side, with the names that `SectorRay` and `Sector` give to its heights:
 *
 *                        eaves ┏━━━━━━━━━ far.roof
 *                        UPPER ┃#########
 *                       lintel ┗━━━━━━━━━ far.ceiling
 *     eye ──▶                  ┊ the way on: open, or filled by a DOOR or a PANE
 *                         sill ┏━━━━━━━━━ far.floor
 *                        LOWER ┃#########
 *     near.floor ━━━━━━━━━━━━━━┛#########
 *        near.entry            distance
 *
 * A plain wall is all LOWER. The level lines are flats: `near`'s are placed now, and `far`'s at the next stop.
 */
export class Projector {
  private readonly gaps: Gaps;
  private x = 0;
  /** Samples to a wall height at the ray's latest stop. */
  private scale = 0.5;

  /** Nothing on the map is higher than `summit`. */
  constructor(
    private readonly camera: Camera,
    private readonly summit: number,
  ) {
    this.gaps = new Gaps(camera.height);
  }

  begin({ x }: Column): void {
    this.x = x;
    this.gaps.reset(0, this.camera.height);
    this.scale = this.scaleAt(0);
  }

  /** Whether anything further off could still show. */
  hasRoom(): boolean {
    // Further things shrink towards the horizon, so nothing can appear above the summit at this distance.
    return this.gaps.bottom > this.rowBelow(Math.max(this.summit, this.camera.z));
  }

  /** Adds what the ray has passed over since its last stop, and then what it has met. */
  project(ray: SectorRay, column: Column): void {
    const { camera, gaps } = this;
    const { near, far, sill, lintel, eaves } = ray;
    this.scale = this.scaleAt(ray.distance);
    this.addFlats(column, near);
    column.reach = ray.distance;

    if (ray.isAtDoor) this.addFace(ray, column, DOOR, this.rowBelow(far.top), this.rowBelow(far.floor));
    if (sill > near.floor) this.addFace(ray, column, LOWER, this.rowBelow(sill), this.rowBelow(near.floor));
    // Between two cells of one room and one roof, there is no face to see.
    if (lintel < eaves && (lintel < near.ceiling || eaves > near.roof)) {
      this.addFace(ray, column, UPPER, this.rowBelow(eaves), this.rowBelow(lintel));
    }
    // A row of bars is one pane, with no partitions between its cells.
    if (far.isPane && !(near.isPane && near.tile === far.tile)) {
      this.addFace(ray, column, PANE, this.rowBelow(far.top - far.sunk), this.rowBelow(far.floor));
    }
    // What is under the line of sight through the lowest open row is hidden.
    ray.passOver(camera.z, (camera.horizon - (gaps.bottom - 1 + stagger(this.x))) / camera.focal);
  }

  /** A ray that met nothing more has its last sector run on to the horizon. The rest is sky. */
  finish(ray: SectorRay, column: Column): void {
    const { gaps } = this;
    if (this.hasRoom()) {
      this.scale = 0;
      this.addFlats(column, ray.far);
      column.reach = Infinity;
    }
    column.showsSky = gaps.length > 0;
    for (let at = 0; at < gaps.length; at += 2) {
      column.addFlat(gaps.open[at], gaps.open[at + 1]).z = SKY;
    }
  }

  private scaleAt(distance: number): number {
    return this.camera.focal / Math.max(distance, NEAREST);
  }

  private rowBelow(z: number): number {
    return this.camera.rowBelow(z, this.scale, this.x);
  }

  /** A sector's level surfaces reach from the rows where the ray came into it to those where it leaves. */
  private addFlats(column: Column, sector: Sector): void {
    const { hasFloor, floor, ceiling, roof } = sector;
    const eye = this.camera.z;
    if (roof < eye) this.addFlat(column, sector, roof);
    if (ceiling > eye && ceiling !== Infinity) this.addFlat(column, sector, ceiling);
    if (floor < eye && hasFloor) this.addFlat(column, sector, floor);
  }

  private addFlat(column: Column, { entry }: Sector, z: number): void {
    const { gaps } = this;
    const nearRow = this.camera.rowBelow(z, this.scaleAt(entry), this.x);
    const farRow = this.rowBelow(z);
    const found = gaps.cover(Math.min(nearRow, farRow), Math.max(nearRow, farRow));
    for (let at = 0; at < found; at += 2) column.addFlat(gaps.covered[at], gaps.covered[at + 1]).z = z;
  }

  private addFace(ray: SectorRay, column: Column, part: Part, top: number, bottom: number): void {
    const { gaps } = this;
    const isSeeThrough = part === PANE || (part === DOOR && ray.far.tile.isSeeThrough);
    const found = isSeeThrough ? gaps.find(top, bottom) : gaps.cover(top, bottom);
    for (let at = 0; at < found; at += 2) {
      (isSeeThrough ? column.panes : column.faces)
        .add()
        .set(ray, part, gaps.covered[at], gaps.covered[at + 1]);
    }
  }
}
