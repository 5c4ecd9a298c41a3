import { StringDecoder } from 'node:string_decoder';
import type { InputEvent, KeyEvent } from './events.ts';
import { plainKey, sequenceKey } from './keys.ts';

type State = 'ground' | 'escape' | 'csi' | 'ss3' | 'string-start' | 'string' | 'console-key' | 'old-mouse';

const ESC = '\x1b';
const BELL = '\x07';
const CTRL_C = '\x03';
/** No real sequence is longer. One that is gets dropped, so that a client cannot make us hold it. */
const LONGEST_SEQUENCE = 64;
const LONGEST_STRING = 4096;
/** Flags of the kitty keyboard protocol. */
const REPORTS_RELEASES = 2;
const SENDS_NO_TEXT = 8;
const PHASES = ['press', 'repeat', 'release'] as const;
const [PASTE_START, PASTE_END] = [200, 201];
const BUTTONS = ['left', 'middle', 'right', undefined] as const;
const [MOTION, WHEEL, MORE_BUTTONS] = [32, 64, 128];

const STATES_AFTER_ESCAPE: Readonly<Record<string, State>> = {
  '[': 'csi',
  O: 'ss3',
  P: 'string-start',
  ']': 'string-start',
};

/** Turns a terminal's bytes into events. It is a state machine, so it does not matter how they are split. */
export class InputDecoder {
  private state: State = 'ground';
  private sequence = '';
  private reportsReleases = false;
  /** Whether a key that comes as plain text will have its release reported. */
  private releasesText = false;
  /** The key that last came as plain text, while it is down. If it comes again, that is a repeat. */
  private heldText: string | undefined;
  private isPasting = false;
  private readonly utf8 = new StringDecoder('utf8');

  constructor(private readonly emit: (event: InputEvent) => void) {}

  /** What has come is either Esc, or Alt and a key, or the start of a sequence. What follows will tell. */
  get isUndecided(): boolean {
    const { state } = this;
    return state === 'escape' || (this.sequence === '' && ['csi', 'ss3', 'string-start'].includes(state));
  }

  write(bytes: Uint8Array): void {
    for (const byte of bytes) {
      if (this.state === 'old-mouse') this.oldMouse(byte);
      else for (const character of this.utf8.write(Uint8Array.of(byte))) this.read(character);
    }
  }

  /** Call after enough silence: takes what is undecided as a key. */
  flush(): void {
    if (this.state === 'escape') this.character(ESC);
    if (this.isUndecided) this.state = 'ground';
  }

  private read(character: string): void {
    const { state } = this;
    if (character === ESC) {
      if (state === 'escape') this.character(ESC);
      this.state = 'escape';
    } else if (state === 'ground' || (character < ' ' && character !== BELL)) {
      // A control ends any sequence, so Ctrl-C works whatever came before it.
      this.state = 'ground';
      this.character(character);
    } else if (state === 'escape') {
      // Anything else is Alt with a key, or the end of a string, and we bind neither.
      this.sequence = '';
      this.state = STATES_AFTER_ESCAPE[character] ?? 'ground';
    } else if (state === 'string-start') {
      // Every reply that is a string starts so. Otherwise it was Alt with P or ], and this is the next key.
      this.state = /[\d>!]/.test(character) ? 'string' : 'ground';
      if (this.state === 'ground') this.character(character);
    } else if (state === 'string') {
      this.sequence += character;
      if (character === BELL || this.sequence.length > LONGEST_STRING) this.state = 'ground';
    } else if (state === 'console-key') {
      this.state = 'ground';
    } else if (character < '@' && !(character === '$' && /^\d+$/.test(this.sequence))) {
      // rxvt ends its shifted keys with the `$`.
      if (this.sequence.length <= LONGEST_SEQUENCE) this.sequence += character;
    } else {
      this.state = 'ground';
      if (this.sequence.length <= LONGEST_SEQUENCE) this.finish(this.sequence, character, state === 'csi');
    }
  }

  private character(character: string): void {
    if (character === CTRL_C) this.isPasting = false;
    if (this.isPasting) return this.emit({ type: 'paste', character });
    const key = plainKey(character);
    let phase: KeyEvent['phase'] = 'typed';
    if (this.releasesText && key.text !== undefined) {
      phase = key.id === this.heldText ? 'repeat' : 'press';
      this.heldText = key.id;
    }
    this.emit({ type: 'key', ...key, phase });
  }

  private finish(sequence: string, final: string, isCsi: boolean): void {
    const mark = /^[<=>?]?/.exec(sequence)?.[0] ?? '';
    const fields = sequence
      .slice(mark.length)
      .split(';')
      .map((field) => field.split(':').map((part) => Number(part) || 0));
    const [first, second = 0, third = 0] = fields.map((field) => field[0]);
    const form = mark + final;
    if (!isCsi && /[Mj-y]/.test(final)) {
      // The keypad, where a program before us left it in application mode: each key's character, plus 64.
      this.character(String.fromCharCode(final.charCodeAt(0) - 64));
    } else if (!isCsi) {
      this.functionKey(fields, final);
    } else if (form === '<M' || form === '<m') {
      this.mouse(first, second, third, final === 'm');
    } else if (form === '?u') {
      this.reportsReleases = (first & REPORTS_RELEASES) !== 0;
      this.releasesText = this.reportsReleases && (first & SENDS_NO_TEXT) === 0;
      this.emit({ type: 'keyboard-flags', flags: first });
    } else if (form === '?c') {
      this.emit({ type: 'attributes' });
    } else if (form === '>c') {
      this.emit({ type: 'identity', model: first, version: second });
    } else if (form === 'R') {
      this.emit({ type: 'cursor', column: second - 1, row: first - 1 });
    } else if (form === '~' && (first === PASTE_START || first === PASTE_END)) {
      this.isPasting = first === PASTE_START;
    } else if (sequence === '' && final === 'O') {
      this.heldText = undefined;
      this.emit({ type: 'blur' });
    } else if (sequence === '' && final === 'M') {
      this.state = 'old-mouse';
    } else if (sequence === '' && final === '[') {
      // The Linux console's F1 to F5 have one more letter.
      this.state = 'console-key';
    } else if (mark === '') {
      this.functionKey(fields, final);
    }
  }

  private functionKey(fields: readonly number[][], final: string): void {
    const [modifierField, type] = fields[1] ?? [1];
    const key = sequenceKey(fields[0], Math.max(0, modifierField - 1), final);
    if (!key || this.isPasting) return;
    const phase = PHASES[type - 1] ?? (this.reportsReleases ? 'press' : 'typed');
    if (phase === 'release') {
      this.reportsReleases = true;
      // A symbol's release may name the key without Shift, so any but a letter's could be this one's.
      if (key.id === this.heldText || !/\p{L}/u.test(key.id)) this.heldText = undefined;
    }
    this.emit({ type: 'key', ...key, phase });
  }

  /** Terminals without SGR mouse reports, such as GNU screen 4.6, send three raw bytes. */
  private oldMouse(byte: number): void {
    this.sequence += String.fromCharCode(byte);
    if (this.sequence.length < 3) return;
    const [code, column, row] = [0, 1, 2].map((i) => this.sequence.charCodeAt(i) - 32);
    this.state = 'ground';
    this.mouse(code, column, row, (code & (MOTION | WHEEL | 3)) === 3);
  }

  private mouse(code: number, column: number, row: number, isRelease: boolean): void {
    if (code & MORE_BUTTONS) return;
    if (code & WHEEL) {
      if ((code & 2) === 0 && !isRelease) this.emit({ type: 'wheel', steps: code & 1 ? -1 : 1 });
      return;
    }
    const button = BUTTONS[code & 3];
    const motion = button ? 'drag' : 'move';
    const phase = isRelease ? 'release' : code & MOTION ? motion : 'press';
    const place = (value: number): number => Math.max(0, Math.min(9999, Math.floor(value) - 1));
    this.emit({ type: 'mouse', phase, button, column: place(column), row: place(row) });
  }
}
