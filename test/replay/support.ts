import { runScript } from '../../src/index.ts';
import { folder, KEYS, ROOM, texture } from '../support/files.ts';

/** A key in the south-west, a plain door at 4,1, and behind a locked one at 7,1 the exit. */
export const HALLS = `${KEYS}material wood ${texture('brick')}
cell D door wood
cell G door wood lock gold
cell g sprite wood size 0.3 key gold
cell x exit
11111111111
1E00D00G0x1
10111111111
1g110111111
11111111111
`;

export const START = 'halfcast-replay 1\nscene room.cub\n';
export const project = (script, others = {}) =>
  folder({ 'room.cub': KEYS + ROOM, 'hill.fdf': '0 1 0\n1 3 1\n0 1 0', 'a.replay': script, ...others });
export const result = (script, others) => runScript(project(script, others)('a.replay'));
export const inHalls = (lines) => result(START + lines, { 'room.cub': HALLS });
/** The lines of a script's failures, counted from the first after `START`. */
export const failedLines = ({ failures }) => failures.map(({ line }) => line - 2);
