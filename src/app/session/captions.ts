import type { Cells } from '../../terminal/cells.ts';
import { wrap } from '../../terminal/kit.ts';
import { cellText } from '../../terminal/text.ts';
import { ACCENT, ALARM, DIM_INK, INK, PAPER, writeCentred, writeRight } from '../screens/panels.ts';

/** A notice stays long enough to be noticed, and then read. */
const NOTICE_MS = { least: 2500, perCharacter: 60 };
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
    this.notice = { text, until: now + NOTICE_MS.least + NOTICE_MS.perCharacter * text.length };
  }

  /** Returns whether anything went. */
  expire(now: number): boolean {
    if (!this.notice || now < this.notice.until) return false;
    this.notice = undefined;
    return true;
  }

  /** `figures` go at the very top. A menu may reach the foot of the screen, so then the banner goes up too. */
  write(cells: Cells, figures: readonly (string | undefined)[], showsMenu: boolean): void {
    const fitted = (text: string): string[] => wrap(cellText(text), cells.columns - 2);
    let row = 0;
    for (const line of figures) {
      if (!line) continue;
      // It covers any text of the screen's that it runs into, whose tail would read as its own.
      let end = line.length;
      while (end < cells.columns && cells.text[row * cells.columns + end] !== 0) end++;
      cells.write(0, row++, line.padEnd(end), INK, PAPER);
    }
    const problem = this.problem.flatMap((line, i) =>
      fitted(line).map((text) => ({ text, ink: i === 0 ? ALARM : INK })),
    );
    for (const { text, ink } of problem.slice(0, Math.ceil(cells.rows * PROBLEM_SHARE))) {
      cells.write(0, row++, ` ${text}`.padEnd(cells.columns), ink, PAPER);
    }

    const footRow = cells.rows - 2;
    if (this.footnote) writeRight(cells, footRow, this.footnote, DIM_INK);
    const banner = this.notice?.text ?? this.banner;
    const lines = banner ? fitted(banner) : [];
    if (!showsMenu) row = footRow + (this.footnote ? 0 : 1) - lines.length;
    for (const line of lines) writeCentred(cells, row++, line, ACCENT);
  }
}
