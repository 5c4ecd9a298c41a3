import { blueOf, greenOf, redOf } from '../../image/color.ts';
import { clamp, length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import { cellAt, type Light, type Point3 } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { Sector } from '../cast/sector.ts';
import { clearanceOf, DIAGONALS, MIDDLES, type Side } from '../cast/sides.ts';
import { strengthOf } from './lamps.ts';
import { Shadows } from './shadows.ts';

export const FLOOR = 0;
export const CEILING = 1;
export const ROOF = 2;
export type Deck = typeof FLOOR | typeof CEILING | typeof ROOF;

/** On a flat map, light is the same at every height, and is measured at this one. */
export const FLAT_Z = 0.5;
const BRIGHTEST = 1.45;
/** How much each neighbouring wall darkens a point, which settles walls onto the floor. */
const OCCLUSION = 0.11;
const OWN_WALL = 1.5 * OCCLUSION;
/** The sky is brighter on the sun's side, so even in shadow, faces that look different ways differ. */
const SKY_GLOW = 0.18;
/** The share of a light that a face gets when the light only grazes it. */
const GRAZING = 0.6;
/** How much each neighbouring drop brightens one, which shows the edge of a step from above. */
const LEDGE_SHINE = 0.1;
/** How far from a point its neighbours are looked for. */
const NEIGHBOURHOOD = 0.2;
/** Light is measured this far off a floor or ceiling, so that a low step throws no hard shadow. */
const LIFT = 0.08;
/** And this far off a wall. A door is so thin that any gap puts a point on one side of it. */
const OFF_WALL = 0.01;
const OFF_DOOR = 1e-6;

/** Works out the light at points of a cell's surfaces. A result is red, green and blue for each point. */
export class Baker {
  /** The unit vector towards the sun. */
  readonly toSun: Point3 | undefined;
  readonly isFlat: boolean;
  private readonly shadows: Shadows;
  private readonly sector: Sector;
  private readonly neighbour: Sector;

  constructor(private readonly terrain: Terrain) {
    const { sun } = terrain.level;
    this.toSun = sun && {
      x: sine(sun.angle) * cosine(sun.elevation),
      y: -cosine(sun.angle) * cosine(sun.elevation),
      z: sine(sun.elevation),
    };
    this.isFlat = terrain.heights === undefined && sun === undefined;
    this.shadows = new Shadows(terrain);
    this.sector = new Sector(terrain, true);
    this.neighbour = new Sector(terrain, true);
  }

  /** A square lattice over a level surface, with `steps + 1` points along each side. */
  bakeDeck(cell: number, deck: Deck, steps: number, lights: readonly Light[], summit: number): Float32Array {
    const { width } = this.terrain;
    const { floor, ceiling, roof, tile } = this.sector.load(cell, deck === ROOF);
    const up = deck === CEILING ? -1 : 1;
    const height = deck === CEILING ? ceiling : deck === ROOF && roof !== Infinity ? roof : floor;
    const z = this.isFlat ? FLAT_Z : height + up * LIFT;
    const diagonal = deck !== ROOF && tile.diagonal ? DIAGONALS[tile.diagonal] : undefined;
    const points: Point3[] = [];
    for (let row = 0; row <= steps; row++) {
      for (let column = 0; column <= steps; column++) {
        let x = inset(column, steps);
        let y = inset(row, steps);
        if (diagonal) {
          // A point inside the wall would be dark, and darken its neighbours outside.
          const push = Math.max(0, OFF_WALL - clearanceOf(diagonal, x, y));
          x = clamp(x + diagonal.normalX * push, OFF_WALL / 2, 1 - OFF_WALL / 2);
          y = clamp(y + diagonal.normalY * push, OFF_WALL / 2, 1 - OFF_WALL / 2);
        }
        points.push({ x: (cell % width) + x, y: Math.floor(cell / width) + y, z });
      }
    }
    return this.bake(points, { x: 0, y: 0, z: up }, steps, lights, summit);
  }

  /** A level line of `steps + 1` points along a face, from its left to its right. */
  bakeCourse(
    cell: number,
    side: Side,
    height: number,
    steps: number,
    lights: readonly Light[],
    summit: number,
  ): Float32Array {
    const { width } = this.terrain;
    const { normalX, normalY, leftX, leftY, rightX, rightY } = side;
    const isDoor = MIDDLES[side.facing] === side;
    const off = isDoor ? OFF_DOOR : OFF_WALL;
    const points: Point3[] = [];
    for (let step = 0; step <= steps; step++) {
      const along = inset(step, steps);
      const x = (cell % width) + leftX + (rightX - leftX) * along + normalX * off;
      const y = Math.floor(cell / width) + leftY + (rightY - leftY) * along + normalY * off;
      points.push({
        x,
        y,
        z: this.isFlat ? FLAT_Z : step > 0 ? points[0].z : intoAir(this.sectorAt(x, y), height),
      });
    }
    return this.bake(points, { x: normalX, y: normalY, z: 0 }, steps, lights, summit);
  }

  /** A light, moved into the air of its cell if a low ceiling or a risen floor has buried it. */
  place(light: Light): Light {
    const sector = this.sectorAt(light.x, light.y);
    const z = this.isFlat ? FLAT_Z : sector.isWall ? light.z : intoAir(sector, light.z);
    return z === light.z ? light : { ...light, z };
  }

  /** `normal` is the unit vector out of the surface. */
  private bake(
    points: readonly Point3[],
    normal: Point3,
    steps: number,
    lights: readonly Light[],
    summit: number,
  ): Float32Array {
    const { toSun, isFlat } = this;
    const { ambient, sun } = this.terrain.level;
    const isUpright = normal.z === 0;
    const facingSun = toSun ? normal.x * toSun.x + normal.y * toSun.y + normal.z * toSun.z : 0;
    const skyGlow = 1 + SKY_GLOW * facingSun;
    const sunlit = facingSun > 0 ? this.findSunlit(points, steps, summit) : [];
    // The root flatters a low sun, which would otherwise leave the ground as dull as the shadows on it.
    const sunStrength = isUpright ? facingSun : Math.sqrt(Math.abs(facingSun));
    const patch = new Float32Array(3 * points.length);
    for (let at = 0; at < points.length; at++) {
      const point = points[at];
      let red = redOf(ambient) * skyGlow;
      let green = greenOf(ambient) * skyGlow;
      let blue = blueOf(ambient) * skyGlow;
      for (let i = 0; i < lights.length; i++) {
        const light = lights[i];
        let strength = strengthOf(light, point);
        if (strength > 0 && !isFlat && isUpright) strength *= squareness(light, point, normal);
        if (strength === 0 || !this.shadows.isClear(light, point)) continue;
        red += redOf(light.color) * strength;
        green += greenOf(light.color) * strength;
        blue += blueOf(light.color) * strength;
      }
      if (sun && facingSun > 0 && sunlit[at]) {
        red += redOf(sun.color) * sunStrength;
        green += greenOf(sun.color) * sunStrength;
        blue += blueOf(sun.color) * sunStrength;
      }
      const openness = steps > 1 || isUpright ? this.openness(point, normal) : 1;
      // Lights that pile up keep their hue instead of burning out to white.
      const scale = openness / Math.max(255, Math.max(red, green, blue) / BRIGHTEST);
      patch[3 * at] = red * scale;
      patch[3 * at + 1] = green * scale;
      patch[3 * at + 2] = blue * scale;
    }
    return patch;
  }

  /** Whatever throws a shadow is a cell wide, so where a lattice's corners agree, the points between do too. */
  private findSunlit(points: readonly Point3[], steps: number, summit: number): boolean[] {
    const last = points.length - 1;
    const corners = last === steps ? [0, last] : [0, steps, last - steps, last];
    const lit = corners.map((at) => this.seesSun(points[at], summit));
    if (steps === 1) return lit;
    return points.map(lit.includes(!lit[0]) ? (point) => this.seesSun(point, summit) : () => lit[0]);
  }

  private seesSun(point: Point3, summit: number): boolean {
    const { x, y, z } = this.toSun as Point3;
    // A little past the summit, or a roof at that height would not be crossed.
    const reach = Math.min(LONGEST_SHADOW, (summit + LIFT - point.z) / z);
    return (
      reach <= 0 ||
      this.shadows.isClear(point, { x: point.x + x * reach, y: point.y + y * reach, z: point.z + z * reach })
    );
  }

  /** Ambient occlusion, from four points round this one. */
  private openness({ x, y, z }: Point3, normal: Point3): number {
    const showsLedges = !this.isFlat && normal.z > 0;
    // Two of the four are in a face's own wall. On a flat map that counts, as it does for the floor at its foot.
    let openness = !this.isFlat && normal.z === 0 ? 1 + OWN_WALL : 1;
    for (let corner = 0; corner < 4; corner++) {
      const sector = this.sectorAt(
        x + (corner & 1 ? NEIGHBOURHOOD : -NEIGHBOURHOOD),
        y + (corner & 2 ? NEIGHBOURHOOD : -NEIGHBOURHOOD),
      );
      if (!sector.isClear(z, z)) openness -= OCCLUSION;
      else if (showsLedges && (z > sector.roof ? sector.roof : sector.floor) < z - 2 * LIFT) {
        openness += LEDGE_SHINE;
      }
    }
    return openness;
  }

  private sectorAt(x: number, y: number): Sector {
    const { neighbour, terrain } = this;
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const cell = cellAt(terrain.level, cellX, cellY);
    if (cell < 0) return neighbour.loadOutside(1);
    const { diagonal } = terrain.tileOf(cell);
    return neighbour.load(cell, !diagonal || clearanceOf(DIAGONALS[diagonal], x - cellX, y - cellY) < 0);
  }
}

/** In cells, along the sunbeam. It bounds the work for each point. */
export const LONGEST_SHADOW = 32;

/** How squarely a light falls on a face: from `GRAZING` to 1, or 0 from behind. */
function squareness(light: Point3, { x, y }: Point3, normal: Point3): number {
  const ahead = (light.x - x) * normal.x + (light.y - y) * normal.y;
  return ahead > -OFF_WALL
    ? GRAZING + ((1 - GRAZING) * ahead) / (length(light.x - x, light.y - y) + OFF_WALL)
    : 0;
}

/** A lattice of one step is for what is far off, and keeps away from the edges, where the light is unusual. */
function inset(step: number, steps: number): number {
  return steps === 1 ? 0.25 + step / 2 : clamp(step / steps, OFF_WALL, 1 - OFF_WALL);
}

/** The nearest height that is in a sector's air. */
function intoAir({ floor, ceiling, roof }: Sector, z: number): number {
  if (z > (ceiling + roof) / 2) return Math.max(z, roof + LIFT);
  return Math.max(floor + LIFT, Math.min(z, ceiling - LIFT));
}
