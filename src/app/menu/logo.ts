import { mix, RGB_MASK } from '../../image/color.ts';
import type { Cells } from '../../terminal/cells.ts';

const LOGO = [
  '##..##..####..##.....######..#####..####...#####.######',
  '##..##.##..##.##.....##.....##.....##..##.##.......##..',
  '##..##.##..##.##.....##.....##.....##..##.##.......##..',
  '######.######.##.....#####..##.....######..####....##..',
  '##..##.##..##.##.....##.....##.....##..##.....##...##..',
  '##..##.##..##.##.....##.....##.....##..##.....##...##..',
  '##..##.##..##.######.##......#####.##..##.#####....##..',
];
const WIDTH = LOGO[0].length;
/** The letters are lit in two halves, as a cell is. */
const [UPPER, LOWER, OUTLINE] = [0xffe9a3, 0xf29b38, 0x14161f];
const UPPER_ROWS = 4;
const OUTLINE_WEIGHT = 215;
/** The logo takes up to this share of the window's width, and of the rows that it is given. */
const MOST_WIDTH = 0.75;
const MOST_HEIGHT = 0.5;

/** Paints the name over the picture, in the top `rows` of the screen, if it fits there. */
export function drawLogo(cells: Cells, rows: number): void {
  if (cells.columns < WIDTH + 2 || 2 * rows < LOGO.length + 2) return;
  const fit = Math.min((MOST_WIDTH * cells.columns) / WIDTH, (MOST_HEIGHT * 2 * rows) / LOGO.length);
  const scale = Math.max(1, Math.floor(fit));
  const left = (cells.columns - WIDTH * scale) >> 1;
  const top = Math.max(1, (2 * rows - LOGO.length * scale) >> 3);
  const isInked = (x: number, y: number): boolean =>
    LOGO[Math.floor(y / scale)]?.[Math.floor(x / scale)] === '#';
  for (let y = -1; y <= LOGO.length * scale; y++) {
    for (let x = -1; x <= WIDTH * scale; x++) {
      if (![-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => isInked(x + dx, y + dy)))) continue;
      const cell = ((top + y) >> 1) * cells.columns + left + x;
      const half = (top + y) & 1 ? cells.bottom : cells.top;
      const ink = y < UPPER_ROWS * scale ? UPPER : LOWER;
      half[cell] = isInked(x, y) ? ink : mix(half[cell], OUTLINE, OUTLINE_WEIGHT) & RGB_MASK;
      cells.shape[cell] = 0;
    }
  }
}
