import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { openDocument } from '../../src/app/open.ts';
import { Game, runScript } from '../../src/index.ts';
import { Random } from '../../src/math/random.ts';
import { Film } from '../../src/replay/export/film.ts';
import { MatchRecorder } from '../../src/replay/match-recorder.ts';
import { Script } from '../../src/replay/script.ts';
import { Match } from '../../src/world/rules/match.ts';
import { folder } from '../support/files.ts';
import { failedLines, inHalls, project, result, START } from './support.ts';

const PAIR = `${START}player ann\nstart 1.5 1.5 0\nplayer bob\nstart 5.5 4.5 0\n`;
const angles = ({ players }) => Object.entries(players).map(([name, { angle }]) => `${name} ${angle}`);

test('steps take turns, and those marked "meanwhile" share their ticks', () => {
  const inTurn = result(`${PAIR}hold turn-right 10\nplayer ann\nhold turn-right 15`);
  const atOnce = result(`${PAIR}meanwhile hold turn-right 10\nplayer ann\nhold turn-right 15`);
  assert.deepEqual([inTurn.ticks, atOnce.ticks, atOnce.state.angle], [25, 15, 30]);
  for (const outcome of [inTurn, atOnce]) assert.deepEqual(angles(outcome), ['ann 30', 'bob 20']);
});

test("a queue runs in order, during waits, before its player's next step, and to its end", () => {
  const outcome = result(`${PAIR}meanwhile wait 5
meanwhile hold turn-right 10
wait 8
expect angle 6
hold turn-left 1
expect angle 18
meanwhile hold turn-right 1
wait for all
expect angle 20
meanwhile hold turn-right 3`);
  assert.deepEqual([outcome.failures, outcome.ticks, outcome.state.angle], [[], 20, 26]);
});

test('a queued step that fails names its own line and player', () => {
  const outcome = result(`${PAIR}meanwhile wait 4\nmeanwhile walk-to 0.5 0.5\nplayer ann\nwait 1s`);
  assert.deepEqual([failedLines(outcome), outcome.failures[0].player, outcome.ticks], [[6], 'bob', 4]);
});

test('players join when named, and come back to their place unless afresh', () => {
  const back = (how) => result(`${PAIR}leave\nwait 5\nplayer bob ${how}`).state.position;
  assert.deepEqual(
    [back(''), back('afresh')],
    [
      [5.5, 4.5],
      [3.5, 3.5],
    ],
  );
  assert.deepEqual(Object.keys(result(`${START}mode coop\nwait 5\nplayer ann`).players), ['ann']);
  assert.deepEqual(Object.keys(result(`${START}press use\nplayer ann`).players), ['player', 'ann']);
  assert.equal(result(`${START}player ann\nwait 1`).players, undefined);
  assert.match(
    result(`${START}mode coop\nplayer ann\nbot Ash-bot`).failures[0].expected,
    /a bot named "Ash-bot"/,
  );
});

test("the library's players act at once, leave and return", () => {
  const game = new Game(project('')('room.cub'), { mode: 'coop' });
  const [ann, bob] = ['ann', 'bob'].map((name, i) => game.player(name, { start: [1.5 + i, 1.5, 0] }));
  bob.meanwhile.wait(2).hold('turn-right', 10);
  ann.hold('turn-left', 5);
  assert.deepEqual([game.ticks, game.state.angle, bob.state.angle, game.waitForAll().ticks], [5, 350, 6, 12]);
  for (const player of [ann, bob]) player.leave();
  assert.deepEqual(game.wait(5).players, {});
  assert.throws(() => bob.press('use'), /bob has left/);
  assert.equal(game.player('bob').state.angle, 20);
});

test("a film follows its player's eyes, and cuts the time that they are away", () => {
  const script = new Script(
    project(`${START}player ann\nwait 30\nplayer bob\nstart 1.5 1.5 77\nwait 60\nplayer ann\nleave\nwait 30`)(
      'a.replay',
    ),
  );
  const watched = (film) => [...film.frames(2)].map(({ client }) => client.screen.state().angle);
  assert.deepEqual(watched(new Film(script, {})), [0, 0, 0, 77]);
  assert.deepEqual(watched(new Film(script, { player: 'bob' })), [77, 77, 77]);
  assert.equal(new Film(script, { player: 'cy' }).lastView, undefined);
});

/** People come and go at random, and send random intents. */
function playMatch(path, options, mostBytes) {
  const match = new Match(openDocument('keep').document.levels[0], options);
  const recorder = new MatchRecorder(path, { scene: 'keep', options, mostBytes });
  const random = new Random(3);
  const axis = () => random.between(-100, 100) / 100;
  for (let tick = 0; tick < 900; tick++) {
    for (const name of ['ann', 'b "o" #b', 'Ash-bot']) {
      const player = match.roster.people.find((person) => person.name === name);
      if (tick > 4 && random.next() < (player ? 0.004 : 0.04)) {
        const how = { afresh: random.next() < 0.3 };
        recorder[player ? 'leave' : 'join'](name, how);
        if (player) match.leave(player);
        else match.join(name, how);
      } else if (player && random.next() < 0.1) {
        const [run, use, fire] = [0.3, 0.2, 0.6].map((chance) => random.next() < chance);
        player.intent = {
          walk: axis(),
          strafe: axis(),
          turn: axis(),
          look: axis(),
          aimTurn: random.next() ** 40,
          aimLook: 0,
          run,
          use,
          fire,
          weapon: random.between(0, 2),
          delay: random.between(0, 9),
        };
      }
    }
    recorder.tick(match);
    match.step();
  }
  recorder.finish(match);
  return { match, recorder };
}

test('a recorded match replays to the same players, in every mode', () => {
  for (const mode of ['coop', 'deathmatch', 'teams']) {
    const path = folder()('a.replay');
    const { match, recorder } = playMatch(path, { mode, bots: 4, seed: 11, timeLimit: 5 });
    const { failures, expectations, players, ticks } = runScript(path);
    assert.deepEqual(
      [failures, recorder.problem, ticks, expectations],
      [[], undefined, 900, 4 * match.players.length],
    );
    for (const { name, x, y, angle, health } of match.players) {
      assert.deepEqual(
        [...players[name].position, players[name].angle, players[name].health],
        [x, y, angle, health],
      );
    }
    assert.match(readFileSync(path, 'utf8'), /^leave$[^]*^bot /m);
  }
});

test('a recorded match that reaches its limit ends as a script that passes', () => {
  const path = folder()('a.replay');
  const { recorder } = playMatch(path, { mode: 'deathmatch', bots: 2 }, 12_000);
  const { ok, ticks, expectations } = runScript(path);
  assert.match(recorder.problem, /limit/);
  assert.ok(ok && expectations > 0 && ticks > 100 && ticks < 900);
  assert.ok(recorder.bytes === statSync(path).size && recorder.bytes <= 12_000);
});

test('players and queues have limits', () => {
  const crowd = (size, count) =>
    `${START}size ${size}\n${Array.from({ length: count }, (_, i) => `player p${i}\n`).join('')}`;
  assert.throws(() => result(crowd('80x24', 1001)), /limit of 1,000 players at once/);
  assert.throws(
    () => result(`${crowd('80x24', 21)}resize 1000x500`),
    /limit of 20 players at once, at 1000x500/,
  );
  assert.deepEqual(failedLines(result(START + 'meanwhile wait 1\n'.repeat(10_001))), [10_001]);
});

test('a walk ends when someone else changes the level', () => {
  const outcome = inHalls(
    'player bob\nstart 1.5 3.5 0\nmeanwhile walk-to 6.5 1.5\nwait 2\nplayer ann\nskip-to 1',
  );
  assert.deepEqual([outcome.failures, outcome.ticks], [[], 2]);
});
