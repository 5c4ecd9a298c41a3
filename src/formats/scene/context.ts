import type { Report } from '../diagnostics.ts';
import type { ImageStore } from '../images/image-store.ts';

/** What every part of the scene reader works with. */
export interface Context {
  readonly report: Report;
  readonly store: ImageStore;
  /** Whether the rules of the cub3D subject apply. */
  readonly strict: boolean;
}
