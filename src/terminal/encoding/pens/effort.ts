/** How hard the search tries. Each `tries…Above` is the cost, in bytes, that a cell must still have. */
export interface Effort {
  /** A cell whose error is worth fewer bytes than this starts no run. */
  readonly negligible: number;
  /** With its open runs, for a cell to try the pen of the cell above it. */
  readonly triesPenAbove: number;
  /** After that, to try the cache's latest pen, and then its older ones. */
  readonly triesCache: number;
  readonly triesOlderPens: number;
  /** Each round plans the frame again, with pens that have moved to suit the last (Lloyd's algorithm). */
  readonly rounds: number;
  /** The tour makes a pass for each: the longest jump, in bytes, that the pass may choose. */
  readonly tourPasses: readonly number[];
}

export const HURRIED: Effort = {
  negligible: 6,
  triesPenAbove: 6,
  triesCache: 7,
  triesOlderPens: 12,
  rounds: 1,
  tourPasses: [],
};

export const NORMAL: Effort = {
  negligible: 4.5,
  triesPenAbove: 3.5,
  triesCache: 5.5,
  triesOlderPens: 9,
  rounds: 1,
  tourPasses: [3, 7],
};

/** For when bytes are scarce. Few cells are painted then, so there is time to spare. */
export const THOROUGH: Effort = {
  negligible: 1.5,
  triesPenAbove: 0,
  triesCache: 0,
  triesOlderPens: 0,
  rounds: 2,
  tourPasses: [2, 3, 4, 7],
};
