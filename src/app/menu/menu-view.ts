import { clamp } from '../../math/scalar.ts';
import type { Cells } from '../../terminal/cells.ts';
import { truncate } from '../../terminal/kit.ts';
import { ACCENT, DIM_INK, INK, PAPER, writeBox, writeFrame } from '../screens/panels.ts';
import type { MenuItem, MenuPage } from './page.ts';

const EDITOR_WIDTH = 17;
const NARROWEST = 18;
const NARROWEST_WITH_NOTES = 44;
const MARKER = '> ';

export interface MenuLayout {
  itemAt(column: number, row: number): number | undefined;
}

function valueOf({ value = '', change, editor }: MenuItem): string {
  if (editor) return editor.text.padEnd(EDITOR_WIDTH);
  return change ? `← ${value} →` : value;
}

/** A box in the middle of the screen, or at its foot under the logo. A long list scrolls. */
export function writeMenu(
  cells: Cells,
  page: MenuPage,
  items: readonly MenuItem[],
  selected: number,
): MenuLayout | undefined {
  if (page.table) {
    writeBox(cells, page.title, page.table);
    return undefined;
  }
  const noteRows = items.some(({ note }) => note !== undefined) ? 2 : 0;
  const count = clamp(cells.rows - 2 - noteRows, 1, items.length);
  const first = clamp(selected - (count >> 1), 0, items.length - count);
  const labelWidth = Math.max(...items.map(({ label }) => label.length));
  const lines = items.map((item) => `${item.label.padEnd(labelWidth)}  ${valueOf(item)}`);
  const widest = Math.max(
    noteRows ? NARROWEST_WITH_NOTES : NARROWEST,
    page.title.length + 2,
    ...lines.map((line) => MARKER.length + line.length),
  );
  const width = clamp(cells.columns - 4, 1, widest);
  const height = count + noteRows;
  const lowest = Math.max(0, cells.rows - height - 3);
  const { left, top } = writeFrame(cells, page.title, width, height, page.isTitle ? lowest : undefined);

  for (let index = first, row = top; index < first + count; index++, row++) {
    const line = truncate((index === selected ? MARKER : '  ') + lines[index], width).padEnd(width);
    const { editor } = items[index];
    if (index !== selected) cells.write(left, row, line, INK, PAPER);
    else cells.write(left, row, line, PAPER, ACCENT);
    if (index === selected) editor?.write(cells, left + MARKER.length + labelWidth + 2, row, EDITOR_WIDTH);
  }
  if (first > 0) cells.write(left + width + 1, top, '↑', ACCENT, PAPER);
  if (first + count < items.length) cells.write(left + width + 1, top + count - 1, '↓', ACCENT, PAPER);
  if (noteRows) {
    cells.write(left, top + height - 1, truncate(items[selected].note ?? '', width), DIM_INK, PAPER);
  }
  return {
    itemAt: (column, row) =>
      column >= left && column < left + width && row >= top && row < top + count
        ? first + row - top
        : undefined,
  };
}
