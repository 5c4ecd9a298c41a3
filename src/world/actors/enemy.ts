import { cosine, headingOf, sine } from '../../math/trig.ts';
import type { EnemyKind, ThingKind } from '../map/kinds.ts';
import type { Point, Thing } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { Actor } from './actor.ts';
import type { Player } from './player.ts';

/** Each state is also the name of the clip that shows it. */
export type EnemyState = 'idle' | 'run' | 'attack' | 'death';

/** An actor that a scene puts on the map. One that is no `Enemy` is a barrel: it only waits to be shot. */
export class Destructible extends Actor {
  kind: ThingKind;
  playback: Playback;
  /** The unit vector that it faces. */
  facingX: number;
  facingY: number;

  constructor(
    /** What the scene declared, and where. */
    readonly origin: Thing,
    startTick = 0,
  ) {
    super();
    const { kind } = origin;
    this.kind = kind;
    this.health = kind.enemy?.health ?? kind.explodes?.health ?? 1;
    this.playback = new Playback(kind.material, startTick);
    this.facingX = sine(kind.angle);
    this.facingY = -cosine(kind.angle);
  }

  get angle(): number {
    return headingOf(this.facingX, this.facingY);
  }
}

/** What an enemy knows and is doing. `behaviour/` decides it. */
export class Enemy extends Destructible {
  state: EnemyState = 'idle';
  /** When the state began. */
  stateTick = 0;
  isAwake = false;
  /** The nearest player in sight. */
  target: Player | undefined = undefined;
  /** Where it is walking, and at what share of its usual speed. */
  goal: Point | undefined = undefined;
  pace = 1;
  /** 1 or -1: which way it steps aside. */
  side = 1;
  /** Whether it has had to look for a way round a door. */
  isOnDetour = false;
  nextAttackTick = 0;

  constructor(
    origin: Thing,
    readonly index: number,
  ) {
    // Each starts at its own moment, or a row of them would breathe in step.
    super(origin, -7 * index);
    this.flies = this.traits.behaviours.has('flies');
  }

  get traits(): EnemyKind {
    return this.kind.enemy as EnemyKind;
  }

  enter(state: EnemyState, tick: number): void {
    if (state === this.state) return;
    this.state = state;
    this.stateTick = tick;
    this.playback.play(state, tick);
  }
}
