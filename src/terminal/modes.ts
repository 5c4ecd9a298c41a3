import { kitString } from './kit.ts';

// The first frame waits for none of terminal-kit, so what must come before it is spelled out here.

/** With no wrapping, writing the last cell cannot scroll the screen. */
export const HIDE_CURSOR_AND_WRAP = '\x1b[?25l\x1b[?7l';
export const SHOW_CURSOR_AND_WRAP = '\x1b[?7h\x1b[?25h';
export const ENTER_SCREEN: string = `\x1b[?1049h${HIDE_CURSOR_AND_WRAP}`;
export const CLEAR_SCREEN = '\x1b[0m\x1b[2J';

/** A terminal with the kitty keyboard protocol answers with its flags; others say nothing. */
export const QUERY_KEYBOARD = '\x1b[?u';
/** Asks for releases, base keys, and every key as a sequence. */
export const PUSH_KEYBOARD = '\x1b[>15u';
export const POP_KEYBOARD = '\x1b[<u';
/** Every terminal answers this, and only after all that came before it. */
export const QUERY_ATTRIBUTES = '\x1b[c';

/** Asks where the cursor is, having put it where the answer will tell which query this was. */
export const queryCursorAt = (column: number): string => `\x1b[1;${column + 1}H\x1b[6n`;

export function reportMouseAndFocus(on: boolean): string {
  return ['mouseDrag', 'mouseSGR', 'focusEvent'].map((mode) => kitString(mode, on)).join('');
}

export function leaveScreen(): string {
  // Terminals with no alternate screen would keep the last frame, so it is cleared first.
  return `\x1b[?2026l${CLEAR_SCREEN}${SHOW_CURSOR_AND_WRAP}${kitString('alternateScreenBuffer', false)}`;
}
