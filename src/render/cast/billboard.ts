import { clamp } from '../../math/scalar.ts';
import type { Animation, Sprite } from '../view/view.ts';
import { type Camera, stagger } from './camera.ts';
import type { Column } from './column.ts';
import type { Gaps } from './gaps.ts';

/** A sprite nearer than this is as good as inside the viewer. */
const NEAREST = 0.3;

/** In samples. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A sprite as the camera sees it: a flat picture that always faces the screen. */
export interface Billboard extends Box {
  readonly sprite: Sprite;
  readonly distance: number;
  readonly firstColumn: number;
  /** The column after its last. */
  readonly endColumn: number;
  /** It is lower than the highest wall, so it cannot show from beyond where a ray has ended. */
  readonly isLow: boolean;
}

/** Undefined if it is off the screen. */
export function projectSprite(camera: Camera, sprite: Sprite, summit: number): Billboard | undefined {
  const distance = camera.distanceTo(sprite);
  if (distance <= NEAREST) return undefined;
  const scale = camera.focal / distance;
  const height = sprite.size * scale;
  const width = height * aspectOf(sprite);
  const left = camera.width / 2 + camera.asideOf(sprite) * scale - width / 2;
  const firstColumn = columnAt(camera, left);
  const endColumn = columnAt(camera, left + width);
  if (firstColumn === endColumn) return undefined;
  const top = camera.yOf(sprite.z, scale) - height;
  const isLow = sprite.z + sprite.size <= summit;
  return { sprite, distance, left, top, width, height, firstColumn, endColumn, isLow };
}

/** Leaves open in `gaps` the rows of a column in which a billboard shows, and says whether there are any. */
export function findVisibleRows(gaps: Gaps, camera: Camera, column: Column, billboard: Billboard): boolean {
  const { distance, top, height, isLow } = billboard;
  if (isLow && distance >= column.reach) return false;
  const edge = top - stagger(column.x);
  gaps.reset(
    clamp(Math.ceil(edge), 0, camera.height) | 0,
    clamp(Math.ceil(edge + height), 0, camera.height) | 0,
  );
  column.occlude(gaps, camera, billboard);
  return gaps.length > 0;
}

/** The first column whose middle is at or to the right of `x`. */
export const columnAt = (camera: Camera, x: number): number => clamp(Math.ceil(x - 0.5), 0, camera.width) | 0;

export function aspectOf({ clip }: Animation): number {
  const { width, height } = clip.textureAt(0);
  return width / height;
}
