import type { Bitmap } from '../../image/bitmap.ts';
import { OPAQUE } from '../../image/color.ts';
import { length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Framebuffer } from '../framebuffer.ts';
import type { Overlays } from '../view/view.ts';

// All but death keep to the edges, or to a few pixels. A flash of the whole picture would cost a slow link two
// whole frames.

const BLOOD = 0xd01818;
const SHIELD = 0x70d8ff;
const GOLD = 0xffe070;
const DEATH = { color: 0x500000, weight: 150 };
/** Of 256, at the very edge. */
const EDGE_WEIGHT = 220;
const SIGHTS = { plain: 0xd8d8c8, onTarget: 0xff4030, hit: 0xffffff };
/** In a picture lower than this, a hit is marked by single pixels, so as not to hide what was hit. */
const ROOMY_HEIGHT = 64;
/** Pixels from the middle of the sights to the edge of what a slow link sends first. */
const SIGHTS_REACH = 5;
/** The arc that points to a wound's source: its radius as a share of the height, and the cosine of half its angle. */
const ARC = { radius: 0.3, spread: 0.9, color: 0xff2818, outline: 0x300000 };

/** `horizon` is in pixels. */
export function drawOverlays(framebuffer: Framebuffer, overlays: Overlays, horizon: number): void {
  const { picture, supersampling } = framebuffer;
  const { wash, woundBearing, hasPickedUp, sights } = overlays;
  if (wash === 'death') {
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++) framebuffer.tint(x, y, DEATH.color, DEATH.weight);
    }
  } else if (wash !== undefined) {
    tintEdges(framebuffer, wash === 'pain' ? BLOOD : SHIELD, 0);
  }
  if (hasPickedUp && wash !== 'pain') tintEdges(framebuffer, GOLD, picture.height >> 1);
  if (woundBearing !== undefined) drawArc(picture, woundBearing);
  if (sights) {
    const [x, y] = [picture.width >> 1, Math.round(horizon)];
    drawSights(picture, x, y, sights);
    const reach = SIGHTS_REACH * supersampling;
    framebuffer.emphasise(x * supersampling - reach, y * supersampling - reach, 2 * reach, 2 * reach);
  }
}

/** From the row `top` down. */
function tintEdges(framebuffer: Framebuffer, color: number, top: number): void {
  const { width, height } = framebuffer.picture;
  const depth = Math.max(1, height >> 4);
  for (let y = top; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const inset = Math.min(x, y, width - 1 - x, height - 1 - y);
      if (inset < depth) framebuffer.tint(x, y, color, ((EDGE_WEIGHT * (depth - inset)) / depth) | 0);
    }
  }
}

/** A crescent round the middle of the picture: above it for ahead, below for behind. */
function drawArc({ pixels, width, height }: Bitmap, bearing: number): void {
  const radius = Math.min(width, height) * ARC.radius;
  const thickness = Math.max(2.5, radius / 7);
  const [towardsX, towardsY] = [sine(bearing), -cosine(bearing)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const right = x + 0.5 - width / 2;
      const down = y + 0.5 - height / 2;
      const distance = length(right, down);
      const fullness = ((right * towardsX + down * towardsY) / distance - ARC.spread) / (1 - ARC.spread);
      const depth = distance - radius;
      if (!(fullness > 0 && depth > -1 && depth < thickness * fullness + 1.5)) continue;
      pixels[y * width + x] =
        OPAQUE | (depth > 0 && depth < thickness * fullness + 0.5 ? ARC.color : ARC.outline);
    }
  }
}

/** They turn red when a shot would hit, and gain four corners when one has. */
function drawSights(
  picture: Bitmap,
  middle: number,
  row: number,
  { isOnTarget, hasHit }: NonNullable<Overlays['sights']>,
): void {
  const color = OPAQUE | (isOnTarget ? SIGHTS.onTarget : SIGHTS.plain);
  for (const x of [middle - 3, middle + 2]) picture.fillRect(x, row - 1, 1, 2, color);
  for (const y of [row - 3, row + 2]) picture.fillRect(middle - 1, y, 2, 1, color);
  if (!hasHit) return;
  for (const out of picture.height < ROOMY_HEIGHT ? [4] : [4, 5]) {
    for (const x of [middle - out, middle + out - 1]) {
      for (const y of [row - out, row + out - 1]) picture.fillRect(x, y, 1, 1, OPAQUE | SIGHTS.hit);
    }
  }
}
