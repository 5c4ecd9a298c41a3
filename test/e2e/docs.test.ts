import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { runScript } from '../../src/index.ts';
import { folder } from '../support/files.ts';
import { HALFCAST, needs, shellWords, start } from '../support/pty.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (file) => readFileSync(file, 'utf8');

test('the bundled files open with no warning', () => {
  const bundled = ['maps', 'textures'].flatMap((name) => readdirSync(name).map((file) => `${name}/${file}`));
  for (const file of bundled.filter((name) => /\.(cub|fdf|xpm)$/.test(name))) {
    assert.deepEqual(readDocument(file, { onDemand: true }).diagnostics, []);
  }
});

const commandsOf = (page) =>
  [...read(page).matchAll(/```sh\n([^]*?)```/g)].flatMap(([, block]) =>
    block
      .trim()
      .split('\n')
      .map((line) => line.replace(/ *#.*/, '').split(' ')),
  );

test("the README's commands work outside a checkout", needs('sh'), async (context) => {
  const path = folder();
  const commands = commandsOf('README.md').filter(([program]) => program === 'halfcast');
  assert.equal(commands.length, 7);
  for (const [, ...parameters] of commands) {
    const inFolder = (...more) => [
      'sh',
      '-c',
      `cd '${path()}' && exec ${shellWords([...HALFCAST, ...parameters, ...more])}`,
    ];
    const run = start(
      context,
      parameters[0] === 'serve' ? inFolder('--port', '0', '--workers', '1') : inFolder(),
    );
    if (parameters.length === 0 || parameters[0] === 'serve') {
      await run.shows(parameters.length === 0 ? 'Deathmatch' : 'ssh -p');
      run.type('\x03');
    }
    assert.equal(await run.ended(), 0, run.emulator.text());
  }
  assert.deepEqual(readdirSync(path()).sort(), ['castle.png', 'tower']);
});

test("the bot's report runs as the manual gives it", () => {
  const [[, , ...parameters]] = commandsOf('docs/world.md');
  assert.match(
    execFileSync(process.execPath, ['--import', 'tsx', ...parameters], { encoding: 'utf8' }),
    /The Glacier \| won/,
  );
});

test('the tour passes', () => assert.deepEqual(runScript('docs/tour.replay').failures, []));

test('every link leads somewhere, and the README links every page', () => {
  const linksOf = (page) =>
    [...read(page).matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g)].map(([, target]) => join(dirname(page), target));
  assert.deepEqual(
    PAGES.flatMap(linksOf).filter((target) => !existsSync(target)),
    [],
  );
  assert.deepEqual(
    PAGES.slice(1).filter((page) => !linksOf('README.md').includes(join(page))),
    [],
  );
});

test('every source file that a page names exists', () => {
  const files = ['src', 'test', 'textures'].flatMap((top) =>
    readdirSync(top, { recursive: true }).map((name) => `/${top}/${name}`.replaceAll('\\', '/')),
  );
  const named = PAGES.flatMap((page) =>
    [...read(page).matchAll(/`([\w/.-]+\.ts)`/g)].map(([, name]) => name),
  );
  assert.ok(named.length > 20);
  assert.deepEqual(
    named.filter((name) => !files.some((file) => file.endsWith(`/${name}`))),
    [],
  );
});
