import type { Terrain } from '../map/terrain.ts';
import { BODY_RADIUS, type Body } from './body.ts';
import { separate } from './movement.ts';

/** The map is folded on to a square of this many cells a side, so a huge one needs no more buckets. */
const SIDE = 128;
const NOBODY = -1;
/** A body can be pushed this far before its neighbours have to be looked for again. */
const MARGIN = 0.2;
const REACH = 2 * BODY_RADIUS + MARGIN;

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
  /** Each member's x and y, side by side, which is quicker to scan than the members. */
  private readonly places: number[] = [];
  private readonly near: number[] = [];

  constructor(private readonly terrain: Terrain) {
    this.heads = new Int32Array(SIDE * SIDE).fill(NOBODY);
  }

  /** Call when a member arrives, and after it moves. */
  update(member: Member): void {
    const bucket = bucketOf(Math.floor(member.x), Math.floor(member.y));
    const { index } = member;
    this.places[2 * index] = member.x;
    this.places[2 * index + 1] = member.y;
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
    const { near, members } = this;
    let { x, y } = body;
    for (let count = this.gather(body, NOBODY), i = 0; i < count; i++) {
      const other = members[near[i]];
      if (other === body) continue;
      separate(this.terrain, body, other);
      if (Math.abs(body.x - x) + Math.abs(body.y - y) <= MARGIN) continue;
      ({ x, y } = body);
      count = this.gather(body, near[i]);
      i = -1;
    }
  }

  /** Puts in `near`, in order, the members after one that could come to touch a body. Returns how many. */
  private gather({ x, y }: Body, after: number): number {
    const { heads, nexts, places, near } = this;
    let count = 0;
    for (let row = Math.floor(y - REACH); row <= y + REACH; row++) {
      for (let column = Math.floor(x - REACH); column <= x + REACH; column++) {
        for (let index = heads[bucketOf(column, row)]; index !== NOBODY; index = nexts[index]) {
          const east = places[2 * index] - x;
          const south = places[2 * index + 1] - y;
          if (index <= after || east * east + south * south >= REACH * REACH) continue;
          let at = count++;
          for (; at > 0 && near[at - 1] > index; at--) near[at] = near[at - 1];
          near[at] = index;
        }
      }
    }
    return count;
  }
}

const bucketOf = (x: number, y: number): number => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
