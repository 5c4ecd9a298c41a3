import { Film } from '../../replay/export/film.ts';
import type { Script } from '../../replay/script.ts';
import type { GLYPH_CHOICES } from '../../terminal/encoding/glyphs.ts';
import { CommandError, EXIT_USAGE } from '../exit.ts';
import { outputKind } from '../output.ts';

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

export const OUTPUT_KINDS = ['png', 'gif', 'cast', 'mp4'] as const;
export type OutputKind = (typeof OUTPUT_KINDS)[number];

/** What each option is for. Anywhere else it would do nothing, which the user should know. */
const USES: readonly (readonly [keyof ReplayOptions, string, readonly (OutputKind | 'watch')[]])[] = [
  ['fps', '--fps', ['gif', 'cast', 'mp4', 'watch']],
  ['maxSize', '--max-size', ['gif', 'cast']],
  ['bare', '--bare', [...OUTPUT_KINDS, 'watch']],
  ['glyphs', '--glyphs', [...OUTPUT_KINDS, 'watch']],
  ['player', '--player', [...OUTPUT_KINDS, 'watch']],
];

export function checkOptions(options: ReplayOptions): void {
  const kind = options.output === undefined ? undefined : outputKind(options.output, OUTPUT_KINDS);
  for (const [name, flag, uses] of USES) {
    if (options[name] === undefined || uses.some((use) => (use === 'watch' ? options.watch : use === kind))) {
      continue;
    }
    const needs = uses.map((use) => (use === 'watch' ? '--watch' : `-o OUT.${use}`));
    throw new CommandError(`${flag} goes with ${needs.join(' or ')}`, EXIT_USAGE);
  }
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
