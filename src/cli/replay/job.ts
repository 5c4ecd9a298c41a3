import type { Film } from '../../replay/export/film.ts';
import type { ReplayOptions } from './options.ts';
import type { Progress } from './progress.ts';

/** What a kind of export is given to write. */
export interface ExportJob {
  readonly film: Film;
  readonly path: string;
  /** Pixels across a cell. */
  readonly scale: number;
  readonly options: ReplayOptions;
  readonly progress: Progress;
  /** Aborts if a signal is about to end the process. */
  readonly ending: AbortSignal;
}
