import { Random } from '../../math/random.ts';
import { Player } from '../actors/player.ts';
import type { Level } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import { World } from '../world.ts';

/** Keys are ignored this long after a death or an exit, so that one still held does not skip the screen. */
const PAUSE_TICKS = 0.75 * TICKS_PER_SECOND;

/** A run through a chain of levels, by one player or many: joining, dying, exits and starting over. */
export class Match {
  readonly players: Player[] = [];
  world: World;
  levelIndex = 0;
  /** Unlike the world's, this clock runs on while a level's summary shows. */
  tick = 0;
  /** Ticks spent in the levels before this one. */
  earlierTicks = 0;
  private readonly random: Random;
  private scoreAtStart = { score: 0, kills: 0 };

  /** In a shared match a dead player respawns. Alone, they start the level again. */
  constructor(
    readonly levels: readonly Level[],
    seed: number,
    readonly isShared = false,
  ) {
    this.random = new Random(seed);
    this.world = new World(levels[0], this.players, this.random);
  }

  get isLastLevel(): boolean {
    return this.levelIndex === this.levels.length - 1;
  }

  join(name: string): Player {
    const player = new Player(name);
    if (this.isShared) this.world.announce(`${name} joined`);
    this.spawn(player);
    this.players.push(player);
    return player;
  }

  leave(player: Player): void {
    this.players.splice(this.players.indexOf(player), 1);
    this.world.announce(`${player.name} left`);
  }

  step(): void {
    this.tick++;
    if (this.world.isFinished) {
      if (this.players.some((player) => this.wantsToGoOn(player, this.world.tick))) this.advance();
      return;
    }
    this.world.step();
    if (this.world.isFinished) this.world.touch();
    for (const player of this.players) {
      if (player.isAlive || !this.wantsToGoOn(player, player.hurtTick)) continue;
      if (this.isShared) {
        this.spawn(player);
      } else {
        Object.assign(player, this.scoreAtStart);
        this.begin(this.levelIndex);
      }
    }
  }

  private wantsToGoOn(player: Player, sinceTick: number): boolean {
    return player.intent.use && this.tick - sinceTick >= PAUSE_TICKS;
  }

  private advance(): void {
    if (this.isLastLevel) {
      for (const player of this.players) player.score = player.kills = player.deaths = 0;
      this.earlierTicks = 0;
    } else {
      this.earlierTicks += this.world.tick - this.world.startTick;
    }
    const [{ score, kills }] = this.players;
    this.scoreAtStart = { score, kills };
    this.begin(this.isLastLevel ? 0 : this.levelIndex + 1);
  }

  private begin(levelIndex: number): void {
    this.levelIndex = levelIndex;
    this.world = new World(this.levels[levelIndex], this.players, this.random, this.tick);
    for (const player of this.players) this.spawn(player);
    this.world.announce(this.world.level.title);
  }

  private spawn(player: Player): void {
    const { level } = this.world;
    player.spawn(level);
    if (this.isShared) player.avatar = new Playback(level.avatar(), this.tick);
    this.world.touch();
  }
}
