import type { Cells } from '../../terminal/cells.ts';
import { wrap } from '../../terminal/kit.ts';
import { cellText } from '../../terminal/text.ts';
import { ACCENT, ALARM, DIM_INK, INK, PAPER, writeCentred, writeRight } from '../screens/panels.ts';

const NOTICE_MS = 6000;
/** A problem covers at most this share of the rows. */
const PROBLEM_SHARE = 0.5;

/** The host's own words, which are written over the picture and are in no recording. */
export class Captions {
  banner: string | undefined;
  /** A few dim cells that are always there. */
  footnote: string | undefined;
  /** Lines that stay until the cause is mended. */
  problem: readonly string[] = [];
  private notice: { readonly text: string; readonly until: number } | undefined;

  /** Takes the banner's place for a while. */
  notify(text: string, now: number): void {
    this.notice = { text, until: now + NOTICE_MS };
  }

  /** Returns whether anything went. */
  expire(now: number): boolean {
    if (!this.notice || now < this.notice.until) return false;
    this.notice = undefined;
    return true;
  }

  writeFoot(cells: Cells, row: number): void {
    if (this.footnote) writeRight(cells, row, this.footnote, DIM_INK);
    const banner = this.notice?.text ?? this.banner;
    const lines = banner ? wrap(cellText(banner), cells.columns - 2) : [];
    const last = this.footnote ? row - 1 : row;
    for (const [i, line] of lines.entries()) writeCentred(cells, last + 1 - lines.length + i, line, ACCENT);
  }

  writeProblem(cells: Cells, row: number): void {
    const lines = this.problem.flatMap((line, i) =>
      wrap(cellText(line), cells.columns - 2).map((text) => ({ text, i })),
    );
    for (const [at, { text, i }] of lines.slice(0, Math.ceil(cells.rows * PROBLEM_SHARE)).entries()) {
      cells.write(0, row + at, ` ${text}`.padEnd(cells.columns), i === 0 ? ALARM : INK, PAPER);
    }
  }
}
