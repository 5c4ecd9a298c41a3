import { GNU_SCREEN } from './color-support.ts';
import type { Identity, Reply } from './input/events.ts';
import {
  ENTER_SCREEN,
  IGNORE_FOCUS_AND_PASTE,
  LEAVE_SCREEN,
  MOUSE_REPORTS,
  POP_KEYBOARD,
  PUSH_KEYBOARD,
  QUERY_BLOCK_WIDTH,
  QUERY_IDENTITY,
  QUERY_KEYBOARD,
  REPORT_FOCUS_AND_PASTE,
  WIDTH_ROW,
} from './modes.ts';

/**
 * Sets a terminal's modes, finds out what it can do, and puts it back. Nothing waits for an answer: the first
 * frame goes on a guess. Each method returns what to send.
 */
export class TerminalSetup {
  identity: Identity | undefined;
  /** Whether ▀ takes more than one cell, as it may for East Asian text, or without UTF-8. */
  hasWideBlocks = false;
  private hasPushedKeyboard = false;
  private mouse: keyof typeof MOUSE_REPORTS | undefined;

  enter(): string {
    return ENTER_SCREEN + REPORT_FOCUS_AND_PASTE + QUERY_KEYBOARD + QUERY_IDENTITY + QUERY_BLOCK_WIDTH;
  }

  leave(): string {
    const pop = this.hasPushedKeyboard ? POP_KEYBOARD : '';
    this.hasPushedKeyboard = false;
    this.mouse = undefined;
    return pop + MOUSE_REPORTS.none + IGNORE_FOCUS_AND_PASTE + LEAVE_SCREEN;
  }

  hear(reply: Reply): string {
    if (reply.type === 'identity') this.identity = reply;
    if (reply.type === 'cursor' && reply.row === WIDTH_ROW) this.hasWideBlocks = reply.column > 1;
    if (reply.type !== 'keyboard-flags' || this.hasPushedKeyboard) return '';
    this.hasPushedKeyboard = true;
    // The second answer says which of the flags the terminal took.
    return PUSH_KEYBOARD + QUERY_KEYBOARD;
  }

  reportMouse(steers: boolean): string {
    // While it reports the mouse, GNU screen holds back an Esc until the next key.
    const drags = this.identity?.model === GNU_SCREEN ? 'none' : 'drags';
    const mouse = steers ? 'motion' : drags;
    if (mouse === this.mouse) return '';
    this.mouse = mouse;
    return MOUSE_REPORTS[mouse];
  }
}
