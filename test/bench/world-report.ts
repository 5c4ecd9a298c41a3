// npx tsx test/bench/world-report.ts FILE.cub [--difficulty easy|normal|hard] [--seeds N] [--levels N] [--reckless]
// How the bot fares in each level, for balancing.

import { parseArgs } from 'node:util';
import { readDocument } from '../../src/formats/document.ts';
import { botRun } from '../support/bot-run.ts';
import { printTable } from './table.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    difficulty: { type: 'string', default: 'normal' },
    seeds: { type: 'string', default: '3' },
    levels: { type: 'string', default: '100' },
    reckless: { type: 'boolean' },
  },
});
const { document, diagnostics } = readDocument(positionals[0]);
if (!document) throw new Error(JSON.stringify(diagnostics));
const { difficulty, reckless: isReckless } = values;
const rows = Array.from({ length: Number(values.seeds) }, (_, seed) =>
  botRun(document.levels[0], {
    seed,
    difficulty,
    isReckless,
    levels: Number(values.levels),
    ...(isReckless && { mostDeaths: 0 }),
  }).map((row) => ({
    seed,
    level: row.title,
    result: row.isWon ? 'won' : `gave up at ${row.place}`,
    seconds: Math.round(row.ticks / 60),
    'died at': row.deathPlaces.join(' '),
    damage: row.damage,
    'health left': row.health,
    kills: row.kills,
    'ammunition left': Object.entries(row.ammo).flat().join(' '),
    'seconds with none': Math.round(row.dryTicks / 60),
  })),
);
printTable(`The ${isReckless ? 'walk-and-fire ' : ''}bot on ${difficulty}`, rows.flat());
