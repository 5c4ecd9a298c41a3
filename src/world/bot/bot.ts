import { Random } from '../../math/random.ts';
import { turnBetween } from '../../math/trig.ts';
import { type Intent, NO_INTENT } from '../actors/intent.ts';
import type { Player } from '../actors/player.ts';
import { cellOf, centreOf, type Point } from '../map/level.ts';
import { Navigator } from '../navigation/navigator.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { World } from '../world.ts';
import { chooseErrand, type Errand } from './errands.ts';
import { Fighter, type Reflexes } from './fighter.ts';
import { Pilot } from './pilot.ts';
import { bearing, turnTowards } from './steering.ts';

export const SKILLS = {
  novice: { reaction: 36, leads: false, dodges: false },
  regular: { reaction: 24, leads: false, dodges: true },
  /** 250 ms, which is about a person's best. */
  expert: { reaction: 15, leads: true, dodges: true },
} as const satisfies Record<string, Reflexes>;
export type Skill = keyof typeof SKILLS;

export interface BotOptions {
  readonly skill?: Skill | undefined;
  readonly seed?: number | undefined;
  /** Where to fight its way to. Without one it plays to win. */
  readonly goal?: Point | undefined;
  /** It never aims, dodges or leaves the shortest way: it only walks, and fires ahead. */
  readonly isReckless?: boolean | undefined;
}

/** It thinks again about what to do this often, because health, ammunition and foes change. */
const RETHINK_TICKS = 2 * TICKS_PER_SECOND;
/** How long it keeps at using or shooting something, once it is in place and facing it. */
const ACT_TICKS = { use: 1, shoot: TICKS_PER_SECOND };
/** A line of fire is tried from the middle of a cell, so that is where a shot has to be taken. */
const ARRIVAL_TOLERANCE = { shoot: 0.02, use: 0.3 };
/** Below this health, it runs for what it needs while it fights. */
const DESPERATE_HEALTH = 35;

/** What a bot knows of the level that it is in. */
interface Mind {
  readonly world: World;
  readonly fighter: Fighter;
  readonly tries: Map<Errand['subject'], number>;
  readonly usedVantages: Set<number>;
  errand: Errand | undefined;
  pilot: Pilot | undefined;
  rethinkTick: number;
  actedTicks: number;
}

/** A player made of code. It sees what the world holds, and acts through intents alone. */
export class Bot {
  /** With a goal: undefined until it is there, or has failed. */
  outcome: Pilot['outcome'] = undefined;
  private readonly random: Random;
  private mind: Mind | undefined = undefined;

  constructor(
    readonly player: Player,
    private readonly options: BotOptions = {},
  ) {
    this.random = new Random(options.seed ?? 0);
  }

  /** The intent for the next tick. */
  think(world: World): Intent {
    const { player, options } = this;
    if (world.isFinished || !player.isPlaying) {
      this.mind = undefined;
      if (!options.goal) return { ...NO_INTENT, use: true };
      this.outcome ??= { failure: player.isAlive ? undefined : 'the player died' };
    }
    if (this.outcome) return NO_INTENT;
    if (this.mind?.world !== world) this.mind = this.newMind(world);
    const { mind } = this;
    const { fighter } = mind;
    if (options.isReckless) return { ...this.work(mind), fire: true };
    fighter.watch();
    if (!fighter.foe) return this.work(mind);
    const isOnBadGround = world.terrain.tileOf(player.cell).hurts > 0 || world.terrain.stops.has(player.cell);
    if (isOnBadGround || (player.health < DESPERATE_HEALTH && this.isFetching(mind))) {
      return { ...this.work(mind, bearing(player, fighter.aimPoint)), ...fighter.shoot() };
    }
    mind.pilot = undefined;
    return fighter.duel();
  }

  private newMind(world: World): Mind {
    const fighter = new Fighter(world, this.player, SKILLS[this.options.skill ?? 'expert'], this.random);
    return {
      world,
      fighter,
      tries: new Map(),
      usedVantages: new Set(),
      errand: undefined,
      pilot: undefined,
      rethinkTick: 0,
      actedTicks: 0,
    };
  }

  /** Whether it is on its way to something that heals. */
  private isFetching(mind: Mind): boolean {
    const { world } = mind;
    if (world.tick >= mind.rethinkTick) this.rethink(mind);
    return world.pickups.at(mind.errand?.cell ?? -1)?.some(({ kind }) => kind.reward?.health) ?? false;
  }

  private work(mind: Mind, heading?: number): Intent {
    const { player, options } = this;
    const { world } = mind;
    // Changing its mind in mid-air or on a lift would strand it.
    const isSettled = player.z === player.floorZ && !world.terrain.stops.has(player.cell);
    if (world.tick >= mind.rethinkTick && mind.actedTicks === 0 && (isSettled || !mind.errand)) {
      this.rethink(mind);
    }
    const { errand } = mind;
    const goal = errand ? Navigator.forPlayer(world.terrain, world.keys).waypoint(errand.cell) : options.goal;
    if (!goal) return NO_INTENT;
    mind.pilot ??= new Pilot(world, player, goal, errand && ARRIVAL_TOLERANCE[errand.act ?? 'use']);
    const intent = mind.pilot.steer(heading);
    const { outcome } = mind.pilot;
    if (!outcome) return intent;
    if (!errand) this.outcome = outcome;
    else if (outcome.failure === undefined && errand.act && mind.actedTicks < ACT_TICKS[errand.act]) {
      return this.act(mind, errand);
    } else {
      if (!world.settings.rules.isVersus || outcome.failure) {
        mind.tries.set(errand.subject, (mind.tries.get(errand.subject) ?? 0) + 1);
      }
      if (errand.act === 'shoot' && !errand.prey) mind.usedVantages.add(errand.cell);
      mind.errand = mind.pilot = undefined;
      mind.rethinkTick = mind.actedTicks = 0;
    }
    return intent;
  }

  private rethink(mind: Mind): void {
    const { world, tries, usedVantages } = mind;
    const { goal, isReckless } = this.options;
    const wishes = {
      takesDetours: !isReckless,
      current: mind.errand,
      hasOwnGoal: goal !== undefined,
      tries,
      usedVantages,
      random: this.random,
    };
    const errand = chooseErrand(world, this.player, wishes);
    if (errand?.cell !== mind.errand?.cell) mind.pilot = undefined;
    mind.errand = errand;
    mind.rethinkTick = world.tick + (errand || goal ? RETHINK_TICKS : RETHINK_TICKS / 4);
    if (!errand) usedVantages.clear();
    // With nothing to do, it moves on to other distances for its shots.
    if (!errand && !goal && !world.machinery.isBusy) {
      for (const [subject, count] of tries) tries.set(subject, count + 1);
    }
  }

  private act(mind: Mind, { act, target = 0, prey }: Errand): Intent {
    const { player } = this;
    const { world } = mind;
    const { inventory } = player;
    const point = prey ?? centreOf(target, world.level.width);
    const heading = cellOf(world.level, player) === target ? player.angle : bearing(player, point);
    const turn = turnTowards(player, heading, 2);
    if (Math.abs(turnBetween(player.angle, heading)) > 4) return { ...NO_INTENT, turn };
    mind.actedTicks++;
    if (act === 'use') return { ...NO_INTENT, turn, use: true };
    const weapon = inventory.loaded.find(({ range }) => range === inventory.range);
    const isDone = prey ? !prey.isAlive : world.wiring.listening('shoot', target).length === 0;
    if (isDone) mind.actedTicks = ACT_TICKS.shoot;
    return { ...NO_INTENT, turn, fire: !isDone && weapon === inventory.weapon, weapon: weapon?.slot ?? 0 };
  }
}
