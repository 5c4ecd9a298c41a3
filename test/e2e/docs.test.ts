import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ACTIONS } from '../../src/app/input/actions.ts';
import { readDocument } from '../../src/formats/document.ts';
import { runScript } from '../../src/index.ts';
import { folder, sceneFile } from '../support/files.ts';

const page = (name) => readFileSync(`docs/${name}.md`, 'utf8');
const examples = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);

test("the tutorial's scenes and the bundled files open with no warning", () => {
  const bundled = ['maps', 'textures'].flatMap((name) => readdirSync(name).map((file) => `${name}/${file}`));
  const tutorial = examples('first-level', 'cub').map((text) => sceneFile(text));
  assert.equal(tutorial.length, 3);
  for (const file of [...tutorial, ...bundled.filter((name) => /\.(cub|fdf|xpm)$/.test(name))]) {
    assert.deepEqual(readDocument(file).diagnostics, []);
  }
});

test('the example script and the tour pass', () => {
  for (const file of [
    folder({ 'a.replay': examples('replay', 'replay')[0] })('a.replay'),
    'docs/tour.replay',
  ]) {
    assert.deepEqual(runScript(file).failures, []);
  }
});

test("the library's example passes", () => {
  const source = examples('replay', 'js')[0].replace(
    "'halfcast'",
    `'${import.meta.resolve('../../src/index.ts')}'`,
  );
  const file = folder({ 'example.mjs': source })('example.mjs');
  const { stdout } = spawnSync(process.execPath, ['--import', 'tsx', '--test-reporter=tap', file], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  });
  assert.match(stdout, /# pass 2\n# fail 0/);
});

test('every action is in the manual', () => {
  assert.deepEqual(
    Object.keys(ACTIONS).filter((action) => !page('replay').includes(`\`${action.replace(/-back$/, '')}\``)),
    [],
  );
});
