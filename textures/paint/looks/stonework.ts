import { blend, Canvas, CLEAR, hash, pick, tone, wrap } from '../canvas.ts';
import { grain, SIZE, tile } from '../patterns.ts';

/** Large blocks of flat colour with faint joints. They stay calm from afar, and cost few bytes to send. */
export function ashlar(colors: readonly number[], width = 16, height = 8, joint = -1.5, bond = 0.5): Canvas {
  return tile((x, y) => {
    const row = Math.floor(y / height);
    const along = wrap(x + (row % 2) * width * bond, SIZE);
    const color = pick(colors, hash(Math.floor(along / width), row, width + 1));
    if (along % width === width - 1 || y % height === height - 1) return tone(colors[0], joint);
    return y % height === 0 ? tone(color, 0.5) : color;
  });
}

/** Whether a texel is in a pointed arch that stands in the middle of a tile. */
export function inArch(x: number, y: number, half: number, top: number, bottom: number): boolean {
  const aside = Math.abs(x + 0.5 - SIZE / 2);
  const rise = Math.max(0, top + half * 1.5 - y - 0.5);
  return y < bottom && Math.hypot(aside + half * 0.6, rise) < half * 1.6;
}

/** Sets an arch with a frame into a wall. */
export function arched(
  wall: Canvas,
  frame: number,
  [half, top, bottom]: readonly [number, number, number],
  inside: (x: number, y: number) => number,
): Canvas {
  return new Canvas(SIZE, wall.height, (x, y) => {
    if (inArch(x, y, half, top, bottom)) return inside(x, y);
    return inArch(x, y, half + 2, top - 2, bottom + 2) ? tone(frame, x < 16 ? 0.5 : -0.5) : wall.at(x, y);
  });
}

/** A band across a wall, with light on its top and shadow beneath. */
export function course(wall: Canvas, top: number, height: number, color: number): Canvas {
  return wall
    .paint((x, y) => (y === top + height ? tone(wall.at(x, y), -2) : CLEAR))
    .box(0, top, SIZE, height, color)
    .box(0, top, SIZE, 1, tone(color, 1));
}

/** Ground in soft patches of a few close colours. */
export const patchy = (colors: readonly number[]): Canvas =>
  tile((x, y) => pick(colors, 0.5 + grain(x, y, 3, 3, 6)));

/**
 * A wall several storeys high, for a material whose `scale` shrinks V to match. The engine hangs a texture from
 * height 1, so the ground floor moves to the top of the image.
 */
export function facade(wall: Canvas, storeys: number, decorate: (whole: Canvas) => Canvas): Canvas {
  const height = storeys * SIZE;
  const whole = decorate(new Canvas(SIZE, height, (x, y) => wall.at(x, y % SIZE)));
  return new Canvas(SIZE, height, (x, y) => whole.at(x, wrap(y - SIZE, height)));
}

/** A material that glows takes no light, so the stone round its bright part is painted as the night leaves it. */
export const dimmed = (wall: Canvas, night: number): Canvas =>
  tile((x, y) => blend(wall.at(x, y), night, 0.42));

export const chequered = (dark: number, light: number): Canvas =>
  tile((x, y) => ((x >> 4) + (y >> 4) === 1 ? light : dark));
