import type { ThingKind } from '../../../world/map/kinds.ts';
import { CORNERS, type Corner } from '../../../world/map/level.ts';
import type { Material } from '../../../world/map/material.ts';
import { type Line, placeOf, quote } from '../../diagnostics.ts';
import type { Words } from '../../words.ts';
import type { ClassicLooks } from './classic-looks.ts';
import { checkOptions, type OptionRules } from './option-rules.ts';
import { PICKUPS, THING_RULES, ThingDraft, type ThingSources } from './things.ts';

/** The characters that place the player, by heading: north, east, south, west. */
export const START_CHARACTERS = 'NESW';
/** Floors and ceilings lie within this many wall heights of 0. */
export const HEIGHT_LIMIT = 256;
const LONGEST_TEXT = 200;

/** What one character of the grid stands for. Most fields are those of `Tile`. */
export interface CellKind {
  /** Its `cell` statement. */
  line?: Line;
  walls?: readonly Material[];
  /** `true` leaves the corner to be worked out from the walls beside it. */
  diagonal?: Corner | true;
  door?: Material;
  /** It is a wall or a door that named no material, and is to have the level's. */
  unnamed?: 'wall' | 'door';
  lock?: string;
  floor?: Material;
  ceiling?: Material;
  side?: Material;
  bottom?: number;
  top?: number;
  roof?: number;
  elevator?: number;
  hurts?: number;
  sign?: string;
  isBarrier?: boolean;
  isBars?: boolean;
  isExit?: boolean;
  isSealed?: boolean;
  isSecret?: boolean;
  isSeeThrough?: boolean;
  isSpawn?: boolean;
  thing?: ThingKind;
  light?: { readonly color: number; readonly radius: number };
}

export type Legend = Map<string, CellKind>;

const RULES: OptionRules = {
  needs: {
    ...THING_RULES.needs,
    lock: ['door'],
    sealed: ['door'],
    diagonal: ['wall'],
    bars: ['wall', 'door'],
    radius: ['light'],
  },
  clashes: {
    ...THING_RULES.clashes,
    wall: ['door', 'light', 'elevator', 'hurts', 'spawn', 'secret', 'enemy', 'explodes', ...PICKUPS],
    door: ['sprite', 'solid', 'elevator', 'spawn'],
    sealed: ['lock'],
    spawn: ['solid'],
  },
};

export const readHeight = (words: Words, what: string): number =>
  words.number(what, -HEIGHT_LIMIT, HEIGHT_LIMIT);

/** Words for the player to read. */
export function readText(words: Words): string {
  const text = words.string('text in quotes').replace(/\s/g, ' ');
  if (text.length > LONGEST_TEXT) {
    throw words.problem(`the text is longer than the limit of ${LONGEST_TEXT} characters`);
  }
  return text;
}

/** Reads a `cell` statement into the legend. */
export function readCell(
  words: Words,
  legend: Legend,
  sources: ThingSources & { classic: ClassicLooks },
): void {
  const { materials, classic } = sources;
  const character = readCharacter(words, legend);
  const kind: CellKind = { line: words.line };
  legend.set(character, kind);

  const light = { color: 0, radius: 5 };
  const thing = new ThingDraft(words, sources);
  /** A material may be left out where the line ends or goes on with another option. */
  const ownMaterial = (): Material | undefined => {
    const next = words.peek();
    return next === undefined || (Object.hasOwn(readers, next) && !materials.has(next))
      ? undefined
      : materials.use(words);
  };
  const readSurface = (surface: 'wall' | 'door'): void => {
    const material = ownMaterial();
    if (!material) kind.unnamed = surface;
    else if (surface === 'door') kind.door = material;
    else kind.walls = Array<Material>(4).fill(material);
    kind.isSeeThrough = material !== undefined && materials.isSeeThrough(material);
  };
  const readers: Record<string, () => unknown> = {
    wall: () => readSurface('wall'),
    diagonal: () => (kind.diagonal = CORNERS.find((corner) => words.accept(corner)) ?? true),
    bars: () => (kind.isBars = true),
    floor: () => (kind.floor = ownMaterial()),
    ceiling: () => (kind.ceiling = materials.use(words)),
    side: () => (kind.side = materials.use(words)),
    bottom: () => (kind.bottom = readHeight(words, 'bottom')),
    top: () => (kind.top = readHeight(words, 'top')),
    roof: () => (kind.roof = readHeight(words, 'roof')),
    elevator: () => (kind.elevator = readHeight(words, 'the height that the lift goes to')),
    door: () => readSurface('door'),
    lock: () => (kind.lock = words.word('the name of a key').toLowerCase()),
    sealed: () => (kind.isSealed = true),
    secret: () => (kind.isSecret = true),
    exit: () => (kind.isExit = true),
    hurts: () => (kind.hurts = words.integer('hurts', 1, 1000)),
    sign: () => (kind.sign = readText(words)),
    spawn: () => (kind.isSpawn = true),
    light: () => (light.color = words.color()),
    radius: () => (light.radius = words.number('radius', 0.5, 16)),
    sprite: () => (thing.material = ownMaterial() ?? classic.sprite()),
    ...thing.readers,
  };
  const given = words.options(readers, (word) =>
    materials.has(word)
      ? `; a material follows what it is for, as in "sprite ${word}" or "wall ${word}"`
      : undefined,
  );
  checkOptions(words, given, RULES, 'a cell');
  checkShape(words, given, kind);
  kind.isBarrier = given.has('solid') && !given.has('sprite');
  if (character === '1' && !given.has('wall')) throw words.problem('cell 1 is a wall: give it "wall"');
  if (character === '0' && (given.has('wall') || given.has('door') || kind.isBarrier)) {
    throw words.problem('cell 0 is open floor');
  }
  if (given.has('light')) kind.light = light;
  kind.thing = thing.build(given);
}

function readCharacter(words: Words, legend: Legend): string {
  const character = words.symbol('a character (not #, which starts a comment)');
  if (!/^[!-~]$/.test(character)) {
    throw words.problem(`a cell is one ASCII character, not ${quote(character)}`);
  }
  if (START_CHARACTERS.includes(character)) {
    throw words.problem(`${character} places the player; choose another`);
  }
  const first = legend.get(character)?.line;
  if (first) {
    throw words.problem(
      `cell ${character} is already declared, ${placeOf(first, words.line)}; choose another character`,
    );
  }
  return character;
}

function checkShape(words: Words, given: ReadonlyMap<string, number>, kind: CellKind): void {
  const refuse = (option: string, message: string): never => {
    words.index = given.get(option) ?? 0;
    throw words.problem(message);
  };
  if (given.has('wall') && !kind.diagonal && !kind.isSeeThrough) {
    const inside = ['floor', 'ceiling'].find((option) => given.has(option));
    if (inside) {
      refuse(inside, `a cell cannot have both "wall" and "${inside}", unless it is diagonal or see-through`);
    }
    if (given.has('bottom')) {
      refuse(
        'bottom',
        'a solid wall has no floor: "top" is its height. For a block to stand on, write "bottom N side MATERIAL"',
      );
    }
    return;
  }
  const { bottom = -Infinity, top, roof = Infinity, elevator = -Infinity } = kind;
  const highestFloor = Math.max(bottom, elevator);
  if (top !== undefined && top < highestFloor) {
    refuse('top', `the top, ${top}, is below the floor, ${highestFloor}`);
  }
  if (roof < (top ?? bottom)) {
    refuse('roof', `the roof, ${roof}, is below the ${top === undefined ? 'floor' : 'top'}`);
  }
}
