// What users stored with 0.1.0. Nothing here may be edited to make a test pass, except that a golden is
// rewritten where the changelog says that the picture changes.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Game, runScript } from '../../src/index.ts';
import { folder } from '../support/files.ts';

const filesIn = (name, ending) =>
  readdirSync(`test/released/${name}`)
    .filter((file) => file.endsWith(ending))
    .map((file) => `test/released/${name}/${file}`);

for (const file of [...filesIn('replays', '.replay'), ...filesIn('docs', '.replay')]) {
  test(file, () => {
    const { failures, ticks } = runScript(file);
    assert.deepEqual(failures, []);
    assert.ok(ticks > 0);
  });
}

for (const file of filesIn('docs', '.cub')) {
  test(file, () => assert.deepEqual(new Game(file).warnings, []));
}

test("the library's example passes", () => {
  const source = readFileSync('test/released/docs/library.txt', 'utf8').replace(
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

test('the bundled levels, height maps and textures are unchanged', () => {
  for (const line of readFileSync('test/released/bundled-files.txt', 'utf8').trim().split(/\r?\n/)) {
    const [hash, file] = line.split(' ');
    const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
    assert.equal(createHash('sha256').update(text).digest('hex').slice(0, 16), hash, file);
  }
});
