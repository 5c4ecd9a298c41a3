import { clamp } from '../../math/scalar.ts';
import type { Cells } from '../../terminal/cells.ts';
import { isPress, type KeyEvent, type MouseEvent } from '../../terminal/input/events.ts';
import { type MenuLayout, writeMenu } from './menu-view.ts';
import type { MenuItem, MenuPage } from './page.ts';

interface OpenPage {
  readonly page: MenuPage;
  index: number;
  /** The selection follows its item, when a list changes under it. */
  label?: string;
}

const STEPS: Readonly<Record<string, number>> = {
  up: -1,
  w: -1,
  down: 1,
  s: 1,
  tab: 1,
};
const CHANGES: Readonly<Record<string, number>> = { left: -1, a: -1, right: 1, d: 1 };

/** The one menu: a stack of pages, worked by keys or the mouse. */
export class Menu {
  private stack: OpenPage[] = [];
  private layout: MenuLayout | undefined;

  /** The page that it was opened at, while it is open. */
  get root(): MenuPage | undefined {
    return this.stack[0]?.page;
  }

  get page(): MenuPage | undefined {
    return this.stack.at(-1)?.page;
  }

  /** Whether letters are text just now. */
  get isEditing(): boolean {
    return this.selection().item?.editor !== undefined;
  }

  open(page: MenuPage): void {
    this.stack = [{ page, index: 0 }];
  }

  close(): void {
    this.stack = [];
  }

  /** `key` is the US key whose job the event's does. */
  handleKey(event: KeyEvent, key: string): void {
    const { item } = this.selection();
    if (item?.editor?.handle(event)) return;
    if (key in STEPS) this.move(STEPS[key]);
    else if (key in CHANGES) item?.change?.(CHANGES[key]);
    else if (!isPress(event)) return;
    else if (key === 'enter' || key === 'space') this.activate(item);
    else if (['escape', 'backspace', 'p', '?'].includes(key)) this.back();
  }

  click({ button, column, row }: MouseEvent): void {
    const { layout } = this;
    if (!layout || button !== 'left') return;
    const index = layout.itemAt(column, row);
    if (index === undefined) return;
    this.select(index);
    this.activate(this.selection().item);
  }

  paste(character: string): void {
    this.selection().item?.editor?.insert(character);
  }

  move(step: number): void {
    const { items, index } = this.selection();
    if (items.length > 0) this.select((index + step + items.length) % items.length);
  }

  write(cells: Cells): void {
    const { items, index } = this.selection();
    const { page } = this;
    this.layout = page && writeMenu(cells, page, items, index);
  }

  private selection(): { items: readonly MenuItem[]; index: number; item: MenuItem | undefined } {
    const open = this.stack.at(-1);
    const items = open?.page.items() ?? [];
    const found = items.findIndex(({ label }) => label === open?.label);
    const index = found >= 0 ? found : clamp(open?.index ?? 0, 0, items.length - 1);
    return { items, index, item: items[index] };
  }

  private select(index: number): void {
    const open = this.stack[this.stack.length - 1];
    open.index = index;
    open.label = open.page.items()[index]?.label;
  }

  private activate(item: MenuItem | undefined): void {
    // What is under the pointer is not known again until the next frame.
    this.layout = undefined;
    if (!item) {
      this.back();
    } else if (item.page) {
      this.stack.push({ page: item.page(), index: 0 });
    } else if (item.run) {
      this.close();
      item.run();
    } else if (item.change) {
      item.change(1);
    } else {
      this.move(1);
    }
  }

  private back(): void {
    if (!this.page?.isTitle) this.stack.pop();
  }
}
