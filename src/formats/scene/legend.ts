import { type Behaviour, type MissileKind, plainThing, type ThingKind } from '../../world/map/kinds.ts';
import type { Material } from '../../world/map/material.ts';
import { quote } from '../diagnostics.ts';
import type { Words } from '../words.ts';
import type { Materials } from './materials.ts';

/** The characters that place the player, by heading: north, east, south, west. */
export const START_CHARACTERS = 'NESW';

/** What one character of the grid stands for. */
export interface CellKind {
  walls?: readonly Material[];
  door?: Material;
  lock?: string;
  floor?: Material;
  ceiling?: Material;
  isBarrier?: boolean;
  isExit?: boolean;
  thing?: ThingKind;
  light?: { readonly color: number; readonly radius: number };
}

export type Legend = Map<string, CellKind>;

/** Options that mean nothing without another. */
const NEEDS: Readonly<Record<string, string>> = {
  lock: 'door',
  radius: 'light',
  size: 'sprite',
  lift: 'sprite',
  enemy: 'sprite',
  heals: 'sprite',
  score: 'sprite',
  key: 'sprite',
  health: 'enemy',
  damage: 'enemy',
  speed: 'enemy',
  throws: 'enemy',
};

const CLASHES: Readonly<Record<string, readonly string[]>> = {
  wall: ['door', 'floor', 'ceiling', 'sprite', 'light'],
  door: ['sprite', 'solid'],
  enemy: ['solid', 'heals', 'score', 'key'],
  solid: ['heals', 'score', 'key'],
};

/** Reads a `cell` statement into the legend. */
export function readCell(words: Words, materials: Materials, legend: Legend): void {
  const character = words.word('a character (not #, which starts a comment)');
  if (!/^[!-~]$/.test(character)) {
    throw words.problem(`a cell is one ASCII character, not ${quote(character)}`);
  }
  if (START_CHARACTERS.includes(character)) {
    throw words.problem(`${character} places the player; choose another`);
  }
  if (legend.has(character)) throw words.problem(`cell ${character} is already declared`);
  const kind: CellKind = {};
  legend.set(character, kind);

  let material: Material | undefined;
  const look = { size: 1, lift: 0, isSolid: false };
  const light = { color: 0, radius: 5 };
  const enemy = {
    health: 30,
    damage: 10,
    speed: 1.8,
    missile: undefined as MissileKind | undefined,
    pellets: 1,
    spread: 0,
    reload: undefined,
    behaviours: new Set<Behaviour>(),
    becomes: undefined,
    bossName: undefined,
  };
  const reward = {
    health: 0,
    score: 0,
    key: undefined as string | undefined,
    armor: 0,
    weapon: undefined,
    ammo: undefined,
  };
  const given = words.options({
    wall: () => (kind.walls = Array<Material>(4).fill(materials.use(words))),
    floor: () => (kind.floor = materials.use(words)),
    ceiling: () => (kind.ceiling = materials.use(words)),
    door: () => (kind.door = materials.use(words)),
    lock: () => (kind.lock = words.word('the name of a key').toLowerCase()),
    exit: () => (kind.isExit = true),
    light: () => (light.color = words.color()),
    radius: () => (light.radius = words.number('radius', 0.5, 16)),
    sprite: () => (material = materials.use(words)),
    size: () => (look.size = words.number('size', 0.05, 1)),
    lift: () => (look.lift = words.number('lift', 0, 1)),
    solid: () => (look.isSolid = true),
    enemy: () => enemy,
    health: () => (enemy.health = words.integer('health', 1, 10_000)),
    damage: () => (enemy.damage = words.integer('damage', 0, 1000)),
    speed: () => (enemy.speed = words.number('speed', 0, 6)),
    throws: () => (enemy.missile = { material: materials.use(words), speed: 4, splash: 0 }),
    heals: () => (reward.health = words.integer('heals', 1, 100)),
    score: () => (reward.score = words.integer('score', 1, 1_000_000)),
    key: () => (reward.key = words.word('a name for the key').toLowerCase()),
  });

  for (const [option, index] of given) {
    words.index = index;
    if (option in NEEDS && !given.has(NEEDS[option])) {
      throw words.problem(`"${option}" needs "${NEEDS[option]}"`);
    }
    const clash = CLASHES[option]?.find((other) => given.has(other));
    if (clash) throw words.problem(`a cell cannot have both "${option}" and "${clash}"`);
  }
  kind.isBarrier = look.isSolid && !material;
  if (character === '1' && !kind.walls) throw words.problem('cell 1 is a wall: give it "wall"');
  if (character === '0' && (kind.walls || kind.door || kind.isBarrier)) {
    throw words.problem('cell 0 is open floor');
  }
  if (given.has('light')) kind.light = light;
  if (material) {
    const isPickup = reward.health > 0 || reward.score > 0 || reward.key !== undefined;
    kind.thing = {
      ...plainThing(material),
      ...look,
      enemy: given.has('enemy') ? enemy : undefined,
      reward: isPickup ? reward : undefined,
    };
  }
}
