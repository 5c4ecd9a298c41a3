import { length } from '../../math/scalar.ts';
import type { EnemyKind, ThingKind } from '../map/kinds.ts';
import { type Point, type Thing, tileAt } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { Missile } from './missile.ts';
import type { Player } from './player.ts';

const SIGHT = 10;
/** Looking round is the costly part, so enemies take turns at it. */
const THINK_EVERY = 8;
const STRIKE_RANGE = 0.9;
const THROW_RANGE = 7;
/** A thrower comes no nearer than this while it can see its target. */
const STANDOFF = 3.5;
/** The warning that a player gets before a blow lands: long enough to react over a slow link. */
const WIND_UP_TICKS = 24;
const ATTACK_TICKS = 36;
const STAGGER_TICKS = 10;

/** Each state is also the name of the clip that shows it. */
type State = 'idle' | 'run' | 'attack' | 'death';

export class Enemy {
  x: number;
  y: number;
  readonly kind: ThingKind;
  readonly playback: Playback;
  hurtTick = -Infinity;
  private health: number;
  private state: State = 'idle';
  private isAwake = false;
  private target: Player | undefined;
  private goal: Point | undefined;
  private nextAttackTick = 0;

  constructor(
    thing: Thing,
    readonly traits: EnemyKind,
    private readonly turn: number,
  ) {
    this.x = thing.x;
    this.y = thing.y;
    this.kind = thing.kind;
    this.health = traits.health;
    this.playback = new Playback(thing.kind.material, -7 * turn);
  }

  get isAlive(): boolean {
    return this.state !== 'death';
  }

  wake(): void {
    this.isAwake = true;
  }

  /** Says whether the blow was fatal. */
  hurt(world: World, damage: number): boolean {
    this.health -= damage;
    this.hurtTick = world.tick;
    this.wake();
    if (this.health <= 0) this.enter('death', world);
    return !this.isAlive;
  }

  tick(world: World): void {
    if (world.tick - this.hurtTick <= STAGGER_TICKS) world.touch();
    if (this.state === 'death') return;
    if (this.state === 'attack') {
      this.attack(world);
      return;
    }
    if ((world.tick + this.turn) % THINK_EVERY === 0) this.think(world);
    if (this.state === 'run' && this.goal && world.tick - this.hurtTick > STAGGER_TICKS) {
      this.runTo(world, this.goal);
    }
  }

  private think(world: World): void {
    const prey = world.livingPlayers;
    this.target = undefined;
    let distance = SIGHT;
    for (const player of prey) {
      const toPlayer = this.distanceTo(player);
      if (toPlayer < distance && world.ray.isClear(this, player)) {
        this.target = player;
        distance = toPlayer;
      }
    }
    if (this.target && !this.isAwake) {
      this.wake();
      this.nextAttackTick = world.tick + world.random.between(20, 50);
    }
    if (!this.isAwake) return;

    const throws = this.traits.missile !== undefined;
    if (
      this.target &&
      distance < (throws ? THROW_RANGE : STRIKE_RANGE) &&
      world.tick >= this.nextAttackTick
    ) {
      this.enter('attack', world);
      return;
    }
    if (this.target && distance < (throws ? STANDOFF : STRIKE_RANGE)) this.goal = undefined;
    else if (this.target && distance < 1.5) this.goal = this.target;
    else this.goal = world.trail.stepFrom(this, prey);
    this.enter(this.goal ? 'run' : 'idle', world);
  }

  private runTo(world: World, goal: Point): void {
    const goalX = Math.floor(goal.x);
    const goalY = Math.floor(goal.y);
    const tile = tileAt(world.level, goalX, goalY);
    if (tile.door && tile.lock === undefined) world.doors.push(goalX, goalY);
    const distance = this.distanceTo(goal);
    if (distance === 0) return;
    const share = Math.min(1, this.traits.speed / TICKS_PER_SECOND / distance);
    world.obstacles.move(this, (goal.x - this.x) * share, (goal.y - this.y) * share);
    for (const other of world.enemies) {
      if (other !== this && other.isAlive) world.obstacles.separate(this, other);
    }
    world.touch();
  }

  private attack(world: World): void {
    const age = world.tick - this.playback.startTick;
    const { target, traits } = this;
    if (age === WIND_UP_TICKS && target?.isAlive && world.ray.isClear(this, target)) {
      const damage = world.random.between(Math.ceil(traits.damage * 0.75), Math.floor(traits.damage * 1.25));
      if (traits.missile) {
        world.missiles.add(
          new Missile(this, target, damage, new Playback(traits.missile.material, world.tick)),
        );
      } else if (this.distanceTo(target) < STRIKE_RANGE + 0.3) world.hurt(target, damage);
    }
    if (age < ATTACK_TICKS) return;
    this.nextAttackTick = world.tick + (traits.missile ? world.random.between(60, 130) : 20);
    this.enter('idle', world);
  }

  private enter(state: State, world: World): void {
    this.state = state;
    if (this.playback.play(state, world.tick)) world.touch();
  }

  private distanceTo(point: Point): number {
    return length(point.x - this.x, point.y - this.y);
  }
}
