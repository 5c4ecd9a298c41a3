import type { Player } from '../../world/actors/player.ts';
import type { Clip } from '../../world/map/clip.ts';
import type { Light, Point, Point3, Pose } from '../../world/map/level.ts';
import type { Material } from '../../world/map/material.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import type { Viewpoint } from '../cast/camera.ts';
import type { Explored } from './explored.ts';

/**
 * All that goes into one picture. It is the only input to drawing, and `Viewport` redraws when it differs from
 * the last. So whatever is added here is redrawn when it changes, with no further work.
 */
export interface View {
  readonly terrain: Terrain;
  readonly eye: Viewpoint;
  readonly fov: number;
  readonly weapon: HeldWeapon | undefined;
  readonly overlays: Overlays | undefined;
  readonly map: Chart | undefined;
  /** The parts that often change out of sight. Only what can be seen of them is compared. */
  readonly scene: {
    readonly tick: number;
    readonly revision: number;
    /** Scenery and pickups. It is the same array for as long as they stay as they are. */
    readonly things: readonly Sprite[];
    readonly actors: readonly Sprite[];
    readonly flashes: readonly Light[];
  };
}

export interface Animation {
  readonly material: Material;
  readonly clip: Clip;
  readonly startTick: number;
}

/** The point is the middle of its foot. */
export interface Sprite extends Point3, Animation {
  readonly size: number;
  /** The unit vector that it faces, if its clip has facings. */
  readonly facing: Point | undefined;
  /** `hurt` flashes it, and `safe` makes it a pale ghost. */
  readonly look: 'plain' | 'hurt' | 'safe';
  /** Worth more of a slow link's bytes than its surroundings. */
  readonly isImportant: boolean;
  /** Whose body it is, and the colour that they wear. */
  readonly player: Player | undefined;
  readonly color: number | undefined;
}

export interface HeldWeapon extends Animation {
  /** How far it has moved to the right, and down, as shares of its height. */
  readonly swing: number;
  readonly drop: number;
}

export interface Overlays {
  readonly wash: 'death' | 'pain' | 'safe' | undefined;
  /** Where a wound came from, in degrees clockwise from straight ahead. */
  readonly woundBearing: number | undefined;
  readonly hasPickedUp: boolean;
  readonly sights: { readonly isOnTarget: boolean; readonly hasHit: boolean } | undefined;
}

export interface Chart {
  readonly explored: Explored;
  /** Of `explored`, and of the terrain. */
  readonly revisions: readonly [number, number];
  readonly viewer: Pose & Point3;
  readonly marks: readonly (Point & { readonly color: number })[];
}
