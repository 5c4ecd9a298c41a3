import { CONTROL } from './control-strings.ts';

// terminal-kit has no strings for these.
const WRAP = { on: '\x1b[?7h', off: '\x1b[?7l' };
const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
const END_FRAME = '\x1b[?2026l';
const HOME = '\x1b[H';

/** With no wrapping, writing the last cell cannot scroll the screen. */
export const HIDE_CURSOR_AND_WRAP: string = CONTROL.hiddenCursor.on + WRAP.off;
export const SHOW_CURSOR_AND_WRAP: string = WRAP.on + CONTROL.hiddenCursor.off;
export const ENTER_SCREEN: string = CONTROL.alternateScreen.on + HIDE_CURSOR_AND_WRAP;
export const CLEAR_SCREEN: string = CONTROL.resetStyle + CONTROL.eraseDisplay;
/** Ends any frame under way. A terminal with no alternate screen would keep the last one, so it is cleared. */
export const LEAVE_SCREEN: string =
  END_FRAME + CLEAR_SCREEN + HOME + SHOW_CURSOR_AND_WRAP + CONTROL.alternateScreen.off;

/** A terminal with the kitty keyboard protocol answers with its flags; others say nothing. */
export const QUERY_KEYBOARD = '\x1b[?u';
/**
 * Asks for an Esc that is no prefix (1), releases (2) and each key's place (4). Text and Enter still come
 * as themselves, so accents can be typed, and a shell that is left in this mode can still be given a line.
 */
export const PUSH_KEYBOARD = '\x1b[>7u';
export const POP_KEYBOARD = '\x1b[<u';
/** Every terminal answers this (DA1), and only after all that came before it. */
export const QUERY_ATTRIBUTES = '\x1b[c';
/** DA2. Unlike most of the environment, its reply crosses SSH. */
export const QUERY_IDENTITY = '\x1b[>c';

/** The row of a cursor reply tells what was asked. None is the top one, where it would read as Shift+F3. */
export const PACING_ROW = 1;
export const WIDTH_ROW = 2;
const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** Asks where the cursor is, having put it where the answer will tell which query this was. */
export const queryCursorAt = (column: number): string => moveTo(column, PACING_ROW) + CONTROL.queryCursor;
/** The column of the reply is the width of a block character. */
export const QUERY_BLOCK_WIDTH: string = `${moveTo(0, WIDTH_ROW)}▀${CONTROL.queryCursor}`;

export const REPORT_FOCUS_AND_PASTE: string = CONTROL.focus.on + BRACKETED_PASTE.on;
export const IGNORE_FOCUS_AND_PASTE: string = CONTROL.focus.off + BRACKETED_PASTE.off;

/** What the terminal is to report of the mouse. Each undoes the others. */
export const MOUSE_REPORTS = {
  none: CONTROL.mouseMotion.off + CONTROL.mouseDrag.off + CONTROL.mouseSgr.off,
  drags: CONTROL.mouseMotion.off + CONTROL.mouseDrag.on + CONTROL.mouseSgr.on,
  motion: CONTROL.mouseDrag.on + CONTROL.mouseMotion.on + CONTROL.mouseSgr.on,
};
