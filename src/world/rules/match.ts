import { Random } from '../../math/random.ts';
import { NO_INTENT } from '../actors/intent.ts';
import { EMPTY_LOADOUT, Inventory, type Loadout } from '../actors/inventory.ts';
import { FULL_HEALTH, Player } from '../actors/player.ts';
import { putPlayer } from '../behaviour/effects.ts';
import type { Skill } from '../bot/bot.ts';
import type { Level, Point, Pose } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { stepWorld } from '../step.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import { World, type WorldSettings } from '../world.ts';
import { Roster } from './roster.ts';
import { type Difficulty, type Mode, RULES, type Rules } from './rules.ts';
import { chooseSpawns, safestSpawn, spawnBesideFriends } from './spawning.ts';

/** Keys are ignored this long after a death or an exit, so that one still held does not skip the screen. */
const PAUSE_TICKS = 0.75 * TICKS_PER_SECOND;
/** After a death among others, the trigger brings a player back too, but not while it is held from the fight. */
const FIRE_RESPAWN_TICKS = 2 * TICKS_PER_SECOND;
/** How long the final table of a deathmatch shows. */
export const TABLE_TICKS: number = 8 * TICKS_PER_SECOND;
const DEFAULT_FRAG_LIMIT = { deathmatch: 15, teams: 30 } as const;
const DEFAULT_TIME_LIMIT_SECONDS = 480;

/** Plain data, so that a script or another process can be given it. */
export interface MatchOptions {
  readonly seed?: number | undefined;
  readonly mode?: Mode | undefined;
  readonly difficulty?: Difficulty | undefined;
  /** The bots that the first person meets. One leaves for each further person. */
  readonly bots?: number | undefined;
  /** Left out, the bots' skills are mixed. */
  readonly skill?: Skill | undefined;
  /** For one player, or for a team. */
  readonly fragLimit?: number | undefined;
  /** Seconds. */
  readonly timeLimit?: number | undefined;
  /** Counted from 0. */
  readonly firstLevel?: number | undefined;
  /** What players bring into the first level. */
  readonly loadout?: Loadout | undefined;
  /** Where players start in the first level. */
  readonly at?: Pose | undefined;
  readonly enemiesSleep?: boolean | undefined;
}

/**
 * A run through a chain of levels, by one player or many: joining, dying, exits and starting over. It is a pure
 * function of its options and of each tick's joins, leaves and intents.
 */
export class Match {
  readonly rules: Rules;
  readonly roster: Roster;
  /** Those that have been read so far. */
  readonly levels: Level[];
  world: World;
  levelIndex = 0;
  /** Unlike the world's, this clock runs on while a level's summary shows. */
  tick = 0;
  /** Ticks spent in the levels before this one. */
  earlierTicks = 0;
  /** What a lone player had as the level began: what a saved game holds, and what a death goes back to. */
  loadoutAtStart: Loadout;
  /** Counts the worlds that the match has had. */
  private attempt = 0;
  private at: Pose | undefined;
  private spawns: readonly Point[] | undefined = undefined;
  private readonly random: Random;
  private readonly settings: WorldSettings;

  constructor(
    first: Level,
    readonly options: MatchOptions = {},
  ) {
    const { seed = 0, mode = 'alone', difficulty = 'normal', enemiesSleep = false, firstLevel = 0 } = options;
    this.rules = RULES[mode];
    this.roster = new Roster(this.rules);
    this.levels = [first];
    this.random = new Random(seed);
    this.settings = { rules: this.rules, difficulty, enemiesSleep };
    this.loadoutAtStart = options.loadout ?? EMPTY_LOADOUT;
    this.at = options.at;
    this.levelIndex = this.readUpTo(firstLevel);
    this.world = this.newWorld();
  }

  get players(): readonly Player[] {
    return this.roster.players;
  }

  get isLastLevel(): boolean {
    return this.levels[this.levelIndex].next === undefined;
  }

  /** The level that follows this one, going round after the last. */
  get nextLevelIndex(): number {
    return this.isLastLevel ? 0 : this.levelIndex + 1;
  }

  get fragLimit(): number {
    return this.options.fragLimit ?? DEFAULT_FRAG_LIMIT[this.rules.hasTeams ? 'teams' : 'deathmatch'];
  }

  /** Of a deathmatch. */
  get ticksLeft(): number {
    const { timeLimit = DEFAULT_TIME_LIMIT_SECONDS } = this.options;
    return Math.max(0, this.world.startTick + timeLimit * TICKS_PER_SECOND - this.world.tick);
  }

  get teamFrags(): readonly number[] {
    return this.world.teamFrags;
  }

  /** Whether the final table has been shown, so that the next step would wipe the scores. */
  get isOver(): boolean {
    return (this.rules.isVersus || this.isLastLevel) && this.goesOnAt(this.tick + 1);
  }

  /** Someone who left lately gets their place back, unless they are to start `afresh`. */
  join(name: string, { afresh = false } = {}): Player {
    const claimed = this.roster.claim(name, this.tick);
    const place = afresh ? undefined : claimed;
    const player = place?.player ?? new Player(name);
    if (this.rules.isShared) this.world.announce(`${name} ${place ? 'is back' : 'joined'}`);
    player.intent = NO_INTENT;
    this.roster.add(player, place !== undefined);
    if (place?.attempt !== this.attempt) this.spawn(player, place ? player.loadout : this.loadoutAtStart);
    else putPlayer(this.world, player, player);
    this.fillWithBots();
    return player;
  }

  leave(player: Player): void {
    this.roster.remove(player);
    this.roster.keep({ player, leftTick: this.tick, attempt: this.attempt });
    this.world.announce(`${player.name} left`);
    this.fillWithBots();
  }

  step(): void {
    const { world, rules } = this;
    this.tick++;
    if (world.isFinished) {
      if (this.goesOnAt(this.tick)) this.advance();
      return;
    }
    for (const bot of this.roster.bots) bot.player.intent = bot.think(world);
    stepWorld(world);
    if (rules.isVersus) {
      const frags = rules.hasTeams ? this.teamFrags : this.players.map((player) => player.frags);
      world.isFinished = this.ticksLeft === 0 || frags.some((count) => count >= this.fragLimit);
    }
    for (const player of this.players) {
      if (player.isAlive || !this.wantsToRespawn(player)) continue;
      if (rules.isShared) this.spawn(player, rules.isVersus ? EMPTY_LOADOUT : player.loadout);
      else this.begin(this.levelIndex, () => this.loadoutAtStart);
    }
  }

  /** Goes straight to a level of the chain, or its last, with what players carry. */
  skipTo(index: number): void {
    this.at = undefined;
    if (!this.rules.isShared) this.loadoutAtStart = this.players[0]?.loadout ?? EMPTY_LOADOUT;
    this.begin(this.readUpTo(index), (player) => player.loadout);
  }

  /** Puts an edited chain of levels in place of this one. Players stay where they are, with what they have. */
  reload(first: Level): void {
    const { levelIndex } = this;
    const { keys } = this.world;
    const poses = this.players.map(({ x, y, angle, pitch }) => ({ x, y, angle, pitch }));
    this.levels.splice(0, Infinity, first);
    this.begin(this.readUpTo(levelIndex), (player) => player.loadout);
    for (const key of keys) this.world.keys.add(key);
    for (const [i, player] of this.players.entries()) {
      putPlayer(this.world, player, poses[i]);
      player.pitch = poses[i].pitch;
    }
  }

  private goesOnAt(tick: number): boolean {
    const waited = tick - this.world.tick;
    if (!this.world.isFinished) return false;
    if (this.rules.isVersus) return waited >= TABLE_TICKS;
    return waited >= PAUSE_TICKS && this.roster.people.some((player) => player.intent.use);
  }

  private wantsToRespawn({ intent, hurtTick }: Player): boolean {
    const waited = this.tick - hurtTick;
    if (this.rules.isShared && intent.fire && waited >= FIRE_RESPAWN_TICKS) return true;
    return intent.use && waited >= PAUSE_TICKS;
  }

  private advance(): void {
    const startsOver = this.isLastLevel || this.rules.isVersus;
    this.earlierTicks = startsOver ? 0 : this.earlierTicks + this.world.tick - this.world.startTick;
    if (startsOver) {
      for (const player of this.players) player.deaths = player.frags = 0;
      this.roster.kept.clear();
    }
    this.at = undefined;
    const loadoutOf = (player: Player): Loadout => (startsOver ? EMPTY_LOADOUT : player.loadout);
    this.loadoutAtStart = this.rules.isShared ? EMPTY_LOADOUT : loadoutOf(this.players[0]);
    this.begin(this.readUpTo(this.nextLevelIndex), loadoutOf);
  }

  /** Reads the chain as far as a level. Returns its index, or the last one's if the chain is shorter. */
  private readUpTo(index: number): number {
    const { levels } = this;
    for (let next = levels.at(-1)?.next; next && levels.length <= index; next = levels.at(-1)?.next) {
      levels.push(next());
    }
    return Math.min(index, levels.length - 1);
  }

  private begin(levelIndex: number, loadoutOf: (player: Player) => Loadout): void {
    this.levelIndex = levelIndex;
    this.attempt++;
    this.spawns = undefined;
    this.world = this.newWorld();
    // Until they have spawned here, nobody is in anyone's way.
    for (const player of this.players) player.health = 0;
    for (const player of this.players) this.spawn(player, loadoutOf(player));
    this.world.announce(this.world.level.title);
  }

  private newWorld(): World {
    return new World(this.levels[this.levelIndex], this.players, this.random, this.settings, this.tick);
  }

  private fillWithBots(): void {
    const { bots = 0, skill, seed = 0 } = this.options;
    if (!this.rules.isShared) return;
    const count = Math.max(0, bots + 1 - Math.max(1, this.roster.people.length));
    const added = this.roster.setBots(count, skill, seed);
    for (const player of added) player.health = 0;
    for (const player of added) this.spawn(player, EMPTY_LOADOUT);
  }

  private spawn(player: Player, loadout: Loadout): void {
    const { world, rules, tick } = this;
    const { level } = world;
    const weapons = rules.isVersus && level.weapons.length === 0 ? [level.spareWeapon()] : level.weapons;
    player.inventory = new Inventory(weapons, level.ammo, loadout);
    player.weapon = player.inventory.weapon && new Playback(player.inventory.weapon.material);
    player.playback = rules.isShared ? new Playback(level.avatar(), tick) : undefined;
    ({ armor: player.armor, score: player.score, kills: player.kills } = loadout);
    player.health = FULL_HEALTH;
    player.pitch = 0;
    player.hasExited = false;
    player.lastWound = undefined;
    player.hurtTick = player.firedTick = player.readyTick = -Infinity;
    player.safeUntilTick = rules.safeTicks > 0 ? tick + rules.safeTicks : -Infinity;
    putPlayer(world, player, this.at ?? this.startOf(player));
  }

  private startOf(player: Player): Pose {
    const { world } = this;
    if (!this.rules.isVersus) return spawnBesideFriends(world, player);
    return safestSpawn(world, (this.spawns ??= chooseSpawns(world)), player);
  }
}
