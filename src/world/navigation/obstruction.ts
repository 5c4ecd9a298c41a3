import { cellAt, nameOfCell, type Point } from '../map/level.ts';
import { STEP_HEIGHT } from '../physics/body.ts';
import { Navigator } from './navigator.ts';
import { findRoute, Search } from './search.ts';

/** The first door that bars the way that would be taken if every door were open. */
export function barringDoor(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  from: number,
  isGoal: (cell: number) => boolean,
): number | undefined {
  const route = findRoute(Navigator.forPlayer(navigator.terrain, 'all'), teleports, from, isGoal);
  return route?.find((cell) => navigator.isBarred(cell));
}

/** Why nobody could stand at a point, wherever they came from. */
export function whyNoStanding({ terrain, traveller }: Navigator, { x, y }: Point): string | undefined {
  const { level } = terrain;
  const cell = cellAt(level, Math.floor(x), Math.floor(y));
  const { walls, diagonal, isBarrier } = terrain.tileOf(cell);
  if (cell < 0) return `it is outside the map, which is ${level.width}x${level.height}`;
  if (walls && !diagonal) return 'it is in a wall';
  if (isBarrier) return 'that cell is solid';
  const floor = Math.min(...(terrain.stops.get(cell) ?? [terrain.floorOf(cell)]));
  return floor + traveller.height > terrain.ceilingOf(cell) + 0.001
    ? 'the ceiling there is too low'
    : undefined;
}

/** What keeps a player from all of some cells, doors apart. */
export function describeBarrier(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  from: number,
  isGoal: (cell: number) => boolean,
): string {
  const { terrain } = navigator;
  const at = (cell: number): string => nameOfCell(cell, terrain.width);
  const reach = new Search(Navigator.forPlayer(terrain, 'all'), teleports, from);
  reach.run(() => false);
  // A ghost of no height shows where the way would lead. What matters is where it last leaves the player's reach.
  const ghost = new Navigator(terrain, { height: 0, flies: true, keys: 'all', isPlayer: true });
  const route = findRoute(ghost, teleports, from, isGoal) ?? [];
  const last = route.findLastIndex((cell) => reach.has(cell));
  if (last < 0 || last === route.length - 1) return 'walls or solid things cut it off';
  const [here, there] = route.slice(last);
  const rise = terrain.floorOf(there) - terrain.floorOf(here);
  if (terrain.tileOf(there).isBarrier) return `the solid floor at ${at(there)} cuts it off`;
  if (rise <= STEP_HEIGHT) return `there is too little headroom between ${at(here)} and ${at(there)}`;
  return `the step from ${at(here)} to ${at(there)} is ${Number(rise.toFixed(2))} high, and a player climbs ${STEP_HEIGHT.toFixed(1)}`;
}

/** Why there is no way to a cell where one could stand. */
export function whyNoWay(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  from: number,
  goal: number,
): string {
  const { terrain } = navigator;
  const isGoal = (cell: number): boolean => cell === goal;
  const door = barringDoor(navigator, teleports, from, isGoal);
  if (door === undefined) return describeBarrier(navigator, teleports, from, isGoal);
  const { lock, isSealed } = terrain.tileOf(door);
  const need = isSealed ? 'is sealed until a trigger opens it' : `is locked, and needs the ${lock} key`;
  return `the door at ${nameOfCell(door, terrain.width)} ${need}`;
}
