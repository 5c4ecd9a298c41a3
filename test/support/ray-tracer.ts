// The plainest renderer there is, to hold the real one to account. It shares no code with it. The level is a
// heap of prisms, every ray is tried against all of them, and a pixel is the mean of many point samples of
// the full-size textures. It knows no lights, and takes a sky to be one colour.

import { decibels } from './simulated-link.ts';

const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const CORNERS = ['nw', 'ne', 'se', 'sw'];
/** The three corners of the half that has the named one. */
const half = (corner) => [3, 0, 1].map((turn) => SQUARE[(CORNERS.indexOf(corner) + turn) % 4]);
const fraction = (value) => value - Math.floor(value);

function prismsOf({ level, heights, tiles, cells, doors }) {
  return [...cells].flatMap((index, cell) => {
    const [x, y, tile] = [cell % level.width, Math.floor(cell / level.width), tiles[index]];
    const [bottom, top, roof] = heights
      ? [heights.bottoms[cell], heights.tops[cell], heights.roofs[cell]]
      : [0, 1, 1];
    const prism = (outline, low, high, faces, rest) => ({
      x,
      y,
      tile,
      outline,
      low,
      high,
      faces,
      hangsFrom: 1,
      ...rest,
    });
    const solid = (outline) => prism(outline, -99, roof, tile.walls, { above: tile.walls[0] });
    if (tile.walls && !tile.diagonal && !tile.isSeeThrough) return [solid(SQUARE)];
    const isHalf = tile.diagonal && !tile.isSeeThrough;
    const open = isHalf ? half(CORNERS[(CORNERS.indexOf(tile.diagonal) + 2) % 4]) : SQUARE;
    const prisms = [prism(open, -99, bottom, tile.sides, { above: tile.floor, isGround: true })];
    if (!tile.ceiling.isSky) {
      prisms.push(prism(open, top, roof, tile.sides, { above: tile.sides[0], below: tile.ceiling }));
    }
    if (isHalf) prisms.push(solid(half(tile.diagonal)));
    else if (tile.walls) {
      const outline = tile.diagonal ? half(tile.diagonal) : SQUARE;
      prisms.push(prism(outline, bottom, top, tile.walls, { hangsFrom: bottom, isPane: true }));
    }
    // The scenes here hang their doors from west to east.
    const slid = doors.openness(x, y);
    const panel = [
      [slid, 0.5 - 1e-9],
      [1, 0.5 - 1e-9],
      [1, 0.5 + 1e-9],
      [slid, 0.5 + 1e-9],
    ];
    if (tile.door) prisms.push(prism(panel, bottom, top, Array(4).fill(tile.door), { hangsFrom: top, slid }));
    return prisms;
  });
}

/** Where a ray, seen from above, goes into and out of a prism's outline, and what it sees as it goes in. */
function cross(prism, eye, [rayX, rayY]) {
  const { x, y, outline, slid = 0 } = prism;
  const crossing = { prism, enter: -Infinity, leave: Infinity };
  for (const [i, [fromX, fromY]] of outline.entries()) {
    const [toX, toY] = outline[(i + 1) % outline.length];
    const [outX, outY] = [toY - fromY, fromX - toX];
    const closing = rayX * outX + rayY * outY;
    const distance = ((x + fromX - eye.x) * outX + (y + fromY - eye.y) * outY) / closing;
    if (closing > 0) crossing.leave = Math.min(crossing.leave, distance);
    else if (distance > crossing.enter) {
      const [east, south] = [eye.x + rayX * distance - x - slid, eye.y + rayY * distance - y];
      const u = outY === 0 ? (outX < 0 ? south : 1 - south) : outY > 0 ? east : 1 - east;
      const facing = outY === 0 ? (outX < 0 ? 1 : 3) : outY > 0 ? 0 : 2;
      Object.assign(crossing, { enter: distance, u, facing, shading: outY === 0 ? 0 : outX === 0 ? 1 : 0.5 });
    }
  }
  return crossing.enter < crossing.leave && crossing.leave > 0 ? [crossing] : [];
}

function texelOf(material, u, v) {
  const { pixels, offset, stride, width, height } = material.idle.textureAt(0).level(0, 0);
  return pixels[offset + Math.floor(fraction(v) * height) * stride + Math.floor(fraction(u) * width)];
}

/** The nearest opaque texel along a ray that rises by `rise` for each cell ahead, and its brightness. */
function trace({ level, heights }, eye, ray, rise, crossings, billboards) {
  let [nearest, color, light] = [Infinity, 0, 1];
  const offer = (distance, material, u, v, shade) => {
    const texel = distance < nearest ? texelOf(material, u, v) : 0;
    if (texel === 0) return;
    nearest = distance;
    color = texel;
    light = material.glows ? 1 : shade / (1 + level.fog * distance);
  };
  for (const { prism, enter, leave, u, facing, shading, ground, isInner } of crossings) {
    if (enter > nearest) break;
    const z = eye.z + rise * enter;
    if (enter > 0 && z >= prism.low && z <= prism.high && !isInner) {
      const isFooted =
        heights && (prism.low < 0 || prism.low === ground) && !(prism.below && prism.low !== ground);
      const foot = isFooted
        ? 1 - 0.3 * (1 - level.shade) * Math.min(1, Math.max(0, 1 - (z - ground) * 4))
        : 1;
      offer(enter, prism.faces[facing], u, prism.hangsFrom - z, foot * (1 + (level.shade - 1) * shading));
    }
    const material = rise < 0 ? prism.above : prism.below;
    const distance = ((rise < 0 ? prism.high : prism.low) - eye.z) / rise;
    if (material && distance > 0 && distance >= enter && distance <= leave) {
      offer(
        distance,
        material,
        eye.x + ray[0] * distance,
        eye.y + ray[1] * distance,
        rise < 0 ? level.shade : 1,
      );
    }
  }
  for (const { distance, u, foot, size, material } of billboards) {
    const v = (foot + size - eye.z - rise * distance) / size;
    if (v >= 0 && v < 1) offer(distance, material, u, v, 1);
  }
  return nearest < Infinity
    ? [color, light]
    : [texelOf(level.tiles.find((tile) => tile.ceiling.isSky).ceiling, 0, 0), 1];
}

/** Blue, green and red for each pixel: the mean of what `samples` by `samples` rays see from `eye`. */
export function traceRays(picture, { terrain, scenery }, eye, fov = 70, samples = 8) {
  const [width, height] = [samples * picture.width, samples * picture.height];
  const radians = (degrees) => (degrees * Math.PI) / 180;
  const focal = width / 2 / Math.tan(radians(fov / 2));
  const [east, north] = [Math.sin(radians(eye.angle)), Math.cos(radians(eye.angle))];
  const prisms = prismsOf(terrain);
  const sums = new Float64Array(3 * picture.pixels.length);
  for (let column = 0; column < width; column++) {
    const slope = (column + 0.5 - width / 2) / focal;
    const ray = [east + north * slope, east * slope - north];
    const crossings = prisms.flatMap((prism) => cross(prism, eye, ray)).sort((a, b) => a.enter - b.enter);
    for (const crossing of crossings) {
      const before = crossings.filter(
        ({ enter, leave }) => enter < crossing.enter - 1e-7 && leave > crossing.enter - 1e-7,
      );
      crossing.ground = Math.max(...before.map(({ prism }) => (prism.low < -50 ? prism.high : -99)));
      crossing.isInner =
        crossing.prism.isPane &&
        before.some(({ prism }) => prism.isPane && prism.tile === crossing.prism.tile);
    }
    const billboards = scenery.flatMap(({ x, y, kind: { size, material } }) => {
      const distance = (x - eye.x) * east - (y - eye.y) * north;
      const { width: across, height: down } = material.idle.textureAt(0);
      const u =
        0.5 + (slope * distance - (x - eye.x) * north - (y - eye.y) * east) / ((size * across) / down);
      const foot = terrain.floorOf(Math.floor(y) * terrain.width + Math.floor(x));
      return distance > 0.3 && u >= 0 && u < 1 ? [{ distance, u, foot, size, material }] : [];
    });
    for (let row = 0; row < height; row++) {
      const rise = (height / 2 - row - 0.5) / focal + Math.tan(radians(eye.pitch));
      const [color, light] = trace(terrain, eye, ray, rise, crossings, billboards);
      const at = 3 * (Math.floor(row / samples) * picture.width + Math.floor(column / samples));
      for (let channel = 0; channel < 3; channel++) {
        sums[at + channel] += ((color >> (8 * channel)) & 255) * light;
      }
    }
  }
  return sums.map((sum) => sum / samples ** 2);
}

/** How near a picture is to that, in dB. */
export function decibelsFromTracer(picture, ...view) {
  const sums = traceRays(picture, ...view);
  const error = sums.reduce(
    (total, sum, i) => total + (sum - ((picture.pixels[Math.floor(i / 3)] >> (8 * (i % 3))) & 255)) ** 2,
    0,
  );
  return decibels(error / sums.length);
}
