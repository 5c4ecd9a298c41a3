import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { openBundledLevels } from '../../src/app/open.ts';
import { Profile } from '../../src/cli/play/saved/profile.ts';
import { progressFile } from '../../src/cli/play/saved/progress-file.ts';
import { settingsFile } from '../../src/cli/play/saved/settings-file.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { Match } from '../../src/world/rules/match.ts';
import { folder } from '../support/files.ts';

function stored(open, content) {
  const path = folder();
  process.env.XDG_CONFIG_HOME = process.env.XDG_STATE_HOME = path();
  mkdirSync(path('halfcast'));
  const problems = [];
  const file = open((problem) => problems.push(problem));
  if (content !== undefined) writeFileSync(file.path, content);
  return { file, problems };
}

test('a file edited by hand is read, and what we do not know of it is kept', () => {
  const { file, problems } = stored(
    settingsFile,
    '\ufeff{\r\n"version": 1, "layout": "AZERTY", "colors": 256, "mine": 1}\r\n',
  );
  assert.deepEqual(file.read(), { layout: 'azerty', colors: '256' });
  file.update(() => ({ fov: 90 }));
  const expected = { version: 1, layout: 'AZERTY', colors: 256, mine: 1, fov: 90 };
  assert.deepEqual([JSON.parse(readFileSync(file.path, 'utf8')), problems], [expected, []]);
});

const checkpoint = (change) =>
  JSON.stringify({
    version: 1,
    episodes: {
      keep: {
        level: 2,
        title: '',
        difficulty: 'easy',
        loadout: { weapons: [], ammo: {}, armor: 0, score: 0, kills: 0 },
        ...change,
      },
    },
  });

test('a file that is damaged or newer gives the defaults and its cause, and is left alone', () => {
  assert.equal(stored(progressFile, checkpoint()).file.read().episodes.keep.level, 2);
  for (const [open, content, cause] of [
    [settingsFile, '', /empty/],
    [settingsFile, '{"version": 1,}', /damaged/],
    [settingsFile, 'null', /version/],
    [settingsFile, '{"fov": 90}', /version/],
    [settingsFile, '{"version": 2}', /newer/],
    [settingsFile, '{"version": 1, "fov": 500}', /"fov" must be a whole number from 30 to 140/],
    [settingsFile, '{"version": 1, "mouse": ["drag"]}', /"mouse" must be one of drag, steer/],
    [settingsFile, ' '.repeat(2e6), /limit/],
    [progressFile, '{"version": 1, "episodes": null}', /damaged/],
    ...[{ level: 0 }, { level: 1.5 }, { difficulty: 'x' }, { loadout: {} }].map((change) => [
      progressFile,
      checkpoint(change),
      /damaged/,
    ]),
  ]) {
    const { file, problems } = stored(open, content);
    assert.deepEqual(file.read(), stored(open).file.read());
    file.update(() => ({ fov: 90 }));
    assert.match(problems[0], cause);
    assert.equal(readFileSync(file.path, 'utf8'), content);
  }
});

test("progress is saved at each level's start, with what the player brought", () => {
  const { file } = stored(progressFile);
  const members = [];
  const profile = new Profile();
  profile.attach({ loop: { add: (member) => members.push(member) } });
  const match = new Match(openBundledLevels('keep')[0], { difficulty: 'hard' });
  const player = match.join('player');
  profile.follow('keep', match);
  player.score = 700;
  player.intent = { ...NO_INTENT, use: true };
  match.world.isFinished = true;
  for (let tick = 0; tick < 60; tick++) {
    members[0].beforeTick();
    match.step();
  }
  const { level, title, difficulty, loadout } = file.read().episodes.keep;
  assert.deepEqual([level, title, difficulty, loadout.score], [2, 'The Foundry', 'hard', 700]);
});
