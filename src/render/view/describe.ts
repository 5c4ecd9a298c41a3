import { fade } from '../../image/color.ts';
import { length } from '../../math/scalar.ts';
import { headingOf, sine, wrapDegrees } from '../../math/trig.ts';
import { type Player, SWITCH_TICKS } from '../../world/actors/player.ts';
import { markInSights } from '../../world/combat/aim.ts';
import { cellOf, type Light, type Point } from '../../world/map/level.ts';
import { isClear } from '../../world/map/sight.ts';
import type { World } from '../../world/world.ts';
import type { Viewpoint } from '../cast/camera.ts';
import type { Explored } from './explored.ts';
import { describeActors, describeThings } from './sprites.ts';
import { tintOf } from './tint.ts';
import type { Chart, HeldWeapon, Overlays, View } from './view.ts';

/** What a screen asks to be shown. */
export interface Shot {
  readonly world: World;
  /** Whose eyes, weapon and wounds. */
  readonly player: Player;
  /** Degrees across. */
  readonly fov: number;
  /** A free camera, in place of the player's eyes. It holds no weapon. */
  readonly camera?: Viewpoint | undefined;
  /** Leaves out the weapon and everything that lies over the scene. */
  readonly isBare?: boolean | undefined;
  readonly showsMap?: boolean | undefined;
}

// Each effect lasts long enough to be in a frame at 12 frames a second, and holds still meanwhile, so that it
// is sent only once.
const MUZZLE_TICKS = 5;
const RECOIL_TICKS = 6;
const HIT_TICKS = 10;
const PICKUP_TICKS = 12;
const PAIN_TICKS = 14;
const BEARING_TICKS = 40;
const BEARING_STEP = 45;

/** Shares of the weapon's height. */
const SWING = 0.05;
const RECOIL = 0.1;
const SWING_DEGREES_PER_CELL = 150;

/** Light costs bytes wherever it falls, so flashes are few and small, and move in steps. */
const MOST_FLASHES = 4;
const FLASH_STEP = 0.5;
const FLASH_WEIGHT = 190;
const MUZZLE_RADIUS = 4.5;
const MISSILE_RADIUS = 2.5;
const FLASH_RANGE = 16;

const ENEMY_COLOR = 0xff3838;
/** The map marks an enemy that is this near, and in plain sight. */
const ENEMY_RANGE = 16;

export function describeView(shot: Shot, explored: Explored): View {
  const { world, player, fov, camera, isBare, showsMap } = shot;
  const { terrain, tick } = world;
  const { x, y, angle, pitch } = camera ?? player;
  const eye = { x, y, z: camera ? camera.z : player.viewZ, angle, pitch };
  const isFirstPerson = !isBare && camera === undefined;
  return {
    terrain,
    eye,
    fov,
    weapon: isFirstPerson ? describeWeapon(world, player) : undefined,
    overlays: isFirstPerson ? describeOverlays(world, player) : undefined,
    map: showsMap && !isBare ? describeMap(world, player, explored) : undefined,
    scene: {
      tick,
      revision: terrain.revision,
      things: describeThings(world),
      actors: describeActors(world, eye, camera ? undefined : player),
      flashes: describeFlashes(world, eye),
    },
  };
}

function describeWeapon({ tick, startTick: levelTick }: World, player: Player): HeldWeapon | undefined {
  if (!player.weapon || !player.isAlive) return undefined;
  const { material, clip, startTick } = player.weapon;
  const swing = sine(player.walked * SWING_DEGREES_PER_CELL) * SWING;
  const recoil = tick - player.firedTick < RECOIL_TICKS ? RECOIL : 0;
  const lowered = player.switchedTick > levelTick ? 1 - (tick - player.switchedTick) / SWITCH_TICKS : 0;
  return { material, clip, startTick, swing, drop: Math.abs(swing) + Math.max(recoil, lowered) };
}

function describeOverlays(world: World, player: Player): Overlays {
  const { tick } = world;
  const { isAlive, hurtTick } = player;
  const from = isAlive && tick < hurtTick + BEARING_TICKS ? player.lastWound?.from : undefined;
  const isSafe = tick < player.safeUntilTick;
  return {
    wash: !isAlive ? 'death' : tick < hurtTick + PAIN_TICKS ? 'pain' : isSafe ? 'safe' : undefined,
    woundBearing: from && bearingOf(player, from),
    hasPickedUp: isAlive && tick < player.pickedUpTick + PICKUP_TICKS,
    sights:
      isAlive && player.weapon
        ? { isOnTarget: markInSights(world, player) !== undefined, hasHit: tick < player.hitTick + HIT_TICKS }
        : undefined,
  };
}

function bearingOf(player: Player, { x, y }: Point): number | undefined {
  if (x === player.x && y === player.y) return undefined;
  const bearing = headingOf(x - player.x, y - player.y) - player.angle;
  return wrapDegrees(Math.round(bearing / BEARING_STEP) * BEARING_STEP);
}

function describeFlashes(world: World, eye: Point): Light[] {
  const flashes: Light[] = [];
  const distanceTo = ({ x, y }: Point): number => length(x - eye.x, y - eye.y);
  const snap = (value: number): number => (Math.floor(value / FLASH_STEP) + 0.5) * FLASH_STEP;
  const add = ({ x, y, z }: Omit<Light, 'color' | 'radius'>, color: number, radius: number): void => {
    const flash = { x: snap(x), y: snap(y), z, color: fade(color, FLASH_WEIGHT), radius };
    if (distanceTo(flash) < FLASH_RANGE) flashes.push(flash);
  };
  for (const player of world.players) {
    const color = player.inventory.weapon?.flash;
    if (color !== undefined && world.tick - player.firedTick < MUZZLE_TICKS) {
      add(player.eye, color, MUZZLE_RADIUS);
    }
  }
  for (const missile of world.missiles) {
    const { material, splash } = missile.kind;
    const blast = missile.landedTick === undefined ? 0 : splash;
    if (material.glows) add(missile, tintOf(material), MISSILE_RADIUS + blast);
  }
  return flashes.sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, MOST_FLASHES);
}

function describeMap(world: World, player: Player, explored: Explored): Chart {
  const { terrain, level } = world;
  const marks: Chart['marks'][number][] = [];
  for (const thing of world.pickups.values()) {
    if (thing.kind.reward?.key === undefined || !explored.has(cellOf(level, thing))) continue;
    marks.push({ x: thing.x, y: thing.y, color: tintOf(thing.kind.material) });
  }
  for (const enemy of world.enemies) {
    const { x, y } = enemy;
    if (!enemy.isAlive || length(x - player.x, y - player.y) > ENEMY_RANGE) continue;
    if (explored.has(cellOf(level, enemy)) && isClear(terrain, player.eye, enemy.eye)) {
      marks.push({ x, y, color: ENEMY_COLOR });
    }
  }
  for (const other of world.players) {
    if (other === player || !other.isPlaying) continue;
    if (other.team === player.team || isClear(terrain, player.eye, other.eye)) {
      marks.push({ x: other.x, y: other.y, color: other.color });
    }
  }
  const { x, y, floorZ, angle } = player;
  return {
    explored,
    revisions: [explored.revision, terrain.revision],
    viewer: { x, y, z: floorZ, angle },
    marks,
  };
}
