import type { Bitmap } from '../image/bitmap.ts';
import type { Player } from '../world/actors/player.ts';
import type { Level } from '../world/map/level.ts';
import type { World } from '../world/world.ts';
import { Brush } from './brush.ts';
import { Camera } from './camera.ts';
import { Flats } from './flats.ts';
import type { Lightmap } from './lightmap.ts';
import { Sprites } from './sprites.ts';
import { drawWalls, WallColumns } from './walls.ts';

/** Draws one level into one target, as a player sees it. */
export class Raycaster {
  readonly camera: Camera;
  readonly brush: Brush;
  readonly sprites: Sprites;
  private readonly columns: WallColumns;
  private readonly flats: Flats;

  constructor(
    readonly level: Level,
    private readonly lightmap: Lightmap,
    readonly target: Bitmap,
    fov: number,
  ) {
    this.camera = new Camera(target.width, target.height, fov);
    this.brush = new Brush(target);
    this.columns = new WallColumns(target.width);
    this.flats = new Flats(level, this.camera, lightmap, this.brush);
    this.sprites = new Sprites(this.camera, lightmap, this.brush, this.columns);
  }

  draw(world: World, viewer: Player): void {
    this.camera.moveTo(viewer);
    this.brush.beginFrame(world.tick);
    drawWalls(world, this.camera, this.lightmap, this.brush, this.columns);
    this.flats.draw(this.columns);
    this.sprites.draw(world);
  }
}
