import { length } from '../../math/scalar.ts';
import type { Point } from '../map/level.ts';
import type { Terrain } from '../map/terrain.ts';
import { BODY_HEIGHT, ROUNDING } from '../physics/body.ts';
import { Navigator } from './navigator.ts';
import { whyNoStanding } from './obstruction.ts';

/** Cells. */
const SEARCH_RADIUS = 3;

/** A point itself, if a player can stand there now. Otherwise the nearest cell where they can, or else the start. */
export function nearestFooting(terrain: Terrain, point: Point): Point {
  const navigator = Navigator.forPlayer(terrain, 'all');
  const canStand = (place: Point): boolean => {
    const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
    const cell = y * terrain.width + x;
    return (
      whyNoStanding(navigator, place) === undefined &&
      terrain.floorOf(cell) + BODY_HEIGHT <= terrain.ceilingOf(cell) + ROUNDING &&
      (!terrain.tileOf(cell).door || terrain.doors.isPassable(x, y))
    );
  };
  if (canStand(point)) return point;
  const side = 2 * SEARCH_RADIUS + 1;
  const near = Array.from({ length: side * side }, (_, i) => ({
    x: Math.floor(point.x) + (i % side) - SEARCH_RADIUS + 0.5,
    y: Math.floor(point.y) + Math.floor(i / side) - SEARCH_RADIUS + 0.5,
  }));
  const distance = ({ x, y }: Point): number => length(x - point.x, y - point.y);
  return near.filter(canStand).sort((a, b) => distance(a) - distance(b))[0] ?? terrain.level.start;
}
