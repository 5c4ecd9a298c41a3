import type { Bitmap } from '../image/bitmap.ts';
import { clamp } from '../math/scalar.ts';
import { Framebuffer } from '../render/framebuffer.ts';
import { Cells, type Size } from '../terminal/cells.ts';
import type { InputEvent } from '../terminal/input/input-decoder.ts';
import { type Actions, NO_ACTIONS } from './input/actions.ts';
import { Keyboard } from './input/keyboard.ts';
import { writeBox } from './screens/panels.ts';
import type { Screen } from './screens/screen.ts';

/** The most that one report may move the mouse or the wheel. */
export const LONGEST_DRAG = 1000;

const SKETCH_BLOCK = 4;

const COMMON_HELP = [
  ['F', 'frame rate and link figures'],
  ['C', '24-bit or 256 colours'],
  ['?', 'this help'],
  ['Esc  Q', 'quit'],
] as const;

/** Is told of everything that changes what a client shows, in order. */
export interface InputLog {
  tick(actions: Actions): void;
  drag(columns: number, rows: number): void;
  wheel(steps: number): void;
  resize(size: Size): void;
}

/** One person's place at a model, with no terminal attached: input goes in, and cells come out. */
export class Client {
  cells: Cells;
  log: InputLog | undefined;
  /** What a script is holding down, on top of the keyboard. */
  scripted: Actions = NO_ACTIONS;
  /** The time of the last tick. */
  now = 0;
  readonly keyboard: Keyboard;
  private framebuffer: Framebuffer;
  private showsHelp = false;
  private hasChanged = true;
  private draws = 0;
  private grip: { readonly column: number; readonly row: number } | undefined;

  constructor(
    readonly screen: Screen,
    size: Size,
  ) {
    this.keyboard = new Keyboard(screen.controls.bindings);
    this.cells = new Cells(size);
    this.framebuffer = new Framebuffer(size.columns, 2 * size.rows);
  }

  /** Differs from an earlier reading if the screen may have changed since, whoever drew it meanwhile. */
  get version(): number {
    return this.draws + Number(this.isStale);
  }

  private get isStale(): boolean {
    return this.hasChanged || this.screen.isStale;
  }

  handle(event: InputEvent, now: number): void {
    if (event.type === 'key') {
      this.keyboard.handle(event, now);
    } else if (event.type === 'blur') {
      this.keyboard.releaseAll();
    } else if (event.type === 'wheel') {
      this.wheel(event.steps);
    } else if (event.type === 'mouse') {
      const { grip } = this;
      const within = (cells: number): number => clamp(cells, -LONGEST_DRAG, LONGEST_DRAG);
      if (grip && event.phase === 'drag') {
        this.drag(within(event.column - grip.column), within(event.row - grip.row));
      }
      this.grip = event.phase === 'release' ? undefined : event;
    }
  }

  drag(columns: number, rows: number): void {
    this.log?.drag(columns, rows);
    this.screen.drag(columns, rows, this.cells);
  }

  wheel(steps: number): void {
    this.log?.wheel(steps);
    this.screen.wheel(steps);
  }

  resize(size: Size): void {
    this.hasChanged = true;
    if (size.columns === this.cells.columns && size.rows === this.cells.rows) return;
    this.log?.resize(size);
    this.cells = new Cells(size);
    this.framebuffer = new Framebuffer(size.columns, 2 * size.rows);
  }

  beforeTick(now: number): void {
    const actions = Object.assign(this.keyboard.poll(now), this.scripted);
    this.now = now;
    this.log?.tick(actions);
    if (actions.help) {
      this.showsHelp = !this.showsHelp;
      this.hasChanged = true;
    }
    this.screen.act(actions);
  }

  /** The picture as it is now, without text. It is redrawn only if it may have changed. */
  picture(): Bitmap {
    if (this.isStale) {
      this.screen.draw(this.framebuffer, false);
      this.draws++;
    }
    this.hasChanged = false;
    return this.framebuffer.picture;
  }

  compose(): Cells {
    return this.withText(this.picture());
  }

  /** A blocky likeness of the screen, for a sixteenth of the work. */
  sketch(): Cells {
    const { columns, rows } = this.cells;
    const small = new Framebuffer(Math.ceil(columns / SKETCH_BLOCK), Math.ceil((2 * rows) / SKETCH_BLOCK));
    this.screen.draw(small, true);
    this.draws++;
    this.hasChanged = true;
    return this.withText(
      small.picture.enlarge(SKETCH_BLOCK).crop({ x: 0, y: 0, width: columns, height: 2 * rows }),
    );
  }

  private withText(picture: Bitmap): Cells {
    const { screen, cells } = this;
    cells.setPicture(picture);
    screen.writeText(cells);
    if (this.showsHelp) writeBox(cells, 'Controls', [...screen.controls.help, ...COMMON_HELP]);
    return cells;
  }
}
