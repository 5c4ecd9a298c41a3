import { clamp, length } from '../../math/scalar.ts';
import { cosine, sine, turnBetween } from '../../math/trig.ts';
import type { Actor } from '../actors/actor.ts';
import { type Intent, NO_INTENT } from '../actors/intent.ts';
import type { Player } from '../actors/player.ts';
import { WALK_PER_TICK } from '../behaviour/player-tick.ts';
import { cellsInReach } from '../behaviour/using.ts';
import { cellOf, centreOf, distanceBetween, type Point } from '../map/level.ts';
import { Navigator } from '../navigation/navigator.ts';
import { whyNoStanding, whyNoWay } from '../navigation/obstruction.ts';
import { findRoute } from '../navigation/search.ts';
import { isStraightWay } from '../navigation/straight-way.ts';
import { blocks } from '../physics/movement.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { bearing, stride, turnTowards } from './steering.ts';

/** A short cut is looked for this often, and this many cells ahead. */
const LOOK_AHEAD = { ticks: 4, cells: 9 };
/** A waypoint counts as passed from this near. */
const WAYPOINT_RADIUS = { usual: 0.25, careful: 0.03 };
/** After getting stuck, it keeps to this many waypoints exactly. */
const CAREFUL_WAYPOINTS = 3;
/** A wall or a post can keep a body this far from a point. */
const NEAREST_POSSIBLE = 0.5;
/** If care does not help, it backs off for this long, each time in another direction. */
const BACK_OFF = { ticks: 12, degreesApart: 67 };
/** It steps round another body that is this near. */
const BERTH = 0.6;
/** With no headway for this long, the route is planned again. After so many tries the walk has failed. */
const STUCK = { ticks: 0.75 * TICKS_PER_SECOND, tries: 12 };
/** The longest wait for a lift, or for a trigger to open a way. */
const PATIENCE_TICKS = 60 * TICKS_PER_SECOND;
/** It walks at full speed while facing within the first of these degrees, and stands to turn from the second. */
const FACING = { good: 35, bad: 100 };
/** A jump of more than this many cells in a tick is a teleport. */
const JUMP = 0.9;

/** Walks a player to a point, by intents alone: opens doors, rides lifts and takes teleporters on the way. */
export class Pilot {
  /** Undefined while under way. */
  outcome: { readonly failure: string | undefined } | undefined = undefined;
  private readonly navigator: Navigator;
  private route: number[] = [];
  /** The place in the route that it is making for. */
  private next = 0;
  private lastPlace: Point | undefined = undefined;
  private nearest = Infinity;
  private idleTicks = 0;
  private waitedTicks = 0;
  private backOffTicks = 0;
  private tries = 0;
  private shortest = Infinity;

  /** It has arrived once it is within `tolerance`, or as near as the walls allow. */
  constructor(
    private readonly world: World,
    private readonly player: Player,
    readonly goal: Point,
    private readonly tolerance = 0.002,
  ) {
    this.navigator = Navigator.forPlayer(world.terrain, world.keys);
  }

  /**
   * The intent for the next tick, which is idle once there is an outcome. With a `heading` the player faces
   * that way, and goes sideways or backwards as need be.
   */
  steer(heading?: number): Intent {
    const { player, world, lastPlace } = this;
    const hasJumped = lastPlace !== undefined && distanceBetween(lastPlace, player) > JUMP;
    this.lastPlace = { x: player.x, y: player.y };
    if (!player.isAlive) this.end('the player died');
    else if (world.isFinished || player.hasExited) this.end(undefined);
    else if (hasJumped && this.isOnLastLeg) this.end(undefined);
    if (this.outcome) return NO_INTENT;
    if (this.backOffTicks > 0) return this.backOff();
    if ((hasJumped || this.route.length === 0) && !this.plan()) return NO_INTENT;
    this.advance();
    return this.waitAtObstacle(heading) ?? this.walkOn(heading);
  }

  private get isOnLastLeg(): boolean {
    return this.next === this.route.length - 1;
  }

  private end(failure: string | undefined): void {
    this.outcome ??= { failure };
  }

  private plan(): boolean {
    const { world, navigator, goal } = this;
    const { teleports, pending } = world.wiring;
    const from = cellOf(world.level, this.player);
    const to = cellOf(world.level, goal);
    const hindrance = whyNoStanding(navigator, goal);
    this.route = (hindrance ? undefined : findRoute(navigator, teleports, from, (cell) => cell === to)) ?? [];
    this.next = 0;
    this.nearest = Infinity;
    this.idleTicks = 0;
    if (this.route.length > 0) return true;
    const mayOpen =
      world.machinery.isBusy ||
      [...pending].some(({ trigger }) => !trigger.repeats || trigger.cause.kind !== 'start');
    if (!mayOpen || ++this.waitedTicks > PATIENCE_TICKS) {
      this.end(hindrance ?? whyNoWay(navigator, teleports, from, to));
    }
    return false;
  }

  private waypoint(place: number): Point {
    const { route } = this;
    return place === route.length - 1
      ? this.goal
      : this.navigator.waypoint(route[place], route[place - 1], route[place + 1]);
  }

  /** Moves on past each waypoint that has been reached, or that can be cut. */
  private advance(): void {
    const { world, player, route, navigator } = this;
    const before = this.next;
    const here = this.waypoint(this.next);
    const isCareful = this.tries % 2 === 1 && this.next < CAREFUL_WAYPOINTS;
    const isThere = distanceBetween(player, here) < WAYPOINT_RADIUS[isCareful ? 'careful' : 'usual'];
    const isStanding = player.z === player.floorZ;
    // In its first cell, it can set off from wherever it is.
    const isPlainStart =
      this.next === 0 &&
      !isCareful &&
      world.terrain.stops.size === 0 &&
      !world.terrain.tileOf(route[0]).walls;
    if ((isThere || isPlainStart) && isStanding && !this.isOnLastLeg) this.next++;
    if (!isCareful && (this.next !== before || world.tick % LOOK_AHEAD.ticks === 0)) {
      const { teleports } = world.wiring;
      while (!this.isOnLastLeg && !teleports.has(route[this.next])) {
        const further = this.waypoint(this.next + 1);
        if (distanceBetween(player, further) > LOOK_AHEAD.cells) break;
        if (!isStraightWay(navigator, teleports, player, further)) break;
        this.next++;
      }
    }
    if (this.next === before) return;
    this.nearest = Infinity;
    this.waitedTicks = 0;
  }

  /** Undefined unless a door, a lift or a lintel is in the way. */
  private waitAtObstacle(heading: number | undefined): Intent | undefined {
    const { world, player, route, next, navigator } = this;
    const { terrain } = world;
    const own = cellOf(world.level, player);
    const ahead = route[next];
    if (own === ahead || own !== route[next - 1]) return undefined;
    const { x, y } = centreOf(ahead, terrain.width);
    const isShut = terrain.tileOf(ahead).door !== undefined && !terrain.doors.isPassable(x - 0.5, y - 0.5);
    // With a heel still on a higher floor, it may be too tall for a low way until it has stepped clear.
    const isBlocked =
      !navigator.canStepNow(own, ahead) || (!isShut && blocks(terrain, player, x - 0.5, y - 0.5));
    const isOutOfStep = isBlocked && navigator.isOpen(ahead) && navigator.canStep(own, ahead);
    if ((!isShut || navigator.isBarred(ahead)) && !isOutOfStep) return undefined;
    if (++this.waitedTicks > PATIENCE_TICKS) this.end('a lift or a door on the way never opened');
    const isUnpushed = isShut && !terrain.doors.isPushed(x - 0.5, y - 0.5);
    const turn = turnTowards(player, (isUnpushed ? undefined : heading) ?? bearing(player, { x, y }));
    const use = isUnpushed && cellsInReach(world, player).includes(ahead);
    return { ...this.approach(navigator.waypoint(own, route[next - 2], ahead), turn, 0.5), use };
  }

  private walkOn(heading: number | undefined): Intent {
    const { player, isOnLastLeg } = this;
    const target = this.waypoint(this.next);
    const distance = distanceBetween(player, target);
    if (isOnLastLeg && distance <= this.tolerance) {
      if (player.z === player.floorZ) this.end(undefined);
      return NO_INTENT;
    }
    // So near the end, it shuffles into place rather than spin round.
    const isShuffling = isOnLastLeg && distance < 0.4;
    const wanted = heading ?? (isShuffling ? player.angle : bearing(player, target));
    const error = heading === undefined ? Math.abs(turnBetween(player.angle, wanted)) : 0;
    const share = clamp((FACING.bad - error) / (FACING.bad - FACING.good), 0, 1);
    if (distance < this.nearest - 0.001) [this.nearest, this.idleTicks] = [distance, 0];
    else if (share > 0.5 && ++this.idleTicks > (isShuffling ? 10 : STUCK.ticks)) {
      if (isOnLastLeg && distance < NEAREST_POSSIBLE && player.z === player.floorZ) {
        this.end(undefined);
      } else this.planAgain();
      return NO_INTENT;
    }
    return this.approach(this.roundBlocker(target) ?? target, turnTowards(player, wanted), share);
  }

  /** An enemy or an opponent who stands right in the way to a point. */
  private blocker(target: Point): Actor | undefined {
    const { world, player } = this;
    const distance = distanceBetween(player, target);
    const isInTheWay = (other: Actor): boolean => {
      const ahead =
        ((other.x - player.x) * (target.x - player.x) + (other.y - player.y) * (target.y - player.y)) /
        distance;
      return ahead > 0 && ahead < distance && other.isAlive && Math.abs(other.z - player.z) < player.height;
    };
    const isClose = (other: Actor): boolean => distanceBetween(player, other) < BERTH;
    return (
      world.enemies.find((enemy) => isClose(enemy) && isInTheWay(enemy)) ??
      world.players.find((other) => other.team !== player.team && isClose(other) && isInTheWay(other))
    );
  }

  /** A point to one side, on the way round whoever is in the way, if there is room. */
  private roundBlocker(target: Point): Point | undefined {
    const other = this.blocker(target);
    if (!other) return undefined;
    const { player } = this;
    const [east, south] = [other.x - player.x, other.y - player.y];
    const nearer = east * (target.y - player.y) - south * (target.x - player.x) < 0 ? -1 : 1;
    return [nearer, -nearer]
      .map((side) => ({ x: player.x - south * side, y: player.y + east * side }))
      .find((point) => this.navigator.isSafeGround(player, point));
  }

  private planAgain(): void {
    const isHeldUp = this.world.enemies.some(
      ({ x, y, isAlive }) => isAlive && length(x - this.player.x, y - this.player.y) < BERTH,
    );
    if (!this.plan()) return;
    if (this.route.length < this.shortest) [this.shortest, this.tries] = [this.route.length, 1];
    else if (++this.tries > STUCK.tries) {
      this.end(isHeldUp ? 'an enemy stands in the way' : 'the player is stuck');
    } else if (this.tries % 2 === 0) this.backOffTicks = BACK_OFF.ticks;
  }

  private backOff(): Intent {
    const { player } = this;
    const heading = player.angle + 180 + (this.tries - 2) * BACK_OFF.degreesApart;
    const point = { x: player.x + BERTH * sine(heading), y: player.y - BERTH * cosine(heading) };
    if (--this.backOffTicks === 0) this.route = [];
    return this.navigator.isSafeGround(player, point) ? this.approach(point, 0, 1) : NO_INTENT;
  }

  private approach({ x, y }: Point, turn: number, share: number): Intent {
    const { player } = this;
    const left = length(x - player.x, y - player.y) / WALK_PER_TICK;
    return { ...NO_INTENT, turn, ...stride(player, turn, x - player.x, y - player.y, Math.min(share, left)) };
  }
}
