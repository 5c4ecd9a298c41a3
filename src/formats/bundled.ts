import { readdirSync } from 'node:fs';
import { extname, join, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships in the package. Source and compiled modules both sit two folders below its root. */
export function bundledPath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

/** What a script with no `scene`, and the library, open. */
export const BUNDLED_GAME: string = bundledPath('maps/keep.cub');

/** The first of the deathmatch arenas. Its `next` lines make the rotation. */
export const ARENAS: string = bundledPath('maps/arena-court.cub');

const KINDS = { '.cub': 'scene', '.fdf': 'height map' } as const;

export interface BundledScene {
  /** Stands for the file wherever one is asked for. */
  readonly name: string;
  readonly kind: (typeof KINDS)[keyof typeof KINDS];
  readonly path: string;
}

/** The scenes and height maps that ship in the package, by name. Opens none of them. */
export function bundledScenes(): BundledScene[] {
  const folder = bundledPath('maps');
  return readdirSync(folder)
    .filter((file) => extname(file) in KINDS)
    .sort()
    .map((file) => ({
      name: parse(file).name,
      kind: KINDS[extname(file) as keyof typeof KINDS],
      path: join(folder, file),
    }));
}

/** The package's images, as a scene writes them. */
export const bundledTextures = (): string[] =>
  readdirSync(bundledPath('textures'))
    .filter((file) => extname(file) === '.xpm')
    .sort()
    .map((file) => `textures/${file}`);

/** The name that stands for a file, if it is one of the package's own scenes. */
export const bundledNameOf = (path: string): string | undefined =>
  bundledScenes().find((scene) => scene.path === resolve(path))?.name;

export const bundledScene = (name: string): BundledScene | undefined =>
  /^[\w-]+$/.test(name) ? bundledScenes().find((scene) => scene.name === name.toLowerCase()) : undefined;
