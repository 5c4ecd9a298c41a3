import type { Cells } from '../../terminal/cells.ts';
import type { KeyEvent } from '../../terminal/input/events.ts';
import { cellText } from '../../terminal/text.ts';
import { INK, PAPER } from '../screens/panels.ts';

/** A line being typed, with the editing keys of a shell. It holds only what the screen can show. */
export class LineEditor {
  private before = '';
  private after = '';

  constructor(private readonly longest: number) {}

  get text(): string {
    return this.before + this.after;
  }

  insert(character: string): void {
    // An accent may come after its letter, so the two are cleaned together.
    const before = cellText(this.before + character.replace(/\s/, ' ').replace(/[\p{Cc}\p{Cf}]/u, ''));
    if (before.length + this.after.length <= this.longest) this.before = before;
  }

  /** Returns false for a key that does no editing. */
  handle({ key, text }: KeyEvent): boolean {
    const { before, after } = this;
    if (text !== undefined) this.insert(text);
    else if (key === 'left' || key === 'ctrl-b') this.moveTo(before.length - 1);
    else if (key === 'right' || key === 'ctrl-f') this.moveTo(before.length + 1);
    else if (key === 'home' || key === 'ctrl-a') this.moveTo(0);
    else if (key === 'end' || key === 'ctrl-e') this.moveTo(Infinity);
    else if (key === 'backspace' || key === 'ctrl-h') this.before = before.slice(0, -1);
    else if (key === 'delete' || key === 'ctrl-d') this.after = after.slice(1);
    else if (key === 'ctrl-w') this.before = before.replace(/\S*\s*$/, '');
    else if (key === 'ctrl-u') this.before = '';
    else if (key === 'ctrl-k') this.after = '';
    else return false;
    return true;
  }

  /** Fills `width` cells, and scrolls to keep the cursor among them. */
  write(cells: Cells, column: number, row: number, width: number): void {
    const start = Math.max(0, this.before.length - width + 1);
    cells.write(column, row, this.text.slice(start, start + width).padEnd(width), INK, PAPER);
    cells.write(column + this.before.length - start, row, this.after[0] ?? ' ', PAPER, INK);
  }

  private moveTo(place: number): void {
    const { text } = this;
    this.before = text.slice(0, Math.max(0, place));
    this.after = text.slice(this.before.length);
  }
}
