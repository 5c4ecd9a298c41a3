import { clamp } from '../math/scalar.ts';
import { type Level, tileAt } from '../world/map/level.ts';
import type { Material } from '../world/map/material.ts';
import { type Brush, fogAt } from './brush.ts';
import { type Camera, stagger } from './camera.ts';
import type { Lightmap } from './lightmap.ts';
import type { WallColumns } from './walls.ts';

/** Light, mip level and the sky's curve are settled once a span. Longer is quicker, shorter is truer. */
const LONGEST_SPAN = 48;
/** The top of a sky texture is this many cells above the horizon, seen from one cell away. */
const SKY_HEIGHT = 0.6;

/** Floors and ceilings. A row of the screen meets them at one distance, so along it UV steps evenly. */
export class Flats {
  /** Whether spans must stop at cell edges, because cells differ in material or light. */
  private readonly isPatchy: boolean;
  private row = 0;
  private isFloor = false;
  private distance = 0;
  private brightness = 0;
  /** Where the row's first sample lies on the map, and the step to the next. */
  private originX = 0;
  private originY = 0;
  private stepX = 0;
  private stepY = 0;

  constructor(
    private readonly level: Level,
    private readonly camera: Camera,
    private readonly lightmap: Lightmap,
    private readonly brush: Brush,
  ) {
    const [{ floor, ceiling }] = level.tiles;
    this.isPatchy =
      lightmap.varies || level.tiles.some((tile) => tile.floor !== floor || tile.ceiling !== ceiling);
  }

  draw({ tops, bottoms }: WallColumns): void {
    const { width, height, horizon } = this.camera;
    this.brush.span.blend = false;
    this.brush.span.stride = 1;
    for (let row = 0; row < height; row++) {
      this.beginRow(row, row + 0.5 - horizon);
      for (let column = 0; column < width; column++) {
        const start = column;
        while (column < width && (row < tops[column] || row >= bottoms[column])) column++;
        for (let at = start; at < column; ) at += this.drawSpan(at, Math.min(column - at, LONGEST_SPAN));
      }
    }
  }

  private beginRow(row: number, belowHorizon: number): void {
    const { camera, level } = this;
    const distance = camera.focal / 2 / Math.max(0.25, Math.abs(belowHorizon));
    const slope = camera.slopeAt(1 - stagger(row));
    this.row = row;
    this.isFloor = belowHorizon > 0;
    this.distance = distance;
    this.brightness = (this.isFloor ? level.shade : 1) * fogAt(distance, level.fog);
    this.originX = camera.x + (camera.aheadX - camera.aheadY * slope) * distance;
    this.originY = camera.y + (camera.aheadY + camera.aheadX * slope) * distance;
    this.stepX = (-camera.aheadY * distance) / camera.focal;
    this.stepY = (camera.aheadX * distance) / camera.focal;
  }

  /** Draws up to `most` samples of one cell, and returns how many. */
  private drawSpan(column: number, most: number): number {
    const { camera, lightmap, brush, stepX, stepY } = this;
    const { span } = brush;
    const x = this.originX + column * stepX;
    const y = this.originY + column * stepY;
    const cellX = Math.floor(x) | 0;
    const cellY = Math.floor(y) | 0;
    const tile = this.isPatchy ? tileAt(this.level, cellX, cellY) : this.level.tiles[0];
    const material = this.isFloor ? tile.floor : tile.ceiling;
    const byCell = this.isPatchy || !tilesSeamlessly(material);
    const count = byCell
      ? Math.min(most, stepsInCell(x - cellX, stepX), stepsInCell(y - cellY, stepY)) | 0
      : most;
    span.offset = this.row * camera.width + column;
    span.count = count;
    brush.load(material);

    if (material.isSky) {
      this.mapSky(column, count);
    } else {
      // A sample covers a sliver of the map, far longer along the line of sight than across it.
      const depthShare = (2 * this.distance) / camera.focal;
      span.u = x - cellX;
      span.v = y - cellY;
      span.stepU = stepX;
      span.stepV = stepY;
      span.footprintU = Math.max(Math.abs(stepX), Math.abs(x + (stepX * count) / 2 - camera.x) * depthShare);
      span.footprintV = Math.max(Math.abs(stepY), Math.abs(y + (stepY * count) / 2 - camera.y) * depthShare);
    }
    const isLit = lightmap.varies && !material.glows;
    if (isLit) lightmap.measure(cellX, cellY, x, y);
    brush.light(lightmap, this.brightness);
    if (isLit && count > 2) {
      lightmap.measure(cellX, cellY, x + stepX * count, y + stepY * count);
      span.setEndLight(
        lightmap.red * this.brightness,
        lightmap.green * this.brightness,
        lightmap.blue * this.brightness,
      );
    }
    brush.paint();
    return count;
  }

  /** U goes once round the compass, and V runs down to the horizon. */
  private mapSky(column: number, count: number): void {
    const { angle, columnAngles, focal, horizon } = this.camera;
    const { span } = this.brush;
    span.u = (angle + columnAngles[column]) / 360;
    span.stepU = span.footprintU = (columnAngles[column + count] - columnAngles[column]) / 360 / count;
    span.footprintV = 1 / (focal * SKY_HEIGHT);
    span.v = clamp(1 - Math.abs(this.row + 0.5 - horizon) * span.footprintV, 0, 0.9999);
    span.stepV = 0;
  }
}

/** Whether running on past UV 1 gives the same as starting again in the next cell. */
function tilesSeamlessly({ mapping }: Material): boolean {
  const { addressU, addressV, scaleU, scaleV } = mapping;
  return addressU === 'wrap' && addressV === 'wrap' && Number.isInteger(scaleU) && Number.isInteger(scaleV);
}

function stepsInCell(fraction: number, step: number): number {
  if (step === 0) return LONGEST_SPAN;
  return step > 0 ? Math.ceil((1 - fraction) / step) : Math.floor(fraction / -step) + 1;
}
