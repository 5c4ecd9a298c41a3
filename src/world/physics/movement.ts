import { clamp, length } from '../../math/scalar.ts';
import { type Corner, cellAt, depthInDiagonal, eastwardOf, southwardOf } from '../map/level.ts';
import type { Terrain } from '../map/terrain.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import { BODY_RADIUS, type Body, overlapsCell, ROUNDING, STEP_HEIGHT } from './body.ts';

/** A solid thing is a post of this radius in the middle of its cell. */
const POST_RADIUS = 0.2;
/** A step shorter than the radius cannot carry the centre into a wall, or through a corner. */
const LONGEST_STEP = BODY_RADIUS / 2;
const GRAVITY_PER_TICK = 14 / (TICKS_PER_SECOND * TICKS_PER_SECOND);

/** Steps, then pushes the body back out of what it overlaps, which is what makes it slide. */
export function move(terrain: Terrain, body: Body, deltaX: number, deltaY: number): void {
  const steps = Math.ceil(length(deltaX, deltaY) / LONGEST_STEP);
  for (let step = 0; step < steps; step++) {
    const { x: oldX, y: oldY } = body;
    body.x += deltaX / steps;
    body.y += deltaY / steps;
    const isTight = pushOut(terrain, body);
    // Among slants and heights, one push can undo another. A step that ends badly is taken back.
    if ((isTight || terrain.heights !== undefined) && !comesToRest(terrain, body)) {
      body.x = oldX;
      body.y = oldY;
      measureRoom(terrain, body);
      return;
    }
  }
}

/** Eases a body off another that it overlaps. */
export function separate(terrain: Terrain, body: Body, other: Body): void {
  if (!areTouching(body, other)) return;
  const deltaX = body.x - other.x;
  const deltaY = body.y - other.y;
  const distance = length(deltaX, deltaY);
  const overlap = 2 * BODY_RADIUS - distance;
  if (overlap > 0 && distance > 0) {
    move(terrain, body, (deltaX / distance) * overlap, (deltaY / distance) * overlap);
  }
}

function areTouching(body: Body, other: Body): boolean {
  const deltaX = body.x - other.x;
  const deltaY = body.y - other.y;
  return (
    deltaX * deltaX + deltaY * deltaY < 4 * BODY_RADIUS * BODY_RADIUS &&
    body.z < other.z + other.height &&
    other.z < body.z + body.height
  );
}

/** One tick of gravity. */
export function fall(body: Body): void {
  if (body.z <= body.floorZ) return;
  body.fallSpeed += GRAVITY_PER_TICK;
  body.z = Math.max(body.floorZ, body.z - body.fallSpeed);
  if (body.z === body.floorZ) body.fallSpeed = 0;
}

/** Puts a body on the floor at a point. */
export function place(terrain: Terrain, body: Body, x: number, y: number): void {
  body.x = x;
  body.y = y;
  pushOutOfDiagonal(terrain, body, Math.floor(x), Math.floor(y));
  body.z = terrain.floorOf(cellAt(terrain.level, Math.floor(x), Math.floor(y)));
  pushOut(terrain, body);
  measureRoom(terrain, body);
  if (body.floorZ + body.height > body.ceilingZ + ROUNDING) {
    // It lay across a high floor and a low ceiling. The middle of a cell is clear of both.
    body.x = Math.floor(x) + 0.5;
    body.y = Math.floor(y) + 0.5;
    measureRoom(terrain, body);
  }
  body.z = body.floorZ;
  body.fallSpeed = 0;
}

/** Sets the body's `floorZ` and `ceilingZ`. */
export function measureRoom(terrain: Terrain, body: Body): void {
  body.floorZ = -Infinity;
  body.ceilingZ = Infinity;
  for (let y = Math.floor(body.y - BODY_RADIUS); y < body.y + BODY_RADIUS; y++) {
    for (let x = Math.floor(body.x - BODY_RADIUS); x < body.x + BODY_RADIUS; x++) {
      const cell = cellAt(terrain.level, x, y);
      if (cell < 0 || !overlapsCell(body, x, y)) continue;
      body.floorZ = Math.max(body.floorZ, terrain.floorOf(cell));
      body.ceilingZ = Math.min(body.ceilingZ, terrain.ceilingOf(cell));
    }
  }
}

/** Whether the whole of a cell is closed to a body, at the height where it is now. */
export function blocks(terrain: Terrain, body: Body, x: number, y: number): boolean {
  const cell = cellAt(terrain.level, x, y);
  const tile = terrain.tileOf(cell);
  if (tile.walls !== undefined && tile.diagonal === undefined) return true;
  if (tile.door !== undefined && !terrain.doors.isPassable(x, y)) return true;
  if (tile.isBarrier && !body.flies) return true;
  if (terrain.heights === undefined) return false;
  const floor = terrain.heights.bottoms[cell];
  return (
    floor > body.z + STEP_HEIGHT || Math.max(floor, body.z) + body.height > terrain.ceilingOf(cell) + ROUNDING
  );
}

/** Says whether a diagonal wall was among what the body touched. */
function pushOut(terrain: Terrain, body: Body): boolean {
  const x = Math.floor(body.x);
  const y = Math.floor(body.y);
  if (terrain.posts.size > 0 && terrain.posts.has(y * terrain.width + x)) {
    pushAway(body, x + 0.5, y + 0.5, BODY_RADIUS + POST_RADIUS);
  }
  const nearX = body.x - x < 0.5 ? x - 1 : x + 1;
  const nearY = body.y - y < 0.5 ? y - 1 : y + 1;
  // Sides go before the corner, or the seam between two wall cells would catch the body.
  const own = pushOutOfDiagonal(terrain, body, x, y);
  const across = pushOutOfCell(terrain, body, nearX, y);
  const down = pushOutOfCell(terrain, body, x, nearY);
  return pushOutOfCell(terrain, body, nearX, nearY) || own || across || down;
}

function pushOutOfCell(terrain: Terrain, body: Body, x: number, y: number): boolean {
  const nearestX = clamp(body.x, x, x + 1);
  const nearestY = clamp(body.y, y, y + 1);
  if (Math.abs(body.x - nearestX) >= BODY_RADIUS || Math.abs(body.y - nearestY) >= BODY_RADIUS) return false;
  if (!blocks(terrain, body, x, y)) return pushOutOfDiagonal(terrain, body, x, y);
  pushAway(body, nearestX, nearestY, BODY_RADIUS);
  return false;
}

function pushOutOfDiagonal(terrain: Terrain, body: Body, x: number, y: number): boolean {
  const { diagonal } = terrain.tileAt(x, y);
  if (diagonal === undefined) return false;
  const [nearestX, nearestY] = nearestOfDiagonal(diagonal, body.x - x, body.y - y);
  if (length(x + nearestX - body.x, y + nearestY - body.y) > ROUNDING) {
    pushAway(body, x + nearestX, y + nearestY, BODY_RADIUS);
  } else {
    const out = depthInDiagonal(diagonal, nearestX, nearestY) / 2 + BODY_RADIUS * Math.SQRT1_2;
    body.x -= out * eastwardOf(diagonal);
    body.y -= out * southwardOf(diagonal);
  }
  return true;
}

/** The point of a diagonal wall's triangle that is nearest to a place, both given within the cell. */
function nearestOfDiagonal(corner: Corner, across: number, down: number): [number, number] {
  const inCellX = clamp(across, 0, 1);
  const inCellY = clamp(down, 0, 1);
  if (depthInDiagonal(corner, inCellX, inCellY) >= 0) return [inCellX, inCellY];
  const toSlant = depthInDiagonal(corner, across, down) / 2;
  return [
    clamp(across - toSlant * eastwardOf(corner), 0, 1),
    clamp(down - toSlant * southwardOf(corner), 0, 1),
  ];
}

/** After a step: climbs on to the floor, or follows it down a stair. Says whether the body fits there. */
function comesToRest(terrain: Terrain, body: Body): boolean {
  for (let y = Math.floor(body.y - BODY_RADIUS); y < body.y + BODY_RADIUS; y++) {
    for (let x = Math.floor(body.x - BODY_RADIUS); x < body.x + BODY_RADIUS; x++) {
      if (overlapsCell(body, x, y) && (blocks(terrain, body, x, y) || isInDiagonal(terrain, body, x, y))) {
        return false;
      }
    }
  }
  const wasStanding = body.z === body.floorZ && !body.flies;
  measureRoom(terrain, body);
  if (body.floorZ + body.height > body.ceilingZ + ROUNDING) return false;
  if (body.z <= body.floorZ || (wasStanding && body.z - body.floorZ <= STEP_HEIGHT)) {
    body.z = body.floorZ;
    body.fallSpeed = 0;
  }
  return true;
}

function isInDiagonal(terrain: Terrain, body: Body, x: number, y: number): boolean {
  const { diagonal } = terrain.tileAt(x, y);
  if (diagonal === undefined) return false;
  const [nearestX, nearestY] = nearestOfDiagonal(diagonal, body.x - x, body.y - y);
  // The allowance lets a body slide into a bend, where each of two walls pushes it a little into the other.
  return length(x + nearestX - body.x, y + nearestY - body.y) < BODY_RADIUS * 0.8;
}

function pushAway(body: Body, x: number, y: number, clearance: number): void {
  const distance = length(body.x - x, body.y - y);
  if (distance >= clearance || distance === 0) return;
  body.x = x + ((body.x - x) / distance) * clearance;
  body.y = y + ((body.y - y) / distance) * clearance;
}
