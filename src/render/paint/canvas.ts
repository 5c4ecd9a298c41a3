import type { Bitmap } from '../../image/bitmap.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import type { Camera } from '../cast/camera.ts';
import type { Illumination } from '../light/illumination.ts';
import type { Paints } from './paints.ts';

/** What every painter needs while one picture is drawn. */
export interface Canvas {
  readonly target: Bitmap;
  readonly terrain: Terrain;
  readonly camera: Camera;
  readonly light: Illumination;
  readonly paints: Paints;
}
