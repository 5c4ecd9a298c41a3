import { blueOf, greenOf, redOf, rgb } from '../../image/color.ts';
import { SMALLEST_LEVEL } from '../../image/texture.ts';
import type { Material } from '../../world/map/material.ts';

/** A material's mean colour, which is its last mip level, at full brightness. */
export function tintOf(material: Material): number {
  const mean = material.idle.textureAt(0).level(SMALLEST_LEVEL, SMALLEST_LEVEL).pixels[0];
  const scale = 255 / Math.max(1, redOf(mean), greenOf(mean), blueOf(mean));
  return rgb(redOf(mean) * scale, greenOf(mean) * scale, blueOf(mean) * scale);
}
