import { blend, Canvas, CLEAR, gradient, hash, noise, pick, tone } from './canvas.ts';
import { cellAt, frames, GOLD, grain, masonry, planks, rivets, SIZE, stones, tile } from './patterns.ts';

const stone = (): Canvas => masonry([0x9a9cae, 0x8a8ea4, 0xa8a4ac, 0x8488a0], 0x45435c, 16, 8);

function ivy(): Canvas {
  return stone().paint((x, y) => {
    const reach = 26 * noise(x / SIZE, 0, 6, 1, 4) - 1;
    const leaf = grain(x, y, 16, 16, 2);
    if (y > reach + 12 * leaf) return CLEAR;
    return pick([0x24562e, 0x357a38, 0x4f9e40, 0x7cc452], leaf + 0.5);
  });
}

function banner(): Canvas {
  return stone()
    .polygon([9, 3, 25, 3, 25, 30, 17, 25, 9, 30], 0x3a3850)
    .polygon([8, 2, 24, 2, 24, 29, 16, 24, 8, 29], (x) =>
      x === 9 || x === 22 ? GOLD : tone(0xc42838, Math.sin(x * 1.1) * 0.6),
    )
    .ball([16, 13], 4, 4, GOLD, 0.6)
    .stamp(
      10,
      7,
      [
        '.....##.....',
        '.#........#.',
        '',
        '',
        '',
        '#..........#',
        '#..........#',
        '',
        '',
        '',
        '.#........#.',
        '.....##.....',
      ],
      GOLD,
    )
    .plate(6, 1, 20, 3, 0x7a5230);
}

function window(): Canvas {
  const panes = [0x38c8f0, 0xffd040, 0xf05868, 0x60e0a0, 0x9070ff];
  const glass = new Canvas(SIZE, SIZE).ball([16, 12], 6, 7, 0, 0).box(10, 12, 12, 13, 0);
  return stone()
    .ball([16, 12], 8.5, 9.5, 0xc8c4c8, 0.4)
    .plate(8, 12, 16, 15, 0xb8b4bc, 0.5)
    .paint((x, y) => {
      if (glass.at(x, y) === CLEAR) return CLEAR;
      const [a, b] = [x + y + 1, x - y + 40];
      return a % 6 === 0 || b % 6 === 0 ? 0x282438 : pick(panes, hash(Math.floor(a / 6), Math.floor(b / 6)));
    });
}

function shelves(): Canvas {
  const canvas = tile(() => 0x24160f);
  const covers = [0xc03838, 0x3868b8, 0x3c9858, 0xd8b060, 0x8850a8, 0xd87038];
  for (const floor of [10, 20, 30]) {
    for (let x = 2; x < 30; x += 3) {
      const height = 5 + Math.floor(hash(x, floor) * 3);
      canvas
        .plate(x, floor - height, 3, height, pick(covers, hash(x, floor, 1)), 0.7)
        .box(x, floor - height + 2, 2, 1, GOLD);
    }
    canvas.box(0, floor, SIZE, 2, 0x9a6838);
  }
  return canvas.box(0, 0, SIZE, 2, 0x9a6838).box(0, 0, 2, SIZE, 0x86582e).box(30, 0, 2, SIZE, 0x6a4424);
}

function woodenDoor(): Canvas {
  const canvas = planks(0xb07438).plate(0, 5, SIZE, 4, 0x585c70).plate(0, 23, SIZE, 4, 0x585c70);
  return rivets(canvas, [3, 11, 19, 27], [6, 24], 0x8890a8)
    .ball([16, 16], 4, 4, GOLD)
    .ball([16, 16], 2, 2, 0x4a2c18, 0);
}

const stripes = (x: number, y: number): number => ((x + y) % 8 < 4 ? 0xf0c030 : 0x28242c);

function steelDoor(): Canvas {
  const canvas = tile(() => 0)
    .plate(0, 0, SIZE, SIZE, 0x8c9cac)
    .plate(4, 3, 24, 18, 0x748494, -1.5);
  return canvas.plate(9, 7, 14, 6, 0x50e0e8, -2).paint((x, y) => (y > 23 && y < 30 ? stripes(x, y) : CLEAR));
}

function lockedDoor(color: number): Canvas {
  const canvas = tile(() => 0)
    .plate(0, 0, SIZE, SIZE, 0x50506a)
    .plate(3, 3, 26, 26, tone(color, -1.5), -1.5);
  canvas.polygon([16, 4, 28, 16, 16, 28, 4, 16], (x, y) => tone(color, x + y < 31 ? 1 : 0));
  return rivets(canvas, [5, 25], [5, 25], color)
    .ball([16, 14], 3, 3, 0x140e1c, 0)
    .polygon([15, 14, 17, 14, 19, 22, 13, 22], 0x140e1c);
}

function portal(frame: number): Canvas {
  const swirl = tile((x, y) => {
    const [dx, dy] = [(x - 15.5) / 11, (y - 17.5) / 14];
    const radius = Math.hypot(dx, dy);
    const arms = Math.sin(2 * Math.atan2(dy, dx) + radius * 7 + (frame * Math.PI) / 3);
    return pick([0x0a5a48, 0x14946a, 0x38d488, 0x9cffc0, 0xf0fff0], 1.05 - radius * 0.85 + arms * 0.2);
  });
  const opening = new Canvas(SIZE, SIZE).ball([16, 15], 12, 12, 0, 0).box(4, 15, 24, 17, 0);
  return masonry([0x4c6468, 0x425a60], 0x1c2c30, 8, 8).paint((x, y) =>
    opening.at(x, y) === CLEAR ? CLEAR : swirl.at(x, y),
  );
}

function plating(color: number): Canvas {
  const canvas = tile(() => 0)
    .plate(0, 0, 16, 22, color)
    .plate(16, 0, 16, 22, tone(color, -0.5))
    .plate(0, 22, SIZE, 10, tone(color, -1.5));
  canvas.paint((x, y) =>
    grain(x, y, 8, 3, 9) + y / 90 > 0.42 ? blend(canvas.at(x, y), 0xb0582c, 0.55) : CLEAR,
  );
  return rivets(canvas, [2, 12, 18, 28], [2, 18], color);
}

function pipes(): Canvas {
  const canvas = plating(0x48586c);
  for (const [y, radius, color] of [
    [7, 4, 0xd0803c],
    [17, 2.6, 0x58a898],
    [25, 3.4, 0xd0803c],
  ]) {
    canvas
      .limb([-9, y], [41, y], radius, radius, color, 1.3)
      .plate(y, Math.round(y - radius - 1), 4, Math.round(2 * radius + 2), tone(color, 0.5));
  }
  return canvas;
}

function furnace(frame: number): Canvas {
  return masonry([0x6a3c34, 0x5a3430], 0x24161a, 8, 4)
    .plate(4, 7, 24, 21, 0x3c3844)
    .paint((x, y) => {
      if (x < 6 || x > 25 || y < 9 || y > 25) return CLEAR;
      const heat = (y - 8) / 22 + 0.6 * grain(x, y + frame * 8, 8, 4, 5);
      return x % 5 === 3 ? 0x2c2028 : pick([0x8a1c10, 0xe04814, 0xff9020, 0xffd850, 0xfff8c0], heat);
    });
}

function treadPlate(): Canvas {
  const canvas = tile(() => 0).plate(0, 0, SIZE, SIZE, 0x8a8c98, 1.5);
  for (let i = 0; i < 16; i++) {
    const [x, y] = [2 + (i % 4) * 8, 2 + (i >> 2) * 8];
    canvas.stamp(x, y, (i + (i >> 2)) % 2 ? ['##', '.##', '..##'] : ['..##', '.##', '##'], 0xb8bcc8);
  }
  return canvas;
}

/** Bright veins between dark patches, as on water or cooling lava. */
const veined = (colors: readonly number[], count: number, seed: number): Canvas =>
  tile((x, y) => {
    const { edge } = cellAt(
      x + 5 * grain(x, y, 4, 4, seed),
      y + 5 * grain(x, y, 4, 4, seed + 1),
      count,
      seed,
    );
    return pick(colors, 1 - Math.sqrt(edge / 9));
  });

function ice(): Canvas {
  return tile((x, y) => {
    const { id, dx, dy, edge } = cellAt(x, y, 2, 21);
    if (edge < 0.9) return 0xe4f8ff;
    return tone(pick([0x58a0e0, 0x70b8ec, 0x4c8cd4], id), (dx > 0 ? -0.8 : 0.3) + (dy > 0 ? -0.4 : 0.4));
  });
}

function runes(): Canvas {
  const mark = [
    '....##....',
    '...####...',
    '..##..##..',
    '.##....##.',
    '##..##..##',
    '##..##..##',
    '.##....##.',
    '..##..##..',
    '...####...',
    '....##....',
    '....##....',
    '.########.',
    '....##....',
    '...#..#...',
    '..##..##..',
  ];
  return masonry([0x5a4c94, 0x50448a], 0x241c4c, 16, 8)
    .plate(8, 5, 16, 21, 0x2c2458, -2)
    .stamp(11, 8, mark, 0x78ffe8);
}

/** Half of the horizon. The colours run from overhead down. */
function sky(
  colors: readonly number[],
  decorate: (u: number, v: number, color: number) => number,
  ridges: readonly number[],
): Canvas {
  return new Canvas(384, 72, (x, y) => {
    const [u, v] = [x / 384, y / 72];
    const ridge = ridges.findLast((_, i) => {
      const peaks = 1 - Math.abs(2 * noise(u, 0, 11 + 4 * i, 1, 7 + i) - 1);
      return 1 - v < 0.36 - 0.1 * i + 0.17 * (peaks - 0.8) + 0.04 * noise(u, 0, 70, 1, i);
    });
    return ridge ?? decorate(u, v, gradient(colors, v / 0.75));
  });
}

function clouds(u: number, v: number, color: number): number {
  const thickness = (at: number): number => 0.65 * noise(u, at, 9, 9, 3) + 0.35 * noise(u, at, 26, 20, 4);
  if (thickness(v) < 0.6) return color;
  return thickness(v + 0.03) < 0.6 ? blend(color, 0xffd098, 0.7) : blend(color, 0xd8709a, 0.5);
}

function aurora(u: number, v: number, color: number): number {
  const above = 0.36 + 0.26 * noise(u, 0, 6, 1, 12) - v;
  const glow = above < 0 ? 1 + above * 22 : (1 - above * 3.4) * (0.55 + 0.45 * noise(u, 0, 60, 1, 5));
  if (glow < 0.25 && hash(Math.round(u * 384), Math.round(v * 72)) > 0.988) return 0xe0e8ff;
  return blend(color, above > 0.14 ? 0x9868f0 : 0x50ffb0, Math.round(glow * 8) / 9);
}

/** For the gallery: no two sides alike, so that each address mode shows. */
function testCard(): Canvas {
  const canvas = tile((x, y) => [0xe84848, 0xf0c030, 0x3878e8, 0x38b860][(x >> 4) + 2 * (y >> 4)]);
  return canvas.box(9, 5, 5, 22, 0xffffff).box(9, 5, 15, 5, 0xffffff).box(9, 14, 11, 4, 0xffffff);
}

export const SURFACES: Readonly<Record<string, () => Canvas>> = {
  stone,
  ivy,
  banner,
  window,
  shelves,
  brick: () => masonry([0xb85c40, 0xa44c38, 0xc46c48], 0x54383a, 8, 4),
  flagstones: () => masonry([0x9a9286, 0x8a847e, 0xa29a88], 0x4c4644, 16, 16, 0),
  cobbles: () => stones([0x948c88, 0x848084, 0xa0968c], 0x4c4648, 4, 1),
  grass: () =>
    tile((x, y) =>
      pick(
        [0x3c7c38, 0x4a9040, 0x58a046, 0x70b450],
        0.5 + grain(x, y, 4, 4) * 0.6 + grain(x, y, 16, 16) * 0.6,
      ),
    ),
  carpet: () =>
    tile((x, y) =>
      x === 2 || x === 29 || Math.abs(Math.abs(x - 15.5) + Math.abs(y - 15.5) - 8) < 1
        ? GOLD
        : x < 2 || x > 29
          ? 0x701828
          : 0xb42838,
    ),
  beams: () => planks(0x70503a).plate(0, 13, SIZE, 7, 0x4a3226),
  water: () => veined([0x2458b0, 0x2c6cc4, 0x3884d4, 0x58a8e4, 0xa8dcf8], 3, 3),
  door: woodenDoor,
  'door-steel': steelDoor,
  'door-gold': () => lockedDoor(GOLD),
  'door-red': () => lockedDoor(0xe83c3c),
  'door-blue': () => lockedDoor(0x3c90f8),
  portal: () => frames(6, portal),
  plating: () => plating(0x6c8894),
  hazard: () => plating(0x6c8894).paint((x, y) => (y > 22 && y < 30 ? stripes(x, y) : CLEAR)),
  pipes,
  furnace: () => frames(4, furnace),
  'tread-plate': treadPlate,
  girders: () =>
    rivets(
      tile(() => 0)
        .plate(0, 0, SIZE, SIZE, 0x4c5060, -1)
        .plate(0, 0, SIZE, 6, 0x7c6058)
        .plate(0, 0, 6, SIZE, 0x7c6058),
      [2],
      [2, 12, 22],
      0x9c8078,
    ),
  lava: () => veined([0x6a1410, 0xa82410, 0xe84c14, 0xff9420, 0xffe060], 3, 8),
  ice,
  rock: () => stones([0x6c60a0, 0x5c5490, 0x7c6cac], 0x2a2450, 3, 14),
  runes,
  snow: () =>
    tile((x, y) =>
      pick([0x8494bc, 0x98a8c8, 0xacbad4, 0xc4cee0], 0.55 + grain(x, y, 3, 5, 2) + grain(x, y, 8, 12) * 0.3),
    ),
  'sky-dusk': () => sky([0x2c2c74, 0x60409a, 0xc85888, 0xff9058, 0xffd070], clouds, [0x8a4c84, 0x50306c]),
  'sky-night': () => sky([0x080c2c, 0x101c48, 0x1c3868, 0x2c5c88], aurora, [0x6888b8, 0x2c4478]),
  'test-card': testCard,
};
