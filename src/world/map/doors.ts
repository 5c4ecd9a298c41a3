import { TICKS_PER_SECOND } from '../time.ts';
import { type Level, type Point, tileAt } from './level.ts';

const SLIDE_TICKS = 24;
const STAY_OPEN_TICKS = 5 * TICKS_PER_SECOND;
const PASSABLE_OPENNESS = 0.7;

/** `x` and `y` are its cell's. */
export interface OpenDoor extends Point {
  /** Ticks of sliding that it is from shut. */
  slid: number;
  /** Ticks until it starts to close. */
  wait: number;
}

/** The doors that are not shut. A map can hold any number of shut ones at no cost. */
export class Doors {
  /** By cell. */
  readonly open = new Map<number, OpenDoor>();

  constructor(private readonly level: Level) {}

  /** 0 when shut, 1 when slid fully aside. */
  openness(x: number, y: number): number {
    return (this.at(x, y)?.slid ?? 0) / SLIDE_TICKS;
  }

  isPassable(x: number, y: number): boolean {
    return this.openness(x, y) >= PASSABLE_OPENNESS;
  }

  /** Whether it is open or opening, and is not about to close. */
  isPushed(x: number, y: number): boolean {
    return (this.at(x, y)?.wait ?? 0) > 0;
  }

  isPropped(x: number, y: number): boolean {
    return this.at(x, y)?.wait === Infinity;
  }

  /** Opens a door, or keeps it open for longer. */
  push(x: number, y: number, wait: number = STAY_OPEN_TICKS): void {
    const door = this.at(x, y);
    if (door) door.wait = Math.max(door.wait, wait);
    else this.open.set(y * this.level.width + x, { x, y, slid: 0, wait });
  }

  /** Opens a door until it is released. */
  prop(x: number, y: number): void {
    this.push(x, y, Infinity);
  }

  /** Lets a door close as soon as nobody is in it. */
  release(x: number, y: number): void {
    const door = this.at(x, y);
    if (door) door.wait = 0;
  }

  /** Runs one tick of a door, and says whether it moved. */
  slide(cell: number, door: OpenDoor, isOccupied: (door: Point) => boolean): boolean {
    if (door.wait > 0) door.wait--;
    const staysOpen = door.wait > 0 || (this.isPassable(door.x, door.y) && isOccupied(door));
    if (staysOpen && door.slid === SLIDE_TICKS) return false;
    door.slid += staysOpen ? 1 : -1;
    if (door.slid <= 0) this.open.delete(cell);
    return true;
  }

  private at(x: number, y: number): OpenDoor | undefined {
    return this.open.size === 0 ? undefined : this.open.get(y * this.level.width + x);
  }
}

/** A door hangs between its neighbours: true if those are to its east and west. */
export function doorRunsEastWest(level: Level, x: number, y: number): boolean {
  const support = (east: number, south: number): number => {
    const tile = tileAt(level, x + east, y + south);
    if (tile.walls) return 2;
    const bottoms = level.heights?.bottoms;
    const cell = y * level.width + x;
    const isLedge =
      bottoms !== undefined && bottoms[cell + south * level.width + east] >= bottoms[cell] + 0.5;
    return tile.door || isLedge ? 1 : 0;
  };
  return support(-1, 0) + support(1, 0) >= support(0, -1) + support(0, 1);
}
