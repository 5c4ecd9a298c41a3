export const NO_RUN = -1;

/** A frame's plan: runs of cells along a row, each to be filled by one pen. */
export class Runs {
  count = 0;
  /** For each run: its row, its first column, and the column after its last. */
  readonly rows: Uint16Array;
  readonly starts: Uint16Array;
  readonly ends: Uint16Array;
  /** For each pen, a list of its runs in the order that they were planned. */
  readonly firstOfPen: Int32Array;
  readonly nextOfPen: Int32Array;
  /** For each cell in a run: UPRIGHT, INVERSE or BLANK. */
  readonly fills: Uint8Array;
  /** For each pen, whether its cells need its two colours the way round that they are. */
  readonly isOriented: Uint8Array;
  private readonly lastOfPen: Int32Array;

  constructor(
    readonly capacity: number,
    pens: number,
  ) {
    this.rows = new Uint16Array(capacity);
    this.starts = new Uint16Array(capacity);
    this.ends = new Uint16Array(capacity);
    this.nextOfPen = new Int32Array(capacity);
    this.fills = new Uint8Array(capacity);
    this.firstOfPen = new Int32Array(pens);
    this.lastOfPen = new Int32Array(pens);
    this.isOriented = new Uint8Array(pens);
  }

  clear(): void {
    this.count = 0;
    this.firstOfPen.fill(NO_RUN);
    this.isOriented.fill(0);
  }

  add(pen: number, row: number, start: number, end: number): void {
    const run = this.count++;
    this.rows[run] = row;
    this.starts[run] = start;
    this.ends[run] = end;
    this.nextOfPen[run] = NO_RUN;
    if (this.firstOfPen[pen] === NO_RUN) this.firstOfPen[pen] = run;
    else this.nextOfPen[this.lastOfPen[pen]] = run;
    this.lastOfPen[pen] = run;
  }
}
