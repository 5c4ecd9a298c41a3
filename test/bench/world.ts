import { readDocument } from '../../src/formats/document.ts';
import { Random } from '../../src/math/random.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { whyUnwinnable } from '../../src/world/navigation/winnable.ts';
import { Match } from '../../src/world/rules/match.ts';
import { DIFFICULTIES } from '../../src/world/rules/rules.ts';
import { botRun } from '../support/bot-run.ts';
import { arena, KEYS, sceneFile } from '../support/files.ts';
import { maze } from './inputs.ts';
import { releaseModule } from './release.ts';
import { median, printTable, whole } from './table.ts';

const TICKS = 600;
const SEEDS = 5;

/** A hall with pillars. In a small one every enemy can reach the player, and they pile up. They do no harm. */
function horde(count, size, options = '') {
  const random = new Random(count);
  const places = new Set();
  const isPillar = (x, y) => x % 6 === 3 && y % 6 === 3;
  while (places.size < count) {
    const [x, y] = [random.between(1, size - 2), random.between(1, size - 2)];
    if (!isPillar(x, y) && (x !== size >> 1 || y !== size >> 1)) places.add(`${x},${y}`);
  }
  const grid = arena(size, (x, y) => (places.has(`${x},${y}`) ? 'o' : isPillar(x, y) ? '1' : '0'));
  return sceneFile(`${KEYS}material red 255,0,0\ncell o sprite red enemy damage 0\n${options}\n${grid}`);
}

/** Mean milliseconds a tick, with every enemy awake and the player walking in circles. */
function tickTime(match) {
  const player = match.join('');
  for (const enemy of match.world.enemies) enemy.isAwake = true;
  player.intent = { ...NO_INTENT, walk: 1, turn: 0.3 };
  const start = performance.now();
  for (let tick = 0; tick < TICKS; tick++) match.step();
  return (performance.now() - start) / TICKS;
}

async function benchEnemies() {
  const release = {
    ...(await releaseModule('src/formats/document.ts')),
    ...(await releaseModule('src/world/campaign.ts')),
  };
  const rounds = (make) => median([0, 1, 2].map(() => tickTime(make()))).toFixed(3);
  const today = (file) => rounds(() => new Match(readDocument(file).document.levels[0]));
  printTable(
    'Milliseconds a tick, with every enemy awake and closing in',
    [
      [100, 37],
      [1000, 101],
      [1000, 37],
    ].map(([enemies, size]) => ({
      enemies: whole(enemies),
      hall: `${size}x${size}`,
      '0.1.0': tickTime(
        new release.Campaign(release.readDocument(horde(enemies, size)).document.levels, 0),
      ).toFixed(3),
      today: today(horde(enemies, size)),
      'today, with heights': today(horde(enemies, size, 'cell 0 top 2')),
    })),
  );
}

function benchWinnable() {
  const rows = [633, 2001].map((size) => {
    const text = maze(size).replace(/0(1\n1+\n)$/, 'x$1');
    const [level] = readDocument(sceneFile(`cell x exit\n${text}`)).document.levels;
    const start = performance.now();
    const impasse = whyUnwinnable(level);
    return {
      maze: `${size}x${size}`,
      verdict: impasse ? 'cannot be won' : 'can be won',
      ms: whole(performance.now() - start),
    };
  });
  printTable('The check for winning, with the exit in the far corner', rows);
}

export function benchEpisode() {
  const { levels } = readDocument('maps/bastion.cub').document;
  const seeds = Array.from({ length: SEEDS }, (_, seed) => seed);
  const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
  const rows = DIFFICULTIES.map((difficulty) => {
    const runs = seeds.map((seed) => botRun(levels[0], { seed, difficulty }));
    const won = runs.filter((run) => run.length === levels.length && run.at(-1).isWon);
    const minutes = won.map((run) => sum(run, 'ticks') / 3600);
    const isKilled = (level, seed) =>
      botRun(level, { seed, difficulty, isReckless: true, mostDeaths: 0, levels: 1 })[0].deaths > 0;
    return {
      difficulty,
      finished: `${won.length} of ${SEEDS}`,
      'minutes: least, median, most': [Math.min(...minutes), median(minutes), Math.max(...minutes)]
        .map((value) => value?.toFixed(1))
        .join(', '),
      'deaths, median': median(runs.map((run) => sum(run, 'deaths'))),
      'ammunition at the end of a level, median share of the most': median(
        runs.flat().map((row) => row.ammoShare),
      ).toFixed(2),
      'walk-and-fire bot dies, by level': levels
        .map((level) => seeds.filter((seed) => isKilled(level, seed)).length)
        .join(', '),
    };
  });
  printTable(`The bot in the episode, on ${SEEDS} seeds`, rows);
}

export async function benchWorld() {
  await benchEnemies();
  benchWinnable();
}
