import { mix, RGB_MASK } from '../../image/color.ts';
import type { Cells } from '../../terminal/cells.ts';
import type { GlyphMode } from '../../terminal/encoding/glyphs.ts';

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
/** The logo takes up to this share of the window's width and height. */
const MOST_WIDTH = 0.75;
const MOST_HEIGHT = 0.2;
/** Pixels. */
const TOP = 2;
const STEPS = [-1, 0, 1];

/** Paints the name over the picture, in the top half of the screen, if it fits there. */
export function drawLogo(cells: Cells, glyphs: GlyphMode): void {
  // With spaces, the smallest thing that can be drawn is a whole cell.
  const dotHeight = glyphs === 'spaces' ? 2 : 1;
  const height = LOGO.length * dotHeight;
  if (cells.columns < WIDTH + 2 || cells.rows < height + 2 * dotHeight) return;
  const fit = Math.min((MOST_WIDTH * cells.columns) / WIDTH, (MOST_HEIGHT * 2 * cells.rows) / height);
  const scale = Math.max(1, Math.floor(fit));
  const left = (cells.columns - WIDTH * scale) >> 1;
  const rowOf = (y: number): number => Math.floor(y / scale / dotHeight);
  const isInked = (x: number, y: number): boolean => LOGO[rowOf(y)]?.[Math.floor(x / scale)] === '#';
  for (let y = -dotHeight; y < height * scale + dotHeight; y++) {
    for (let x = -1; x <= WIDTH * scale; x++) {
      const cell = ((TOP + y) >> 1) * cells.columns + left + x;
      const isNearInk = STEPS.some((dy) => STEPS.some((dx) => isInked(x + dx, y + dy * dotHeight)));
      if (!isNearInk || cells.text[cell] !== 0) continue;
      const half = (TOP + y) & 1 ? cells.bottom : cells.top;
      const ink = rowOf(y) < UPPER_ROWS ? UPPER : LOWER;
      half[cell] = isInked(x, y) ? ink : mix(half[cell], OUTLINE, OUTLINE_WEIGHT) & RGB_MASK;
      cells.shape[cell] = 0;
    }
  }
}
