import { plainThing } from '../../../world/map/kinds.ts';
import type { Level } from '../../../world/map/level.ts';
import type { Material } from '../../../world/map/material.ts';
import { type Line, placeOf } from '../../diagnostics.ts';
import { findFile } from '../../find-file.ts';
import { Words } from '../../words.ts';
import type { Context } from '../context.ts';
import type { Keyword, SortedLines } from '../sort-lines.ts';
import { Arsenal } from './arsenal.ts';
import { type CellKind, type Legend, readCell } from './cells.ts';
import { notInSubject } from './classic-keys.ts';
import { ClassicLooks } from './classic-looks.ts';
import { Materials } from './materials.ts';
import { linkThings, type Reference, readAngle } from './things.ts';

const LONGEST_TITLE = 60;
/** Statements are read in this order, so that a line may use a name that is declared below it. */
const FIRST_READ: readonly Keyword[] = ['material', 'clip', 'ammo', 'weapon'];

/** Everything that a scene declares, apart from what needs its map: grids of heights, and triggers. */
export class Header {
  readonly legend: Legend = new Map();
  readonly materials: Materials;
  readonly arsenal: Arsenal;
  title: string | undefined;
  next: { readonly path: string; readonly line: Line } | undefined;
  ambient = 0xffffff;
  shade = 0.5;
  fog = 0.1;
  sun: Level['sun'];
  avatar: Material | undefined;
  private readonly classic: ClassicLooks;
  private readonly references: Reference[] = [];

  constructor(
    lines: SortedLines,
    private readonly context: Context,
  ) {
    const { report, strict } = context;
    this.materials = new Materials(context);
    this.arsenal = new Arsenal(this.materials);
    this.classic = new ClassicLooks(lines.keys, this.materials, context);
    const rank = (keyword: Keyword): number =>
      FIRST_READ.includes(keyword) ? FIRST_READ.indexOf(keyword) : FIRST_READ.length;
    const statements = lines.statements.toSorted((a, b) => rank(a.keyword) - rank(b.keyword));
    for (const { keyword, line, severity } of statements) {
      if (strict) report.error(notInSubject(keyword), line);
      else report.attempt(() => this.readStatement(keyword, line), severity, line);
    }
    if (report.errorCount === 0) linkThings(this.references, (name) => this.legend.get(name)?.thing, report);
    this.addClassicCells();
  }

  /** A door that has no image of its own. Read only if the grid has one. */
  addDefaultDoor(): void {
    if (this.context.strict || this.legend.has('D')) return;
    const door = this.classic.door();
    this.legend.set('D', { door, isSeeThrough: this.materials.isSeeThrough(door) });
  }

  private readStatement(keyword: Keyword, line: Line): void {
    const { materials, arsenal, classic, references } = this;
    const words = new Words(line);
    words.word('a key');
    const readers: Partial<Record<Keyword, () => unknown>> = {
      next: () => this.readNext(words),
      title: () => this.readTitle(words),
      shade: () => (this.shade = words.number('shade', 0, 1)),
      fog: () => (this.fog = words.number('fog', 0, 10)),
      ambient: () => (this.ambient = words.color()),
      sun: () =>
        (this.sun = {
          angle: readAngle(words, "the sun's bearing"),
          elevation: words.number("the sun's elevation", 5, 90),
          color: words.color(),
        }),
      material: () => materials.readMaterial(words),
      clip: () => materials.readClip(words),
      cell: () => readCell(words, this.legend, { materials, arsenal, classic, references }),
      avatar: () => (this.avatar = materials.use(words)),
      ammo: () => arsenal.readAmmo(words),
      weapon: () => arsenal.readWeapon(words),
    };
    readers[keyword]?.();
    // A clip of a material that had an error is left unread.
    if (keyword in readers && keyword !== 'clip') words.end();
  }

  private readNext(words: Words): void {
    if (this.next) {
      const where = placeOf(this.next.line, words.line);
      throw words.problem(`the next level is already named, ${where}; put this line in that level's file`);
    }
    this.next = { path: findFile(words), line: words.line };
  }

  private readTitle(words: Words): void {
    // A title may start with a word in quotes, so what follows one is doubtful but not wrong.
    const trial = new Words(words.line, words.index + 'title'.length);
    if (trial.isAtQuote) this.context.report.attempt(() => trial.text('a title'), 'warning');
    this.title = words.rest('a title').slice(0, LONGEST_TITLE);
  }

  /** Cells 1, 0, 2 and D mean what cub3D's keys say, unless a `cell` line has said otherwise. */
  private addClassicCells(): void {
    const { legend, classic } = this;
    const wall: CellKind = legend.get('1') ?? {};
    const open: CellKind = legend.get('0') ?? {};
    const walls = (wall.walls ??= classic.walls());
    open.floor ??= classic.flat('F');
    open.ceiling ??= classic.flat('C');
    legend.set('1', wall).set('0', open);
    for (const kind of legend.values()) {
      if (kind.unnamed === 'wall') kind.walls = walls;
      if (kind.unnamed === 'door') kind.door = kind.isSecret ? walls[0] : classic.door();
    }
    if (classic.has('S') && !legend.has('2')) legend.set('2', { thing: plainThing(classic.sprite()) });
    if (classic.has('D')) this.addDefaultDoor();
  }
}
