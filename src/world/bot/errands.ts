import type { Random } from '../../math/random.ts';
import { length } from '../../math/scalar.ts';
import type { Actor } from '../actors/actor.ts';
import { FULL_HEALTH, type Player } from '../actors/player.ts';
import { hasUseFor } from '../behaviour/collecting.ts';
import { REACH_UP } from '../behaviour/using.ts';
import { exposedPointOfCell } from '../combat/aim.ts';
import { isFoe, survivorsOf } from '../combat/wounds.ts';
import type { Reward } from '../map/kinds.ts';
import { cellOf, centreOf, type Point } from '../map/level.ts';
import { cellsWhere, neighboursOf } from '../map/regions.ts';
import type { Effect } from '../map/trigger.ts';
import { Navigator } from '../navigation/navigator.ts';
import { Search } from '../navigation/search.ts';
import { EYE_HEIGHT } from '../physics/body.ts';
import type { World } from '../world.ts';

// A bot knows the map, but not the order in which a level is solved. It does whatever useful thing is nearest.

/** Steps that are added to an errand's distance, so that what lies near the way gets done first. */
const RELUCTANCE = { exit: 25, chore: 12, foe: 10, eachTry: 80 };
/** The steps that a bot goes out of its way for a pickup. */
const DETOUR = { weapon: 40, dire: 45, useful: 14, trifle: 5 };
/** Within this many steps of an errand it sees it through, since another may lead down a drop. */
const NEARLY_DONE = 6;
const SHOOTING_DISTANCE = { switch: 24, actor: 14 };
const DISTANCE_SHARES = [1, 0.5, 1, 0.25];
const PROGRESS: readonly Effect['kind'][] = ['open', 'move', 'spawn', 'teleport', 'exit'];

export interface Errand {
  /** What it is about. A bot counts its tries by this. */
  readonly subject: object | number;
  /** Where to stand. */
  readonly cell: number;
  /** What to do there, and to which cell. */
  readonly act?: 'use' | 'shoot';
  readonly target?: number;
  readonly prey?: Actor;
}

interface Option extends Omit<Errand, 'cell'> {
  readonly reluctance: number;
  readonly furthest?: number;
}

export interface Wishes {
  readonly takesDetours: boolean;
  /** What it is doing now. */
  readonly current: Errand | undefined;
  /** With this, the level's own errands are left alone. */
  readonly hasOwnGoal: boolean;
  readonly tries: ReadonlyMap<Errand['subject'], number>;
  /** Cells from which it has shot at a switch. If the switch is still there, they are no good. */
  readonly usedVantages: ReadonlySet<number>;
  readonly random: Random;
}

export function chooseErrand(world: World, player: Player, wishes: Wishes): Errand | undefined {
  const options = new Options(world, wishes.tries);
  options.addPickups(player, wishes);
  if (world.settings.rules.isVersus) options.addFoes(player, wishes.random);
  else if (!wishes.hasOwnGoal) options.addChores(player);
  return options.nearest(player, wishes);
}

class Options {
  private readonly byCell = new Map<number, Option[]>();
  /** Those that can be done from any cell that sees their target. */
  private readonly inSight: (Option & Point & { readonly distance: number })[] = [];
  private furthest = 0;

  constructor(
    private readonly world: World,
    private readonly tries: Wishes['tries'],
  ) {}

  addPickups(player: Player, { takesDetours, hasOwnGoal }: Wishes): void {
    for (const thing of this.world.pickups.values()) {
      const reward = thing.kind.reward as Reward;
      const cell = cellOf(this.world.level, thing);
      if (reward.key !== undefined && !hasOwnGoal) {
        this.add([cell], { subject: thing, reluctance: RELUCTANCE.chore });
      } else if (takesDetours && reward.key === undefined && hasUseFor(player, reward)) {
        const furthest = detourFor(player, reward) / (hasOwnGoal ? 3 : 1);
        this.add([cell], { subject: thing, reluctance: RELUCTANCE.chore - furthest, furthest });
      }
    }
  }

  addFoes(player: Player, random: Random): void {
    const { players, level } = this.world;
    for (const prey of players.filter((other) => isFoe(player, other))) {
      this.add([cellOf(level, prey)], { subject: prey, reluctance: random.between(0, RELUCTANCE.foe) });
    }
  }

  addChores(player: Player): void {
    const { world } = this;
    const { level, terrain } = world;
    const reluctance = RELUCTANCE.chore;
    const { range } = player.inventory;
    for (const cell of cellsWhere(level, (tile) => tile.isExit)) {
      if (terrain.tileOf(cell).walls) this.addUse(cell, cell, RELUCTANCE.exit);
      else this.add([cell], { subject: cell, reluctance: RELUCTANCE.exit });
    }
    const prey = world.enemies.filter(
      ({ isAlive, kind, origin }) => isAlive && (kind.drops ?? origin.kind.drops)?.reward?.key !== undefined,
    );
    for (const trigger of world.wiring.armed) {
      const { kind, cells } = trigger.cause;
      if (!trigger.effects.some((effect) => PROGRESS.includes(effect.kind))) continue;
      if (kind === 'dead') prey.push(...survivorsOf(world, cells));
      else if (kind === 'use') for (const cell of cells) this.addUse(trigger, cell, reluctance);
      else if (kind === 'pickup') {
        this.add(
          cells.filter((cell) => world.pickups.at(cell)),
          { subject: trigger, reluctance },
        );
      } else if (kind === 'enter') {
        // A teleporter is only a way, and a trap is no errand unless all else fails.
        const isTrap = trigger.effects.every(
          (effect) => effect.kind === 'spawn' || !PROGRESS.includes(effect.kind),
        );
        const places = cells.filter((cell) => !world.wiring.teleports.has(cell) && cell !== player.cell);
        this.add(places, { subject: trigger, reluctance: isTrap ? RELUCTANCE.eachTry : reluctance });
      } else if (kind === 'shoot') {
        for (const target of cells) {
          this.addInSight({ subject: trigger, act: 'shoot', target, reluctance }, range);
        }
      }
    }
    for (const enemy of prey) {
      this.addInSight(
        {
          subject: enemy,
          act: 'shoot',
          target: cellOf(level, enemy),
          prey: enemy,
          reluctance,
        },
        range,
      );
    }
  }

  nearest(player: Player, { usedVantages, current }: Wishes): Errand | undefined {
    const { world } = this;
    let best: Errand | undefined;
    let least = Infinity;
    const weigh = (option: Option, cell: number, steps: number): void => {
      const isNearlyDone = option.subject === current?.subject && steps <= NEARLY_DONE;
      const cost = isNearlyDone ? -DETOUR.dire : steps + option.reluctance;
      if (cost < least && steps <= (option.furthest ?? Infinity)) [best, least] = [{ ...option, cell }, cost];
    };
    const navigator = Navigator.forPlayer(world.terrain, world.keys);
    new Search(navigator, world.wiring.teleports, cellOf(world.level, player)).run((cell, steps) => {
      this.byCell.get(cell)?.forEach((option) => weigh(option, cell, steps));
      for (const option of usedVantages.has(cell) ? [] : this.inSight) {
        if (steps + option.reluctance < least && this.sees(cell, option)) weigh(option, cell, steps);
      }
      return steps > Math.min(this.furthest, least + DETOUR.dire);
    });
    return best;
  }

  private sees(cell: number, { x, y, distance, target = 0 }: Options['inSight'][number]): boolean {
    const { terrain } = this.world;
    const centre = centreOf(cell, terrain.width);
    if (length(x - centre.x, y - centre.y) > distance) return false;
    const { walls, door } = terrain.tileOf(cell);
    const eye = { x: centre.x, y: centre.y, z: terrain.floorOf(cell) + EYE_HEIGHT };
    return !walls && !door && exposedPointOfCell(this.world, eye, target) !== undefined;
  }

  private addUse(subject: Errand['subject'], target: number, reluctance: number): void {
    const { terrain } = this.world;
    const { walls, lock } = terrain.tileOf(target);
    if (lock !== undefined && !this.world.keys.has(lock)) return;
    const places = neighboursOf(target, terrain.width).filter(
      (cell) => walls || terrain.floorOf(target) - terrain.floorOf(cell) >= -REACH_UP,
    );
    this.add(places, { subject, act: 'use', target, reluctance });
  }

  private addInSight(option: Option & { readonly target: number }, range: number): void {
    // Each try that comes to nothing is followed by one from another distance.
    const share = DISTANCE_SHARES[(this.tries.get(option.subject) ?? 0) % DISTANCE_SHARES.length];
    const distance = Math.min(range - 1, SHOOTING_DISTANCE[option.prey ? 'actor' : 'switch'] * share);
    this.inSight.push({
      ...this.discouraged(option),
      ...centreOf(option.target, this.world.level.width),
      distance,
    });
  }

  private add(cells: readonly number[], option: Option): void {
    const discouraged = this.discouraged(option);
    for (const cell of cells) this.byCell.set(cell, [...(this.byCell.get(cell) ?? []), discouraged]);
  }

  private discouraged(option: Option): Option {
    const tries = this.tries.get(option.subject) ?? 0;
    const furthest = option.furthest !== undefined && tries > 1 ? -1 : option.furthest;
    this.furthest = Math.max(this.furthest, furthest ?? Infinity);
    return { ...option, reluctance: option.reluctance + RELUCTANCE.eachTry * tries, furthest };
  }
}

function detourFor(player: Player, { health, armor, weapon, ammo }: Reward): number {
  const { inventory } = player;
  if (weapon !== undefined && !inventory.has(weapon)) return DETOUR.weapon;
  if (health > 0 && player.health < FULL_HEALTH / 2) return DETOUR.dire;
  if (health > 0) return player.health + health <= FULL_HEALTH ? DETOUR.useful : 0;
  const hasRoom = ammo !== undefined && inventory.roomFor(ammo.name) >= ammo.amount / 2;
  return hasRoom || armor > 0 ? DETOUR.useful : DETOUR.trifle;
}
