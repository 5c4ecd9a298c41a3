/**
 * The rows of one column that nothing has covered yet. There can be several runs of them: a doorway, and the
 * sky above the roof.
 */
export class Gaps {
  /** The runs that the last `cover` took, as pairs: the first row, and the row after the last. */
  readonly covered: Int32Array;
  /** The open runs, as such pairs, from the top down. */
  readonly open: Int32Array;
  /** How many numbers of `open` are in use. */
  length = 0;

  constructor(height: number) {
    this.covered = new Int32Array(height + 4);
    this.open = new Int32Array(height + 4);
  }

  /** The row after the last open one, or 0 if the column is full. */
  get bottom(): number {
    return this.length === 0 ? 0 : this.open[this.length - 1];
  }

  reset(top: number, bottom: number): void {
    this.open[0] = top;
    this.open[1] = bottom;
    this.length = top < bottom ? 2 : 0;
  }

  /** Finds the open runs from `top` up to `bottom`, and returns how many numbers of `covered` they fill. */
  find(top: number, bottom: number): number {
    const { open, covered } = this;
    let found = 0;
    for (let at = 0; at < this.length; at += 2) {
      const from = Math.max(top, open[at]);
      const to = Math.min(bottom, open[at + 1]);
      if (from >= to) continue;
      covered[found++] = from;
      covered[found++] = to;
    }
    return found;
  }

  /** Like `find`, and closes them too. */
  cover(top: number, bottom: number): number {
    if (top >= bottom) return 0;
    const last = this.length - 1;
    if (last > 0 && top > this.open[last - 1] && bottom >= this.open[last]) return this.coverFoot(top);
    const found = this.find(top, bottom);
    if (found === 0) return 0;
    const { open } = this;
    let kept = 0;
    for (let at = 0; at < this.length; at += 2) {
      const from = open[at];
      const to = open[at + 1];
      if (from < top && to > bottom) {
        // The middle of this run goes, and it becomes two. No other run can have been touched.
        for (let i = this.length - 1; i > at; i--) open[i + 2] = open[i];
        open[at + 1] = top;
        open[at + 2] = bottom;
        this.length += 2;
        return found;
      }
      if (from >= top && to <= bottom) continue;
      open[kept++] = from < top ? from : Math.max(from, bottom);
      open[kept++] = from < top ? Math.min(to, top) : to;
    }
    this.length = kept;
    return found;
  }

  /** The ground fills a column from the bottom up, so most surfaces only shorten the last run. */
  private coverFoot(top: number): number {
    const { open, covered } = this;
    const bottom = open[this.length - 1];
    if (top >= bottom) return 0;
    covered[0] = open[this.length - 1] = top;
    covered[1] = bottom;
    return 2;
  }
}
