import type { Level } from '../../world/map/level.ts';
import type { Report } from '../diagnostics.ts';
import type { ImageStore } from '../images/image-store.ts';

/** What every part of the scene reader works with. */
export interface Context {
  readonly report: Report;
  readonly store: ImageStore;
  /** Whether the rules of the cub3D subject apply. */
  readonly strict: boolean;
  /** Looks over each level that has no other fault. What it says is a warning, at a cell of the map. */
  readonly review?: ((level: Level) => { reason: string; cell: number } | undefined) | undefined;
}
