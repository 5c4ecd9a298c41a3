import type { MissileKind } from '../map/kinds.ts';
import type { Point3 } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Actor } from './actor.ts';

/** Something thrown or fired. It flies straight. `z` is its middle. */
export class Missile {
  x: number;
  y: number;
  z: number;
  /** How far it goes in a tick. */
  readonly step: Point3;
  readonly playback: Playback;
  /** After it lands, it stays for as long as its `death` clip lasts. */
  landedTick: number | undefined = undefined;

  /** `direction` may have any length. */
  constructor(
    readonly kind: MissileKind,
    readonly owner: Actor,
    direction: Point3,
    readonly damage: number,
    readonly firedTick: number,
  ) {
    const { x, y, z } = direction;
    const share = kind.speed / TICKS_PER_SECOND / (Math.sqrt(x * x + y * y + z * z) || 1);
    ({ x: this.x, y: this.y, z: this.z } = owner.eye);
    this.step = { x: x * share, y: y * share, z: z * share };
    this.playback = new Playback(kind.material, firedTick);
  }
}
