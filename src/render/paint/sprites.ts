import { blueOf, fade, greenOf, OPAQUE, RGB_MASK, redOf } from '../../image/color.ts';
import { drawColumn, FULL_LIGHT, Lighting, type Paint } from '../../image/sampler.ts';
import type { Texture } from '../../image/texture.ts';
import { length } from '../../math/scalar.ts';
import type { Point, Point3 } from '../../world/map/level.ts';
import { aspectOf, type Billboard, type Box, columnAt, findVisibleRows } from '../cast/billboard.ts';
import { stagger } from '../cast/camera.ts';
import type { Column } from '../cast/column.ts';
import { Gaps } from '../cast/gaps.ts';
import type { HeldWeapon, Sprite } from '../view/view.ts';
import type { Canvas } from './canvas.ts';
import { paintFace } from './faces.ts';

/** The weapon's share of the picture's height, in a window that is no narrower than this shape. */
const WEAPON_HEIGHT = 0.48;
const WEAPON_WINDOW = 0.65;
const LOOKS: Readonly<Record<string, Lighting>> = {
  hurt: new Lighting(3, 1.4, 1.2),
  safe: new Lighting(1.5, 2.4, 3),
};
/** The cosines of the angles at which one facing gives way to the next: 22.5°, 67.5°, 112.5° and 157.5°. */
const FACING_LIMITS = [0.9239, 0.3827, -0.3827, -0.9239];

/** Paints sprites and see-through faces from far to near, since each lets what is behind it show. */
export function paintSprites(
  canvas: Canvas,
  columns: readonly Column[],
  billboards: readonly Billboard[],
): void {
  const { camera, light, paints } = canvas;
  const gaps = new Gaps(camera.height);

  for (const billboard of billboards.toSorted((a, b) => b.distance - a.distance)) {
    const { sprite, distance } = billboard;
    const { texture, facings } = paints.frameOf(sprite);
    const facing = facings && sprite.facing ? facingOf(sprite.facing, sprite, camera) : 0;
    const drawn = facings?.[Math.abs(facing)] ?? texture;
    const paint = paints.paintWith(
      sprite.material,
      sprite.color === undefined ? drawn : dyed(drawn, sprite.color),
      true,
    );
    const lighting =
      LOOKS[sprite.look] ?? (sprite.material.glows ? FULL_LIGHT : light.onSprite(sprite, distance));
    // With every other column of samples left out, a ghost is half there.
    const step = sprite.look === 'safe' ? 2 : 1;
    for (let x = billboard.firstColumn; x < billboard.endColumn; x += step) {
      if (!findVisibleRows(gaps, camera, columns[x], billboard)) continue;
      if (columns[x].panes.length > 0) paintPanesBeyond(canvas, columns[x], distance);
      for (let at = 0; at < gaps.length; at += 2) {
        paintStrip(canvas, billboard, facing < 0, x, gaps.open[at], gaps.open[at + 1], paint, lighting);
      }
    }
  }
  for (const column of columns) paintPanesBeyond(canvas, column, 0);
}

/** Takes them off the column's list as it goes. */
function paintPanesBeyond(canvas: Canvas, column: Column, distance: number): void {
  const { panes } = column;
  while (panes.length > 0 && panes.items[panes.length - 1].distance > distance) {
    paintFace(canvas, column, panes.items[--panes.length], true);
  }
}

/** The weapon is a sprite at no distance, in the light of where its bearer stands. */
export function paintWeapon(canvas: Canvas, weapon: HeldWeapon, bearer: Point3): void {
  const { camera, light, paints } = canvas;
  const height = Math.min(camera.height, camera.width * WEAPON_WINDOW) * WEAPON_HEIGHT;
  const width = height * aspectOf(weapon);
  const left = (camera.width - width) / 2 + weapon.swing * height;
  const box = { left, top: camera.height - height + weapon.drop * height, width, height };
  const paint = paints.paintWith(weapon.material, paints.frameOf(weapon).texture, true);
  const lighting = weapon.material.glows ? FULL_LIGHT : light.onSprite(bearer, 0);
  for (let x = columnAt(camera, left); x < columnAt(camera, left + width); x++) {
    const edge = box.top - stagger(x);
    const top = Math.max(0, Math.ceil(edge)) | 0;
    const bottom = Math.min(camera.height, Math.ceil(edge + height)) | 0;
    if (top < bottom) paintStrip(canvas, box, false, x, top, bottom, paint, lighting);
  }
}

function paintStrip(
  { target }: Canvas,
  box: Box,
  isMirrored: boolean,
  x: number,
  y: number,
  end: number,
  paint: Paint,
  lighting: Lighting,
): void {
  const across = (x + 0.5 - box.left) / box.width;
  const span = {
    x,
    y,
    count: end - y,
    u: isMirrored ? Math.min(0.99999, 1 - across) : across,
    v: (y - (box.top - stagger(x))) / box.height,
    stepU: 0,
    stepV: 1 / box.height,
    footprintU: 1 / box.width,
    footprintV: 1 / box.height,
  };
  drawColumn(target, span, paint, lighting);
}

/**
 * From 0, seen from the front, to 4, from the back. The art faces the viewer's left, and a negative result is
 * its mirror image.
 */
function facingOf(facing: Point, sprite: Sprite, eye: Point): number {
  const east = eye.x - sprite.x;
  const south = eye.y - sprite.y;
  const towards = (facing.x * east + facing.y * south) / length(east, south);
  const turns = FACING_LIMITS.filter((limit) => towards < limit).length;
  const facesRight = facing.x * south - facing.y * east > 0;
  return facesRight && turns < FACING_LIMITS.length ? -turns : turns;
}

const dyes = new WeakMap<Texture, Map<number, Texture>>();

/** The texture with its pure magentas turned into the same shades of a colour. */
function dyed(texture: Texture, color: number): Texture {
  const byColor = dyes.get(texture) ?? new Map<number, Texture>();
  const result =
    byColor.get(color) ??
    texture.recolor((texel) =>
      greenOf(texel) === 0 && redOf(texel) === blueOf(texel)
        ? (texel & OPAQUE) | (fade(color, redOf(texel)) & RGB_MASK)
        : texel,
    );
  dyes.set(texture, byColor.set(color, result));
  return result;
}
