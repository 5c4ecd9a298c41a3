import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundledPath } from '../../src/formats/bundled.ts';
import { readDocument } from '../../src/formats/document.ts';
import { KEYWORDS } from '../../src/formats/scene/sort-lines.ts';
import { whyUnwinnable } from '../../src/world/navigation/winnable.ts';
import { folder, KEYS, ROOM, sceneFile } from '../support/files.ts';
import { HALFCAST } from '../support/pty.ts';

const PAGES = [
  'first-level',
  'scenes',
  'cub3d',
  'materials',
  'heights',
  'enemies',
  'triggers',
  'images',
  'scenes-checking',
  'scenes-files',
];
const page = (name) => readFileSync(bundledPath(`docs/${name}.md`), 'utf8');
const examples = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);

/** Runs the command outside the checkout. */
function run(path, command) {
  const [program, ...parameters] = HALFCAST;
  return spawnSync(program, [...parameters, ...command.split(' ').slice(1)], {
    cwd: path(),
    encoding: 'utf8',
  });
}

function runAll(path, block) {
  for (const command of block.trim().split('\n')) {
    const { status, stderr } = run(path, command);
    assert.deepEqual([status, /error|warning/.test(stderr)], [0, false], `${command}\n${stderr}`);
  }
}

test('each scene and image in the manual opens with no warning, and can be won', () => {
  const scenes = PAGES.flatMap((name) => examples(name, 'cub'));
  assert.ok(scenes.length >= 10);
  for (const text of scenes) {
    assert.deepEqual(readDocument(sceneFile(text), { review: whyUnwinnable }).diagnostics, [], text);
  }
  assert.equal(
    readDocument(folder({ 'a.xpm42': examples('images', 'xpm42')[0] })('a.xpm42')).document.image.at(1, 1) >>>
      0,
    0xffff8000,
  );
});

test('the manual has every statement, and every option of a cell', () => {
  const manual = PAGES.map(page).join('');
  const source = ['cells', 'things', 'attack', 'arsenal'].map((name) =>
    readFileSync(bundledPath(`src/formats/scene/header/${name}.ts`), 'utf8'),
  );
  const options = [...source.join('').matchAll(/^ +(\w+): \(\) =>/gm)].map((match) => match[1]);
  assert.ok(options.length > 40);
  assert.deepEqual(
    [...KEYWORDS, ...options].filter((word) => !new RegExp(`[\`[]${word}\\b`).test(manual)),
    [],
  );
});

test('the tutorial leads from a new level to a changed one, a passing test and a GIF', () => {
  const path = folder();
  const [start, end] = examples('first-level', 'sh');
  runAll(path, start);
  writeFileSync(path('castle/level.cub'), examples('first-level', 'cub').at(-1));
  writeFileSync(path('castle/win.replay'), examples('first-level', 'replay')[0]);
  runAll(path, end);
  assert.equal(readFileSync(path('castle.gif'), 'latin1').slice(0, 6), 'GIF89a');
});

test("the other pages' commands work outside a checkout", () => {
  const path = folder({ 'scene.cub': examples('cub3d', 'cub')[0] });
  for (const name of ['images', 'scenes-checking', 'scenes-files']) runAll(path, examples(name, 'sh')[0]);
  // A student's own program would not find the package's textures.
  assert.match(run(path, examples('cub3d', 'sh')[0].trim()).stderr, /cannot find "textures\/stone.xpm"/);
  for (const name of ['stone', 'ivy']) {
    cpSync(bundledPath(`textures/${name}.xpm`), path(`textures/${name}.xpm`));
  }
  runAll(path, examples('cub3d', 'sh')[0]);
});

test('check says why a level cannot be won, as the manual shows, and other commands do not look', () => {
  const path = folder({ 'scene.cub': examples('scenes-checking', 'cub unwinnable')[0] });
  const { status, stderr } = run(path, 'halfcast check scene.cub');
  assert.deepEqual([status, stderr.split('\n')[0]], [0, examples('scenes-checking', 'text')[0].trim()]);
  assert.deepEqual(readDocument(path('scene.cub')).diagnostics, []);
});

test('check prints the fault of an include that scenes share once', () => {
  const scene = `include shared.inc\n${KEYS}${ROOM}`;
  const { status, stdout, stderr } = run(
    folder({ 'a.cub': scene, 'b.cub': scene, 'shared.inc': 'fog thick' }),
    'halfcast check a.cub b.cub',
  );
  assert.deepEqual(
    [status, stderr.match(/error/g).length, stdout],
    [1, 1, 'FAIL a.cub\nFAIL b.cub (for the errors above)\n'],
  );
});

test('list gives each bundled name first on its line', () => {
  const lines = run(folder(), 'halfcast list').stdout.trim().split('\n');
  const stems = readdirSync(bundledPath('maps')).flatMap((file) => /^(.*)\.(cub|fdf)$/.exec(file)?.[1] ?? []);
  assert.deepEqual(lines.map((line) => line.split(' ')[0]).sort(), stems.sort());
  assert.match(lines.join('\n'), /^keep +scene +The Keep$/m);
  assert.match(run(folder(), 'halfcast list --textures').stdout, /^textures\/items.xpm +\d+x16$/m);
});

test('new writes nothing if either of its names is taken', () => {
  const path = folder({ 'mine/win.replay': 'mine' });
  const { status, stderr } = run(path, 'halfcast new mine');
  assert.match(stderr, /win.replay already exists/);
  assert.deepEqual(
    [status, readdirSync(path('mine')), readFileSync(path('mine/win.replay'), 'utf8')],
    [1, ['win.replay'], 'mine'],
  );
  assert.match(run(path, 'halfcast new mine/win.replay').stderr, /^halfcast: cannot write/);
});
