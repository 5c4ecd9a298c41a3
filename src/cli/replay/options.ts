import { Film } from '../../replay/export/film.ts';
import type { Script } from '../../replay/script.ts';
import type { GLYPH_CHOICES } from '../../terminal/encoding/glyphs.ts';
import { CommandError, EXIT_USAGE } from '../exit.ts';

export interface ReplayOptions {
  readonly watch?: boolean;
  readonly update?: boolean;
  readonly json?: boolean;
  readonly exact?: boolean;
  readonly output?: string;
  readonly scale?: number;
  readonly fps?: number;
  /** In bytes. */
  readonly maxSize?: number;
  readonly bare?: boolean;
  readonly glyphs?: (typeof GLYPH_CHOICES)[number];
  readonly player?: string;
}

/** Runs the script once, without drawing. */
export function filmOf(script: Script, options: ReplayOptions): Film {
  const film = new Film(script, options);
  if (film.lastView) return film;
  const known =
    film.names.size === 0
      ? ''
      : `; there ${film.names.size === 1 ? 'is' : 'are'} ${[...film.names].join(', ')}`;
  throw new CommandError(
    `nobody${options.player === undefined ? '' : ` named "${options.player}"`} plays in this script${known}`,
    EXIT_USAGE,
  );
}
