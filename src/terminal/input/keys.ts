// What the characters and sequences that stand for keys mean.

import type { KeyEvent } from './events.ts';

export type Key = Omit<KeyEvent, 'type' | 'phase'>;

const [SHIFT, ALT, CTRL, SUPER] = [1, 2, 4, 8];
const numbered = (first: number, names: string): Record<number, string> =>
  Object.fromEntries(names.split(' ').map((name, i) => [first + i, name]));

const KEYS_BY_FINAL: Readonly<Record<string, string>> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
};
const KEYS_BY_TILDE = numbered(1, 'home insert delete end page-up page-down home end');
const KEYS_BY_CODE: Readonly<Record<number, string>> = {
  ...numbered(8, 'backspace tab enter'),
  13: 'enter',
  27: 'escape',
  32: 'space',
  127: 'backspace',
  // The kitty protocol's codes for the keypad.
  ...numbered(57399, '0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down page-up page-down home end'),
};

/** A character that came as itself. */
export function plainKey(character: string): Key {
  const code = character.codePointAt(0) ?? 0;
  const key =
    KEYS_BY_CODE[code] ??
    (code < 0x20 ? `ctrl-${String.fromCharCode(code + 0x60)}` : character.toLowerCase());
  return { key, id: key, text: /\p{Cc}/u.test(character) ? undefined : character };
}

/** A key that came as `CSI code:shifted:base ; modifiers FINAL`, or undefined if it is none that we know. */
export function sequenceKey(
  [code, shifted, base]: readonly number[],
  modifiers: number,
  final: string,
): Key | undefined {
  const name =
    final === 'u' ? KEYS_BY_CODE[code] : final === '~' ? KEYS_BY_TILDE[code] : KEYS_BY_FINAL[final];
  const id = name ?? (final === 'u' ? characterOf(code)?.toLowerCase() : undefined);
  if (id === undefined) return undefined;
  const place = characterOf(base);
  if (modifiers & (ALT | SUPER)) return { key: `alt-${id}`, id };
  // Ctrl-C has to work on a keyboard that has no C.
  if (modifiers & CTRL && name === undefined) return { key: `ctrl-${code < 0x80 ? id : (place ?? id)}`, id };
  if (id === 'space') return { key: id, id, text: ' ' };
  if (id.length > 1) return { key: id, id };
  const text = (modifiers & SHIFT ? characterOf(shifted) : undefined) ?? id;
  return { key: text.toLowerCase(), id, place, text };
}

/** The codes past these are the protocol's own, for keys such as Shift. */
function characterOf(code: number): string | undefined {
  return Number.isInteger(code) && code > 0x20 && code < 0xd800 ? String.fromCharCode(code) : undefined;
}
