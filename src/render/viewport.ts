import { length } from '../math/scalar.ts';
import { tangent, turnBetween } from '../math/trig.ts';
import type { Player } from '../world/actors/player.ts';
import { centreOf, type Point } from '../world/map/level.ts';
import type { World } from '../world/world.ts';
import type { Billboard } from './cast/billboard.ts';
import type { Framebuffer } from './framebuffer.ts';
import { type Area, lightmapOf } from './light/lightmap.ts';
import { drawMinimap } from './overlays/minimap.ts';
import { drawOverlays } from './overlays/overlays.ts';
import { type Drawing, drawScene } from './raycast.ts';
import { describeView, type Shot } from './view/describe.ts';
import { Explored } from './view/explored.ts';
import { isSame } from './view/is-same.ts';
import type { Sprite, View } from './view/view.ts';

export type { Viewpoint } from './cast/camera.ts';
export type { Shot } from './view/describe.ts';

export const DEFAULT_FOV = 70;
/** Light is kept by whole cells, so an area of it shows as far as the corners of the cells that it touches. */
const CELL_MARGIN = 1.5;

/** The pixel just above the head of a player who can be seen. */
export interface Head extends Point {
  readonly player: Player;
}

/** One person's window on a world. It draws pictures, and is the one place that decides when a new one is due. */
export class Viewport {
  /** How far the last picture moved sideways from the one before, in pixels at each column, if it turned. */
  drift: ((column: number) => number) | undefined;
  /** The row of pixels at eye level. */
  horizon = 0;
  heads: readonly Head[] = [];
  private readonly explored = new Explored();
  private last: { view: View; readonly drawing: Drawing } | undefined;

  /** Call on every tick, drawn or not: it notes what the player can see, for the map. */
  observe(world: World, player: Player): void {
    this.explored.observe(world.terrain, player, world.tick);
  }

  /** Whether drawing now could give another picture than last time, into a framebuffer of the same size. */
  isStale(shot: Shot): boolean {
    const { last } = this;
    const view = describeView(shot, this.explored);
    if (last === undefined || looksDifferent(view, last.view, last.drawing)) return true;
    // The changes out of sight have been looked at, and need not be again.
    last.view = view;
    return false;
  }

  draw(framebuffer: Framebuffer, shot: Shot): void {
    const { supersampling } = framebuffer;
    const view = describeView(shot, this.explored);
    const drawing = drawScene(framebuffer.samples, view, this.last?.drawing);
    const { sightlines, things, actors } = drawing;
    const { camera } = sightlines;
    framebuffer.downsample();
    framebuffer.clearEmphases();
    for (const { sprite, left, top, width, height } of things.concat(actors)) {
      if (sprite.isImportant) framebuffer.emphasise(left, top, width, height);
    }
    this.horizon = camera.horizon / supersampling;
    if (view.overlays) drawOverlays(framebuffer, view.overlays, this.horizon);
    if (view.map) drawMinimap(framebuffer.picture, view.terrain, view.map);

    this.heads = actors.flatMap((billboard) => {
      const { sprite, left, top, width } = billboard;
      if (sprite.player === undefined || !sightlines.showsHead(billboard)) return [];
      return [{ player: sprite.player, x: (left + width / 2) / supersampling, y: top / supersampling }];
    });
    const turn = turnBetween(this.last?.view.eye.angle ?? camera.angle, camera.angle);
    const turnTangent = tangent(turn);
    this.drift =
      turn !== 0 && Math.abs(turn) < view.fov / 2
        ? (column): number => camera.drift(column * supersampling, turnTangent) / supersampling
        : undefined;
    this.last = { view, drawing };
  }
}

function looksDifferent(view: View, old: View, drawing: Drawing): boolean {
  const { tick, revision, things, actors, flashes } = view.scene;
  const { sightlines } = drawing;
  if (tick >= drawing.nextChange || !isSame(view, { ...old, scene: view.scene })) return true;

  // The camera has not moved, so the rays of the last picture still say what can be seen.
  const shows = (area: Area): boolean => {
    const radius = area.radius + CELL_MARGIN;
    const isWithin = ({ sprite }: Billboard): boolean =>
      length(sprite.x - area.x, sprite.y - area.y) < radius;
    return sightlines.mayShow(area, radius) || drawing.things.some(isWithin) || drawing.actors.some(isWithin);
  };
  const differs = (
    sprites: readonly Sprite[],
    before: readonly Sprite[],
    shown: readonly Billboard[],
  ): boolean => !isSame(sprites, before) && !isSame(sightlines.billboardsOf(sprites), shown);
  return (
    (revision !== old.scene.revision && changesSince(view, old.scene.revision).some(shows)) ||
    differs(things, old.scene.things, drawing.things) ||
    differs(actors, old.scene.actors, drawing.actors) ||
    !isSame(flashes.filter(shows), old.scene.flashes.filter(shows)) ||
    // A door that is out of sight can still shade a flash that is not.
    (revision !== old.scene.revision && flashes.some(shows))
  );
}

/** Where the terrain, or the light on it, has changed. */
function changesSince({ terrain }: View, since: number): Area[] {
  const areas: Area[] = [];
  for (const [cell, revision] of terrain.changedAt) {
    if (revision > since) areas.push({ ...centreOf(cell, terrain.width), radius: 0 });
  }
  for (const change of lightmapOf(terrain).relit.values()) {
    if (change.revision > since) areas.push(...change.areas);
  }
  return areas;
}
