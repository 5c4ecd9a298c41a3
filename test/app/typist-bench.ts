import { EPISODES } from '../../src/app/episodes.ts';
import { openBundledLevels } from '../../src/app/open.ts';
import { printTable } from '../bench/table.ts';
import { typeThrough } from './typist.ts';

const SEEDS = [0, 1, 2, 3, 4, 5, 6];
const KEYBOARDS = [
  { keyboard: 'releases', hasReleases: true, delay: 80 },
  { keyboard: 'no releases', hasReleases: false, delay: 80 },
  { keyboard: 'releases', hasReleases: true, delay: 0 },
];

/** What it costs to have no key releases. The figures are game time, so they are the same on any machine. */
export function benchTypedKeys() {
  const [level] = openBundledLevels(EPISODES[0].name);
  const rows = KEYBOARDS.map(({ keyboard, hasReleases, delay }) => {
    const runs = SEEDS.map((seed) => typeThrough(level, { hasReleases, delay, seed }));
    const seconds = runs.map((run) => Math.round(run.seconds)).sort((a, b) => a - b || 0);
    const deaths = runs.reduce((sum, run) => sum + run.deaths, 0);
    return {
      keyboard,
      'delay ms': delay,
      median: seconds[SEEDS.length >> 1],
      seconds: seconds.join(' '),
      deaths,
    };
  });
  printTable(
    `The bot at a keyboard, through ${level.title}`,
    rows.map((row) => ({ ...row, 'times the first': (row.median / rows[0].median).toFixed(2) })),
  );
}
