import type { Bitmap } from '../image/bitmap.ts';
import type { Texture } from '../image/texture.ts';
import type { Clip } from '../world/map/clip.ts';
import type { Material } from '../world/map/material.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';
import type { Lightmap } from './lightmap.ts';
import { Span } from './span.ts';

/** Scrolling moves 20 times a second, so that standing by a stream does not cost 60 frames a second. */
const SCROLL_TICKS = 3;

/** Draws spans of materials at one moment in time, and notes when what it drew will next change. */
export class Brush {
  readonly span: Span = new Span();
  /** The first tick at which an animation that was drawn shows something else. */
  nextChange = Infinity;
  private tick = 0;
  private seconds = 0;
  private material: Material | undefined;
  private texture: Texture | undefined;

  constructor(readonly target: Bitmap) {}

  beginFrame(tick: number): void {
    this.tick = tick;
    this.seconds = (tick - (tick % SCROLL_TICKS)) / TICKS_PER_SECOND;
    this.nextChange = Infinity;
    this.material = undefined;
  }

  /** Picks up a material. Most spans use the one before, so that costs a comparison. */
  load(material: Material): void {
    if (material !== this.material) this.loadClip(material, material.idle, 0);
  }

  loadClip(material: Material, clip: Clip, startTick: number): void {
    const age = this.tick - startTick;
    const scrolls = material.mapping.scrollU !== 0 || material.mapping.scrollV !== 0;
    const untilScroll = scrolls ? SCROLL_TICKS - (this.tick % SCROLL_TICKS) : Infinity;
    this.material = material;
    this.texture = clip.textureAt(age);
    this.nextChange = Math.min(
      this.nextChange,
      this.tick + Math.min(untilScroll, clip.ticksUntilChange(age)),
    );
  }

  /** Lights the span with what the lightmap last measured, unless the material glows. */
  light(lightmap: Lightmap, brightness: number): void {
    if (this.material?.glows) this.span.setLight(1, 1, 1);
    else {
      this.span.setLight(lightmap.red * brightness, lightmap.green * brightness, lightmap.blue * brightness);
    }
  }

  paint(): void {
    const { mapping } = this.material as Material;
    this.span.draw(this.target.pixels, this.texture as Texture, mapping, this.seconds);
  }
}

export const fogAt = (distance: number, fog: number): number => 1 / (1 + fog * distance);
