import type { Random } from '../math/random.ts';
import type { Actor } from './actors/actor.ts';
import { Destructible, Enemy } from './actors/enemy.ts';
import type { Missile } from './actors/missile.ts';
import { Pickups } from './actors/pickups.ts';
import type { Player } from './actors/player.ts';
import { cellOf, type Level, type Thing } from './map/level.ts';
import { cellsWhere, regionsOf } from './map/regions.ts';
import { Terrain } from './map/terrain.ts';
import type { FlowField } from './navigation/flow-field.ts';
import { BODY_HEIGHT } from './physics/body.ts';
import { Crowd } from './physics/crowd.ts';
import { Machinery } from './physics/machinery.ts';
import { place } from './physics/movement.ts';
import { type Difficulty, type Rules, TEAMS } from './rules/rules.ts';
import { Wiring } from './rules/wiring.ts';

export interface WorldSettings {
  readonly rules: Rules;
  readonly difficulty: Difficulty;
  /** Enemies never wake, so that a level can be filmed in peace. */
  readonly enemiesSleep: boolean;
}

/** One line of the kill feed. */
export interface Obituary {
  readonly tick: number;
  readonly victim: Player;
  readonly killer: Player | undefined;
}

/**
 * The state of one attempt at one level. `stepWorld` advances it, as a pure function of the level, the seed and
 * the players' intents.
 */
export class World {
  readonly terrain: Terrain;
  readonly machinery: Machinery;
  readonly wiring: Wiring;
  /** The living enemies, by place. */
  readonly crowd: Crowd;
  /** By the build of the enemies that follow them. */
  readonly flowFields = new Map<number, FlowField>();
  /** Things that are only to be looked at. They stand on the floor of their cell. */
  readonly scenery: Thing[] = [];
  readonly pickups: Pickups;
  readonly enemies: Enemy[] = [];
  readonly barrels: Destructible[] = [];
  readonly missiles = new Set<Missile>();
  /** Things that a trigger has yet to bring in. */
  readonly hidden = new Set<Thing>();
  /** Pickups that have been taken, and the ticks at which they come back. */
  readonly returning = new Map<Thing, number>();
  /** Actors about to explode, and the ticks at which they do. */
  readonly fuses = new Map<Destructible, number>();
  /** Keys open their doors for every player. */
  readonly keys = new Set<string>();
  /** For each cell of a secret that nobody has found, all the cells of that secret. */
  readonly unfoundSecrets = new Map<number, readonly number[]>();
  readonly secrets: number;
  secretsFound = 0;
  readonly treasures: number;
  treasuresFound = 0;
  /** In a match of teams. It keeps the frags of players who have left. */
  readonly teamFrags: number[] = TEAMS.map(() => 0);
  /** The latest few. */
  obituaries: readonly Obituary[] = [];
  /** Those who were playing as the tick began. */
  livingPlayers: readonly Player[] = [];
  /** The tick at which the level ends, once somebody has taken the exit. */
  closingTick = Infinity;
  isFinished = false;
  tick: number;

  constructor(
    readonly level: Level,
    readonly players: readonly Player[],
    readonly random: Random,
    readonly settings: WorldSettings,
    readonly startTick = 0,
  ) {
    this.tick = startTick;
    this.terrain = new Terrain(level);
    this.machinery = new Machinery(this.terrain);
    this.wiring = new Wiring(level);
    this.crowd = new Crowd(this.terrain);
    this.pickups = new Pickups(level);
    const { isVersus } = settings.rules;
    for (const thing of level.things) {
      if (isVersus && (thing.kind.enemy || thing.kind.reward?.key !== undefined)) continue;
      if (thing.kind.isHidden) this.hidden.add(thing);
      else this.add(thing);
    }
    for (const { lock } of level.tiles) if (isVersus && lock !== undefined) this.keys.add(lock);
    for (const trigger of level.triggers) {
      if (trigger.cause.kind === 'start') this.wiring.fire(trigger, undefined, startTick);
    }
    const secrets = regionsOf(
      cellsWhere(level, (tile) => tile.isSecret),
      level.width,
    );
    for (const cells of secrets) for (const cell of cells) this.unfoundSecrets.set(cell, cells);
    this.secrets = secrets.length;
    this.treasures = level.things.filter(({ kind }) => kind.reward?.score).length;
  }

  /** Those that have not been brought in yet count too. */
  get enemiesLeft(): number {
    const living = this.enemies.filter((enemy) => enemy.isAlive).length;
    return living + [...this.hidden].filter(({ kind }) => kind.enemy).length;
  }

  /** Everything that has a body. */
  get actors(): Actor[] {
    return (this.players as readonly Actor[]).concat(this.enemies, this.barrels);
  }

  /** Puts a thing on the map. Returns it if it is an enemy. */
  add(thing: Thing): Enemy | undefined {
    const { kind } = thing;
    if (kind.isSolid) this.terrain.posts.add(cellOf(this.level, thing));
    if (kind.enemy) {
      const enemy = this.embody(new Enemy(thing, this.enemies.length));
      this.enemies.push(enemy);
      this.crowd.update(enemy);
      return enemy;
    }
    if (kind.explodes) this.barrels.push(this.embody(new Destructible(thing)));
    else if (kind.reward) this.pickups.add(thing);
    else this.scenery.push(thing);
    return undefined;
  }

  announce(notice: string): void {
    for (const player of this.players) player.tell(notice, this.tick);
  }

  private embody<T extends Destructible>(actor: T): T {
    place(this.terrain, actor, actor.origin.x, actor.origin.y);
    // One that is drawn taller than its room can still move about in it.
    actor.height = Math.max(BODY_HEIGHT, Math.min(actor.kind.size, actor.ceilingZ - actor.floorZ));
    return actor;
  }
}
