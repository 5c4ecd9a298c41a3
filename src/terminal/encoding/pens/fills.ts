import { SPACE } from '../ansi-writer.ts';
import { GLYPHS, INVERSE_GLYPHS, INVERTED } from '../glyphs.ts';

/** A fill is how a pen paints a cell: with its shape's glyph, with the inverse glyph, or with a space. */
export const UPRIGHT = 0;
export const INVERSE = 1;
export const BLANK = 2;
export const FILL_BITS = 2;
export const FILL_MASK = 3;

/** A run's history is its fills, the latest in the low bits, behind a leading 1 that tells how many. */
export const NO_FILLS = 1;
export const lengthOf = (history: number): number => (31 - Math.clz32(history)) >> 1;
/** A history this large has no room for another fill. */
export const FULL_HISTORY: number = 1 << 28;

// Which of a pen's inks each part of a cell takes: 0 is the foreground, and 1 the background. Arithmetic
// spares branches that no processor could predict.
export const topLayerOf = (fill: number): number => (fill + 1) >> 1;
export const bottomLayerOf = (fill: number): number => ~fill & 1;

const CHARACTERS = new Uint16Array(3 * INVERTED).fill(SPACE);
CHARACTERS.set(GLYPHS, UPRIGHT * INVERTED);
CHARACTERS.set(INVERSE_GLYPHS, INVERSE * INVERTED);

/** The shape that the model of the screen keeps for a cell that was filled so. */
export const shownShapeOf = (shape: number, fill: number): number =>
  (shape + fill * INVERTED) & ((fill >> 1) - 1);

export const characterOf = (shape: number, fill: number): number => CHARACTERS[fill * INVERTED + shape];
