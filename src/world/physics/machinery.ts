import { clamp } from '../../math/scalar.ts';
import { cellOf, centreOf, type Heights, type Point } from '../map/level.ts';
import { neighboursOf, regionsOf } from '../map/regions.ts';
import type { Terrain } from '../map/terrain.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import { BODY_RADIUS, type Body, ROUNDING, STEP_HEIGHT } from './body.ts';
import { measureRoom } from './movement.ts';

/** A body this near to a door's centre, along both axes, overlaps its cell. */
const DOORWAY_REACH = 0.5 + BODY_RADIUS - 0.001;
/** Wall heights a second. */
const LIFT_SPEED = 1.5;
/** A lift waits this long after it arrives, and this long after someone boards or calls it. */
const LIFT_REST_TICKS = 1.5 * TICKS_PER_SECOND;
const LIFT_WARNING_TICKS = 0.5 * TICKS_PER_SECOND;

export interface Occupant extends Body {
  readonly isAlive: boolean;
}

/** Some cells' floors or ceilings, on their way to a height. */
interface Motion {
  readonly surface: 'floor' | 'ceiling';
  readonly cells: Set<number>;
  readonly perTick: number;
  target: number;
}

interface Lift extends Motion {
  /** The stop that it is not going to. */
  otherStop: number;
  /** The cells from which it can be called. */
  readonly landings: Set<number>;
  /** Nobody further than this from `middle`, along either axis, is on it or at a landing. */
  readonly middle: Point;
  readonly reach: number;
  /** Ticks until it leaves. Undefined while it travels. */
  rest: number | undefined;
}

/** Runs doors, lifts, and floors and ceilings that triggers move. None of them ever squeezes anybody. */
export class Machinery {
  private readonly motions = new Set<Motion>();
  private readonly lifts: Lift[];

  constructor(private readonly terrain: Terrain) {
    const { stops, width } = terrain;
    const areAlike = (a: number, b: number): boolean => String(stops.get(a)) === String(stops.get(b));
    this.lifts = regionsOf(stops.keys(), width, areAlike).map((cells) => {
      const [target, otherStop] = stops.get(cells[0]) as number[];
      const landings = cells.flatMap((cell) => neighboursOf(cell, width));
      const middle = centreOf(cells[0], width);
      const offset = ({ x, y }: Point): number => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y));
      return {
        middle,
        reach: 0.5 + landings.reduce((most, cell) => Math.max(most, offset(centreOf(cell, width))), 0),
        surface: 'floor',
        cells: new Set(cells),
        perTick: LIFT_SPEED / TICKS_PER_SECOND,
        target,
        otherStop,
        landings: new Set(landings),
        rest: LIFT_WARNING_TICKS,
      };
    });
  }

  /** Whether a trigger's floor or ceiling is still on its way. */
  get isBusy(): boolean {
    return this.motions.size > 0;
  }

  /** Takes the cells over from any motion that they are in. `speed` is wall heights a second. */
  start(surface: Motion['surface'], cells: readonly number[], target: number, speed: number): void {
    for (const motion of this.motions) {
      if (motion.surface === surface) for (const cell of cells) motion.cells.delete(cell);
    }
    const perTick = speed / TICKS_PER_SECOND;
    this.motions.add({ surface, cells: new Set(cells), target: Math.fround(target), perTick });
  }

  /** `actors` is read only if something is in motion. */
  tick(world: { readonly actors: readonly Occupant[] }): void {
    const { terrain } = this;
    if (terrain.doors.open.size > 0) this.slideDoors(world);
    if (this.motions.size === 0 && this.lifts.length === 0) return;
    const bodies = world.actors;
    for (const motion of this.motions) {
      if (this.advance(motion, bodies) !== 'arrived') continue;
      this.motions.delete(motion);
      terrain.layoutRevision++;
    }
    for (const lift of this.lifts) this.runLift(lift, bodies);
  }

  private slideDoors(world: { readonly actors: readonly Occupant[] }): void {
    const { terrain } = this;
    const { doors } = terrain;
    const isOccupied = (door: Point): boolean =>
      world.actors.some(
        ({ x, y, isAlive }) =>
          isAlive && Math.abs(x - door.x - 0.5) < DOORWAY_REACH && Math.abs(y - door.y - 0.5) < DOORWAY_REACH,
      );
    for (const [cell, door] of doors.open) {
      const wasPassable = doors.isPassable(door.x, door.y);
      if (!doors.slide(cell, door, isOccupied)) continue;
      terrain.noteChange(cell);
      const { lock, isSealed, isSecret } = terrain.tileOf(cell);
      const stopsEnemies = lock !== undefined || isSealed || isSecret;
      if (stopsEnemies && doors.isPassable(door.x, door.y) !== wasPassable) terrain.layoutRevision++;
    }
  }

  private runLift(lift: Lift, bodies: readonly Occupant[]): void {
    if (lift.rest === undefined) {
      const progress = this.advance(lift, bodies);
      if (progress === 'arrived') lift.rest = LIFT_REST_TICKS;
      else if (progress === 'blocked') reverse(lift);
    } else if (lift.rest > LIFT_WARNING_TICKS || bodies.some((body) => this.wants(body, lift))) {
      if (--lift.rest === 0) reverse(lift);
    } else lift.rest = LIFT_WARNING_TICKS;
  }

  /** A lift leaves for someone who stands on it, or beside it nearer to its other stop. */
  private wants(body: Occupant, lift: Lift): boolean {
    if (Math.abs(body.x - lift.middle.x) > lift.reach || Math.abs(body.y - lift.middle.y) > lift.reach) {
      return false;
    }
    const cell = cellOf(this.terrain.level, body);
    if (!lift.landings.has(cell) && !lift.cells.has(cell)) return false;
    if (!body.isAlive || body.flies) return false;
    return (
      lift.cells.has(cell) || Math.abs(body.z - lift.otherStop) + STEP_HEIGHT < Math.abs(body.z - lift.target)
    );
  }

  private advance(motion: Motion, bodies: readonly Occupant[]): 'moving' | 'arrived' | 'blocked' {
    const { terrain } = this;
    const { bottoms, tops, roofs } = terrain.heights as Heights;
    const values = motion.surface === 'floor' ? bottoms : tops;
    const before = new Map<number, number>();
    for (const cell of motion.cells) {
      const limited =
        motion.surface === 'floor'
          ? Math.min(motion.target, terrain.ceilingOf(cell))
          : Math.max(motion.target, bottoms[cell]);
      if (values[cell] === limited) continue;
      before.set(cell, values[cell]);
      values[cell] = clamp(limited, values[cell] - motion.perTick, values[cell] + motion.perTick);
    }
    if (before.size === 0) return 'arrived';

    const riders = bodies.filter((body) => this.isOver(body, before));
    const wereStanding = riders.map((body) => body.z === body.floorZ);
    for (const body of riders) measureRoom(terrain, body);
    if (riders.some((body) => body.isAlive && body.floorZ + body.height > body.ceilingZ + ROUNDING)) {
      for (const [cell, value] of before) values[cell] = value;
      for (const body of riders) measureRoom(terrain, body);
      return 'blocked';
    }
    for (const [i, body] of riders.entries()) {
      body.z = wereStanding[i] ? body.floorZ : clamp(body.z, body.floorZ, body.ceilingZ - body.height);
    }
    for (const cell of before.keys()) {
      roofs[cell] = Math.max(roofs[cell], tops[cell]);
      terrain.noteChange(cell);
    }
    return 'moving';
  }

  private isOver({ x, y }: Point, cells: ReadonlyMap<number, unknown>): boolean {
    for (let corner = 0; corner < 4; corner++) {
      const cornerX = Math.floor(x + (corner & 1 ? BODY_RADIUS : -BODY_RADIUS));
      const cornerY = Math.floor(y + (corner & 2 ? BODY_RADIUS : -BODY_RADIUS));
      if (cells.has(cornerY * this.terrain.width + cornerX)) return true;
    }
    return false;
  }
}

function reverse(lift: Lift): void {
  [lift.target, lift.otherStop] = [lift.otherStop, lift.target];
  lift.rest = undefined;
}
