import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runScript } from '../../src/index.ts';
import { down } from '../ssh/simulation.ts';
import { arena, folder, TEXTURED_KEYS } from '../support/files.ts';
import { HALFCAST, needs, until } from '../support/pty.ts';
import { assertTurnedAway, sshCommand, terminals } from '../support/ssh.ts';

/** The rows of the table on a player's screen, as a name, frags and deaths. */
const tableOn = ({ emulator }) =>
  [...emulator.text().matchAll(/│ +([\w-]+) +(-?\d+) +(\d+) +(?:bot|\d+ ms)/g)]
    .map(([, name, frags, deaths]) => `${name} ${frags} ${deaths}`)
    .sort();

test(
  'OpenSSH clients and bots play a whole match, and its recording replays to the same table',
  needs('ssh'),
  async (context) => {
    const start = terminals(context);
    const path = folder({
      'one.cub': `title First Yard\nnext two.cub\n${TEXTURED_KEYS}${arena(7)}`,
      'two.cub': `title Second Yard\n${TEXTURED_KEYS}${arena(9)}`,
    });
    const game = ['--mode', 'deathmatch', '--bots', '3', '--time-limit', '15s', '--record', path('matches')];
    const server = start([
      ...HALFCAST,
      'serve',
      path('one.cub'),
      ...game,
      '--port',
      '0',
      '--workers',
      '2',
      '--fps',
      '10',
    ]);
    const [, port] = await until(() => /ssh -p (\d+) /.exec(server.output));
    const fight = down('w') + down('l') + down(' ');
    async function join(user) {
      const run = start(sshCommand(port, user));
      await run.shows('frags');
      return run;
    }

    const [ann, dropped] = await Promise.all([join('ann'), join('bob')]);
    ann.type(`tgood luck\r${fight}`);
    await dropped.shows('ann: good luck');
    const [withCode] = /bob\+\w+/.exec(dropped.emulator.text());
    dropped.kill();
    await server.shows('left bob');
    const bob = await join(withCode);
    bob.type(fight);

    for (const run of [ann, bob]) await run.shows('The next match starts soon');
    const table = await until(() => tableOn(ann).length === 4 && tableOn(ann));
    assert.deepEqual(tableOn(bob), table);
    assert.ok(
      table.some((row) => !row.endsWith(' 0')),
      `nobody died: ${table}`,
    );
    await Promise.all([ann, bob].map((run) => until(() => run.output.includes('Second'))));
    server.kill('SIGINT');
    await assertTurnedAway(ann, /shutting down/);
    assert.equal(await server.ended(), 0);

    const [first, second] = readdirSync(path('matches'))
      .sort()
      .map((name) => path(`matches/${name}`));
    const { failures, players } = runScript(first);
    assert.deepEqual([failures, runScript(second).failures], [[], []]);
    const replayed = Object.entries(players).map(([name, { frags, deaths }]) => `${name} ${frags} ${deaths}`);
    assert.deepEqual(replayed.sort(), table);
    assert.doesNotMatch(readFileSync(first, 'utf8'), new RegExp(`good luck|127\\.0|${withCode.slice(4)}`));
  },
);
