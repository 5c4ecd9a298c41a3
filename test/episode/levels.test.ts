import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundledPath } from '../../src/formats/bundled.ts';
import { readDocument } from '../../src/formats/document.ts';
import { runScript } from '../../src/index.ts';
import { nameOfCell } from '../../src/world/map/level.ts';
import { cellsWhere, neighboursOf } from '../../src/world/map/regions.ts';
import { Navigator } from '../../src/world/navigation/navigator.ts';
import { Search } from '../../src/world/navigation/search.ts';
import { whyUnwinnable } from '../../src/world/navigation/winnable.ts';
import { Match } from '../../src/world/rules/match.ts';
import { botRun } from '../support/bot-run.ts';

const NAMES = ['bastion', 'abbey', 'caldera', 'aerie', 'eclipse'];
const { document, diagnostics } = readDocument(bundledPath('maps/bastion.cub'));
const levels = [document.levels[0]];
while (levels.at(-1).next) levels.push(levels.at(-1).next());

/** A level once every door that a trigger opens is open, and every floor has moved. */
function solved(level) {
  const effects = level.triggers
    .flatMap((trigger) => trigger.effects)
    .filter(({ kind }) => kind === 'open' || kind === 'move');
  const atOnce = { cause: { kind: 'start', cells: [] }, delay: 0, repeats: false, effects };
  const match = new Match({ ...level, triggers: [atOnce, ...level.triggers] }, { enemiesSleep: true });
  const player = match.join('visitor');
  do match.step();
  while (match.tick < 2 || match.world.machinery.isBusy);
  return { world: match.world, start: player.cell };
}

test('the episode is five levels, with no warning', () => {
  assert.deepEqual(diagnostics, []);
  assert.deepEqual(
    levels.map(({ file }) => file),
    NAMES.map((name) => bundledPath(`maps/${name}.cub`)),
  );
});

for (const [i, level] of levels.entries()) {
  const name = NAMES[i];

  test(`${name} can be won`, () => assert.equal(whyUnwinnable(level), undefined));

  test(`${name} has no pit that a player can fall into and never leave`, () => {
    const { world, start } = solved(level);
    const navigator = Navigator.forPlayer(world.terrain, new Set(['gold', 'red', 'blue']));
    const { teleports } = world.wiring;
    const exits = cellsWhere(level, (tile) => tile.isExit).flatMap((cell) => neighboursOf(cell, level.width));
    const ending = level.triggers.filter(({ effects }) => effects.some(({ kind }) => kind === 'exit'));
    const safe = new Set([...exits, ...ending.flatMap(({ cause }) => cause.cells)]);
    const reached = [];
    new Search(navigator, teleports, start).run((cell) => reached.push(cell) < 0);
    const traps = reached.toReversed().filter((cell) => {
      if (teleports.has(cell)) return false;
      const isSafe = new Search(navigator, teleports, cell).run((other) => safe.has(other)) !== undefined;
      if (isSafe) safe.add(cell);
      return !isSafe;
    });
    assert.ok(reached.length > 500);
    assert.deepEqual(
      traps.map((cell) => nameOfCell(cell, level.width)),
      [],
    );
  });

  test(`${name}'s script of secrets leaves none out`, () => {
    const script = readFileSync(
      new URL(`../replays/episode/${name}-secrets.replay`, import.meta.url),
      'utf8',
    );
    assert.match(script, new RegExp(`expect secrets ${new Match(level).world.secrets}\\s*$`));
  });

  if (i === 0) continue;
  test(`a bot that only walks and fires dies in ${name}`, () => {
    const [run] = botRun(level, { isReckless: true, mostDeaths: 0, levels: 1 });
    assert.deepEqual([run.isWon, run.deaths], [false, 1]);
  });
}

test('the last level cannot be won while the king lives', () => {
  const last = levels.at(-1);
  const triggers = last.triggers.filter(({ cause }) => cause.kind !== 'dead');
  assert.ok(whyUnwinnable({ ...last, triggers }));
});

test('nothing attacks a player who stays on the first view, which the title menu shows', () => {
  const match = new Match(levels[0]);
  match.join('visitor');
  for (let tick = 0; tick < 1800; tick++) match.step();
  assert.equal(match.world.enemies.filter((enemy) => enemy.isAwake).length, 0);
});

test("the README's tour plays through to the last level", () => {
  assert.deepEqual(runScript(bundledPath('docs/tour.replay')).failures, []);
});
