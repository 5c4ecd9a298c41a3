import { OPAQUE } from '../../image/color.ts';
import { drawRow, FULL_LIGHT, Lighting } from '../../image/sampler.ts';
import { clamp } from '../../math/scalar.ts';
import { cellAt, type Tile } from '../../world/map/level.ts';
import type { Material } from '../../world/map/material.ts';
import { stagger } from '../cast/camera.ts';
import { type Column, Flat, SKY } from '../cast/column.ts';
import { Pool } from '../cast/pool.ts';
import { CEILING, type Deck, FLOOR, ROOF } from '../light/baker.ts';
import { Spot } from '../light/illumination.ts';
import type { Canvas } from './canvas.ts';
import { paintSky } from './sky.ts';

/** Light, mip level and the sky's curve are settled once a span. Longer is quicker, shorter is truer. */
const LONGEST_SPAN = 48;
/** A row on the horizon is taken to be this far from it, in samples, so that its distance is finite. */
const NEAREST_HORIZON = 0.25;
/** What shows where a ray meets nothing, in a scene that has no sky. */
const NOTHING = OPAQUE | 0x14141e;
/** The height of a row that shows a face. */
const NO_FLAT = -Infinity;
const NO_FLATS = new Pool(Flat);

/**
 * Floors, ceilings, roofs and the sky. Rays find them by columns, but they are painted by rows: a row of the
 * screen meets a level surface at one distance, so along it UV steps evenly.
 */
export class Flats {
  /** Whether spans must stop at cell edges, because cells differ. */
  private readonly isPatchy: boolean;
  /**
   * On a flat map the sky is a ceiling like any other, and each cell can have its own. Elsewhere there is
   * one: that over the camera, or else the first.
   */
  private readonly hasLid: boolean;
  private readonly sky: Material | undefined;
  private readonly spot = new Spot();
  /** The light at a span's two ends. */
  private readonly first = new Lighting();
  private readonly last = new Lighting();

  constructor(private readonly canvas: Canvas) {
    const { terrain, camera, light } = canvas;
    const { tiles, heights } = terrain;
    const [{ floor, ceiling }] = tiles;
    const overhead = terrain.tileAt(Math.floor(camera.x), Math.floor(camera.y));
    const isInside = cellAt(terrain.level, Math.floor(camera.x), Math.floor(camera.y)) >= 0;
    this.hasLid = heights === undefined && isInside && camera.z > 0 && camera.z < 1;
    this.sky = [overhead, ...tiles].find((tile) => tile.ceiling.isSky)?.ceiling;
    this.isPatchy =
      !this.hasLid || light.varies || tiles.some((tile) => tile.floor !== floor || tile.ceiling !== ceiling);
  }

  /**
   * Joins the columns' runs into rows, as Doom does. It goes down two neighbouring columns together, and only
   * where they show different heights does one row end, to be painted, and another begin.
   */
  paint(columns: readonly Column[]): void {
    const { height } = this.canvas.camera;
    const starts = new Int32Array(height);
    for (let x = 0; x <= columns.length; x++) {
      const left = x > 0 ? columns[x - 1].flats : NO_FLATS;
      const right = x < columns.length ? columns[x].flats : NO_FLATS;
      for (let y = 0, i = 0, j = 0; y < height; ) {
        if (i < left.length && left.items[i].bottom <= y) i++;
        if (j < right.length && right.items[j].bottom <= y) j++;
        const end = Math.min(nextEdge(left, i, y, height), nextEdge(right, j, y, height));
        const z = this.heightAt(left, i, y);
        if (z === this.heightAt(right, j, y)) y = end;
        for (; y < end; y++) {
          if (z !== NO_FLAT) this.paintRow(y, starts[y], x, z);
          starts[y] = x;
        }
      }
    }
  }

  private heightAt(flats: Pool<Flat>, index: number, y: number): number {
    if (index === flats.length || flats.items[index].top > y) return NO_FLAT;
    const { z } = flats.items[index];
    return z === SKY && this.hasLid ? 1 : z;
  }

  private paintRow(y: number, start: number, end: number, z: number): void {
    if (z !== SKY) this.paintLevel(y, start, end, z);
    else if (this.sky) {
      for (let x = start; x < end; x += LONGEST_SPAN) {
        paintSky(this.canvas, this.sky, x, y, Math.min(end - x, LONGEST_SPAN), false);
      }
    } else {
      const { pixels, width } = this.canvas.target;
      pixels.fill(NOTHING, y * width + start, y * width + end);
    }
  }

  private paintLevel(y: number, start: number, end: number, z: number): void {
    const { canvas, hasLid, isPatchy, spot } = this;
    const { target, terrain, camera, light, paints } = canvas;
    const { level } = terrain;
    const isBelow = z < camera.z;
    const distance = this.distanceAt(y + 0.5, z);
    // Where the row's first sample lies on the map, and the step to the next.
    const slope = camera.slopeAt(1 - stagger(y));
    const originX = camera.x + (camera.aheadX - camera.aheadY * slope) * distance;
    const originY = camera.y + (camera.aheadY + camera.aheadX * slope) * distance;
    const stepU = (-camera.aheadY * distance) / camera.focal;
    const stepV = (camera.aheadX * distance) / camera.focal;
    // A sample covers a sliver of the map, far longer along the line of sight than across it.
    const depthShare = distance / Math.abs(z - camera.z) / camera.focal;

    const isGraded = light.varies && !light.isFar(distance);
    spot.z = z;
    spot.distance = distance;
    spot.shade = isBelow ? level.shade : 1;

    for (let x = start, count = 0; x < end; x += count) {
      const mapX = originX + x * stepU;
      const mapY = originY + x * stepV;
      let cellX = Math.floor(mapX) | 0;
      let cellY = Math.floor(mapY) | 0;
      let cell = cellAt(level, cellX, cellY);
      let deck = hasLid ? (isBelow ? FLOOR : CEILING) : this.deckAt(cell, z, isBelow);
      const isAstray = deck === undefined;
      if (deck === undefined) {
        // Rows and columns sample half a step apart, so at an edge this sample has slipped on to a cell of
        // another height. The column's own ray knows where it belongs.
        const ahead = this.distanceAt(y + stagger(x), z);
        const aside = camera.slopeAt(x + 0.5) * ahead;
        cellX = Math.floor(camera.x + camera.aheadX * ahead - camera.aheadY * aside) | 0;
        cellY = Math.floor(camera.y + camera.aheadY * ahead + camera.aheadX * aside) | 0;
        cell = cellAt(level, cellX, cellY);
        deck = this.deckAt(cell, z, isBelow) ?? (isBelow ? FLOOR : CEILING);
      }
      const u = mapX - cellX;
      const v = mapY - cellY;
      const material = materialOf(isPatchy ? terrain.tileOf(cell) : terrain.tiles[0], deck);
      const paint = paints.paintOf(material);
      const isOneColor = paint.texture.width * paint.texture.height === 1;
      count = isAstray ? 1 : isOneColor && !isPatchy ? end - x : Math.min(end - x, LONGEST_SPAN);
      if (!isAstray && (isPatchy || !tilesSeamlessly(material))) {
        count = Math.min(count, stepsInCell(u, stepU), stepsInCell(v, stepV)) | 0;
      }
      if (material.isSky) {
        paintSky(canvas, material, x, y, count, true);
        continue;
      }

      const footprintU = Math.max(
        Math.abs(stepU),
        Math.abs(mapX + (stepU * count) / 2 - camera.x) * depthShare,
      );
      const footprintV = Math.max(
        Math.abs(stepV),
        Math.abs(mapY + (stepV * count) / 2 - camera.y) * depthShare,
      );
      if (cell < 0) cell = clamp(cellY, 0, level.height - 1) * level.width + clamp(cellX, 0, level.width - 1);
      spot.cell = cell;
      spot.deck = deck;
      spot.across = u;
      spot.down = v;
      const first = material.glows ? FULL_LIGHT : light.onDeck(spot, this.first);
      spot.across += stepU * count;
      spot.down += stepV * count;
      const last = isGraded && !material.glows && count > 2 ? light.onDeck(spot, this.last) : first;
      const span = { x, y, count, u, v, stepU, stepV, footprintU, footprintV };
      drawRow(target, span, paint, first, last);
    }
  }

  /** How far off a level surface is, where it appears at a place down the screen. */
  private distanceAt(y: number, z: number): number {
    const { camera } = this.canvas;
    return (camera.focal * Math.abs(z - camera.z)) / Math.max(NEAREST_HORIZON, Math.abs(y - camera.horizon));
  }

  /** Which of a cell's level surfaces is at a height, if any is. */
  private deckAt(cell: number, z: number, isBelow: boolean): Deck | undefined {
    if (cell < 0) return undefined;
    const { terrain } = this.canvas;
    const { walls, door, diagonal, isSeeThrough, isSecret, ceiling } = terrain.tileOf(cell);
    const isSolid = walls !== undefined && diagonal === undefined && !isSeeThrough;
    if (!isBelow) return !isSolid && terrain.ceilingOf(cell) === z ? CEILING : undefined;
    if (!isSolid && terrain.floorOf(cell) === z) return FLOOR;
    if (door !== undefined && isSecret) return ROOF;
    return (walls !== undefined || !ceiling.isSky) && terrain.roofOf(cell) === z ? ROOF : undefined;
  }
}

/** The next row below `y` at which a column's flat begins or ends. */
function nextEdge(flats: Pool<Flat>, index: number, y: number, height: number): number {
  if (index === flats.length) return height;
  return flats.items[index].top > y ? flats.items[index].top : flats.items[index].bottom;
}

/** The top of a wall is made of the same as its faces, and a roof of the same as the facade below it. */
function materialOf(tile: Tile, deck: Deck): Material {
  if (deck !== ROOF) return deck === FLOOR ? tile.floor : tile.ceiling;
  if (tile.isSecret && tile.door) return tile.door;
  return (tile.walls && !tile.isSeeThrough ? tile.walls : tile.sides)[0];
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
