import type { Terrain } from '../map/terrain.ts';
import { BODY_RADIUS, type Body } from './body.ts';
import { areTouching, separate } from './movement.ts';

/** The map is folded on to a square of this many cells a side, so a huge one needs no more buckets. */
const SIDE = 128;
const NOBODY = -1;

export interface Member extends Body {
  /** Its place in the list of members. */
  readonly index: number;
}

/** A spatial hash: finds the bodies that touch one without trying them all. Each bucket is a linked list. */
export class Crowd {
  private readonly heads: Int32Array;
  private readonly members: Member[] = [];
  /** By index: the bucket that a member is in, and the next member there. */
  private readonly buckets: number[] = [];
  private readonly nexts: number[] = [];

  constructor(private readonly terrain: Terrain) {
    this.heads = new Int32Array(SIDE * SIDE).fill(NOBODY);
  }

  /** Call when a member arrives, and after it moves. */
  update(member: Member): void {
    const bucket = bucketOf(Math.floor(member.x), Math.floor(member.y));
    const { index } = member;
    if (this.buckets[index] === bucket) return;
    this.remove(member);
    this.members[index] = member;
    this.buckets[index] = bucket;
    this.nexts[index] = this.heads[bucket];
    this.heads[bucket] = index;
  }

  remove({ index }: Member): void {
    const { heads, nexts } = this;
    const bucket = this.buckets[index] ?? NOBODY;
    if (bucket === NOBODY) return;
    let before = heads[bucket];
    if (before === index) heads[bucket] = nexts[index];
    else {
      while (nexts[before] !== index) before = nexts[before];
      nexts[before] = nexts[index];
    }
    this.buckets[index] = NOBODY;
  }

  /** Eases a body off each member that it touches, in the members' order, so that buckets decide nothing. */
  separate(body: Body): void {
    for (
      let index = this.nextTouching(body, NOBODY);
      index !== NOBODY;
      index = this.nextTouching(body, index)
    ) {
      separate(this.terrain, body, this.members[index]);
    }
  }

  private nextTouching(body: Body, after: number): number {
    const { heads, nexts, members } = this;
    const west = Math.floor(body.x - 2 * BODY_RADIUS);
    const north = Math.floor(body.y - 2 * BODY_RADIUS);
    let first = members.length;
    for (let corner = 0; corner < 4; corner++) {
      const bucket = bucketOf(west + (corner & 1), north + (corner >> 1));
      for (let index = heads[bucket]; index !== NOBODY; index = nexts[index]) {
        if (index <= after || index >= first) continue;
        if (members[index] !== body && areTouching(body, members[index])) first = index;
      }
    }
    return first === members.length ? NOBODY : first;
  }
}

const bucketOf = (x: number, y: number): number => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
