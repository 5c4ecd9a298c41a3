export interface KeyEvent {
  readonly type: 'key';
  /** What the key is labelled: a lower-case character, or a name such as "up", "enter" or "ctrl-c". */
  readonly key: string;
  /** The key without Shift or Ctrl, as far as the terminal tells. It pairs a press with its release. */
  readonly id: string;
  /** "typed" comes from a terminal that reports no release: it may be a press or a repeat. */
  readonly phase: 'typed' | 'press' | 'repeat' | 'release';
  /** The key in the same place on a US keyboard, if that differs and the terminal says so. */
  readonly place?: string | undefined;
  /** The character that it writes, in its own letter case. */
  readonly text?: string | undefined;
}

export interface MouseEvent {
  readonly type: 'mouse';
  /** "drag" is motion with a button down, and "move" is motion with none. */
  readonly phase: 'press' | 'drag' | 'move' | 'release';
  /** Old terminals do not say which button came up. */
  readonly button: 'left' | 'middle' | 'right' | undefined;
  readonly column: number;
  readonly row: number;
}

/** What the person at the terminal did. */
export type UserEvent =
  | KeyEvent
  | MouseEvent
  | { readonly type: 'wheel'; readonly steps: number }
  | { readonly type: 'paste'; readonly character: string }
  | { readonly type: 'blur' };

/** The first two numbers of a reply to DA2, which tell one make of terminal from another. */
export interface Identity {
  readonly type: 'identity';
  readonly model: number;
  readonly version: number;
}

/** The terminal's answer to a query. */
export type Reply =
  | { readonly type: 'cursor'; readonly column: number; readonly row: number }
  | { readonly type: 'attributes' }
  | { readonly type: 'keyboard-flags'; readonly flags: number }
  | Identity;

export type InputEvent = UserEvent | Reply;

export function isReply(event: InputEvent): event is Reply {
  return ['cursor', 'attributes', 'keyboard-flags', 'identity'].includes(event.type);
}

/** Whether a key has just gone down, as far as can be told. */
export const isPress = ({ phase }: KeyEvent): boolean => phase === 'press' || phase === 'typed';
