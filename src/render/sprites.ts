import { clamp } from '../math/scalar.ts';
import { sine } from '../math/trig.ts';
import type { Player } from '../world/actors/player.ts';
import type { ThingKind } from '../world/map/kinds.ts';
import type { Point } from '../world/map/level.ts';
import type { Playback } from '../world/map/material.ts';
import type { World } from '../world/world.ts';
import { type Brush, fogAt } from './brush.ts';
import { type Camera, stagger } from './camera.ts';
import type { Lightmap } from './lightmap.ts';
import type { WallColumns } from './walls.ts';

/** A sprite nearer than this is as good as inside the viewer. */
const NEAREST = 0.3;
/**
 * Players pass through each other, and all start on one spot. Any nearer than this would only block
 * the view.
 */
const NEAREST_PLAYER = 0.75;
const FLASH_TICKS = 6;
const AVATAR = { size: 0.78, lift: 0 };
const MISSILE = { size: 0.3, lift: 0.3 };
/** The weapon's share of the picture's height. */
const WEAPON_HEIGHT = 0.48;

type Stature = Pick<ThingKind, 'size' | 'lift'>;
type Animation = Pick<Playback, 'material' | 'clip' | 'startTick'>;

/** A sprite as the camera sees it, in samples. */
interface Billboard {
  readonly place: Point;
  readonly animation: Animation;
  readonly distance: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly isHurt: boolean;
}

/** A player in view, and the sample just above their head. */
export interface Sighting extends Point {
  readonly player: Player;
}

/** Things that always face the camera, drawn far to near, behind whatever wall or door is nearer. */
export class Sprites {
  sightings: Sighting[] = [];
  private readonly visible: Billboard[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly lightmap: Lightmap,
    private readonly brush: Brush,
    private readonly walls: WallColumns,
  ) {}

  draw(world: World): void {
    this.visible.length = 0;
    this.sightings = [];
    for (const thing of world.scenery) this.addThing(thing, thing.kind);
    for (const thing of world.pickups.values()) this.addThing(thing, thing.kind);
    for (const enemy of world.enemies) {
      this.add(enemy, enemy.kind, enemy.playback, world.tick - enemy.hurtTick < FLASH_TICKS);
    }
    for (const missile of world.missiles) this.add(missile, MISSILE, missile.playback, false);
    for (const player of world.players) {
      const seen =
        this.distanceTo(player) > NEAREST_PLAYER &&
        player.avatar &&
        this.add(player, AVATAR, player.avatar, false);
      if (seen) this.sightings.push({ player, x: seen.left + seen.width / 2, y: seen.top });
    }
    this.visible.sort((a, b) => b.distance - a.distance);
    for (const billboard of this.visible) this.paint(billboard, world.level.fog);
  }

  /** The weapon is a sprite at no distance, which swings as its bearer walks. */
  drawWeapon(viewer: Player): void {
    const { weapon } = viewer;
    if (!weapon || !viewer.isAlive) return;
    const { camera } = this;
    const height = Math.min(camera.height, camera.width * 0.65) * WEAPON_HEIGHT;
    const width = height * aspectOf(weapon);
    const swing = sine(viewer.walked * 150) * height * 0.05;
    const left = (camera.width - width) / 2 + swing;
    const top = camera.height - height + Math.abs(swing);
    this.paint({ place: viewer, animation: weapon, distance: 0, left, top, width, height, isHurt: false }, 0);
  }

  private addThing(place: Point, kind: ThingKind): void {
    const { material } = kind;
    // Each starts at its own moment, or a row of torches would flicker in step.
    const startTick = -(Math.floor(place.x) * 7 + Math.floor(place.y) * 13);
    if (this.distanceTo(place) > NEAREST) {
      this.add(place, kind, { material, clip: material.idle, startTick }, false);
    }
  }

  private distanceTo({ x, y }: Point): number {
    const { camera } = this;
    return (x - camera.x) * camera.aheadX + (y - camera.y) * camera.aheadY;
  }

  private add(
    place: Point,
    { size, lift }: Stature,
    animation: Animation,
    isHurt: boolean,
  ): Billboard | undefined {
    const { camera } = this;
    const distance = this.distanceTo(place);
    if (distance <= NEAREST) return undefined;
    const scale = camera.focal / distance;
    const height = size * scale;
    const width = height * aspectOf(animation);
    const aside = (place.y - camera.y) * camera.aheadX - (place.x - camera.x) * camera.aheadY;
    const left = camera.width / 2 + aside * scale - width / 2;
    const end = Math.min(camera.width, Math.ceil(left + width - 0.5));
    let column = Math.max(0, Math.ceil(left - 0.5));
    while (column < end && this.walls.distances[column] <= distance) column++;
    if (column >= end) return undefined;
    const top = camera.horizon + (0.5 - lift) * scale - height;
    const billboard = { place, animation, distance, left, top, width, height, isHurt };
    this.visible.push(billboard);
    return billboard;
  }

  private paint(
    { place, animation, distance, left, top, width, height, isHurt }: Billboard,
    fog: number,
  ): void {
    const { camera, lightmap, brush } = this;
    const { span } = brush;
    brush.loadClip(animation.material, animation.clip, animation.startTick);
    lightmap.measure(Math.floor(place.x), Math.floor(place.y), place.x, place.y);
    brush.light(lightmap, fogAt(distance, fog));
    if (isHurt) span.setLight(3, 1.4, 1.2);
    span.blend = true;
    span.stride = camera.width;
    span.stepU = 0;
    span.stepV = span.footprintV = 1 / height;
    span.footprintU = 1 / width;
    const end = Math.min(camera.width, Math.ceil(left + width - 0.5));
    for (let column = Math.max(0, Math.ceil(left - 0.5)); column < end; column++) {
      if (this.walls.distances[column] <= distance) continue;
      const edge = top - stagger(column);
      const first = clamp(Math.ceil(edge), 0, camera.height) | 0;
      span.offset = first * camera.width + column;
      span.count = (clamp(Math.ceil(edge + height), 0, camera.height) - first) | 0;
      span.u = (column + 0.5 - left) / width;
      span.v = (first - edge) / height;
      brush.paint();
    }
  }
}

function aspectOf({ clip }: Animation): number {
  const { width, height } = clip.textureAt(0);
  return width / height;
}
