import { type AmmoKind, plainWeapon, type Weapon } from '../../../world/map/kinds.ts';
import { PastLimit, quote, suggest } from '../../diagnostics.ts';
import type { Words } from '../../words.ts';
import { ATTACK_NEEDS, AttackDraft } from './attack.ts';
import type { Materials } from './materials.ts';
import { checkOptions } from './option-rules.ts';

export const MOST_AMMO = 9999;
const USUAL_MOST_AMMO = 200;
const AMMO_KINDS_LIMIT = 32;

/** Reads `weapon` and `ammo` statements, and looks both up by name. */
export class Arsenal {
  private readonly ammoByName = new Map<string, AmmoKind>();
  private readonly bySlot = new Map<number, Weapon>();
  /** With the names on lines that were wrong, so that their uses do not add errors of their own. */
  private readonly names = { weapon: new Set<string>(), ammo: new Set<string>() };

  constructor(private readonly materials: Materials) {}

  get ammo(): AmmoKind[] {
    return [...this.ammoByName.values()];
  }

  get weapons(): Weapon[] {
    return [...this.bySlot.values()].sort((a, b) => a.slot - b.slot);
  }

  /** Reads the name of a weapon, or of a kind of ammunition, that the level has. */
  readName(words: Words, what: 'weapon' | 'ammo'): string {
    const name = words.word(`the name of ${what === 'ammo' ? 'the ammo' : 'a weapon'}`).toLowerCase();
    if (this.names[what].has(name)) return name;
    const hint = suggest(name, [...this.names[what]]) || `: declare it with the line "${what} ${name}"`;
    throw words.problem(`unknown ${what} ${quote(name)}${hint}`);
  }

  /** A later line for the same name changes only what it gives. */
  readAmmo(words: Words): void {
    const name = words.word('a name for the ammo').toLowerCase();
    if (!/^\p{L}[\p{L}\d_-]{0,39}$/u.test(name)) {
      throw words.problem(`expected a name for the ammo, not ${quote(name)}`);
    }
    if (this.names.ammo.add(name).size > AMMO_KINDS_LIMIT) {
      throw new PastLimit(`more kinds of ammo than the limit of ${AMMO_KINDS_LIMIT}`, words.line);
    }
    const earlier = this.ammoByName.get(name);
    let start = earlier?.start ?? 0;
    let most = earlier?.most;
    words.options({
      start: () => (start = words.integer('start', 0, MOST_AMMO)),
      most: () => (most = words.integer('most', 1, MOST_AMMO)),
    });
    most ??= Math.max(start, USUAL_MOST_AMMO);
    if (start > most) throw words.problem(`players cannot start with ${start} if the most is ${most}`);
    this.ammoByName.set(name, { name, start, most });
  }

  /** A later line replaces the weapon in its slot, or amends the one of its name in a slot above 1. */
  readWeapon(words: Words): void {
    const written = words.word('a material');
    const name = written.toLowerCase();
    this.names.weapon.add(name);
    const twin = this.weapons.find((other) => other.name === name);
    const earlier = twin?.slot === 1 ? undefined : twin;
    const weapon = {
      ...(earlier ?? { ...plainWeapon(name, this.materials.use(words, written)), isCarried: false }),
    };
    const attack = new AttackDraft(earlier);
    const given = words.options({
      slot: () => (weapon.slot = words.integer('slot', 1, 9)),
      carried: () => (weapon.isCarried = true),
      damage: () => (weapon.damage = words.integer('damage', 1, 10_000)),
      ammo: () => (weapon.ammo = this.readName(words, 'ammo')),
      range: () => (weapon.range = words.number('range', 0.5, 1000)),
      flash: () => (weapon.flash = words.color()),
      ...attack.readers(words, this.materials),
    });
    if (earlier?.missile) given.set('throws', 0);
    if (earlier && earlier.pellets > 1) given.set('pellets', 0);
    checkOptions(words, given, { needs: ATTACK_NEEDS, clashes: {} }, 'a weapon');
    if (twin && twin.slot !== weapon.slot) {
      words.index = given.get('slot') ?? 0;
      throw words.problem(`slot ${twin.slot} already has ${quote(name)}: each weapon needs its own material`);
    }
    const replaced = this.bySlot.get(weapon.slot);
    if (replaced && replaced !== twin) this.names.weapon.delete(replaced.name);
    this.bySlot.set(weapon.slot, {
      ...weapon,
      ...attack.build(weapon.damage),
      reload: attack.reload ?? weapon.reload,
      isCarried: weapon.isCarried || weapon.slot === 1,
    });
  }
}
