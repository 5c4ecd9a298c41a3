import type { Texture } from '../../image/texture.ts';

export interface Frame {
  /** An image, or a rectangle of one. */
  readonly texture: Texture;
  /** The same frame seen from the front, then a step of 45° further round each time, to the back. */
  readonly facings?: readonly Texture[] | undefined;
  readonly ticks: number;
  /** The frame that follows. Without one the clip ends, and this frame stays. */
  readonly next?: number;
}

/**
 * An animation. What shows is a function of the clip's age, so an actor's whole playback state is
 * its clip and the tick at which that began, and nothing has to be advanced.
 */
export class Clip {
  /** The frames in the order they first play, and the age at which each gives way. */
  private readonly order: Frame[] = [];
  private readonly ends: number[] = [];
  /** The age to which playing goes back after one pass. */
  private readonly loopAge: number | undefined;
  /** Ticks in one pass. */
  readonly duration: number = 0;

  constructor(frames: readonly Frame[]) {
    const startAges = new Map<number, number>();
    let index: number | undefined = 0;
    while (index !== undefined && !startAges.has(index)) {
      const frame: Frame = frames[index];
      startAges.set(index, this.duration);
      this.duration += frame.ticks;
      this.order.push(frame);
      this.ends.push(this.duration);
      index = frame.next;
    }
    this.loopAge = index === undefined ? undefined : startAges.get(index);
  }

  hasEnded(age: number): boolean {
    return this.loopAge === undefined && age >= this.duration;
  }

  frameAt(age: number): Frame {
    return this.order[this.order.length === 1 ? 0 : this.placeAt(this.fold(age))];
  }

  textureAt(age: number): Texture {
    return this.frameAt(age).texture;
  }

  /** Ticks until another frame shows, or Infinity. */
  ticksUntilChange(age: number): number {
    if (this.order.length === 1 || this.hasEnded(age)) return Infinity;
    const folded = this.fold(age);
    return this.ends[this.placeAt(folded)] - folded;
  }

  private fold(age: number): number {
    if (age < this.duration) return age;
    if (this.loopAge === undefined) return this.duration - 1;
    return this.loopAge + ((age - this.loopAge) % (this.duration - this.loopAge));
  }

  private placeAt(foldedAge: number): number {
    let place = 0;
    while (this.ends[place] <= foldedAge) place++;
    return place;
  }
}
