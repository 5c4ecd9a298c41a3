/** How hard the search tries. The thresholds are costs, in bytes. */
export interface Effort {
  /** A cell whose error is worth less than this starts no run. */
  readonly negligible: number;
  /** A cell that an open run can take for less than this tries no other pen. */
  readonly goodRun: number;
  /** A cell that some pen can take for less than this tries none of the cache's older pens. */
  readonly goodPen: number;
  /** The part of a new pen's price that its first cell must be worth. Later cells will share the rest. */
  readonly newPen: number;
  /** The second best run ends when it is this far behind the best path. */
  readonly beamWidth: number;
  /** Each round plans the frame again, with pens that have moved to suit the last (Lloyd's algorithm). */
  readonly rounds: number;
  /** The tour makes a pass for each: the longest jump, in bytes, that the pass may choose. */
  readonly tourPasses: readonly number[];
}

export const HURRIED: Effort = {
  negligible: 6.5,
  goodRun: 7.5,
  goodPen: 12,
  newPen: 13,
  beamWidth: 1,
  rounds: 1,
  tourPasses: [],
};

export const NORMAL: Effort = {
  negligible: 6,
  goodRun: 5.5,
  goodPen: 9,
  newPen: 13,
  beamWidth: 2.25,
  rounds: 1,
  tourPasses: [3],
};

/** For when bytes are scarce. Few cells are painted then, so there is time to spare. */
export const THOROUGH: Effort = {
  negligible: 1.5,
  goodRun: 0,
  goodPen: 0,
  newPen: 5,
  beamWidth: 4.5,
  rounds: 2,
  tourPasses: [2, 3, 4, 7],
};
