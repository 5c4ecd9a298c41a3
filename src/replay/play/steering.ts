// The moves that look at the world to decide what to do. All but the camera's act through a player's intent.

import type { GameScreen } from '../../app/screens/game/game-screen.ts';
import { clamp } from '../../math/scalar.ts';
import { turnBetween } from '../../math/trig.ts';
import { type Intent, NO_INTENT, toAxis } from '../../world/actors/intent.ts';
import { putPlayer } from '../../world/behaviour/effects.ts';
import { TURN_PER_TICK } from '../../world/behaviour/player-tick.ts';
import { Bot } from '../../world/bot/bot.ts';
import { Pilot } from '../../world/bot/pilot.ts';
import { bearing } from '../../world/bot/steering.ts';
import type { Point } from '../../world/map/level.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Move, Waypoint } from '../syntax/steps.ts';
import { formatValue } from '../syntax/values.ts';
import { StepFailure } from './failure.ts';
import { fly } from './flight.ts';
import { whyNoStart } from './game.ts';

/** A fight can go on for ever, as with a foe that no weapon reaches. */
const LONGEST_FIGHT_MINUTES = 15;
/** A turn takes this many ticks to reach full speed, and as many to stop, so that it films well. */
const TURN_RAMP_TICKS = 6;
/** A goal on a cell's edge is moved this far into the cell, so that what lies there is picked up. */
const EDGE_MARGIN = 0.005;

type SteeredMove = Exclude<Move, { kind: 'hold' | 'drag' | 'wheel' | 'input' }>;

/** Yields before each tick. Throws a StepFailure. */
export function* steer(screen: GameScreen, move: SteeredMove): Generator<void> {
  switch (move.kind) {
    case 'intent':
      screen.steering = move.intent;
      return;
    case 'delay':
      screen.delay = move.ticks;
      return;
    case 'land':
      screen.freeCamera = undefined;
      screen.isFlying = false;
      return;
    case 'skip-to': {
      const { match } = screen;
      match.skipTo(move.level - 1);
      if (match.levelIndex + 1 === move.level) return;
      throw new StepFailure({
        expected: `level ${move.level}`,
        actual: `the last level, ${match.levelIndex + 1}`,
      });
    }
    case 'start': {
      const reason = whyNoStart(screen.match.world, move.pose);
      if (reason) {
        throw new StepFailure({
          expected: `a start at ${formatPoint(move.pose)}`,
          actual: `none: ${reason}`,
        });
      }
      return putPlayer(screen.match.world, screen.player, move.pose);
    }
    case 'fly-to':
      return yield* flyAlong(screen, move.waypoints);
    case 'turn-to':
      return yield* follow(screen, turning(screen, move.target));
    default:
      return yield* follow(screen, travelling(screen, move.goal, move.kind === 'fight-to'));
  }
}

const formatPoint = ({ x, y }: Point): string => formatValue([x, y]);

function* follow(screen: GameScreen, intents: Iterable<Intent>): Generator<void> {
  if (screen.isFlying) {
    throw new StepFailure({ expected: 'a player who can move', actual: 'the free camera, until "land"' });
  }
  // A drag takes effect with the next tick, which steering would take from it.
  const { angle, pitch } = screen.state();
  if (angle !== screen.player.angle || pitch !== screen.player.pitch) yield;
  try {
    for (const intent of intents) {
      screen.steering = { ...intent, delay: screen.delay };
      yield;
    }
  } finally {
    screen.steering = undefined;
  }
}

function* travelling({ match, player }: GameScreen, point: Point, fights: boolean): Generator<Intent> {
  const { world, tick: startTick } = match;
  const inside = (value: number): number =>
    clamp(value, Math.floor(value) + EDGE_MARGIN, Math.floor(value) + 1 - EDGE_MARGIN);
  const goal = { x: inside(point.x), y: inside(point.y) };
  const guide = fights ? new Bot(player, { goal, seed: match.options.seed }) : new Pilot(world, player, goal);
  const fail = (reason: string): StepFailure =>
    new StepFailure({ expected: `to reach ${formatPoint(point)}`, actual: `no further: ${reason}` });
  // In a shared game, someone else may end the level and begin the next.
  while (match.world === world) {
    const intent = guide instanceof Bot ? guide.think(world) : guide.steer();
    if (guide.outcome?.failure !== undefined) throw fail(guide.outcome.failure);
    if (guide.outcome) return;
    if (fights && match.tick - startTick > LONGEST_FIGHT_MINUTES * 60 * TICKS_PER_SECOND) {
      throw fail(`the fight has lasted ${LONGEST_FIGHT_MINUTES} minutes`);
    }
    yield intent;
  }
}

function* turning({ match, player }: GameScreen, target: number | Point): Generator<Intent> {
  // Whole numbers name a cell, and what is in a cell is in its middle.
  const middle = (value: number): number => (Number.isInteger(value) ? value + 0.5 : value);
  const heading =
    typeof target === 'number' ? target : bearing(player, { x: middle(target.x), y: middle(target.y) });
  for (let tick = 1; !match.world.isFinished && !player.hasExited; tick++) {
    const left = turnBetween(player.angle, heading);
    if (Math.abs(left) < 1e-9) return;
    if (!player.isAlive) {
      throw new StepFailure({
        expected: `to face ${formatValue(heading)}`,
        actual: 'no further: the player died',
      });
    }
    const ticksLeft = Math.abs(left) / TURN_PER_TICK;
    const speed = Math.min(ticksLeft, tick / TURN_RAMP_TICKS, Math.sqrt(ticksLeft / TURN_RAMP_TICKS));
    // An axis moves in whole percent, so the last sliver of the turn is the mouse's.
    yield speed === ticksLeft
      ? { ...NO_INTENT, aimTurn: left }
      : { ...NO_INTENT, turn: toAxis(Math.sign(left) * speed) };
  }
}

function* flyAlong(screen: GameScreen, waypoints: readonly Waypoint[]): Generator<void> {
  const { x, y, viewZ: z, angle, pitch } = screen.player;
  for (const { pose, isCut } of fly(screen.freeCamera ?? { x, y, z, angle, pitch }, waypoints)) {
    screen.freeCamera = pose;
    if (!isCut) yield;
  }
}
