import { EAST, NORTH } from '../../world/map/grid-stepper.ts';
import type { Material } from '../../world/map/material.ts';
import type { Camera } from './camera.ts';
import { type Column, type Face, SKY } from './column.ts';
import { Gaps } from './gaps.ts';
import type { Sector } from './sector.ts';
import type { SectorRay } from './sector-ray.ts';

/** Stands in for a distance of nothing, which cannot be divided by. */
const NEAREST = 1e-4;
/** Walls hang from a whole height, so their textures line up whatever their own heights are. */
const WALLS_HANG_FROM = 1;

/**
 * Turns a ray's stops into runs of rows. It works from near to far, and each surface takes only the rows that
 * are still open, so nothing is drawn twice and no depth buffer is needed.
 */
export class Projector {
  private readonly gaps: Gaps;
  /** Samples to a wall height at the last stop. */
  private scale = 0.5;

  /** Nothing on the map is higher than `summit`. */
  constructor(
    private readonly camera: Camera,
    private readonly summit: number,
  ) {
    this.gaps = new Gaps(camera.height);
  }

  begin(): void {
    this.gaps.reset(0, this.camera.height);
    this.scale = this.camera.focal / NEAREST;
  }

  /** Whether anything further off could still show. */
  hasRoom(column: Column): boolean {
    const { camera, summit } = this;
    // Further things shrink towards the horizon, so nothing can appear above the summit at this distance.
    return this.gaps.bottom > camera.rowBelow(Math.max(summit, camera.z), this.scale, column.x);
  }

  /** Adds what the ray has passed over since its last stop, and then what it has met. */
  project(ray: SectorRay, column: Column): void {
    const { near, far, sill, lintel } = ray;
    const { tile } = far;
    const { facing } = ray.side;
    this.addFlats(column, near, this.camera.focal / Math.max(ray.distance, NEAREST));
    column.reach = ray.distance;

    if (ray.isAtDoor) {
      const slid = facing === NORTH || facing === EAST ? -far.openness() : far.openness();
      this.addFace(ray, column, far.floor, far.top, tile.door as Material, far.top, tile.isSeeThrough, slid);
      return;
    }
    const solid = tile.door !== undefined && tile.isSecret ? tile.door : undefined;
    if (sill > near.floor) {
      const material = solid ?? (far.isWall && tile.walls ? tile.walls : tile.sides)[facing];
      const sunk = solid && !far.isWall ? far.top - far.floor : 0;
      this.addFace(ray, column, near.floor, sill, material, WALLS_HANG_FROM - sunk, false, 0);
    }
    if (lintel < far.roof) {
      this.addFace(ray, column, lintel, far.roof, solid ?? tile.sides[facing], WALLS_HANG_FROM, false, 0);
    }
    // A row of bars is one pane, with no partitions between its cells.
    if (far.isPane && !(near.isPane && near.tile === tile)) {
      const material = solid ?? (tile.walls as readonly Material[])[facing];
      const sunk = solid ? far.openness() * (far.top - far.floor) : 0;
      this.addFace(ray, column, far.floor, far.top - sunk, material, far.floor + 1 - sunk, true, 0);
    }
  }

  /** A ray that met nothing more has its last sector run on to the horizon. The rest is sky. */
  finish(ray: SectorRay, column: Column): void {
    const { gaps } = this;
    if (this.hasRoom(column)) {
      this.addFlats(column, ray.far, 0);
      column.reach = Infinity;
    }
    for (let at = 0; at < gaps.length; at += 2) {
      column.flats.push({ top: gaps.open[at], bottom: gaps.open[at + 1], z: SKY });
    }
  }

  /** A sector's level surfaces reach from where they lay at the last stop to where they lie at this one. */
  private addFlats(column: Column, { cell, floor, ceiling, roof }: Sector, scale: number): void {
    const eye = this.camera.z;
    if (roof < eye) this.addFlat(column, roof, scale, this.scale);
    if (ceiling > eye && ceiling !== Infinity) this.addFlat(column, ceiling, this.scale, scale);
    if (floor < eye && cell >= 0) this.addFlat(column, floor, scale, this.scale);
    this.scale = scale;
  }

  private addFlat({ x, flats }: Column, z: number, topScale: number, bottomScale: number): void {
    const { camera, gaps } = this;
    const found = gaps.cover(camera.rowBelow(z, topScale, x), camera.rowBelow(z, bottomScale, x));
    for (let at = 0; at < found; at += 2) {
      flats.push({ top: gaps.covered[at], bottom: gaps.covered[at + 1], z });
    }
  }

  /** `slid` is how far the texture has moved sideways. */
  private addFace(
    ray: SectorRay,
    column: Column,
    low: number,
    high: number,
    material: Material,
    hangsFrom: number,
    isSeeThrough: boolean,
    slid: number,
  ): void {
    const { camera, gaps, scale } = this;
    const top = camera.rowBelow(high, scale, column.x);
    const bottom = camera.rowBelow(low, scale, column.x);
    const found = isSeeThrough ? gaps.find(top, bottom) : gaps.cover(top, bottom);
    for (let at = 0; at < found; at += 2) {
      const face: Face = {
        top: gaps.covered[at],
        bottom: gaps.covered[at + 1],
        distance: Math.max(ray.distance, NEAREST),
        material,
        u: ray.along + slid,
        hangsFrom,
        cell: ray.near.cell,
        side: ray.side,
        along: ray.along,
        foot: low === ray.near.floor ? low : -Infinity,
      };
      (isSeeThrough ? column.panes : column.faces).push(face);
    }
  }
}
