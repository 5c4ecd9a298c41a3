import type { Point, Point3 } from '../map/level.ts';
import type { Playback } from '../map/material.ts';
import { BODY_HEIGHT, type Body, EYE_HEIGHT } from '../physics/body.ts';

/** The furthest back that a shot is judged. Past this, its target would be hit well after taking cover. */
const LONGEST_REWIND_TICKS = 20;
const REMEMBERED_TICKS = LONGEST_REWIND_TICKS + 1;

export interface Wound {
  readonly damage: number;
  /** Who is to blame. Nobody, for a floor that hurts. */
  readonly by: Actor | undefined;
  /** Where it came from. */
  readonly from: Point | undefined;
  readonly isBlast: boolean;
}

/** Anything with a body and health: a player, a bot, an enemy or a barrel. */
export abstract class Actor implements Body {
  // Starting as fractions tells V8 to store these as doubles, which spares it laying the object out again.
  x = 0.5;
  y = 0.5;
  z = 0;
  height = BODY_HEIGHT;
  flies = false;
  floorZ = 0;
  ceilingZ = Infinity;
  fallSpeed = 0;
  health = 1;
  hurtTick = -Infinity;
  lastWound: Wound | undefined = undefined;
  /** The way it faces. */
  abstract readonly angle: number;
  /** How it looks to others. A lone player has no need of that. */
  abstract readonly playback: Playback | undefined;
  /** A ring of x, y and z for each of the last few ticks. */
  private past: Float64Array | undefined = undefined;

  get isAlive(): boolean {
    return this.health > 0;
  }

  /** Where it sees and shoots from, and where others aim. */
  get eye(): Point3 {
    return { x: this.x, y: this.y, z: this.z + Math.max(EYE_HEIGHT, this.height / 2) };
  }

  /** Call at the end of each tick, wherever players see the world late. */
  remember(tick: number): void {
    const { x, y, z } = this.eye;
    const isNew = this.past === undefined;
    const past = (this.past ??= new Float64Array(3 * REMEMBERED_TICKS));
    const first = isNew ? 0 : tick % REMEMBERED_TICKS;
    for (let slot = first; slot <= (isNew ? LONGEST_REWIND_TICKS : first); slot++) {
      past[3 * slot] = x;
      past[3 * slot + 1] = y;
      past[3 * slot + 2] = z;
    }
  }

  /** After a jump to another place, nobody can hit the old one. */
  forgetPast(): void {
    this.past = undefined;
  }

  /** Where its eye was, `delay` ticks before this tick. */
  eyeBefore(tick: number, delay: number): Point3 {
    const { past } = this;
    if (delay <= 0 || past === undefined) return this.eye;
    const at = 3 * ((tick - Math.min(delay, LONGEST_REWIND_TICKS) + REMEMBERED_TICKS) % REMEMBERED_TICKS);
    return { x: past[at], y: past[at + 1], z: past[at + 2] };
  }
}
