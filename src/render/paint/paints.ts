import type { Paint } from '../../image/sampler.ts';
import type { Texture } from '../../image/texture.ts';
import type { Frame } from '../../world/map/clip.ts';
import type { Material } from '../../world/map/material.ts';
import { TICKS_PER_SECOND } from '../../world/time.ts';
import type { Animation } from '../view/view.ts';

/** Scrolling moves 20 times a second, so that standing by a stream does not cost 60 frames a second. */
const SCROLL_TICKS = 3;

/** Gives materials as they look at one tick, and notes when any that it gave will next look different. */
export class Paints {
  /** The first tick at which an animation that was drawn shows something else. */
  nextChange = Infinity;
  private readonly paints = new Map<Material, Paint>();
  /** Most spans use the material of the one before. */
  private lastMaterial: Material | undefined;
  private lastPaint: Paint | undefined;

  constructor(private readonly tick: number) {}

  /** For a wall, floor or ceiling. */
  paintOf(material: Material, blends = false): Paint {
    let paint = material === this.lastMaterial ? this.lastPaint : this.paints.get(material);
    if (paint?.blends !== blends) {
      const { texture } = this.frameOf({ material, clip: material.idle, startTick: 0 });
      paint = this.paintWith(material, texture, blends);
      this.paints.set(material, paint);
    }
    this.lastMaterial = material;
    return (this.lastPaint = paint);
  }

  /** For one chosen frame of a material. */
  paintWith({ mapping }: Material, texture: Texture, blends: boolean): Paint {
    const scrolled = this.tick - (this.tick % SCROLL_TICKS);
    if (mapping.scrollU !== 0 || mapping.scrollV !== 0) {
      this.nextChange = Math.min(this.nextChange, scrolled + SCROLL_TICKS);
    }
    return { texture, mapping, seconds: scrolled / TICKS_PER_SECOND, blends };
  }

  frameOf({ clip, startTick }: Animation): Frame {
    const age = this.tick - startTick;
    this.nextChange = Math.min(this.nextChange, this.tick + clip.ticksUntilChange(age));
    return clip.frameAt(age);
  }
}
