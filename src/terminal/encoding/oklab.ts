/* oxlint-disable no-restricted-properties -- palette choices feed no replay */
import { blueOf, greenOf, redOf } from '../../image/color.ts';

/** A wrong hue, such as pink for brown, is seen sooner than a wrong lightness. */
const CHROMA_WEIGHT = 2.5;

function linear(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
}

/** A colour in Björn Ottosson's Oklab, a space where equal distances look about equally large. */
export class Oklab {
  readonly lightness: number;
  private readonly redness: number;
  private readonly yellowness: number;

  constructor(color: number) {
    const red = linear(redOf(color));
    const green = linear(greenOf(color));
    const blue = linear(blueOf(color));
    const long = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    const medium = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    const short = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
    this.lightness = 0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short;
    this.redness = 1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short;
    this.yellowness = 0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short;
  }

  /** The squared distance to the mean of two colours, or to one. */
  distanceTo(a: Oklab, b: Oklab = a): number {
    const lightness = this.lightness - (a.lightness + b.lightness) / 2;
    const redness = this.redness - (a.redness + b.redness) / 2;
    const yellowness = this.yellowness - (a.yellowness + b.yellowness) / 2;
    return lightness * lightness + CHROMA_WEIGHT * (redness * redness + yellowness * yellowness);
  }
}
