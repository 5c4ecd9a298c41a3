import {
  BEHAVIOURS,
  type EnemyKind,
  plainThing,
  type Reward,
  type ThingKind,
} from '../../../world/map/kinds.ts';
import type { Material } from '../../../world/map/material.ts';
import { type Line, quote, type Report } from '../../diagnostics.ts';
import type { Words } from '../../words.ts';
import { type Arsenal, MOST_AMMO } from './arsenal.ts';
import { ATTACK_NEEDS, AttackDraft, LARGEST_BLAST } from './attack.ts';
import type { Materials } from './materials.ts';
import type { OptionRules } from './option-rules.ts';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

const USUAL_ENEMY = { health: 30, damage: 10, speed: 1.8 };
const USUAL_BLAST = { health: 10, damage: 40 };
const MOST_HEALTH = 10_000;
const LONGEST_BOSS_NAME = 40;

export const PICKUPS = ['heals', 'armor', 'score', 'key', 'gives', 'ammo'];
const allNeed = (options: readonly string[], ...others: string[]): OptionRules['needs'] =>
  Object.fromEntries(options.map((option) => [option, others]));

export const THING_RULES: OptionRules = {
  needs: {
    ...allNeed(['size', 'lift', 'facing', 'hidden', 'enemy', 'explodes', ...PICKUPS], 'sprite'),
    ...allNeed(['speed', 'range', 'reload', 'throws', 'pellets', 'becomes', 'boss', ...BEHAVIOURS], 'enemy'),
    ...allNeed(['health', 'damage', 'drops'], 'enemy', 'explodes'),
    ...ATTACK_NEEDS,
  },
  clashes: { enemy: ['solid', ...PICKUPS], solid: PICKUPS, explodes: PICKUPS, rams: ['throws'] },
};

/** A thing that names another by its character, which may be declared further down. */
export interface Reference {
  readonly owner: Mutable<ThingKind>;
  readonly character: string;
  /** For `becomes`. Without it, the other thing is dropped. */
  readonly health: number | undefined;
  readonly line: Line;
  readonly index: number;
}

export interface ThingSources {
  readonly materials: Materials;
  readonly arsenal: Arsenal;
  readonly references: Reference[];
}

/** Gathers the options of a `cell` statement that describe its sprite. */
export class ThingDraft {
  material: Material | undefined;
  private readonly look: Mutable<Partial<ThingKind>> = {};
  private readonly reward: Mutable<Reward> = {
    health: 0,
    armor: 0,
    score: 0,
    key: undefined,
    weapon: undefined,
    ammo: undefined,
  };
  private readonly attack = new AttackDraft();
  private readonly references: Omit<Reference, 'owner'>[] = [];
  private health: number | undefined;
  private damage: number | undefined;
  private speed = USUAL_ENEMY.speed;
  private range: number | undefined;
  private bossName: string | undefined;
  private blast: { radius: number; damage: number | undefined } | undefined;

  constructor(
    private readonly words: Words,
    private readonly sources: ThingSources,
  ) {}

  get readers(): Record<string, () => unknown> {
    const { words, look, reward } = this;
    const { materials, arsenal } = this.sources;
    const flags = Object.fromEntries(['enemy', ...BEHAVIOURS].map((flag) => [flag, () => undefined]));
    return {
      size: () => (look.size = words.number('size', 0.05, 16)),
      lift: () => (look.lift = words.number('lift', 0, 16)),
      facing: () => (look.angle = readAngle(words)),
      solid: () => (look.isSolid = true),
      hidden: () => (look.isHidden = true),
      heals: () => (reward.health = words.integer('heals', 1, 100)),
      armor: () => (reward.armor = words.integer('armor', 1, 200)),
      score: () => (reward.score = words.integer('score', 1, 1_000_000)),
      key: () => (reward.key = words.word('a name for the key').toLowerCase()),
      gives: () => (reward.weapon = arsenal.readName(words, 'weapon')),
      ammo: () =>
        (reward.ammo = {
          name: arsenal.readName(words, 'ammo'),
          amount: words.integer('the amount', 1, MOST_AMMO),
        }),
      ...flags,
      health: () => (this.health = words.integer('health', 1, MOST_HEALTH)),
      damage: () => (this.damage = this.readDamage()),
      speed: () => (this.speed = words.number('speed', 0, 6)),
      range: () => (this.range = words.number('range', 1, 30)),
      ...this.attack.readers(words, materials),
      boss: () => (this.bossName = words.string('a name in quotes').slice(0, LONGEST_BOSS_NAME)),
      drops: () => this.readReference(false),
      becomes: () => this.readReference(true),
      explodes: () =>
        (this.blast = {
          radius: words.number('the radius of the blast', 0.5, LARGEST_BLAST),
          damage: words.accept('damage') ? this.readDamage() : undefined,
        }),
    };
  }

  /** Undefined for a cell with no sprite. */
  build(given: ReadonlyMap<string, number>): ThingKind | undefined {
    const { material, blast, words } = this;
    if (!material) return undefined;
    if (given.has('rams') && !blast) {
      words.index = given.get('rams') ?? 0;
      throw words.problem('"rams" needs "explodes"');
    }
    const enemy = given.has('enemy') ? this.buildEnemy(given) : undefined;
    // `damage` is the blast's too, on a thing that has no other way to hurt.
    const blastDamage = blast?.damage ?? (enemy && !given.has('rams') ? undefined : this.damage);
    const kind = {
      ...plainThing(material),
      ...this.look,
      enemy,
      reward: PICKUPS.some((option) => given.has(option)) ? this.reward : undefined,
      explodes: blast && {
        radius: blast.radius,
        damage: blastDamage ?? USUAL_BLAST.damage,
        health: enemy?.health ?? this.health ?? USUAL_BLAST.health,
      },
    };
    this.sources.references.push(...this.references.map((reference) => ({ ...reference, owner: kind })));
    return kind;
  }

  private buildEnemy(given: ReadonlyMap<string, number>): EnemyKind {
    return {
      ...this.attack.build(this.damage ?? USUAL_ENEMY.damage),
      health: this.health ?? USUAL_ENEMY.health,
      speed: this.speed,
      range: this.range,
      reload: this.attack.reload,
      behaviours: new Set(BEHAVIOURS.filter((behaviour) => given.has(behaviour))),
      becomes: undefined,
      bossName: this.bossName,
    };
  }

  private readDamage(): number {
    return this.words.integer('damage', 0, 1000);
  }

  private readReference(isPhase: boolean): void {
    const { words } = this;
    const character = words.symbol("a cell's character");
    const { line, index } = words;
    if (isPhase) words.expect('at');
    const health = isPhase ? words.integer('the health', 1, MOST_HEALTH) : undefined;
    this.references.push({ character, health, line, index });
  }
}

/** Compass degrees, brought into 0 to 360. */
export const readAngle = (words: Words, what = 'facing'): number =>
  (words.number(what, -360, 360) + 360) % 360;

/** Gives each `drops` and `becomes` the thing that it names. */
export function linkThings(
  references: readonly Reference[],
  thingOf: (character: string) => ThingKind | undefined,
  report: Report,
): void {
  for (const reference of references) {
    const fault = link(reference, thingOf(reference.character));
    if (fault) report.error(fault, reference.line, reference.index);
  }
}

/** Returns what is wrong, if anything. */
function link({ owner, character, health }: Reference, other: ThingKind | undefined): string | undefined {
  if (health === undefined) {
    if (!other?.reward) return `only a pickup can be dropped, and cell ${quote(character)} is none`;
    owner.drops = other;
    return undefined;
  }
  const enemy = owner.enemy as EnemyKind;
  if (!other?.enemy) return `an enemy becomes another enemy, and cell ${quote(character)} is none`;
  if (health >= enemy.health) {
    return `it has only ${enemy.health} health, so it must change at less than that`;
  }
  for (let phase: ThingKind | undefined = other; phase; phase = phase.enemy?.becomes?.kind) {
    if (phase === owner) return 'these enemies become each other in a circle';
  }
  owner.enemy = { ...enemy, becomes: { kind: other, health } };
  return undefined;
}
