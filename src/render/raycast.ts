import type { Bitmap } from '../image/bitmap.ts';
import type { Billboard } from './cast/billboard.ts';
import { Camera } from './cast/camera.ts';
import { Column } from './cast/column.ts';
import { Projector } from './cast/projector.ts';
import { SectorRay } from './cast/sector-ray.ts';
import { Sightlines } from './cast/sightlines.ts';
import { Illumination } from './light/illumination.ts';
import { lightmapOf } from './light/lightmap.ts';
import type { Canvas } from './paint/canvas.ts';
import { paintFace } from './paint/faces.ts';
import { Flats } from './paint/flats.ts';
import { Paints } from './paint/paints.ts';
import { paintSprites, paintWeapon } from './paint/sprites.ts';
import type { View } from './view/view.ts';

/** Where there are heights, a tower can be seen from this many cells off, however small the window. */
const TOWER_RANGE = 400;

/** What drawing a view found out. */
export interface Drawing {
  readonly columns: readonly Column[];
  readonly sightlines: Sightlines;
  /** The sprites that showed. */
  readonly things: readonly Billboard[];
  readonly actors: readonly Billboard[];
  /** The first tick at which an animation in it shows something else. */
  readonly nextChange: number;
}

/**
 * Draws the world: walls, then floors, ceilings and sky in the rows that are left, then sprites over both. It
 * fills the columns of the `last` drawing again, which is then of no more use.
 */
export function drawScene(
  target: Bitmap,
  { terrain, eye, fov, scene, weapon }: View,
  last?: Drawing,
): Drawing {
  const camera = new Camera(target.width, target.height, fov, eye);
  const lightmap = lightmapOf(terrain);
  const light = new Illumination(terrain, lightmap, camera, scene.flashes);
  const paints = new Paints(scene.tick);
  const canvas = { target, terrain, camera, light, paints };

  const columns =
    last?.columns.length === target.width
      ? last.columns
      : Array.from({ length: target.width }, (_, x) => new Column(x));
  drawWalls(canvas, columns, lightmap.summit);
  new Flats(canvas).paint(columns);
  const sightlines = new Sightlines(camera, columns, lightmap.summit);
  const things = sightlines.billboardsOf(scene.things);
  const actors = sightlines.billboardsOf(scene.actors);
  paintSprites(canvas, columns, things.concat(actors));
  if (weapon) paintWeapon(canvas, weapon, eye);
  return { columns, sightlines, things, actors, nextChange: paints.nextChange };
}

/**
 * Sends one ray across the map for each column of the screen. The ray goes on past low walls and under
 * lintels until its column is full, and each wall that it meets is painted as one upright strip: the further
 * off, the shorter. It leaves in `columns` what each one shows, for the floors and sprites.
 *
 * `summit` is the height of the highest thing on the map. A column whose open rows are all above it is as good
 * as full: only sky can show there.
 */
function drawWalls(canvas: Canvas, columns: readonly Column[], summit: number): void {
  const { terrain, camera } = canvas;
  const ray = new SectorRay(terrain);
  const projector = new Projector(camera, summit);
  // Beyond this a wall is under half a sample high, and a ray across a huge map need not look for it.
  const furthest = Math.max(2 * camera.focal + 1, terrain.heights ? TOWER_RANGE : 0);
  for (const column of columns) {
    column.aim(camera);
    ray.start(camera.x, camera.y, column.directionX, column.directionY);
    projector.begin(column);
    // Cast to the next thing in the way, and project it on to the rows that are still open.
    while (projector.hasRoom() && ray.next(furthest)) projector.project(ray, column);
    projector.finish(ray, column);
    const { faces } = column;
    for (let i = 0; i < faces.length; i++) paintFace(canvas, column, faces.items[i], false);
  }
}
