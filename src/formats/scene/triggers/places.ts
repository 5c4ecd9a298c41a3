import type { Point, Thing, Tile } from '../../../world/map/level.ts';
import { grouped, PastLimit, quote, suggest } from '../../diagnostics.ts';
import type { Words } from '../../words.ts';
import type { Grid } from '../map/grid.ts';
import type { Layout } from '../map/layout.ts';

/** For all the places of a level together. */
const CELLS_LIMIT = 1_000_000;
const RECTANGLE = /^(\d+)\s*,\s*(\d+)(?:-(\d+)\s*,\s*(\d+))?$/;

/** What a cause or an effect needs of a cell. */
export interface Need {
  /** As in "there is no door at ...". */
  readonly what: string;
  readonly holds: (tile: Tile, thing: Thing['kind'] | undefined, hasLight: boolean) => boolean;
}

/** Reads `group` statements, and turns a PLACE into cells. */
export class Places {
  private readonly groups = new Map<string, readonly number[]>();
  private readonly byCharacter = new Map<string, readonly number[]>();
  private readonly things: Map<number, Thing['kind']>;
  private readonly lights: Set<number>;
  private cellsNamed = 0;

  constructor(
    private readonly grid: Grid,
    private readonly layout: Layout,
  ) {
    const cellUnder = ({ x, y }: Point): number => Math.floor(y) * grid.width + Math.floor(x);
    this.things = new Map(layout.things.map((thing) => [cellUnder(thing), thing.kind]));
    this.lights = new Set(layout.lights.map((light) => cellUnder(light)));
  }

  readGroup(words: Words): void {
    const name = words.word('a name for the group').toLowerCase();
    if (!/^\p{L}[\p{L}\d_-]+$/u.test(name)) {
      throw words.problem(`a group's name is a word of two letters or more, not ${quote(name)}`);
    }
    if (this.groups.has(name)) throw words.problem(`there is already a group named ${quote(name)}`);
    const cells = new Set<number>();
    try {
      do for (const cell of this.cellsOf(words, words.symbol('a place'))) cells.add(cell);
      while (!words.isDone);
    } finally {
      // Even after a fault, so that the group's uses do not add errors of their own.
      this.groups.set(name, [...cells]);
    }
  }

  /** Those cells of the next PLACE that meet a need. */
  read(words: Words, need: Need): number[] {
    const { cells, tiles } = this.layout;
    const place = words.symbol('a place: a character of the map, a group, X,Y or X,Y-X,Y');
    const all = this.cellsOf(words, place);
    const found = all.filter((cell) =>
      need.holds(tiles[cells[cell]], this.things.get(cell), this.lights.has(cell)),
    );
    if (found.length === 0 && all.length > 0) {
      throw words.problem(`there is no ${need.what} at ${quote(place)}`);
    }
    return found;
  }

  private cellsOf(words: Words, place: string): readonly number[] {
    const corners = RECTANGLE.exec(place)?.slice(1);
    if (corners) return this.rectangle(words, corners);
    const cells = place.length === 1 ? this.marked(words, place) : this.groups.get(place.toLowerCase());
    if (!cells) {
      const hint = place.includes(',')
        ? '; X and Y are whole numbers'
        : suggest(place, [...this.groups.keys()]);
      throw words.problem(
        `${quote(place)} is no place: name a character, a group above, X,Y or X,Y-X,Y${hint}`,
      );
    }
    this.spend(words, cells.length);
    return cells;
  }

  private marked(words: Words, character: string): readonly number[] {
    const { characters } = this.grid;
    let cells = this.byCharacter.get(character);
    if (!cells) {
      const code = character.charCodeAt(0);
      const found: number[] = [];
      let cell = characters.indexOf(code);
      for (; cell >= 0 && found.length <= CELLS_LIMIT; cell = characters.indexOf(code, cell + 1)) {
        found.push(cell);
      }
      this.byCharacter.set(character, (cells = found));
    }
    if (cells.length === 0) throw words.problem(`the map has no ${quote(character)}`);
    return cells;
  }

  private rectangle(words: Words, [x1, y1, x2 = x1, y2 = y1]: readonly string[]): number[] {
    const { width, height } = this.grid;
    const [left, right] = [x1, x2]
      .map((part) => words.integer('X', 0, width - 1, part))
      .sort((a, b) => a - b);
    const [upper, lower] = [y1, y2]
      .map((part) => words.integer('Y', 0, height - 1, part))
      .sort((a, b) => a - b);
    const across = right - left + 1;
    const length = across * (lower - upper + 1);
    this.spend(words, length);
    return Array.from({ length }, (_, i) => (upper + Math.floor(i / across)) * width + left + (i % across));
  }

  private spend(words: Words, cells: number): void {
    this.cellsNamed += cells;
    if (this.cellsNamed > CELLS_LIMIT) {
      throw new PastLimit(
        `triggers and groups name more cells than the limit of ${grouped(CELLS_LIMIT)}`,
        words.line,
      );
    }
  }
}
