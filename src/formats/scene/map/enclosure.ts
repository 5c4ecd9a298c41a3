import type { Report } from '../../diagnostics.ts';
import type { Grid } from './grid.ts';
import * as role from './roles.ts';

// What a cell is, as far as walls are concerned. The first four come from its character.
const WALL = 0;
const FLOOR = 1;
const NOTHING = 2;
const UNKNOWN = 3;
/** Nothing that reaches the edge. Nothing that walls enclose is solid instead. */
const OUTSIDE = 4;
/** Floor from which one could walk to the outside. */
const EXPOSED = 5;
const VISITED = 6;

const OPEN = '0'.charCodeAt(0);

function stateOf(played: number): number {
  if (played === role.WALL || played === role.PART_WALL) return WALL;
  if (played === role.NOTHING) return NOTHING;
  return played === role.UNKNOWN ? UNKNOWN : FLOOR;
}

/** Works out whether a map is closed. Only sides count: no body fits through a gap at a corner. */
export class Enclosure {
  /** The grid with a margin of one cell, so that no neighbour is out of range. */
  private readonly states: Uint8Array;
  private readonly stride: number;
  private readonly steps: readonly number[];
  private readonly queue: Int32Array;

  constructor(
    private readonly grid: Grid,
    private readonly roles: Uint8Array,
  ) {
    const { width, height, characters } = grid;
    const stateByCharacter = roles.map(stateOf);
    this.stride = width + 2;
    this.steps = [-this.stride, -1, 1, this.stride];
    this.states = new Uint8Array(this.stride * (height + 2)).fill(NOTHING);
    this.queue = new Int32Array(this.states.length);
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0, at = this.padded(cell); x < width; x++) {
        this.states[at++] = stateByCharacter[characters[cell++]];
      }
    }
  }

  /** Reports the ways out. Afterwards `isSealing` says which unknown cells have to be walls. */
  check(start: number | undefined, report: Report, strict: boolean): void {
    const { states, queue } = this;
    if (strict) this.checkStrictly(report);
    const outside = this.flood(0, NOTHING, OUTSIDE);
    const brinks: number[] = [];
    for (let i = 0; i < outside; i++) {
      for (const step of this.steps) if (states[queue[i] + step] === FLOOR) brinks.push(queue[i] + step);
    }
    if (!strict && start !== undefined && states.includes(NOTHING)) this.checkSpaces(start, report);
    for (const brink of brinks.sort((a, b) => a - b)) {
      if (states[brink] !== FLOOR) continue;
      const wasSafe = start !== undefined && states[this.padded(start)] === FLOOR;
      this.flood(brink, FLOOR, EXPOSED);
      if (strict) continue;
      if (wasSafe && states[this.padded(start)] === EXPOSED) this.reportLeaks(start, report);
      else if (!report.isFullOfWarnings) {
        report.warn(
          'this floor is open to the outside, but the player cannot reach it',
          ...this.place(brink),
        );
      }
    }
  }

  isSealing(cell: number): boolean {
    const at = this.padded(cell);
    return this.steps.some((step) => this.states[at + step] >= OUTSIDE);
  }

  /** Enclosed spaces are solid, which is a surprise where the player can touch one. */
  private checkSpaces(start: number, report: Report): void {
    const { states, steps } = this;
    const { characters } = this.grid;
    let region = this.walk(start, false);
    if (!region.some((at) => this.roles[characters[this.cellAt(at)]] === role.GROUND)) {
      region = this.walk(start, true);
      const spaces = region.filter((at) => states[at] === NOTHING).sort();
      for (const at of spaces) [states[at], characters[this.cellAt(at)]] = [FLOOR, OPEN];
      if (spaces.length === 0) return;
      report.warn(
        'the player has only spaces to walk on, so they are read as floor; write 0 for floor',
        ...this.place(spaces[0]),
      );
      return;
    }
    for (const at of region) {
      for (const step of steps) {
        if (states[at + step] !== NOTHING) continue;
        this.flood(at + step, NOTHING, WALL);
        report.warn(
          'the player can touch this space, which is solid; write 0 for floor, or 1 for wall',
          ...this.place(at + step),
        );
      }
    }
  }

  /** The places that the player can get to. */
  private walk(start: number, overSpaces: boolean): Int32Array {
    const { states, queue, steps } = this;
    const isSeen = new Uint8Array(states.length);
    let size = 1;
    queue[0] = this.padded(start);
    isSeen[queue[0]] = 1;
    for (let i = 0; i < size; i++) {
      for (const step of steps) {
        const at = queue[i] + step;
        if (isSeen[at]) continue;
        isSeen[at] = 1;
        const isUnknownFloor = states[at] === UNKNOWN && !this.isSealing(this.cellAt(at));
        if (states[at] === FLOOR || isUnknownFloor || (overSpaces && states[at] === NOTHING)) {
          queue[size++] = at;
        }
      }
    }
    return queue.slice(0, size);
  }

  /** Breadth first from the player, so that the nearest leak comes first. A long gap is one leak. */
  private reportLeaks(start: number, report: Report): void {
    const reached = this.flood(this.padded(start), EXPOSED, VISITED);
    const seen = new Set<number>();
    for (let i = 0; i < reached && !report.isFull; i++) {
      const at = this.queue[i];
      const side = this.steps.findIndex((step) => this.states[at + step] === OUTSIDE);
      if (side < 0) continue;
      const continues = this.steps.some((step) => seen.has(at + step));
      seen.add(at);
      if (continues) continue;
      const y = Math.floor((at + this.steps[side]) / this.stride) - 1;
      const cause = this.grid.isBlankRow(y) ? 'a blank line cuts the map there' : 'close it with a wall, 1';
      const way = ['north', 'west', 'east', 'south'][side];
      report.error(
        `the map is open: the player can walk ${way} from here to the outside; ${cause}`,
        ...this.place(at),
      );
    }
  }

  private checkStrictly(report: Report): void {
    const { states } = this;
    for (let at = this.stride; at < states.length - this.stride && !report.isFull; at++) {
      if (states[at] !== FLOOR) continue;
      if (this.steps.some((step) => states[at + step] === NOTHING)) {
        report.error('the map is open: this floor is beside a space or the edge', ...this.place(at));
      }
    }
  }

  /** Turns a connected region from one state to another, leaves it in `queue`, and returns its size. */
  private flood(origin: number, from: number, to: number): number {
    const { states, queue, steps } = this;
    let size = 1;
    queue[0] = origin;
    states[origin] = to;
    for (let i = 0; i < size; i++) {
      for (let side = 0; side < 4; side++) {
        const neighbour = queue[i] + steps[side];
        if (neighbour < 0 || neighbour >= states.length || states[neighbour] !== from) continue;
        states[neighbour] = to;
        queue[size++] = neighbour;
      }
    }
    return size;
  }

  private padded(cell: number): number {
    return cell + 2 * Math.floor(cell / this.grid.width) + this.stride + 1;
  }

  private place(at: number): ReturnType<Grid['place']> {
    return this.grid.place(this.cellAt(at));
  }

  private cellAt(at: number): number {
    return (Math.floor(at / this.stride) - 1) * this.grid.width + (at % this.stride) - 1;
  }
}
