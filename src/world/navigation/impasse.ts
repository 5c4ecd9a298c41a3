import type { ThingKind } from '../map/kinds.ts';
import { cellOf, nameOfCell } from '../map/level.ts';
import { neighboursOf } from '../map/regions.ts';
import type { Navigator } from './navigator.ts';
import { barringDoor, describeBarrier } from './obstruction.ts';
import { findRoute } from './search.ts';

export interface Impasse {
  readonly reason: string;
  /** The cell that the reason is about. */
  readonly cell: number;
}

/** As far as a player can get. */
export interface DeadEnd {
  readonly navigator: Navigator;
  readonly teleports: ReadonlyMap<number, number>;
  readonly position: number;
  /** Whether they had to go down a one-way route to get there. */
  readonly isTrapped: boolean;
  /** Where an exit can be taken from, and the first exit. */
  readonly exits: ReadonlySet<number>;
  readonly exitCell: number | undefined;
}

/** The key that a thing is, or leaves. */
export const keyOf = (kind: ThingKind): string | undefined =>
  kind.reward?.key ?? kind.drops?.reward?.key ?? (kind.enemy?.becomes && keyOf(kind.enemy.becomes.kind));

export function explainImpasse(deadEnd: DeadEnd): Impasse {
  const { navigator, teleports, position, isTrapped, exits, exitCell } = deadEnd;
  const { level } = navigator.terrain;
  const at = (cell: number): string => nameOfCell(cell, level.width);
  const isExit = (cell: number): boolean => exits.has(cell);
  const door = barringDoor(navigator, teleports, position, isExit);
  if (door !== undefined) return { reason: `the door at ${at(door)} ${whyShut(deadEnd, door)}`, cell: door };
  if (isTrapped) {
    return { reason: `there is no way on from ${at(position)}, where the player has to go`, cell: position };
  }
  if (exitCell === undefined) {
    return { reason: 'no trigger that ends the level can be set off', cell: position };
  }
  const barrier = describeBarrier(navigator, teleports, position, isExit);
  return { reason: `there is no way to the exit at ${at(exitCell)}: ${barrier}`, cell: exitCell };
}

function whyShut(deadEnd: DeadEnd, door: number): string {
  const { terrain } = deadEnd.navigator;
  const { level } = terrain;
  const { lock, isSealed } = terrain.tileOf(door);
  if (isSealed) {
    const opener = level.triggers.find(({ effects }) =>
      effects.some((effect) => effect.kind === 'open' && effect.cells.includes(door)),
    );
    const [cell] = opener?.cause.cells ?? [];
    if (cell === undefined) return 'is sealed, and no trigger opens it';
    return `is sealed, and its trigger at ${whyOutOfReach(deadEnd, cell, [cell, ...neighboursOf(cell, level.width)])}`;
  }
  const holder = level.things.find(({ kind }) => keyOf(kind) === lock);
  if (!holder) return `needs the ${lock} key, and the map has none`;
  const cell = cellOf(level, holder);
  return `needs the ${lock} key, and the one at ${whyOutOfReach(deadEnd, cell, [cell])}`;
}

/** Names a cell, and says what keeps the player from the places where it could be got at. */
function whyOutOfReach(
  { navigator, teleports, position }: DeadEnd,
  cell: number,
  places: readonly number[],
): string {
  const { width } = navigator.terrain;
  const name = nameOfCell(cell, width);
  const isGoal = (other: number): boolean => places.includes(other);
  if (findRoute(navigator, teleports, position, isGoal)) {
    return `${name} is of no use: it never appears, or there is no way back from it`;
  }
  const door = barringDoor(navigator, teleports, position, isGoal);
  const why =
    door === undefined
      ? describeBarrier(navigator, teleports, position, isGoal)
      : `it lies behind the door at ${nameOfCell(door, width)}`;
  return `${name} cannot be reached first: ${why}`;
}
