import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';
import { runScript } from '../../src/index.ts';

test('the bundled files open with no warning', () => {
  const bundled = ['maps', 'textures'].flatMap((name) => readdirSync(name).map((file) => `${name}/${file}`));
  for (const file of bundled.filter((name) => /\.(cub|fdf|xpm)$/.test(name))) {
    assert.deepEqual(readDocument(file, { onDemand: true }).diagnostics, []);
  }
});

test('the tour passes', () => assert.deepEqual(runScript('docs/tour.replay').failures, []));
