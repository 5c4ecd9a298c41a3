import { type Line, PastLimit, Problem, quote, type Report } from '../../diagnostics.ts';
import { Words } from '../../words.ts';
import { HEIGHT_LIMIT, readHeight } from '../header/cells.ts';
import { isComment, type Statement } from '../sort-lines.ts';
import { expand, type Grid, indexOfColumn } from './grid.ts';

export const LAYERS = ['bottom', 'top', 'roof'] as const;
export type Layer = (typeof LAYERS)[number];

/** A height for each cell of the map, or NaN where none is given. */
export type HeightGrids = Partial<Record<Layer, Float32Array>>;

/** Low enough to walk up. */
const USUAL_STEP = 0.25;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
const DIGIT_BY_CODE = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));
const GRIDS_LIMIT = 32;

/** Reads the `heights` statements. Several for one layer are laid over each other, in order. */
export function readHeightGrids(statements: readonly Statement[], grid: Grid, report: Report): HeightGrids {
  const grids: HeightGrids = {};
  for (const [count, statement] of statements.filter(({ keyword }) => keyword === 'heights').entries()) {
    report.attempt(() => {
      const words = new Words(statement.line);
      words.word('a key');
      if (words.isDone || words.accept('step') || words.accept('from')) {
        throw words.problem(
          'first say which heights these are: bottom for floors, top for ceilings, or roof',
        );
      }
      const layer = words.choice('layer', LAYERS);
      const scale = { step: USUAL_STEP, from: 0 };
      words.options({
        step: () => (scale.step = readHeight(words, 'step')),
        from: () => (scale.from = readHeight(words, 'from')),
      });
      const end = statement.body.at(-1);
      if (!end) throw words.problem('these heights never end: after their rows, add the line "end"');
      if (count >= GRIDS_LIMIT) {
        throw new PastLimit(`more grids of heights than the limit of ${GRIDS_LIMIT}`, words.line);
      }
      grids[layer] ??= new Float32Array(grid.characters.length).fill(Number.NaN);
      layRows(statement, scale, grid, grids[layer], report);
      const endWords = new Words(end);
      endWords.word('end');
      endWords.end();
    }, statement.severity);
  }
  return grids;
}

function layRows(
  { line: opening, body }: Statement,
  { step, from }: { step: number; from: number },
  grid: Grid,
  heights: Float32Array,
  report: Report,
): void {
  const rows = rowsOf(opening.number, body, grid.height);
  for (const { line, y } of rows) {
    if (y >= grid.height) {
      throw new Problem(`the map has only ${grid.height} rows, and these heights have more`, line);
    }
    const text = expand(line.text);
    const fault = (column: number, message: string): Problem =>
      new Problem(message, line, indexOfColumn(line, column));
    for (let column = 0; column < text.length; column++) {
      const digit = DIGIT_BY_CODE[text.charCodeAt(column)] ?? -1;
      if (digit < 0) {
        if (text[column] === '.' || text[column] === ' ') continue;
        throw fault(
          column,
          `${quote(text[column])} is no height: write 0 to 9, then a to z, or . to keep the cell's own`,
        );
      }
      const x = grid.pitch === 1 ? column : (column - grid.indent) / grid.pitch;
      if (!Number.isInteger(x)) {
        throw fault(column, "this height is between two cells: space the row as the map's are");
      }
      if (x >= grid.width) {
        throw fault(column, `this height is beyond the map, which is ${grid.width} cells wide`);
      }
      const height = from + digit * step;
      if (Math.abs(height) > HEIGHT_LIMIT) {
        throw fault(column, `this height, ${height}, is past the limit of ${HEIGHT_LIMIT}`);
      }
      heights[y * grid.width + x] = height;
    }
  }
  const count = (body.at(-1) as Line).number - opening.number - 1 - body.filter(isComment).length;
  if (count < grid.height) {
    report.warn(
      `these heights have ${count} rows and the map has ${grid.height}; they are laid from its first row`,
      opening,
    );
  }
}

/** A blank line is a row too, unless it can only be a margin above them. A comment is none. */
function rowsOf(openingNumber: number, body: readonly Line[], mapRows: number): { line: Line; y: number }[] {
  const rows: { line: Line; y: number }[] = [];
  let firstNumber = openingNumber + 1;
  for (const line of body.slice(0, -1)) {
    if (isComment(line)) firstNumber++;
    else rows.push({ line, y: line.number - firstNumber });
  }
  const excess = (rows.at(-1)?.y ?? 0) + 1 - mapRows;
  const margin = excess > 0 ? Math.min(excess, rows[0].y) : 0;
  return rows.map(({ line, y }) => ({ line, y: y - margin }));
}
