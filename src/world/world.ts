import type { Random } from '../math/random.ts';
import { Enemy } from './actors/enemy.ts';
import type { Missile } from './actors/missile.ts';
import { Obstacles } from './actors/movement.ts';
import type { Player } from './actors/player.ts';
import { actOnIntent } from './actors/player-actions.ts';
import { Doors } from './map/doors.ts';
import { cellOf, type Level, type Thing } from './map/level.ts';
import { Ray } from './map/ray.ts';
import { FlowField } from './navigation/flow-field.ts';

/** One attempt at one level: a pure function of the level, the seed and the players' intents. */
export class World {
  readonly doors: Doors;
  readonly obstacles: Obstacles;
  readonly ray: Ray;
  readonly trail: FlowField;
  readonly scenery: Thing[] = [];
  /** By cell. */
  readonly pickups = new Map<number, Thing>();
  readonly enemies: Enemy[] = [];
  readonly missiles = new Set<Missile>();
  /** Keys open their doors for every player. */
  readonly keys = new Set<string>();
  readonly treasures: number;
  treasuresFound = 0;
  livingPlayers: readonly Player[] = [];
  isFinished = false;
  tick: number;
  /** Grows whenever something visible changes, apart from animation. While it stands, nothing is redrawn. */
  revision = 0;

  constructor(
    readonly level: Level,
    readonly players: readonly Player[],
    readonly random: Random,
    readonly startTick = 0,
  ) {
    this.tick = startTick;
    this.doors = new Doors(level);
    this.obstacles = new Obstacles(level, this.doors);
    this.ray = new Ray(level, this.doors);
    this.trail = new FlowField(level, this.obstacles);
    for (const thing of level.things) {
      if (thing.kind.enemy) this.enemies.push(new Enemy(thing, thing.kind.enemy, this.enemies.length));
      else if (thing.kind.reward) this.pickups.set(cellOf(level, thing), thing);
      else this.scenery.push(thing);
    }
    this.treasures = level.things.filter(({ kind }) => kind.reward?.score).length;
  }

  touch(): void {
    this.revision++;
  }

  step(): void {
    this.tick++;
    this.livingPlayers = this.players.filter((player) => player.isAlive);
    for (const player of this.livingPlayers) actOnIntent(this, player);
    for (const enemy of this.enemies) enemy.tick(this);
    for (const missile of this.missiles) {
      if (!missile.tick(this)) this.missiles.delete(missile);
      this.touch();
    }
    if (this.doors.tick(this.players, this.enemies)) this.touch();
  }

  hurt(player: Player, damage: number): void {
    if (!player.isAlive) return;
    player.health = Math.max(0, player.health - damage);
    player.hurtTick = this.tick;
    if (!player.isAlive) {
      player.deaths++;
      player.avatar?.play('death', this.tick);
    }
    this.touch();
  }

  announce(notice: string): void {
    for (const player of this.players) player.tell(notice, this.tick);
    this.touch();
  }
}
