import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { runScript } from '../../src/index.ts';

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
