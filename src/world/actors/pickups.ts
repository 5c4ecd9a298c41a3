import { cellOf, type Level, type Thing } from '../map/level.ts';

/** The pickups that lie on the map. They stand on the floor of their cell, wherever that has moved to. */
export class Pickups {
  /** Grows whenever one comes or goes. */
  revision = 0;
  private readonly all = new Set<Thing>();
  private readonly byCell = new Map<number, Thing[]>();

  constructor(private readonly level: Level) {}

  values(): IterableIterator<Thing> {
    return this.all.values();
  }

  has(thing: Thing): boolean {
    return this.all.has(thing);
  }

  at(cell: number): readonly Thing[] | undefined {
    return this.byCell.get(cell);
  }

  add(thing: Thing): void {
    const cell = cellOf(this.level, thing);
    this.all.add(thing);
    this.byCell.set(cell, [...(this.byCell.get(cell) ?? []), thing]);
    this.revision++;
  }

  remove(thing: Thing): void {
    const cell = cellOf(this.level, thing);
    const others = this.byCell.get(cell)?.filter((other) => other !== thing) ?? [];
    this.all.delete(thing);
    if (others.length > 0) this.byCell.set(cell, others);
    else this.byCell.delete(cell);
    this.revision++;
  }
}
