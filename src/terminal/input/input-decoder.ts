import { StringDecoder } from 'node:string_decoder';

export interface KeyEvent {
  readonly type: 'key';
  /** A lower-case character, or a name such as "up", "enter" or "ctrl-c". */
  readonly key: string;
  /** The same for a press and its release, whatever Shift did in between. */
  readonly id: string;
  /** "typed" comes from a terminal that reports no release: it may be a press or a repeat. */
  readonly phase: 'typed' | 'press' | 'repeat' | 'release';
}

export type InputEvent =
  | KeyEvent
  | {
      readonly type: 'mouse';
      readonly phase: 'press' | 'drag' | 'release';
      readonly column: number;
      readonly row: number;
    }
  | { readonly type: 'wheel'; readonly steps: number }
  | { readonly type: 'blur' }
  // The rest are the terminal's replies to queries.
  | { readonly type: 'cursor'; readonly column: number }
  | { readonly type: 'attributes' }
  | { readonly type: 'keyboard-flags'; readonly flags: number };

const ESC = '\x1b';
/** No real sequence is longer. One that is gets dropped, so that a client cannot make us hold it. */
const LONGEST_SEQUENCE = 64;
const LONGEST_STRING = 4096;
const REPORTS_RELEASES = 2;
const PHASES = ['press', 'repeat', 'release'] as const;
const [SHIFT, ALT, CTRL, SUPER] = [1, 2, 4, 8];

const KEYS_BY_FINAL: Readonly<Record<string, string>> = { A: 'up', B: 'down', C: 'right', D: 'left' };
const KEYS_BY_TILDE: Readonly<Record<string, string>> = { 5: 'page-up', 6: 'page-down' };
/** Controls, and the kitty protocol's codes for the keypad. */
const KEYS_BY_CODE: Readonly<Record<number, string>> = {
  9: 'tab',
  10: 'enter',
  13: 'enter',
  27: 'escape',
  32: 'space',
  57412: '-',
  57413: '+',
  57414: 'enter',
  57417: 'left',
  57418: 'right',
  57419: 'up',
  57420: 'down',
  57421: 'page-up',
  57422: 'page-down',
};

/** Turns a terminal's bytes into events. It is a state machine, so it does not matter how they are split. */
export class InputDecoder {
  private state: 'ground' | 'escape' | 'csi' | 'ss3' | 'string' | 'old-mouse' = 'ground';
  private sequence = '';
  private reportsReleases = false;
  private readonly utf8 = new StringDecoder('utf8');

  constructor(private readonly emit: (event: InputEvent) => void) {}

  /**
   * An Esc has come, which is either the key or the start of a sequence. Only what follows, or silence,
   * tells.
   */
  get isUndecided(): boolean {
    return this.state === 'escape';
  }

  write(bytes: Uint8Array): void {
    for (const byte of bytes) {
      if (this.state === 'old-mouse') this.oldMouse(byte);
      else for (const character of this.utf8.write(Uint8Array.of(byte))) this.read(character);
    }
  }

  /** Call after enough silence: takes a waiting Esc as the key. */
  flush(): void {
    if (this.state !== 'escape') return;
    this.state = 'ground';
    this.typed('escape');
  }

  private read(character: string): void {
    const { state } = this;
    if (character === ESC) {
      if (state === 'escape') this.typed('escape');
      this.state = 'escape';
    } else if (state === 'ground' || (character < ' ' && character !== '\x07')) {
      // A control ends any sequence, so Ctrl-C works whatever came before it.
      this.state = 'ground';
      const code = character.codePointAt(0) ?? 0;
      this.typed(
        KEYS_BY_CODE[code] ??
          (code < 0x20 ? `ctrl-${String.fromCharCode(code + 0x60)}` : character.toLowerCase()),
      );
    } else if (state === 'escape') {
      // Anything else is Alt with a key, or the end of a string, and we bind neither.
      this.sequence = '';
      this.state =
        character === '['
          ? 'csi'
          : character === 'O'
            ? 'ss3'
            : /[P\]_]/.test(character)
              ? 'string'
              : 'ground';
    } else if (state === 'string') {
      this.sequence += character;
      if (character === '\x07' || this.sequence.length > LONGEST_STRING) this.state = 'ground';
    } else if (character < '@') {
      if (this.sequence.length <= LONGEST_SEQUENCE) this.sequence += character;
    } else {
      this.state = 'ground';
      if (this.sequence.length <= LONGEST_SEQUENCE) this.finish(this.sequence, character, state === 'csi');
    }
  }

  private finish(sequence: string, final: string, isCsi: boolean): void {
    const mark = /^[<=>?]?/.exec(sequence)?.[0] ?? '';
    const fields = sequence
      .slice(mark.length)
      .split(';')
      .map((field) => field.split(':').map((part) => Number(part) || 0));
    const [first, second = 0, third = 0] = fields.map((field) => field[0]);
    if (mark === '<' && /[Mm]/.test(final)) {
      this.mouse(first, second, third, final === 'm');
    } else if (mark === '?' && final === 'u') {
      this.reportsReleases = (first & REPORTS_RELEASES) !== 0;
      this.emit({ type: 'keyboard-flags', flags: first });
    } else if (mark === '?' && final === 'c') {
      this.emit({ type: 'attributes' });
    } else if (mark !== '') {
      return;
    } else if (isCsi && final === 'R') {
      this.emit({ type: 'cursor', column: second - 1 });
    } else if (isCsi && sequence === '' && /[MO]/.test(final)) {
      if (final === 'O') this.emit({ type: 'blur' });
      else this.state = 'old-mouse';
    } else {
      this.functionKey(fields, final);
    }
  }

  private functionKey(fields: readonly number[][], final: string): void {
    const [code, shifted, base] = fields[0];
    const [modifierField, type] = fields[1] ?? [1];
    const modifiers = Math.max(0, modifierField - 1);
    const named =
      final === 'u' ? KEYS_BY_CODE[code] : final === '~' ? KEYS_BY_TILDE[code] : KEYS_BY_FINAL[final];
    if (named === undefined && final !== 'u') return;
    this.reportsReleases ||= type === 3;
    const phase = PHASES[type - 1] ?? (this.reportsReleases ? 'press' : 'typed');
    const name = named ?? characterKey(code, shifted, base, modifiers);
    const prefix =
      modifiers & (ALT | SUPER) ? 'alt-' : named === undefined && modifiers & CTRL ? 'ctrl-' : '';
    this.emit({ type: 'key', key: prefix + name, id: named ?? String(code), phase });
  }

  /** Terminals without SGR mouse reports, such as GNU screen 4.6, send three raw bytes. */
  private oldMouse(byte: number): void {
    this.sequence += String.fromCharCode(byte);
    if (this.sequence.length < 3) return;
    const [button, column, row] = [0, 1, 2].map((i) => this.sequence.charCodeAt(i) - 32);
    this.state = 'ground';
    this.mouse(button, column, row, (button & 67) === 3);
  }

  private mouse(button: number, column: number, row: number, isRelease: boolean): void {
    if (button & 64) {
      if ((button & 2) === 0) this.emit({ type: 'wheel', steps: button & 1 ? -1 : 1 });
      return;
    }
    const phase = isRelease ? 'release' : button & 32 ? 'drag' : 'press';
    const place = (value: number): number => Math.max(0, Math.min(9999, Math.floor(value) - 1));
    this.emit({ type: 'mouse', phase, column: place(column), row: place(row) });
  }

  private typed(key: string): void {
    this.emit({ type: 'key', key, id: key, phase: 'typed' });
  }
}

/**
 * Letters go by their place on a US keyboard, so WASD sits right on any layout. Symbols go by what
 * they show.
 */
function characterKey(
  code: number,
  shifted: number | undefined,
  base: number | undefined,
  modifiers: number,
): string {
  const text = (value: number): string =>
    Number.isInteger(value) && value > 0 && value < 0xd800 ? String.fromCharCode(value) : '';
  const shown = text(modifiers & SHIFT && shifted ? shifted : code).toLowerCase();
  const keepsItsMeaning = modifiers & CTRL ? code < 0x80 : /[?+=-]/.test(shown);
  return base && !keepsItsMeaning ? text(base) : shown;
}
