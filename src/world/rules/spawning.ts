import { length } from '../../math/scalar.ts';
import { cosine, sine } from '../../math/trig.ts';
import type { Player } from '../actors/player.ts';
import { cellOf, centreOf, type Point, type Pose } from '../map/level.ts';
import { isClear } from '../map/sight.ts';
import { Navigator } from '../navigation/navigator.ts';
import { findRoute, Search } from '../navigation/search.ts';
import { EYE_HEIGHT, STEP_HEIGHT } from '../physics/body.ts';
import type { World } from '../world.ts';

const WANTED_SPAWNS = 8;
/** Spawns are chosen among this many cells round the start, so that players on a huge map still meet. */
const ARENA_CELLS = 2500;
/** Friends appear among this many cells round the start. */
const HUDDLE_CELLS = 24;
/** A spawn is picked by lot from this many of the safest, so that nobody can wait for it. */
const SAFEST = 3;

/** The scene's own spawns and, if it has few, more that lie far from those and from each other. */
export function chooseSpawns(world: World): Point[] {
  const { level, terrain, wiring } = world;
  if (level.spawns.length >= WANTED_SPAWNS / 2) return [...level.spawns];
  const spawns = [level.start, ...level.spawns];
  const navigator = Navigator.forPlayer(terrain, world.keys);
  const start = cellOf(level, level.start);
  const candidates = new Set(
    plainCellsNearStart(world, ARENA_CELLS).map((cell) => centreOf(cell, level.width)),
  );
  for (
    let tries = 0;
    spawns.length < WANTED_SPAWNS && candidates.size > 0 && tries < 8 * WANTED_SPAWNS;
    tries++
  ) {
    const furthest = mostOf([...candidates], (point) => distanceToNearest(point, spawns));
    candidates.delete(furthest);
    if (distanceToNearest(furthest, spawns) === 0) break;
    if (findRoute(navigator, wiring.teleports, cellOf(level, furthest), (cell) => cell === start)) {
      spawns.push(furthest);
    }
  }
  return spawns;
}

/** A spawn far from every foe, facing the longest view. */
export function safestSpawn(world: World, spawns: readonly Point[], player: Player): Pose {
  const others = world.players.filter((other) => other !== player && other.isPlaying);
  const foes = others.filter((other) => other.team !== player.team);
  const safety = (point: Point): number =>
    distanceToNearest(point, others) < 1 ? 0 : distanceToNearest(point, foes);
  const ranked = spawns.toSorted((a, b) => Math.sign(safety(b) - safety(a)) || 0);
  const choices =
    foes.length === 0
      ? ranked.filter((point) => safety(point) > 0).length
      : Math.min(SAFEST, ranked.length >> 1);
  const { x, y } = ranked[world.random.between(0, Math.max(0, choices - 1))];
  return {
    x,
    y,
    angle: mostOf([0, 90, 180, 270, 45, 135, 225, 315], (angle) => viewFrom(world, { x, y, angle })),
  };
}

/** The start, or the nearest free cell to it. */
export function spawnBesideFriends(world: World, player: Player): Pose {
  const { level } = world;
  const others = world.players.filter((other) => other !== player && other.isPlaying);
  if (distanceToNearest(level.start, others) >= 1) return level.start;
  const eye = { ...level.start, z: world.terrain.floorOf(cellOf(level, level.start)) + EYE_HEIGHT };
  const places = plainCellsNearStart(world, HUDDLE_CELLS)
    .filter((cell) => Math.abs(world.terrain.floorOf(cell) + EYE_HEIGHT - eye.z) <= STEP_HEIGHT)
    .map((cell) => centreOf(cell, level.width))
    .filter((point) => isClear(world.terrain, eye, { ...point, z: eye.z }));
  const place = mostOf([level.start, ...places], (point) => Math.min(1, distanceToNearest(point, others)));
  return { ...place, angle: level.start.angle };
}

function plainCellsNearStart({ level, terrain, wiring, keys }: World, most: number): number[] {
  const cells: number[] = [];
  let seen = 0;
  new Search(Navigator.forPlayer(terrain, keys), wiring.teleports, cellOf(level, level.start)).run((cell) => {
    const { walls, door, hurts, isExit, isSecret } = terrain.tileOf(cell);
    const isSpecial = terrain.posts.has(cell) || terrain.stops.has(cell) || wiring.teleports.has(cell);
    if (!walls && !door && hurts === 0 && !isExit && !isSecret && !isSpecial) cells.push(cell);
    return ++seen >= most;
  });
  return cells;
}

/** How many cells can be seen straight ahead. */
function viewFrom({ terrain, level }: World, { x, y, angle }: Pose): number {
  const z = terrain.floorOf(cellOf(level, { x, y })) + EYE_HEIGHT;
  const sees = (cells: number): boolean =>
    isClear(terrain, { x, y, z }, { x: x + cells * sine(angle), y: y - cells * cosine(angle), z });
  return [16, 10, 6, 4, 2, 1].find(sees) ?? 0;
}

function distanceToNearest({ x, y }: Point, others: readonly Point[]): number {
  return others.reduce((least, other) => Math.min(least, length(other.x - x, other.y - y)), Infinity);
}

/** The first item with the highest score. */
function mostOf<T>(items: readonly T[], score: (item: T) => number): T {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
