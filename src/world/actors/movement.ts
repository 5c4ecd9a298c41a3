import { clamp, length } from '../../math/scalar.ts';
import type { Doors } from '../map/doors.ts';
import { cellOf, type Level, type Point, tileAt } from '../map/level.ts';

export const BODY_RADIUS = 0.25;
/** A solid thing is a post of this radius in the middle of its cell. */
const POST_RADIUS = 0.2;

export interface Body {
  x: number;
  y: number;
}

/** Moves round bodies among walls, doors and solid things. */
export class Obstacles {
  private readonly posts = new Set<number>();

  constructor(
    private readonly level: Level,
    private readonly doors: Doors,
  ) {
    for (const thing of level.things) if (thing.kind.isSolid) this.posts.add(cellOf(level, thing));
  }

  /** Whether a way could lead through a cell, once any door in it is open. */
  isWalkable(cell: number): boolean {
    const tile = this.level.tiles[this.level.cells[cell] ?? 0];
    return tile.walls === undefined && !tile.isBarrier && !this.posts.has(cell);
  }

  /** Whether a cell stops even what flies. */
  blocks(x: number, y: number): boolean {
    const tile = tileAt(this.level, x, y);
    return tile.walls !== undefined || (tile.door !== undefined && !this.doors.isPassable(x, y));
  }

  /** Steps, then pushes the body back out of what it overlaps, which is what makes it slide. */
  move(body: Body, deltaX: number, deltaY: number): void {
    // A step shorter than the radius cannot carry the centre into a wall, or through a corner.
    const steps = Math.ceil(length(deltaX, deltaY) / (BODY_RADIUS / 2));
    for (let step = 0; step < steps; step++) {
      body.x += deltaX / steps;
      body.y += deltaY / steps;
      const x = Math.floor(body.x);
      const y = Math.floor(body.y);
      if (this.posts.has(cellOf(this.level, body))) {
        pushAway(body, x + 0.5, y + 0.5, BODY_RADIUS + POST_RADIUS);
      }
      const nearX = body.x - x < 0.5 ? x - 1 : x + 1;
      const nearY = body.y - y < 0.5 ? y - 1 : y + 1;
      // Sides go before the corner, or the seam between two wall cells would catch the body.
      this.pushOutOfCell(body, nearX, y);
      this.pushOutOfCell(body, x, nearY);
      this.pushOutOfCell(body, nearX, nearY);
    }
  }

  /** Eases a body off another that it overlaps. */
  separate(body: Body, other: Point): void {
    const deltaX = body.x - other.x;
    const deltaY = body.y - other.y;
    if (Math.abs(deltaX) >= 2 * BODY_RADIUS || Math.abs(deltaY) >= 2 * BODY_RADIUS) return;
    const distance = length(deltaX, deltaY);
    const overlap = 2 * BODY_RADIUS - distance;
    if (overlap > 0 && distance > 0) {
      this.move(body, (deltaX / distance) * overlap, (deltaY / distance) * overlap);
    }
  }

  private pushOutOfCell(body: Body, x: number, y: number): void {
    if (this.blocks(x, y) || tileAt(this.level, x, y).isBarrier) {
      pushAway(body, clamp(body.x, x, x + 1), clamp(body.y, y, y + 1), BODY_RADIUS);
    }
  }
}

function pushAway(body: Body, x: number, y: number, clearance: number): void {
  const distance = length(body.x - x, body.y - y);
  if (distance >= clearance || distance === 0) return;
  body.x = x + ((body.x - x) / distance) * clearance;
  body.y = y + ((body.y - y) / distance) * clearance;
}
