import type { Cells } from '../../../terminal/cells.ts';
import { FULL_HEALTH, type Player } from '../../../world/actors/player.ts';
import type { Match } from '../../../world/rules/match.ts';
import { TICKS_PER_SECOND } from '../../../world/time.ts';
import { ACCENT, DIM_INK, INK, PAPER, writeBox, writeCentred } from '../panels.ts';

const HEALTHY = 0x7ee081;
const WOUNDED = 0xff6b5e;
const BAR_LENGTH = 10;

/** Health, keys and score, for a level that has a use for them. */
export function writeStatus(cells: Cells, { world }: Match, player: Player): void {
  const row = cells.rows - 1;
  if (world.level.weapons.length > 0 || world.enemies.length > 0) {
    const filled = Math.ceil((BAR_LENGTH * player.health) / FULL_HEALTH);
    const bar = cells.columns < 50 ? '' : `${'■'.repeat(filled)}${'·'.repeat(BAR_LENGTH - filled)} `;
    cells.write(
      0,
      row,
      ` ♥ ${String(player.health).padStart(3)} ${bar}`,
      player.health > 30 ? HEALTHY : WOUNDED,
      PAPER,
    );
  }
  const items = [
    ...[...world.keys].map((key) => `${key} key`),
    ...(player.score > 0 ? [`${player.score} points`] : []),
  ];
  const text = ` ${items.join(' · ')} `;
  if (items.length > 0) cells.write(cells.columns - text.length, row, text, ACCENT, PAPER);
}

export function writeHint(cells: Cells, { world }: Match): void {
  const hint = `WASD walk · ←→ turn · ${world.level.weapons.length > 0 ? 'Space fire · ' : ''}E use · ? help · Q quit`;
  writeCentred(cells, 0, hint.length + 2 > cells.columns ? '? help' : hint, DIM_INK);
}

export function writeNotice(cells: Cells, notice: string): void {
  writeCentred(cells, Math.min(1, cells.rows - 1), notice, INK);
}

export function writeSummary(cells: Cells, match: Match, player: Player): void {
  const { world, isLastLevel } = match;
  const ticks = world.tick - world.startTick;
  const table: [string, string][] = [
    ['Time', clockTime(ticks)],
    ['Enemies', `${world.enemies.filter((enemy) => !enemy.isAlive).length} of ${world.enemies.length}`],
    ['Treasure', `${world.treasuresFound} of ${world.treasures}`],
    ['Score', String(player.score)],
  ];
  if (isLastLevel && match.levels.length > 1) {
    table.push(['Whole game', clockTime(match.earlierTicks + ticks)], ['Deaths', String(player.deaths)]);
  }
  const title = isLastLevel ? `${world.level.title} cleared: you won` : `${world.level.title} cleared`;
  writeBox(cells, title, table, isLastLevel ? 'Press E to play again' : 'Press E to go on');
}

export function writeDeath(cells: Cells, { isShared }: Match): void {
  writeBox(cells, 'You died', [], isShared ? 'Press E to respawn' : 'Press E to try again');
}

export function writeScores(cells: Cells, { players }: Match): void {
  const columns = (...values: (string | number)[]): string =>
    values.map((value) => String(value).padStart(7)).join('');
  const rows = players
    .toSorted((a, b) => b.score - a.score)
    .map(({ name, score, kills, deaths }): [string, string] => [name, columns(score, kills, deaths)]);
  writeBox(cells, 'Scores', [['', columns('points', 'kills', 'deaths')], ...rows]);
}

function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
