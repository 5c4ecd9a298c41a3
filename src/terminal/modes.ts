// Loading terminal-kit takes as long as several frames, so these are spelled out.
// A test compares the mouse, focus, cursor and screen modes with its strings.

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

/** Mouse drags in the SGR form, and changes of focus. */
export const REPORT_MOUSE_AND_FOCUS = '\x1b[?1002h\x1b[?1006h\x1b[?1004h';
export const IGNORE_MOUSE_AND_FOCUS = '\x1b[?1002l\x1b[?1006l\x1b[?1004l';

/** Ends any frame under way. A terminal with no alternate screen would keep the last one, so it is cleared. */
export const LEAVE_SCREEN: string = `\x1b[?2026l${CLEAR_SCREEN}\x1b[H${SHOW_CURSOR_AND_WRAP}\x1b[?1049l`;
