import { length } from '../../math/scalar.ts';
import type { Point } from '../map/level.ts';
import type { Playback } from '../map/material.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';

/** Slow enough to be seen and side-stepped. */
const CELLS_PER_TICK = 4 / TICKS_PER_SECOND;
const HIT_RADIUS = 0.35;

/** Something that an enemy threw. It flies straight until it meets a player or a wall. */
export class Missile {
  x: number;
  y: number;
  private readonly stepX: number;
  private readonly stepY: number;

  constructor(
    from: Point,
    to: Point,
    private readonly damage: number,
    readonly playback: Playback,
  ) {
    const share = CELLS_PER_TICK / (length(to.x - from.x, to.y - from.y) || 1);
    this.x = from.x;
    this.y = from.y;
    this.stepX = (to.x - from.x) * share;
    this.stepY = (to.y - from.y) * share;
  }

  /** Says whether it is still flying. */
  tick(world: World): boolean {
    this.x += this.stepX;
    this.y += this.stepY;
    const victim = world.livingPlayers.find(({ x, y }) => length(x - this.x, y - this.y) < HIT_RADIUS);
    if (victim) world.hurt(victim, this.damage);
    return !victim && !world.obstacles.blocks(Math.floor(this.x), Math.floor(this.y));
  }
}
