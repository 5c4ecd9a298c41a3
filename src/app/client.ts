import type { Bitmap } from '../image/bitmap.ts';
import { Framebuffer } from '../render/framebuffer.ts';
import { Cells, type Size } from '../terminal/cells.ts';
import { type GlyphMode, supersamplingFor } from '../terminal/encoding/glyphs.ts';
import type { InputEvent } from '../terminal/input/events.ts';
import { type Actions, NO_ACTIONS } from './input/actions.ts';
import { helpTable } from './input/help.ts';
import { Keyboard } from './input/keyboard.ts';
import { Keymap } from './input/keymap.ts';
import { Mouse } from './input/mouse.ts';
import { ACCENT, writeBox, writeRight } from './screens/panels.ts';
import type { Screen } from './screens/screen.ts';

const SKETCH_BLOCK = 4;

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
  /** Shows the scene alone, with no weapon, sights or text. */
  isBare = false;
  keymap: Keymap;
  readonly keyboard: Keyboard;
  readonly mouse: Mouse = new Mouse((columns, rows) => this.drag(columns, rows));
  private glyphMode: GlyphMode = 'half';
  private framebuffer: Framebuffer | undefined;
  private showsHelp = false;
  /** Says what the keyboard is doing by itself: running, or walking on. */
  private gait = '';
  private hasChanged = true;
  private draws = 0;

  constructor(
    readonly screen: Screen,
    size: Size,
  ) {
    this.keymap = new Keymap(screen.controls);
    this.keyboard = new Keyboard(screen.controls.bindings);
    this.cells = new Cells(size);
  }

  /** Differs from an earlier reading if the screen may have changed since, whoever drew it meanwhile. */
  get version(): number {
    return this.draws + Number(this.isStale);
  }

  get glyphs(): GlyphMode {
    return this.glyphMode;
  }

  set glyphs(glyphs: GlyphMode) {
    if (glyphs !== this.glyphMode) this.framebuffer = undefined;
    this.glyphMode = glyphs;
  }

  private get isStale(): boolean {
    return this.hasChanged || !this.framebuffer || this.screen.isStale;
  }

  handle(event: InputEvent, now: number): void {
    if (event.type === 'key') this.keyboard.handle({ ...event, key: this.keymap.translate(event) }, now);
    else if (event.type === 'mouse') this.mouse.handle(event, this.cells.columns, now);
    else if (event.type === 'wheel') this.wheel(event.steps);
    else if (event.type === 'blur') this.releaseAll();
  }

  releaseAll(): void {
    this.keyboard.releaseAll();
    this.mouse.releaseAll();
    this.noteGait();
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
    this.redraw();
    if (size.columns === this.cells.columns && size.rows === this.cells.rows) return;
    this.log?.resize(size);
    this.cells = new Cells(size);
    this.framebuffer = undefined;
  }

  /** For a change that the screen does not know of. */
  redraw(): void {
    this.hasChanged = true;
  }

  beforeTick(now: number): void {
    const actions = Object.assign(this.keyboard.poll(now), this.scripted);
    this.mouse.poll(now, actions);
    this.now = now;
    this.log?.tick(actions);
    this.noteGait();
    if (actions.help) {
      this.showsHelp = !this.showsHelp;
      this.redraw();
    }
    this.screen.act(actions);
  }

  /** The picture as it is now, without text. */
  picture(): Bitmap {
    return this.drawing().picture;
  }

  compose(showsText = true): Cells {
    this.cells.setDrawing(this.drawing(), this.glyphs);
    return showsText ? this.withText() : this.cells;
  }

  /** A blocky likeness of the screen, for a sixteenth of the work. */
  sketch(): Cells {
    const { columns, rows } = this.cells;
    const small = new Framebuffer(Math.ceil(columns / SKETCH_BLOCK), Math.ceil((2 * rows) / SKETCH_BLOCK));
    this.screen.draw(small, true);
    this.draws++;
    this.redraw();
    this.cells.setPicture(
      small.picture.enlarge(SKETCH_BLOCK).crop({ x: 0, y: 0, width: columns, height: 2 * rows }),
    );
    return this.withText();
  }

  /** It is redrawn only if it may have changed. */
  private drawing(): Framebuffer {
    const { isStale, cells } = this;
    this.framebuffer ??= new Framebuffer(cells.columns, 2 * cells.rows, supersamplingFor(this.glyphs));
    if (isStale) {
      this.screen.draw(this.framebuffer, this.isBare);
      this.draws++;
    }
    this.hasChanged = false;
    return this.framebuffer;
  }

  private noteGait(): void {
    const gait = this.describeGait();
    if (gait !== this.gait) this.redraw();
    this.gait = gait;
  }

  private describeGait(): string {
    const { isRunning, typed } = this.keyboard;
    const pace = isRunning ? 'running' : 'walking';
    const latched = typed.latched(this.now);
    if (!latched) return isRunning ? pace : '';
    return this.keymap.relabel(latched === 'back' ? `↓ ${pace} back · W stops` : `↑ ${pace} on · S stops`);
  }

  private withText(): Cells {
    const { screen, cells } = this;
    if (this.isBare) return cells;
    screen.writeText(cells);
    if (this.gait) writeRight(cells, cells.rows - 3, this.gait, ACCENT);
    if (this.showsHelp) writeBox(cells, 'Controls', helpTable(screen.controls, this.keymap, screen));
    return cells;
  }
}
