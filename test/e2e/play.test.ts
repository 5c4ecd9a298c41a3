import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { runScript } from '../../src/index.ts';
import { folder, KEYS, png, ROOM } from '../support/files.ts';
import { buildHalfcast, start, until } from '../support/pty.ts';

const HALFCAST = buildHalfcast();
const [UP, DOWN, RIGHT] = ['\x1b[A', '\x1b[B', '\x1b[C'];
const SETTINGS = '.config/halfcast/settings.json';
const PROGRESS = '.local/state/halfcast/progress.json';
const play = (context, home, ...parameters) =>
  start(context, [...HALFCAST, ...parameters], { env: { HOME: home(), USERPROFILE: home() } });
const json = (file) => JSON.parse(readFileSync(file, 'utf8'));
const showsColor = (run, isWanted) =>
  until(
    () => run.emulator.cells().bottom.some(isWanted),
    () => `${isWanted} in:\n${run.emulator.text()}`,
  );

async function quit(run) {
  run.type('\x03');
  assert.equal(await run.ended(), 0);
}

/** As vim and most other editors do. */
function saveByRenaming(file, content) {
  writeFileSync(`${file}.new`, content);
  rmSync(file, { force: true });
  renameSync(`${file}.new`, file);
}

describe('live play', { concurrency: 2 }, () => {
  test('Enter plays from the title, and settings are there next time', async (context) => {
    const home = folder();
    const run = play(context, home);
    await run.shows('> Play');
    run.type(`${DOWN}${DOWN}${RIGHT}${DOWN}${DOWN}\r${RIGHT}\x7f${UP.repeat(4)}\r`);
    await run.shows('ZQSD walk');
    await quit(run);
    assert.deepEqual(json(home(SETTINGS)), { version: 1, difficulty: 'hard', layout: 'azerty' });
    assert.equal(json(home(PROGRESS)).episodes.bastion.difficulty, 'hard');

    const next = play(context, home, 'keep', '--fov', '90', '--glyphs', 'fine');
    await next.shows('ZQSD walk');
    await quit(next);
    assert.deepEqual(Object.keys(json(home(SETTINGS))), ['version', 'difficulty', 'layout']);
  });

  test('Continue starts the saved level, and the title leads on to a deathmatch', async (context) => {
    const loadout = { weapons: [], ammo: {}, armor: 0, score: 1234, kills: 7 };
    const keep = { level: 2, title: 'The Foundry', difficulty: 'easy', loadout };
    const home = folder({ [PROGRESS]: JSON.stringify({ version: 1, latest: 'keep', episodes: { keep } }) });
    const run = play(context, home);
    await until(() => /> Continue +The Foundry, easy/.test(run.emulator.text()));
    run.type('\r');
    await run.shows('1234');
    run.type(`p${UP}${UP}\r`);
    await run.shows('> Continue');
    run.type(`${DOWN}\r`);
    await run.shows('? help');
    run.type(`p${UP}${UP}\r${UP.repeat(4)}\r\r\t`);
    await run.shows('Birch');
    await quit(run);
    assert.deepEqual(json(home(PROGRESS)).episodes, { keep });
  });

  test('a damaged or newer file is reported, and never overwritten', async (context) => {
    const files = { [SETTINGS]: '{"version": 2, "glyphs": "round"}', [PROGRESS]: '{"version": 1, "epis' };
    const home = folder(files);
    const run = play(context, home);
    await run.shows('ignoring');
    run.type('g\r');
    await run.shows('? help');
    await quit(run);
    assert.match(run.output, /settings\.json.*from a newer halfcast[^]*progress\.json.*damaged/);
    for (const [name, text] of Object.entries(files)) assert.equal(readFileSync(home(name), 'utf8'), text);
  });

  test('a recording names its scene, start and difficulty, and replays across a pause', async (context) => {
    const home = folder({ [SETTINGS]: '{"version": 1, "layout": "azerty"}' });
    const script = home('a.replay');
    const run = play(
      context,
      home,
      'keep',
      '--record',
      script,
      '--at',
      '13.5,22.5,45',
      '--difficulty',
      'hard',
    );
    await run.shows('? help');
    run.type('rz');
    await until(() => /forward\S*\+run \d\d/.test(readFileSync(script, 'utf8')));
    run.type('p');
    await run.shows('Paused');
    run.type(`${UP}\r`);
    assert.equal(await run.ended(), 0);
    assert.match(readFileSync(script, 'utf8'), /^scene keep$/m);
    assert.match(readFileSync(script, 'utf8'), /^difficulty hard$/m);
    assert.deepEqual(runScript(script).failures, []);
  });

  test('saving a scene, an include or a texture reloads it, and a broken save keeps the picture', async (context) => {
    const scene = (more) => `include colors.inc\n${more}${ROOM}`;
    const keys = KEYS.replace(/^NO .*/, 'NO wall.png');
    const path = folder({ 'a.cub': scene(''), 'colors.inc': keys, 'wall.png': png(2, 2, () => 0x00ff00) });
    const run = play(context, path, path('a.cub'), '--at', '2.5,4.5,10', '--exact');
    run.type('f');
    await run.shows('at 2.5,4.5,10');
    run.type('\x1b[<0;10;10M\x1b[<32;15;10M\x1b[<0;15;10m');
    await run.shows('at 2.5,4.5,15');

    saveByRenaming(path('colors.inc'), keys.replace('10,20,30', '200,100,0'));
    await showsColor(run, (color) => color === 0xc86400);
    writeFileSync(
      path('wall.png'),
      png(2, 2, () => 0xff0000),
    );
    await showsColor(run, (color) => color >> 16 > 100 && (color & 0xe0e0) === 0);
    saveByRenaming(path('a.cub'), scene('material late late.png\n'));
    await run.shows('a.cub:2:15: error: cannot find "late.png"');
    await showsColor(run, (color) => color === 0xc86400);
    writeFileSync(
      path('late.png'),
      png(2, 2, () => 0),
    );
    await until(() => !run.emulator.text().includes('error'));
    await run.shows('at 2.5,4.5,15');
  });

  for (const page of ['playing', 'terminals', 'height-maps']) {
    test(`the commands in docs/${page}.md play`, async (context) => {
      const text = readFileSync(`docs/${page}.md`, 'utf8');
      const commands = [...text.matchAll(/^halfcast(?: +([^#\n]*?))? *(?:#.*)?$/gm)].filter(
        ({ index }) => text.slice(0, index).split('```').length % 2 === 0,
      );
      assert.ok(commands.length > 0);
      const home = folder({ [SETTINGS]: /```json\n([^]*?)```/.exec(text)?.[1] ?? '{"version": 1}' });
      for (const [, parameters] of commands) {
        const run = play(context, home, ...(parameters ? parameters.split(' ') : []));
        await until(() => run.output.includes('\x1b[?2026l'));
        await quit(run);
        assert.doesNotMatch(run.output, /halfcast:/);
      }
    });
  }

  for (const [name, before, after, status] of [
    ['a.fdf', '0 1\n1 0\n', '0 1 2\n1 0 9\n', 'heights 0 to 9 · parallel'],
    ['a.png', png(2, 2, () => 0), png(3, 5, () => 0), '3x5 · own size'],
  ]) {
    test(`so does saving ${name}, and the view is kept`, async (context) => {
      const path = folder({ [name]: before });
      const run = play(context, path, path(name));
      await run.shows('? help');
      run.type('p1');
      saveByRenaming(path(name), after);
      await run.shows(status);
    });
  }
});

test('--at refuses a place where nobody could stand', async (context) => {
  for (const [file, at, message] of [
    ['keep', '0.5,0.5,0', /cannot start at 0.5,0.5/],
    ['keep', '5,3', /X,Y,ANGLE/],
    ['ripple', '1,1,0', /for scenes/],
  ]) {
    const run = play(context, folder(), file, '--at', at);
    assert.equal(await run.ended(), 2);
    assert.match(run.output, message);
  }
});
