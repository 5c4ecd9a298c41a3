import { EAST, NORTH, SOUTH, WEST } from '../../world/map/grid-stepper.ts';
import type { Corner } from '../../world/map/level.ts';

/** One of the upright planes in a cell on which a face can lie, as seen from inside that cell. */
export interface Side {
  readonly index: number;
  /** The way that one looks to see it, which picks one of a tile's four materials. */
  readonly facing: number;
  /** The unit vector out of it, towards the viewer. */
  readonly normalX: number;
  readonly normalY: number;
  /** Its ends within the cell, from the viewer's left to their right. */
  readonly leftX: number;
  readonly leftY: number;
  readonly rightX: number;
  readonly rightY: number;
}

let count = 0;

function side(facing: number, leftX: number, leftY: number, rightX: number, rightY: number): Side {
  const scale = leftX === rightX || leftY === rightY ? 1 : Math.SQRT1_2;
  const normalX = (leftY - rightY) * scale;
  const normalY = (rightX - leftX) * scale;
  return { index: count++, facing, normalX, normalY, leftX, leftY, rightX, rightY };
}

/** By facing. */
export const EDGES: readonly Side[] = [
  side(NORTH, 0, 0, 1, 0),
  side(EAST, 1, 0, 1, 1),
  side(SOUTH, 1, 1, 0, 1),
  side(WEST, 0, 1, 0, 0),
];

/** Where doors hang, by facing. */
export const MIDDLES: readonly Side[] = [
  side(NORTH, 0, 0.5, 1, 0.5),
  side(EAST, 0.5, 0, 0.5, 1),
  side(SOUTH, 1, 0.5, 0, 0.5),
  side(WEST, 0.5, 1, 0.5, 0),
];

/** By the corner that is solid. */
export const DIAGONALS: Readonly<Record<Corner, Side>> = {
  ne: side(NORTH, 0, 0, 1, 1),
  se: side(SOUTH, 1, 0, 0, 1),
  sw: side(SOUTH, 1, 1, 0, 0),
  nw: side(NORTH, 0, 1, 1, 0),
};

export const SIDE_COUNT: number = count;

/** How far a point of the cell lies in front of a side. Behind it, this is negative. */
export function clearanceOf({ normalX, normalY, leftX, leftY }: Side, x: number, y: number): number {
  return (x - leftX) * normalX + (y - leftY) * normalY;
}

/** Where a point of the cell lies along a side, from 0 at the viewer's left to 1 at their right. */
export function placeAlong({ leftX, leftY, rightX }: Side, x: number, y: number): number {
  if (leftX === rightX) return leftY === 0 ? y : 1 - y;
  return leftX === 0 ? x : 1 - x;
}
