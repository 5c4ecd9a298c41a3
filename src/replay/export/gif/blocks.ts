// The parts of a GIF89a file.

import { blueOf, greenOf, redOf } from '../../../image/color.ts';

/** The index that lets the frame before show through. A palette's entries follow it. */
export const KEEP = 0;
export const TRAILER: Uint8Array = Uint8Array.of(0x3b);
const LONGEST_SUB_BLOCK = 255;
const LEAVE_IN_PLACE = 1 << 2;
const HAS_TRANSPARENCY = 1;
const HAS_OWN_PALETTE = 0x80;

const word = (value: number): number[] => [value & 255, value >> 8];

/** The bits in an index. GIF allows no fewer than two. */
export const depthOf = (colors: Int32Array): number => Math.max(2, 32 - Math.clz32(colors.length));

/** The screen's size, no shared palette, and the extension that makes it loop for ever. */
export function header(width: number, height: number): Uint8Array {
  const screen = [...Buffer.from('GIF89a'), ...word(width), ...word(height), 0x70, 0, 0];
  return Uint8Array.from([...screen, 0x21, 0xff, 11, ...Buffer.from('NETSCAPE2.0'), 3, 1, ...word(0), 0]);
}

/** Comes before an image, and says how many hundredths of a second it lasts. */
export function control(delay: number, isFirst: boolean): Uint8Array {
  return Uint8Array.of(
    0x21,
    0xf9,
    4,
    LEAVE_IN_PLACE | (isFirst ? 0 : HAS_TRANSPARENCY),
    ...word(delay),
    KEEP,
    0,
  );
}

/** An image that covers the screen. */
export function image(width: number, height: number, colors: Int32Array, compressed: Uint8Array): Uint8Array {
  const depth = depthOf(colors);
  const palette = new Uint8Array(3 << depth);
  for (const [entry, color] of colors.entries()) {
    palette.set([redOf(color), greenOf(color), blueOf(color)], 3 * (entry + 1));
  }
  const descriptor = Uint8Array.of(
    0x2c,
    ...word(0),
    ...word(0),
    ...word(width),
    ...word(height),
    HAS_OWN_PALETTE | (depth - 1),
  );
  const parts = [descriptor, palette, Uint8Array.of(depth)] as Uint8Array[];
  for (let at = 0; at < compressed.length; at += LONGEST_SUB_BLOCK) {
    const block = compressed.subarray(at, at + LONGEST_SUB_BLOCK);
    parts.push(Uint8Array.of(block.length), block);
  }
  return Buffer.concat([...parts, Uint8Array.of(0)]);
}
