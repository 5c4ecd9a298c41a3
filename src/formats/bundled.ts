import { fileURLToPath } from 'node:url';

/** A file that ships in the package. Source and compiled modules both sit two folders below its root. */
export function bundledPath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

export const BUNDLED_GAME: string = bundledPath('maps/keep.cub');
