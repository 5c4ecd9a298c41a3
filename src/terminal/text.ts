// Text from files and clients passes through here on its way to any terminal.

/** Controls, and the invisible characters that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu;
/**
 * All but ASCII, Latin, Greek, Cyrillic, some punctuation, arrows and box drawing: one cell wide
 * everywhere.
 */
const NOT_ONE_CELL =
  /[^ -~\u00a1-\u00ac\u00ae-\u024f\u0391-\u03c9\u0400-\u045f\u1e00-\u1eff\u2013-\u2026\u2190-\u2193\u2500-\u257f\u25a0\u2665]/gu;

/** For messages and logs: spells out what a terminal would otherwise obey. The spelling is valid in JSON. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (match) =>
    match
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

/** For the screen. Terminals disagree on other characters' widths, which would put our model of them wrong. */
export function cellText(text: string): string {
  return text.normalize().replace(NOT_ONE_CELL, '?');
}
