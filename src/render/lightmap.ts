import { blueOf, greenOf, redOf } from '../image/color.ts';
import { clamp, length } from '../math/scalar.ts';
import { type Level, type Light, type Point, tileAt } from '../world/map/level.ts';
import { Ray } from '../world/map/ray.ts';

/** Light is measured on a lattice of this many steps across each cell, and blended between. */
const STEPS = 4;
const ROW = 3 * (STEPS + 1);
const PATCH = ROW * (STEPS + 1);
/** No light reaches further than one block, so a cell need only ask the nine around it. */
const BLOCK = 16;
/** A cell is lit by this many of the nearest lights, which bounds the work of first seeing it. */
const MOST_LIGHTS = 24;
/** A white light makes what is next to it this much brighter than its texture. */
const PEAK = 1.15;
const BRIGHTEST = 1.45;
/** How much each neighbouring wall darkens a point, which settles walls onto the floor. */
const OCCLUSION = 0.11;

/**
 * The coloured light in a level. Each cell has its own patch, so that no light seeps through a wall,
 * and a patch is worked out when first seen, so that a huge map opens at once.
 */
export class Lightmap {
  red: number;
  green: number;
  blue: number;
  /** False if the light is the same everywhere. */
  readonly varies: boolean;
  private readonly offsets: Int32Array;
  private patches = new Float32Array(64 * PATCH);
  private used = PATCH;
  private readonly blocks = new Map<number, Light[]>();
  private readonly ray: Ray;

  constructor(private readonly level: Level) {
    this.varies = level.lights.length > 0;
    this.red = redOf(level.ambient) / 255;
    this.green = greenOf(level.ambient) / 255;
    this.blue = blueOf(level.ambient) / 255;
    this.offsets = new Int32Array(this.varies ? level.cells.length : 0);
    this.ray = new Ray(level);
    for (const light of level.lights) {
      const key = blockKey(light.x, light.y);
      if (!this.blocks.get(key)?.push(light)) this.blocks.set(key, [light]);
    }
  }

  /** Sets `red`, `green` and `blue` to the light at a point in, or on the edge of, the given cell. */
  measure(cellX: number, cellY: number, x: number, y: number): void {
    if (!this.varies) return;
    const cell =
      clamp(cellY, 0, this.level.height - 1) * this.level.width + clamp(cellX, 0, this.level.width - 1);
    const offset = this.offsets[cell] || this.bake(cell);
    const across = clamp(x - cellX, 0, 0.9999) * STEPS;
    const down = clamp(y - cellY, 0, 0.9999) * STEPS;
    const at = offset + (down | 0) * ROW + (across | 0) * 3;
    const right = across - (across | 0);
    const below = down - (down | 0);
    this.red = this.blend(at, right, below);
    this.green = this.blend(at + 1, right, below);
    this.blue = this.blend(at + 2, right, below);
  }

  private blend(at: number, right: number, below: number): number {
    const { patches } = this;
    const upper = patches[at] + (patches[at + 3] - patches[at]) * right;
    const lower = patches[at + ROW] + (patches[at + ROW + 3] - patches[at + ROW]) * right;
    return upper + (lower - upper) * below;
  }

  private bake(cell: number): number {
    if (this.used === this.patches.length) {
      const larger = new Float32Array(2 * this.used);
      larger.set(this.patches);
      this.patches = larger;
    }
    const cellX = cell % this.level.width;
    const cellY = Math.floor(cell / this.level.width);
    const lights = this.lightsNear(cellX + 0.5, cellY + 0.5);
    const inset = (step: number): number => clamp(step / STEPS, 0.01, 0.99);
    this.offsets[cell] = this.used;
    for (let row = 0; row <= STEPS; row++) {
      for (let column = 0; column <= STEPS; column++) {
        this.bakePoint({ x: cellX + inset(column), y: cellY + inset(row) }, lights);
      }
    }
    return this.offsets[cell];
  }

  private bakePoint(point: Point, lights: readonly Light[]): void {
    const { level } = this;
    let red = redOf(level.ambient);
    let green = greenOf(level.ambient);
    let blue = blueOf(level.ambient);
    for (const light of lights) {
      const nearness = 1 - length(light.x - point.x, light.y - point.y) / light.radius;
      if (nearness <= 0 || !this.ray.isClear(light, point)) continue;
      const strength = PEAK * nearness * nearness;
      red += redOf(light.color) * strength;
      green += greenOf(light.color) * strength;
      blue += blueOf(light.color) * strength;
    }
    let openness = 1;
    for (let corner = 0; corner < 4; corner++) {
      const x = Math.floor(point.x + (corner & 1 ? 0.2 : -0.2));
      const y = Math.floor(point.y + (corner & 2 ? 0.2 : -0.2));
      if (tileAt(level, x, y).walls) openness -= OCCLUSION;
    }
    // Lights that pile up keep their hue instead of burning out to white.
    const scale = openness / Math.max(255, Math.max(red, green, blue) / BRIGHTEST);
    this.patches[this.used++] = red * scale;
    this.patches[this.used++] = green * scale;
    this.patches[this.used++] = blue * scale;
  }

  private lightsNear(x: number, y: number): Light[] {
    const near: Light[] = [];
    for (let block = 0; block < 9; block++) {
      const key = blockKey(x + BLOCK * ((block % 3) - 1), y + BLOCK * (Math.floor(block / 3) - 1));
      for (const light of this.blocks.get(key) ?? []) {
        if (length(light.x - x, light.y - y) < light.radius + 1) near.push(light);
      }
    }
    const distance = (light: Light): number => length(light.x - x, light.y - y);
    return near.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_LIGHTS);
  }
}

const blockKey = (x: number, y: number): number => Math.floor(y / BLOCK) * 4096 + Math.floor(x / BLOCK);
