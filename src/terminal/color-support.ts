import type { ColorMode } from './encoding/palette.ts';
import type { Identity } from './input/events.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Terminals put a letter of their name in their reply to DA2. */
export const GNU_SCREEN = 83;
const TMUX = 84;
const RXVT = [82, 85];
const TERMINAL_APP = { model: 1, version: 95, firstWithTruecolor: 460 };
const FEW_COLORS =
  /^(linux|rxvt|nsterm|Eterm|vt\d|ansi|cons\d|sun|wsvt|xterm-(old|r\d|mono))|-(8|16|88)?color\b/;

/**
 * COLORTERM does not cross SSH, so its absence says nothing: only evidence against truecolor counts. The
 * terminal's own word, once it has come, counts most.
 */
export function guessColorMode(environment: Environment, identity?: Identity): ColorMode {
  return hasTruecolor(environment, identity) ? 'truecolor' : '256';
}

function hasTruecolor(environment: Environment, identity: Identity | undefined): boolean {
  const { COLORTERM = '', TERM = '', TERM_PROGRAM, TERM_PROGRAM_VERSION = '0', STY } = environment;
  if (identity?.model === GNU_SCREEN) return false;
  // tmux often calls itself "screen", and turns 24-bit colour into whatever its own terminal has.
  if (identity?.model === TMUX || environment.TMUX !== undefined) return true;
  // GNU screen 4 passes on its host terminal's COLORTERM, and cannot show the colours.
  if (STY !== undefined || TERM.startsWith('screen')) return false;
  if (/^(truecolor|24bit)$/i.test(COLORTERM)) return true;
  if (TERM_PROGRAM === 'Apple_Terminal') {
    return Number.parseInt(TERM_PROGRAM_VERSION, 10) >= TERMINAL_APP.firstWithTruecolor;
  }
  if (identity?.model === TERMINAL_APP.model && identity.version === TERMINAL_APP.version) return false;
  return !FEW_COLORS.test(TERM) && !RXVT.includes(identity?.model ?? 0);
}
