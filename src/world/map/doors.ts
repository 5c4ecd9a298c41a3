import { TICKS_PER_SECOND } from '../time.ts';
import { type Level, type Point, tileAt } from './level.ts';

const SLIDE_TICKS = 24;
const STAY_OPEN_TICKS = 5 * TICKS_PER_SECOND;
const PASSABLE_OPENNESS = 0.7;
/** A body this near to a door's centre, along both axes, overlaps its cell. */
const DOORWAY_REACH = 0.749;

interface Occupant extends Point {
  readonly isAlive: boolean;
}

interface OpenDoor extends Point {
  slid: number;
  /** Ticks until it starts to close. */
  wait: number;
}

/** The doors that are not shut. A map can hold any number of shut ones at no cost. */
export class Doors {
  private readonly open = new Map<number, OpenDoor>();

  constructor(private readonly level: Level) {}

  /** 0 when shut, 1 when slid fully aside. */
  openness(x: number, y: number): number {
    return (this.at(x, y)?.slid ?? 0) / SLIDE_TICKS;
  }

  isPassable(x: number, y: number): boolean {
    return this.openness(x, y) >= PASSABLE_OPENNESS;
  }

  /** Opens a door, or keeps it open for longer. */
  push(x: number, y: number): void {
    this.open.set(y * this.level.width + x, { x, y, slid: this.at(x, y)?.slid ?? 0, wait: STAY_OPEN_TICKS });
  }

  /** Lets a door close as soon as nobody is in it. */
  release(x: number, y: number): void {
    const door = this.at(x, y);
    if (door) door.wait = 0;
  }

  /** Says whether any door moved. */
  tick(players: readonly Occupant[], enemies: readonly Occupant[]): boolean {
    let moved = false;
    for (const [cell, door] of this.open) {
      if (door.wait > 0) door.wait--;
      const staysOpen =
        door.wait > 0 ||
        (this.isPassable(door.x, door.y) && (isOccupied(door, players) || isOccupied(door, enemies)));
      if (staysOpen && door.slid === SLIDE_TICKS) continue;
      door.slid += staysOpen ? 1 : -1;
      moved = true;
      if (door.slid <= 0) this.open.delete(cell);
    }
    return moved;
  }

  private at(x: number, y: number): OpenDoor | undefined {
    return this.open.size === 0 ? undefined : this.open.get(y * this.level.width + x);
  }
}

function isOccupied(door: Point, bodies: readonly Occupant[]): boolean {
  return bodies.some(
    ({ x, y, isAlive }) =>
      isAlive && Math.abs(x - door.x - 0.5) < DOORWAY_REACH && Math.abs(y - door.y - 0.5) < DOORWAY_REACH,
  );
}

/** A door hangs between its neighbours: true if those are to its east and west. */
export function doorRunsEastWest(level: Level, x: number, y: number): boolean {
  const eastWest = support(level, x - 1, y) + support(level, x + 1, y);
  return eastWest >= support(level, x, y - 1) + support(level, x, y + 1);
}

function support(level: Level, x: number, y: number): number {
  const tile = tileAt(level, x, y);
  if (tile.walls) return 2;
  return tile.door ? 1 : 0;
}
