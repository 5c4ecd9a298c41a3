import { cellAt, nameOfCell, type Point } from '../map/level.ts';
import { Navigator } from './navigator.ts';
import { findRoute } from './search.ts';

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

/** Why there is no way to a cell where one could stand. */
export function whyNoWay(
  navigator: Navigator,
  teleports: ReadonlyMap<number, number>,
  from: number,
  goal: number,
): string {
  const { terrain } = navigator;
  const door = barringDoor(navigator, teleports, from, (cell) => cell === goal);
  if (door === undefined) {
    return terrain.heights
      ? 'walls, high steps or low ceilings cut it off'
      : 'walls or solid things cut it off';
  }
  const { lock, isSealed } = terrain.tileOf(door);
  const need = isSealed ? 'is sealed until a trigger opens it' : `is locked, and needs the ${lock} key`;
  return `the door at ${nameOfCell(door, terrain.width)} ${need}`;
}
