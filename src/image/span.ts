import type { Texture } from './texture.ts';

export const ADDRESS_MODES = ['wrap', 'mirror', 'clamp', 'border'] as const;
export type AddressMode = (typeof ADDRESS_MODES)[number];

/** How a surface's UV (0 to 1, origin top left) becomes a place in a texture. */
export interface Mapping {
  readonly scaleU: number;
  readonly scaleV: number;
  /** Texture widths and heights a second. */
  readonly scrollU: number;
  readonly scrollV: number;
  readonly addressU: AddressMode;
  readonly addressV: AddressMode;
  readonly border: number;
}

export const PLAIN_MAPPING: Mapping = {
  scaleU: 1,
  scaleV: 1,
  scrollU: 0,
  scrollV: 0,
  addressU: 'wrap',
  addressV: 'wrap',
  border: 0,
};

/**
 * A straight run of samples along which UV changes evenly. Every surface is drawn as these: a wall or a
 * sprite as columns, a floor as rows.
 */
export interface Span {
  /** The first sample, which is the top or the left one. */
  readonly x: number;
  readonly y: number;
  readonly count: number;
  readonly u: number;
  readonly v: number;
  /** In a column U stands still, and this is how far it weaves: right in even rows, and left in odd ones. */
  readonly stepU: number;
  readonly stepV: number;
  /** How much of U and of V one sample covers, which picks the mip level. */
  readonly footprintU: number;
  readonly footprintV: number;
}

/** What a span is painted with. */
export interface Paint {
  readonly texture: Texture;
  readonly mapping: Mapping;
  /** For how long the texture has scrolled. */
  readonly seconds: number;
  /** Whether the target shows through transparent texels. Otherwise they are black. */
  readonly blends: boolean;
}
