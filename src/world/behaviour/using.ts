import { length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Player } from '../actors/player.ts';
import { cellAt, cellOf } from '../map/level.ts';
import type { World } from '../world.ts';

/** Degrees off centre and cells ahead at which `use` feels for something, likeliest first. */
const USE_ANGLES = [0, -25, 25];
const USE_REACHES = [0.4, 0.8, 1.2, 1.6];
/** A door or a switch on a floor more than this far above the player's is out of reach. */
export const REACH_UP = 1;
/** A sign can be read from this many cells away. */
const READING_DISTANCE = 2;

/** The cells that `use` would act on, in order: exits in walls, then perhaps one door or switch. */
export function cellsInReach(world: World, player: Player): number[] {
  const { level, terrain } = world;
  const cells: number[] = [];
  for (const offset of USE_ANGLES) {
    for (const reach of USE_REACHES) {
      const x = Math.floor(player.x + reach * sine(player.angle + offset));
      const y = Math.floor(player.y - reach * cosine(player.angle + offset));
      const cell = cellAt(level, x, y);
      const tile = terrain.tileOf(cell);
      const isLevel = terrain.floorOf(cell) <= player.z + REACH_UP && terrain.ceilingOf(cell) > player.z;
      if (tile.door && isLevel && cell !== cellOf(level, player)) return [...cells, cell];
      if (world.wiring.listening('use', cell).length > 0) return [...cells, cell];
      if (tile.walls && tile.isExit) cells.push(cell);
      if (tile.walls ? !tile.diagonal : terrain.floorOf(cell) > player.z + REACH_UP) break;
    }
  }
  return cells;
}

export function use(world: World, player: Player): void {
  for (const cell of cellsInReach(world, player)) {
    const tile = world.terrain.tileOf(cell);
    const isSwitch = world.wiring.listening('use', cell).length > 0;
    if (tile.walls && tile.isExit) takeExit(world, player);
    if (tile.door && !(isSwitch && tile.isSealed)) useDoor(world, player, cell);
    if (tile.lock === undefined || world.keys.has(tile.lock)) {
      world.wiring.signal('use', cell, player, world.tick);
    }
  }
}

/** Alone, the level ends. Together, a countdown starts, and bots leave that to people. */
export function takeExit(world: World, player: Player): void {
  const { rules } = world.settings;
  if (rules.isVersus || (rules.isShared && player.isBot)) return;
  player.hasExited = rules.isShared;
  world.closingTick = Math.min(world.closingTick, world.tick + rules.exitTicks);
}

/** Counts the secret that a cell belongs to, if it is the first of it to be found. */
export function discover(world: World, cell: number): void {
  const secret = world.unfoundSecrets.get(cell);
  if (!secret) return;
  for (const part of secret) world.unfoundSecrets.delete(part);
  world.announce(`A secret: ${++world.secretsFound} of ${world.secrets}`);
}

/** The words on the nearest sign that the player is on, or is facing and can get near. */
export function signNear({ terrain, level }: World, player: Player): string | undefined {
  if (!terrain.hasSigns) return undefined;
  for (const offset of USE_ANGLES) {
    for (let reach = 0; reach <= READING_DISTANCE; reach += 0.5) {
      const x = player.x + reach * sine(player.angle + offset);
      const y = player.y - reach * cosine(player.angle + offset);
      const cell = cellAt(level, Math.floor(x), Math.floor(y));
      const { sign, walls, door } = terrain.tileOf(cell);
      if (
        sign !== undefined &&
        (walls || length(reach, terrain.floorOf(cell) - player.z) <= READING_DISTANCE)
      ) {
        return sign;
      }
      if (walls || door) break;
    }
  }
  return undefined;
}

function useDoor(world: World, player: Player, cell: number): void {
  const { doors, width } = world.terrain;
  const { lock, isSealed, isSecret } = world.terrain.tileOf(cell);
  const x = cell % width;
  const y = Math.floor(cell / width);
  const tell = (notice: string): void => player.tell(notice, world.tick);
  if (doors.isPropped(x, y)) return;
  if (isSealed) {
    if (!isSecret) tell('This door opens from somewhere else');
  } else if (lock !== undefined && !world.keys.has(lock)) {
    tell(`Locked: find the ${lock} key`);
  } else if (isSecret) {
    doors.prop(x, y);
    discover(world, cell);
  } else if (doors.openness(x, y) === 1) {
    doors.release(x, y);
    tell('Door closing');
  } else {
    doors.push(x, y);
    tell('Door opened');
  }
}
