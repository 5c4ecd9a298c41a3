import type { AmmoKind, Weapon } from '../map/kinds.ts';

/** What a player takes from one level to the next. It is plain data, so a saved game can hold it. */
export interface Loadout {
  /** By name. */
  readonly weapons: readonly string[];
  readonly ammo: Readonly<Record<string, number>>;
  readonly armor: number;
  readonly score: number;
  readonly kills: number;
}

export const EMPTY_LOADOUT: Loadout = { weapons: [], ammo: {}, armor: 0, score: 0, kills: 0 };

/** A player's weapons and ammunition, in one level. */
export class Inventory {
  /** In the order of their slots. */
  weapons: readonly Weapon[];
  /** The one in hand. */
  weapon: Weapon | undefined;
  readonly ammo: Map<string, number>;

  constructor(
    private readonly allWeapons: readonly Weapon[],
    private readonly ammoKinds: readonly AmmoKind[],
    loadout: Loadout,
  ) {
    this.ammo = new Map(Object.entries(loadout.ammo));
    for (const { name, start, most } of ammoKinds) {
      this.ammo.set(name, Math.min(most, Math.max(start, this.ammo.get(name) ?? 0)));
    }
    this.weapons = allWeapons.filter((weapon) => weapon.isCarried || loadout.weapons.includes(weapon.name));
    this.weapon = this.weapons[0];
  }

  /** The weapons that can fire. */
  get loaded(): Weapon[] {
    return this.weapons.filter((weapon) => this.shotsOf(weapon) > 0);
  }

  /** How far the furthest of those reaches. */
  get range(): number {
    return this.loaded.reduce((most, { range }) => Math.max(most, range), 0);
  }

  /** Infinity for a weapon that needs no ammunition. */
  shotsOf({ ammo }: Weapon): number {
    return ammo === undefined ? Infinity : (this.ammo.get(ammo) ?? 0);
  }

  spend({ ammo }: Weapon): void {
    if (ammo !== undefined) this.ammo.set(ammo, (this.ammo.get(ammo) ?? 0) - 1);
  }

  /** How much more of a kind of ammunition there is room for. */
  roomFor(name: string): number {
    return (this.ammoKinds.find((kind) => kind.name === name)?.most ?? 0) - (this.ammo.get(name) ?? 0);
  }

  addAmmo(name: string, amount: number): void {
    this.ammo.set(name, (this.ammo.get(name) ?? 0) + amount);
  }

  has(name: string): boolean {
    return this.weapons.some((weapon) => weapon.name === name);
  }

  addWeapon(name: string): Weapon | undefined {
    this.weapons = this.allWeapons.filter((weapon) => weapon.name === name || this.weapons.includes(weapon));
    return this.weapons.find((weapon) => weapon.name === name);
  }

  /** What to take up when the weapon in hand is empty. A blast is never sprung on anyone, if it can be helped. */
  get fallback(): Weapon | undefined {
    const { loaded } = this;
    return loaded.findLast((weapon) => !weapon.missile?.splash) ?? loaded[0];
  }

  /** The loaded weapon that is some steps on from one, going round. */
  stepsFrom(weapon: Weapon | undefined, steps: number): Weapon | undefined {
    const choices = this.weapons.filter((other) => other === weapon || this.shotsOf(other) > 0);
    return choices.at((choices.indexOf(weapon as Weapon) + steps) % choices.length);
  }
}
