import { Random } from '../../src/math/random.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { Viewport } from '../../src/render/viewport.ts';
import { Match } from '../../src/world/rules/match.ts';
import { sceneDocument, texture } from '../support/files.ts';

/** A match on a scene, with one player in it. */
export function enter(text, others, options) {
  const match = new Match(sceneDocument(text, others).levels[0], options);
  return { match, world: match.world, player: match.join('ann') };
}

/** A fresh picture, 80x48 unless `width` says otherwise. `at(x, y)` gives a pixel as 0xRRGGBB. */
export function shoot({ world, player }, { width = 80, supersampling = 2, ...shot } = {}) {
  const framebuffer = new Framebuffer(width, 0.6 * width, supersampling);
  const viewport = new Viewport();
  viewport.observe(world, player);
  viewport.draw(framebuffer, { world, player, fov: 90, ...shot });
  return {
    framebuffer,
    viewport,
    picture: framebuffer.picture,
    at: (x, y) => framebuffer.picture.at(x, y) & 0xffffff,
  };
}

const NAMES = ['stone', 'brick', 'cobbles', 'beams', 'flagstones', 'bars', 'stained-glass', 'door', 'column'];
const SIZE = 11;

/**
 * A scene of random heights, roofs, diagonals, bars, glass, doors and sprites, and a place to look from. One
 * that is `isSealed` has a ceiling everywhere.
 */
export function randomScene(seed, { isSealed = false, more = '' } = {}) {
  const random = new Random(seed);
  for (let i = 0; i < 5; i++) random.next();
  const pick = (choices) => choices[random.between(0, choices.length - 1)];
  const rows = (cellAt) =>
    Array.from({ length: SIZE }, (_, y) =>
      Array.from({ length: SIZE }, (_, x) => cellAt(x, y)).join(''),
    ).join('\n');
  const middle = SIZE >> 1;
  const map = rows((x, y) => {
    if (x % (SIZE - 1) === 0 || y % (SIZE - 1) === 0) return '1';
    if (x === middle && y === middle) return 'N';
    if (y === 2 && Math.abs(x - middle) <= 1) return x === middle ? 'D' : '1';
    if (x === middle && Math.abs(y - 2) === 1) return '0';
    const isNear = Math.abs(x - middle) <= 1 && Math.abs(y - middle) <= 1;
    return pick(isNear ? '0..' : '0000......,,,1abcd|gsh');
  });
  const isWall = (x, y) => map[y * (SIZE + 1) + x] === '1';
  const layer = (name, digits) =>
    `heights ${name}\n${rows((x, y) => (isWall(x, y) ? '.' : pick(digits)))}\nend\n`;
  const overhead = isSealed ? 'beams' : 'sky';
  const text = `${NAMES.map((name) => `material ${name} ${texture(name)}`).join('\n')}
material sky 90,120,170 sky
shade 0.7
fog 0.05
${more}
cell 1 wall stone top 3
cell 0 floor flagstones ceiling beams side brick
cell . floor cobbles ceiling ${overhead} side stone
cell , floor flagstones ceiling ${overhead} side brick
cell a wall brick diagonal ne roof 3 floor cobbles ceiling ${overhead}
cell b wall stone diagonal se roof 3 floor cobbles ceiling beams
cell c wall stone diagonal sw roof 3 floor cobbles ceiling ${overhead}
cell d wall brick diagonal nw roof 3 floor cobbles ceiling beams
cell | wall bars floor cobbles ceiling ${overhead}
cell h wall bars diagonal ne floor cobbles ceiling ${overhead}
cell g wall stained-glass floor cobbles ceiling beams
cell D door door floor cobbles ceiling beams
cell s sprite column size 1.6 floor cobbles ceiling ${overhead}
${map}

${layer('bottom', '00011234')}${layer('top', '5678')}${isSealed ? '' : layer('roof', '89ac')}`;
  const scene = enter(text);
  const [x, y] = [middle + random.next(), middle + random.next()];
  const z =
    scene.world.terrain.floorOf(middle * SIZE + middle) + (isSealed ? 0.1 : pick([0.2, 0.2, 0.2, 1.7]));
  return { ...scene, camera: { x, y, z, angle: 360 * random.next(), pitch: random.between(-20, 20) } };
}
