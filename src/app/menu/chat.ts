import type { Cells } from '../../terminal/cells.ts';
import { isPress, type KeyEvent } from '../../terminal/input/events.ts';
import { wrap } from '../../terminal/kit.ts';
import { cellText } from '../../terminal/text.ts';
import { ACCENT, DIM_INK, INK, PAPER } from '../screens/panels.ts';
import { LineEditor } from './line-editor.ts';

const LONGEST_MESSAGE = 120;
const MESSAGE_MS = 10_000;
const KEPT_MESSAGES = 12;
const MOST_MUTED = 100;
/** Messages cover at most this share of the rows, and more while the player has stopped to type. */
const SHARE_OF_ROWS = { playing: 0.2, typing: 0.5 };
const PROMPT = ' Say: ';

export interface Message {
  /** Left out when the server itself speaks. */
  readonly from?: string | undefined;
  readonly text: string;
  readonly color?: number | undefined;
}

/** What one player hears, whom they have muted, and the line that they are typing. */
export class Chat {
  /** Set while the player is typing. */
  editor: LineEditor | undefined;
  mutesAll = false;
  private readonly muted = new Set<string>();
  private messages: (Message & { until: number | undefined })[] = [];

  constructor(private readonly say: (text: string) => void) {}

  startTyping(): void {
    this.editor = new LineEditor(LONGEST_MESSAGE);
  }

  hear(message: Message, now: number): void {
    if (!this.isMuted(message)) {
      this.messages = [...this.messages.slice(1 - KEPT_MESSAGES), { ...message, until: now + MESSAGE_MS }];
    }
  }

  handleKey(event: KeyEvent, now: number): void {
    const { editor } = this;
    if (!editor || editor.handle(event) || !isPress(event) || !['enter', 'escape'].includes(event.key)) {
      return;
    }
    this.editor = undefined;
    const text = editor.text.trim();
    if (event.key === 'escape' || text === '') return;
    if (text.startsWith('/')) this.hear({ text: this.obey(text) }, now);
    else this.say(text);
  }

  /** Returns whether any message went out of sight. They come back while the player types. */
  expire(now: number): boolean {
    const old = this.messages.filter(({ until }) => until !== undefined && until <= now);
    for (const message of old) message.until = undefined;
    return old.length > 0;
  }

  /** The line being typed goes on `row`, and the messages above it. */
  write(cells: Cells, row: number): void {
    const { editor } = this;
    const lines = this.messages
      .filter((message) => !this.isMuted(message) && (editor || message.until !== undefined))
      .flatMap(({ from, text, color = ACCENT }) => {
        const name = from === undefined ? '' : `${from}: `;
        const ink = from === undefined ? DIM_INK : INK;
        return wrap(cellText(name + text), cells.columns - 2).map((line, i) => ({
          line,
          ink,
          color,
          name: i === 0 ? name : '',
        }));
      })
      .slice(-Math.ceil(cells.rows * SHARE_OF_ROWS[editor ? 'typing' : 'playing']));
    for (const [i, { line, ink, color, name }] of lines.entries()) {
      cells.write(0, row - lines.length + i, ` ${line} `, ink, PAPER);
      cells.write(1, row - lines.length + i, name.trimEnd(), color, PAPER);
    }
    if (!editor) return;
    cells.write(0, row, PROMPT, ACCENT, PAPER);
    editor.write(cells, PROMPT.length, row, Math.max(1, cells.columns - PROMPT.length));
  }

  private isMuted({ from }: Message): boolean {
    return from !== undefined && (this.mutesAll || this.muted.has(from.toLowerCase()));
  }

  /** Returns the answer. A command is never sent, so a mistyped one tells nobody. */
  private obey(line: string): string {
    const [, command, name] = /^\/((?:un)?mute)(?: +(.+))?$/.exec(line.toLowerCase()) ?? [];
    if (!command) return 'The commands are /mute and /unmute, with a name or for everyone';
    const mutes = command === 'mute';
    if (!name) {
      this.mutesAll = mutes;
      if (!mutes) this.muted.clear();
    } else if (!mutes) {
      this.muted.delete(name);
    } else if (this.muted.size < MOST_MUTED) {
      this.muted.add(name);
    } else {
      return `The limit is ${MOST_MUTED} names. /mute alone mutes everyone`;
    }
    return `${mutes ? 'Muted' : 'Unmuted'} ${name ?? 'everyone'}`;
  }
}
