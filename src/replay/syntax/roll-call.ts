import { grouped } from '../../formats/diagnostics.ts';
import type { Words } from '../../formats/words.ts';
import type { Size } from '../../terminal/cells.ts';
import type { Mode } from '../../world/rules/rules.ts';
import type { Step } from './steps.ts';

/** Whom steps belong to until a player is named. */
export const DEFAULT_NAME = 'player';
const MOST_PLAYERS = 1000;
/** Each player has a window, which takes memory. This is for all of them together. */
const MOST_CELLS = 10_000_000;
const ABOUT_BOTS: readonly Step['kind'][] = ['expect', 'expect-frame', 'wait', 'wait-for-all', 'resize'];

/** Follows a script's players and their windows while it is checked, without running it. */
export class RollCall {
  /** Whether the default player takes part. A script whose first steps only wait for a named one has none. */
  hasDefault = true;
  isShared = false;
  private readonly present = new Set<string>();
  private current: string | undefined;
  private isBot = false;
  private previous: Step['kind'] | undefined;

  constructor(
    private readonly mode: Mode | undefined,
    /** Holds every size that a window has taken. */
    public largestSize: Size,
  ) {}

  see(step: Step, words: Words): void {
    const { previous } = this;
    this.previous = step.kind;
    if (step.kind === 'resize') {
      const { columns, rows } = this.largestSize;
      this.largestSize = {
        columns: Math.max(columns, step.size.columns),
        rows: Math.max(rows, step.size.rows),
      };
      this.checkRoom(words);
    }
    if (step.kind === 'player') {
      this.hasDefault &&= this.current !== undefined;
      this.enter(step.name, words);
    } else if (step.kind === 'bot') {
      this.hasDefault &&= this.current !== undefined;
      this.current = step.name;
      this.isBot = true;
    } else if (this.isBot) {
      if (!ABOUT_BOTS.includes(step.kind)) {
        throw words.problem('a bot makes its own moves; say whose step this is, with "player"');
      }
    } else if (step.kind === 'start' && previous !== 'player' && previous !== 'skip-to') {
      throw words.problem('"start" must come before the first step, or straight after "player" or "skip-to"');
    } else if (step.kind !== 'wait-for-all' && (step.kind !== 'wait' || step.until)) {
      if (this.current === undefined) this.enter(DEFAULT_NAME, words);
      const name = this.current as string;
      if (!this.present.has(name)) {
        throw words.problem(`${name} has left; say whose step this is, with "player"`);
      }
      if (step.kind !== 'leave') return;
      this.present.delete(name);
      this.share(words);
    }
  }

  private enter(name: string, words: Words): void {
    this.current = name;
    this.isBot = false;
    this.present.add(name);
    this.checkRoom(words);
    if (this.present.size > 1) this.share(words);
  }

  private checkRoom(words: Words): void {
    const { columns, rows } = this.largestSize;
    const most = Math.min(MOST_PLAYERS, Math.floor(MOST_CELLS / (columns * rows)));
    if (this.present.size > most) {
      throw words.problem(`past the limit of ${grouped(most)} players at once, at ${columns}x${rows}`);
    }
  }

  private share(words: Words): void {
    if (this.mode === 'alone') {
      throw words.problem('in the mode "alone" there is one player, from start to end');
    }
    this.isShared = true;
  }
}
