import type { Attack } from '../../../world/map/kinds.ts';
import type { Material } from '../../../world/map/material.ts';
import type { Words } from '../../words.ts';
import type { Materials } from './materials.ts';
import type { OptionRules } from './option-rules.ts';

export const LARGEST_BLAST = 16;
const USUAL_VELOCITY = 4;
/** Degrees between pellets where no `spread` is given. */
const USUAL_GAP = 3;

export const ATTACK_NEEDS: OptionRules['needs'] = {
  velocity: ['throws'],
  splash: ['throws'],
  spread: ['pellets'],
};

/** Gathers the options that a weapon and an enemy share. */
export class AttackDraft {
  reload: number | undefined;
  private missile: Material | undefined;
  private speed: number;
  private splash: number;
  private pellets: number;
  private spread: number | undefined;

  constructor(earlier?: Attack) {
    this.missile = earlier?.missile?.material;
    this.speed = earlier?.missile?.speed ?? USUAL_VELOCITY;
    this.splash = earlier?.missile?.splash ?? 0;
    this.pellets = earlier?.pellets ?? 1;
    this.spread = this.pellets > 1 ? earlier?.spread : undefined;
  }

  readers(words: Words, materials: Materials): Record<string, () => unknown> {
    return {
      reload: () => (this.reload = words.integer('reload', 1, 600)),
      pellets: () => (this.pellets = words.integer('pellets', 1, 32)),
      spread: () => (this.spread = words.number('spread', 0, 360)),
      throws: () => (this.missile = materials.use(words)),
      velocity: () => (this.speed = words.number('velocity', 0.5, 60)),
      splash: () => (this.splash = words.number('splash', 0, LARGEST_BLAST)),
    };
  }

  build(damage: number): Attack {
    const { missile: material, speed, splash, pellets, spread = USUAL_GAP * (pellets - 1) } = this;
    return { damage, pellets, spread, missile: material && { material, speed, splash } };
  }
}
