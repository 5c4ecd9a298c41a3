import type { Random } from '../../math/random.ts';
import { length } from '../../math/scalar.ts';
import { tangent, turnBetween } from '../../math/trig.ts';
import type { Actor } from '../actors/actor.ts';
import { Enemy } from '../actors/enemy.ts';
import { type Intent, NO_INTENT } from '../actors/intent.ts';
import type { Player } from '../actors/player.ts';
import { exposedPoint, halfWidthOf } from '../combat/aim.ts';
import { isFoe, isShieldedFrom } from '../combat/wounds.ts';
import type { Weapon } from '../map/kinds.ts';
import { cellOf, distanceBetween, type Point } from '../map/level.ts';
import { Navigator } from '../navigation/navigator.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { bearing, stride, turnTowards } from './steering.ts';

export interface Reflexes {
  /** Ticks between something happening and the bot acting on it. */
  readonly reaction: number;
  /** Whether it aims at where a foe should be by now, and not where it last saw them. */
  readonly leads: boolean;
  readonly dodges: boolean;
}

const LOOK_EVERY = 4;
/** Cells within which a foe is noticed. Behind its back, a bot notices only what is close, or hurts it. */
const NOTICE = { ahead: 13, behind: 3, degrees: 60 };
/** A foe that cannot be hurt for this long is left alone for as long again. */
const STALEMATE_TICKS = 6 * TICKS_PER_SECOND;
/** It backs away from what strikes when nearer than this, and closes in on what is further than the second. */
const KEEP = { off: 2.6, near: 6 };
const DODGE = { width: 0.7, ticks: 1.2 * TICKS_PER_SECOND };
/** A weapon with ammunition is saved for foes that the endless one would take longer than this to kill. */
const THRIFT_TICKS = 30;

/** A bot's eyes and hands in a fight. Everything that it knows of a foe is `reaction` ticks old. */
export class Fighter {
  foe: Actor | undefined = undefined;
  /** When each foe in view came into it. */
  private readonly seenSince = new Map<Actor, number>();
  private readonly ignoredUntil = new Map<Actor, number>();
  /** Where the foe was on the last few ticks, oldest first. */
  private glimpses: Point[] = [];
  private engagedTick = 0;
  private side = 1;
  private readonly navigator: Navigator;

  constructor(
    private readonly world: World,
    private readonly player: Player,
    private readonly reflexes: Reflexes,
    private readonly random: Random,
  ) {
    this.navigator = Navigator.forPlayer(world.terrain, world.keys);
  }

  /** Where it believes the foe to be. */
  get aimPoint(): Point {
    const [oldest, next = oldest] = this.glimpses;
    const ticks = this.reflexes.leads ? this.glimpses.length - 1 : 0;
    return { x: oldest.x + (next.x - oldest.x) * ticks, y: oldest.y + (next.y - oldest.y) * ticks };
  }

  /** Call once a tick. */
  watch(): void {
    const { world, player } = this;
    if (world.tick % LOOK_EVERY === 0) this.lookRound();
    const { foe } = this;
    if (!foe) return;
    if (this.glimpses.push({ x: foe.x, y: foe.y }) > this.reflexes.reaction) this.glimpses.shift();
    if (world.tick - Math.max(this.engagedTick, player.hitTick) > STALEMATE_TICKS) {
      this.ignoredUntil.set(foe, world.tick + STALEMATE_TICKS);
    }
  }

  /** The weapon and trigger for the foe. */
  shoot(): Pick<Intent, 'fire' | 'weapon'> {
    const { player, aimPoint } = this;
    const distance = distanceBetween(player, aimPoint);
    const error = Math.abs(turnBetween(player.angle, bearing(player, aimPoint)));
    const weapon = this.bestWeapon(distance);
    const isAimed = error < 45 && tangent(error) * distance < 0.3 + 0.06 * distance;
    const isInHand = weapon === player.inventory.weapon;
    return { fire: isAimed && isInHand, weapon: isInHand ? 0 : (weapon?.slot ?? 0) };
  }

  /** Faces the foe, and keeps moving: out of the way of missiles, and to a good distance. */
  duel(): Intent {
    const { player, aimPoint } = this;
    const foe = this.foe as Actor;
    const distance = distanceBetween(player, aimPoint) || 1;
    const towards = { x: (aimPoint.x - player.x) / distance, y: (aimPoint.y - player.y) / distance };
    const strikes = foe instanceof Enemy && !foe.traits.missile;
    const keepOff = KEEP.off + (foe instanceof Enemy ? (foe.kind.explodes?.radius ?? 0) : 0);
    const advance =
      distance < (strikes ? keepOff : KEEP.off - 1) ? -1 : Number(!strikes && distance > KEEP.near);
    if (this.random.next() < 1 / TICKS_PER_SECOND) this.side = -this.side;
    const sideways = (side: number, ahead: number): Point => ({
      x: towards.x * ahead - towards.y * side,
      y: towards.y * ahead + towards.x * side,
    });
    const weaves = this.reflexes.dodges && !(foe instanceof Enemy) ? 1 : 0;
    const ways = [
      ...this.dodges(),
      sideways(this.side * weaves, advance),
      ...(advance < 0 || weaves ? [sideways(this.side, 0), sideways(-this.side, 0)] : []),
    ];
    const way = ways.find((candidate) => this.isSafe(candidate)) ?? { x: 0, y: 0 };
    const aside = towards.x * way.y - towards.y * way.x;
    if (Math.abs(aside) > 0.5) this.side = Math.sign(aside);
    const turn = turnTowards(player, bearing(player, aimPoint), 2);
    return { ...NO_INTENT, turn, ...stride(player, turn, way.x, way.y), ...this.shoot() };
  }

  private lookRound(): void {
    const { world, player, seenSince, reflexes } = this;
    const { tick } = world;
    const range = Math.min(NOTICE.ahead, player.inventory.range - 0.5);
    const inView: Actor[] = [...world.enemies, ...world.players].filter(
      (actor) =>
        actor.isAlive &&
        distanceBetween(player, actor) < range &&
        isFoe(player, actor) &&
        this.notices(actor),
    );
    for (const actor of seenSince.keys()) if (!inView.includes(actor)) seenSince.delete(actor);
    for (const [actor, until] of this.ignoredUntil) if (tick >= until) this.ignoredUntil.delete(actor);
    let best: Actor | undefined;
    let least = Infinity;
    for (const actor of inView) {
      if (!seenSince.has(actor)) seenSince.set(actor, tick);
      if (tick - (seenSince.get(actor) as number) < reflexes.reaction || this.ignoredUntil.has(actor)) {
        continue;
      }
      // It sticks with a foe unless another is a good deal nearer.
      const distance = distanceBetween(player, actor) * (actor === this.foe ? 0.6 : 1);
      if (distance < least) [best, least] = [actor, distance];
    }
    if (best === this.foe) return;
    this.foe = best;
    this.glimpses = [];
    this.engagedTick = tick;
  }

  private notices(actor: Actor): boolean {
    const { world, player } = this;
    const isFelt =
      this.seenSince.has(actor) ||
      distanceBetween(player, actor) < NOTICE.behind ||
      (player.lastWound?.by === actor && world.tick - player.hurtTick < TICKS_PER_SECOND);
    const isAhead = Math.abs(turnBetween(player.angle, bearing(player, actor))) < NOTICE.degrees;
    return (isFelt || isAhead) && exposedPoint(world, player, actor) !== undefined;
  }

  /** The two ways out of the path of a missile that is coming, the better first. */
  private dodges(): Point[] {
    const { world, player, reflexes } = this;
    for (const { x, y, step, owner, firedTick, landedTick } of reflexes.dodges ? world.missiles : []) {
      if (landedTick !== undefined || world.tick - firedTick < reflexes.reaction || !isFoe(owner, player)) {
        continue;
      }
      const speed = length(step.x, step.y);
      const ahead = ((player.x - x) * step.x + (player.y - y) * step.y) / speed;
      const aside = (step.x * (player.y - y) - step.y * (player.x - x)) / speed;
      if (!(ahead > 0 && ahead < speed * DODGE.ticks && Math.abs(aside) < DODGE.width)) continue;
      const side = (aside < 0 ? -1 : 1) / speed;
      return [side, -side].map((share) => ({ x: -step.y * share, y: step.x * share }));
    }
    return [];
  }

  private isSafe({ x, y }: Point): boolean {
    const { player, world } = this;
    const scale = 0.55 / (length(x, y) || 1);
    const place = { x: player.x + x * scale, y: player.y + y * scale };
    const cell = cellOf(world.level, place);
    const isTrap = world.wiring.teleports.has(cell) || world.terrain.tileOf(cell).isExit;
    return !isTrap && this.navigator.isSafeGround(player, place);
  }

  private bestWeapon(distance: number): Weapon | undefined {
    const { inventory } = this.player;
    const foe = this.foe as Actor;
    const isShielded = foe instanceof Enemy && foe.traits.behaviours.has('shields');
    const ticksToKill = (weapon: Weapon): number => {
      const { damage, pellets, spread, missile, range, reload } = weapon;
      if (
        inventory.shotsOf(weapon) === 0 ||
        distance > range ||
        distance < (missile?.splash ?? 0) + 0.5 * Number(Boolean(missile?.splash))
      ) {
        return Infinity;
      }
      const hits = Math.min(1, halfWidthOf(foe) / (distance * tangent(spread / 2) || 1e-9));
      const share = isShielded && !missile?.splash && isShieldedFrom(foe, this.player) ? 0.3 : 1;
      const waste = missile?.splash && foe.health < damage / 2 ? 2 * THRIFT_TICKS : 0;
      const thrift = weapon.ammo === undefined || !(foe instanceof Enemy) ? 0 : THRIFT_TICKS + waste;
      // Changing weapon takes time too.
      const habit = weapon === inventory.weapon ? 0.7 : 1;
      return (Math.ceil(foe.health / (damage * pellets * hits * share)) * reload + thrift) * habit;
    };
    return inventory.weapons.toSorted((a, b) => Math.sign(ticksToKill(a) - ticksToKill(b)) || 0)[0];
  }
}
