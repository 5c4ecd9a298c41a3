import type { Material } from './material.ts';

// The kinds of things, enemies and weapons that a scene declares. Distances are cells, and times ticks.

export interface MissileKind {
  /** Its `death` clip, if it has one, shows where it lands. */
  readonly material: Material;
  /** Cells a second. */
  readonly speed: number;
  /** The radius of the blast where it lands, or 0. */
  readonly splash: number;
}

/** What a weapon and an enemy's attack have in common. */
export interface Attack {
  /** Of each pellet or missile. */
  readonly damage: number;
  /** How many go at once, in an even fan of `spread` degrees. */
  readonly pellets: number;
  readonly spread: number;
  /** Without one, a weapon hits at once, and an enemy has to come close. */
  readonly missile: MissileKind | undefined;
}

export interface Weapon extends Attack {
  /** Its material's name. A player keeps weapons from level to level by name. */
  readonly name: string;
  readonly material: Material;
  /** The digit that chooses it. */
  readonly slot: number;
  /** Players start the level with it. */
  readonly isCarried: boolean;
  /** Ticks between shots. */
  readonly reload: number;
  /** The kind of ammunition, of which a shot takes one. Without one it never runs out. */
  readonly ammo: string | undefined;
  readonly range: number;
  /** The colour of the light that a shot throws. */
  readonly flash: number | undefined;
}

export interface AmmoKind {
  readonly name: string;
  /** Players start the level with at least this much. */
  readonly start: number;
  readonly most: number;
}

export const BEHAVIOURS = ['charges', 'strafes', 'flies', 'guards', 'patrols', 'shields', 'rams'] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

export interface EnemyKind extends Attack {
  readonly health: number;
  /** Cells a second. */
  readonly speed: number;
  /** The pause between attacks, where the usual one will not do. */
  readonly reload: number | undefined;
  /** From how far off it throws, where the usual will not do. */
  readonly range?: number | undefined;
  readonly behaviours: ReadonlySet<Behaviour>;
  /** A boss's next phase: what it turns into once its health is down to `health`. */
  readonly becomes: { readonly kind: ThingKind; readonly health: number } | undefined;
  /** Its health shows on the screen under this name while it is awake. */
  readonly bossName: string | undefined;
}

export interface Reward {
  readonly health: number;
  readonly armor: number;
  readonly score: number;
  readonly key: string | undefined;
  /** By name. */
  readonly weapon: string | undefined;
  readonly ammo: { readonly name: string; readonly amount: number } | undefined;
}

/** A kind of thing that is drawn as a sprite. */
export interface ThingKind {
  readonly material: Material;
  /** Height, and the gap below it, in wall heights. */
  readonly size: number;
  readonly lift: number;
  readonly isSolid: boolean;
  /** The way it faces at first. */
  readonly angle: number;
  /** Not there until a trigger brings it in. */
  readonly isHidden: boolean;
  readonly enemy?: EnemyKind | undefined;
  readonly reward?: Reward | undefined;
  /**
   * It blows up when it dies. A thing that explodes and is no enemy, such as a barrel, can be shot, and has
   * this much health.
   */
  readonly explodes?:
    | { readonly radius: number; readonly damage: number; readonly health: number }
    | undefined;
  /** The pickup that it leaves when it dies. */
  readonly drops?: ThingKind | undefined;
}

/** A thing with nothing special about it. */
export const plainThing = (material: Material): ThingKind => ({
  material,
  size: 1,
  lift: 0,
  isSolid: false,
  angle: 180,
  isHidden: false,
});

/** A weapon with nothing special about it. */
export const plainWeapon = (name: string, material: Material): Weapon => ({
  name,
  material,
  slot: 1,
  isCarried: true,
  damage: 10,
  reload: 20,
  pellets: 1,
  spread: 0,
  missile: undefined,
  ammo: undefined,
  range: Infinity,
  flash: undefined,
});
