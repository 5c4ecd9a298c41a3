import { cosine, sine } from '../../math/trig.ts';
import type { Actor } from '../../world/actors/actor.ts';
import type { Destructible } from '../../world/actors/enemy.ts';
import type { Missile } from '../../world/actors/missile.ts';
import type { Player } from '../../world/actors/player.ts';
import type { Clip } from '../../world/map/clip.ts';
import { cellOf, type Point, type Thing } from '../../world/map/level.ts';
import type { Playback } from '../../world/map/material.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import type { World } from '../../world/world.ts';
import type { Viewpoint } from '../cast/camera.ts';
import type { Sprite } from './view.ts';

const FLASH_TICKS = 6;
const AVATAR_SIZE = 0.78;
const MISSILE_SIZE = 0.3;
/** A missile is drawn this far below its path, so that one from an enemy does not hide its thrower's face. */
const MISSILE_SAG = 0.05;
/** Where a missile lands, its impact is this large, or as large as its blast reaches. */
const IMPACT_SIZE = 0.5;
/** Players pass through each other. Any nearer than this would only block the view. */
const NEAREST_PLAYER = 0.75;

interface Things {
  readonly sprites: readonly Sprite[];
  readonly cells: ReadonlySet<number>;
  readonly sceneryCount: number;
  readonly pickupsRevision: number;
  revision: number;
}

const known = new WeakMap<World, Things>();

/** There may be a great many, so they are described again only when one has come, gone or been carried off. */
export function describeThings(world: World): readonly Sprite[] {
  const { terrain, scenery, pickups } = world;
  const last = known.get(world);
  if (
    last?.sceneryCount === scenery.length &&
    last.pickupsRevision === pickups.revision &&
    !hasMoved(last, terrain)
  ) {
    last.revision = terrain.revision;
    return last.sprites;
  }
  const things = [...scenery, ...pickups.values()];
  const sprites = things.map((thing) => spriteOfThing(terrain, thing));
  const cells = new Set(things.map((thing) => cellOf(world.level, thing)));
  const { revision } = terrain;
  known.set(world, {
    sprites,
    cells,
    sceneryCount: scenery.length,
    pickupsRevision: pickups.revision,
    revision,
  });
  return sprites;
}

function hasMoved(things: Things, terrain: Terrain): boolean {
  if (things.revision === terrain.revision) return false;
  for (const [cell, revision] of terrain.changedAt) {
    if (revision > things.revision && things.cells.has(cell)) return true;
  }
  return false;
}

/** Those that are ahead of the eye. `viewer` is the player whose own body is not to be drawn. */
export function describeActors(world: World, eye: Viewpoint, viewer: Player | undefined): Sprite[] {
  const { tick } = world;
  const ahead = unitVector(eye.angle);
  const distanceTo = ({ x, y }: Point): number => (x - eye.x) * ahead.x + (y - eye.y) * ahead.y;
  const sprites: Sprite[] = [];
  for (const barrel of world.barrels) if (distanceTo(barrel) > 0) sprites.push(spriteOfEnemy(barrel, tick));
  for (const enemy of world.enemies) if (distanceTo(enemy) > 0) sprites.push(spriteOfEnemy(enemy, tick));
  for (const missile of world.missiles) sprites.push(spriteOfMissile(missile));
  for (const player of world.players) {
    if (player !== viewer && player.playback && !player.hasExited && distanceTo(player) > NEAREST_PLAYER) {
      sprites.push(spriteOfPlayer(player, player.playback, tick));
    }
  }
  return sprites;
}

function spriteOfThing(terrain: Terrain, thing: Thing): Sprite {
  const { x, y, kind } = thing;
  const { material } = kind;
  const cell = cellOf(terrain.level, thing);
  const { walls, isSeeThrough } = terrain.tileOf(cell);
  return {
    x,
    y,
    z: (walls && !isSeeThrough ? terrain.roofOf(cell) : terrain.floorOf(cell)) + kind.lift,
    size: kind.size,
    material,
    clip: material.idle,
    // Each starts at its own moment, or a row of torches would flicker in step.
    startTick: -(Math.floor(x) * 7 + Math.floor(y) * 13),
    facing: hasFacings(material.idle) ? unitVector(kind.angle) : undefined,
    look: 'plain',
    isImportant: kind.reward !== undefined,
    player: undefined,
    color: undefined,
  };
}

function spriteOfEnemy(enemy: Destructible, tick: number): Sprite {
  const { x, y, z, kind, playback, facingX, facingY } = enemy;
  const { material, clip, startTick } = playback;
  return {
    x,
    y,
    z: z + kind.lift,
    size: kind.size,
    material,
    clip,
    startTick,
    facing: hasFacings(clip) ? { x: facingX, y: facingY } : undefined,
    look: lookOf(enemy, tick),
    isImportant: enemy.isAlive && kind.enemy !== undefined,
    player: undefined,
    color: undefined,
  };
}

function spriteOfPlayer(player: Player, { material, clip, startTick }: Playback, tick: number): Sprite {
  return {
    x: player.x,
    y: player.y,
    z: player.z,
    size: AVATAR_SIZE,
    material,
    clip,
    startTick,
    facing: unitVector(player.angle),
    look: player.isAlive && tick < player.safeUntilTick ? 'safe' : lookOf(player, tick),
    isImportant: player.isAlive,
    player,
    color: player.color,
  };
}

function spriteOfMissile({ x, y, z, kind, playback, landedTick }: Missile): Sprite {
  const { material, clip, startTick } = playback;
  const size = landedTick === undefined ? MISSILE_SIZE : Math.max(IMPACT_SIZE, kind.splash);
  return {
    x,
    y,
    z: z - MISSILE_SAG - size / 2,
    size,
    material,
    clip,
    startTick,
    facing: undefined,
    look: 'plain',
    isImportant: true,
    player: undefined,
    color: undefined,
  };
}

const lookOf = (actor: Actor, tick: number): Sprite['look'] =>
  tick - actor.hurtTick < FLASH_TICKS ? 'hurt' : 'plain';
const hasFacings = (clip: Clip): boolean => clip.frameAt(0).facings !== undefined;
const unitVector = (angle: number): Point => ({ x: sine(angle), y: -cosine(angle) });
