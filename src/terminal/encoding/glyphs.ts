/** The glyph modes that a user can choose. */
export const GLYPH_CHOICES = ['half', 'fine'] as const;
/** `spaces` is for terminals that draw block characters two cells wide. */
export type GlyphMode = (typeof GLYPH_CHOICES)[number] | 'spaces';

/** The samples along each side of a pixel that a mode needs. */
export const supersamplingFor = (glyphs: GlyphMode): 2 | 4 => (glyphs === 'fine' ? 4 : 2);

/** Shapes are laid on a grid of this many dots across and down a cell. */
export const DOTS_ACROSS = 4;
export const DOTS_DOWN = 8;
export const DOTS: number = DOTS_ACROSS * DOTS_DOWN;

/**
 * Each shape's glyph; the glyph that inks the rest of the cell, if there is one; and the dots that it inks,
 * a hex digit for each row from the top, with the left dot as the high bit.
 */
const SHAPES: readonly (readonly [string, string, number])[] = [
  ['▀', '▄', 0xffff0000],
  ['▌', '▐', 0xcccccccc],
  ['▘', '▟', 0xcccc0000],
  ['▝', '▙', 0x33330000],
  ['▖', '▜', 0x0000cccc],
  ['▗', '▛', 0x00003333],
  ['▚', '▞', 0xcccc3333],
  ['▁', '', 0x0000000f],
  ['▂', '', 0x000000ff],
  ['▃', '', 0x00000fff],
  ['▅', '', 0x000fffff],
  ['▆', '', 0x00ffffff],
  ['▇', '', 0x0fffffff],
  ['▎', '', 0x88888888],
  ['▊', '', 0xeeeeeeee],
];

export const GLYPHS: Uint16Array = Uint16Array.from(SHAPES, ([glyph]) => glyph.charCodeAt(0));
/** With the pen's colours swapped, these show the same as `GLYPHS`. 0 where a shape has none. */
export const INVERSE_GLYPHS: Uint16Array = Uint16Array.from(SHAPES, ([, inverse]) => inverse.charCodeAt(0));
/** In the encoder's model of the screen, this is added to a shape that was sent as its inverse glyph. */
export const INVERTED = 16;
const MASKS = Int32Array.from(SHAPES, (shape) => shape[2]);

const countDots = (mask: number): number => (mask >>> 0).toString(2).replaceAll('0', '').length;
export const INKED_DOTS: Uint8Array = Uint8Array.from(MASKS, countDots);

/** Whether a shape inks a point of its cell. `across` and `down` run from 0 to just under 1. */
export function isInkedAt(shape: number, across: number, down: number): boolean {
  return (
    MASKS[shape % INVERTED] <<
      (Math.floor(down * DOTS_DOWN) * DOTS_ACROSS + Math.floor(across * DOTS_ACROSS)) <
    0
  );
}

const SHARED_DOTS = Uint8Array.from([...MASKS].flatMap((a) => [...MASKS].map((b) => countDots(a & b))));
/** The dots that two shapes both ink. */
export const sharedDots = (a: number, b: number): number => SHARED_DOTS[a * MASKS.length + b];
