import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { AT_LIMITS } from '../bench/inputs-limits.ts';
import { folder } from '../support/files.ts';

const MOST_HEAP_MB = 256;
/** The six large images alone take 400. */
const MOST_BUFFERS_MB = 600;
/** Only keeps a failing test from hanging. */
const DEADLINE_MS = 120_000;

// Opens each scene, plays it a little, and prints its errors and the memory that it holds.
const OPENER = `
import { readDocument } from '${import.meta.resolve('../../src/formats/document.ts')}';
import { Game } from '${import.meta.resolve('../../src/index.ts')}';
function open(file) {
  const reading = readDocument(file);
  const game = reading.document?.levels.length === 1 && new Game(file, { columns: 20, rows: 8 });
  for (let tick = 0; game && tick < 12; tick++) game.wait(1).pixels();
  gc();
  const errors = reading.diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  return { errors, megabytes: process.memoryUsage().arrayBuffers / 2 ** 20, isOpen: Boolean(reading.document) };
}
for (const file of process.argv.slice(2)) {
  console.log(JSON.stringify(open(file)));
  gc();
}`;

test('scenes at and past the limits open or are refused, in little memory', () => {
  const cases = Object.entries(AT_LIMITS).filter(([, { isQuick }]) => isQuick);
  const files = cases.map(([, { files: make }]) => folder(make())('a.cub'));
  const opener = folder({ 'open.mjs': OPENER })('open.mjs');
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${MOST_HEAP_MB}`, '--expose-gc', '--import', 'tsx', opener, ...files],
    { encoding: 'utf8', timeout: DEADLINE_MS },
  );
  assert.equal(status, 0, stderr);
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const [i, [name, { refusal }]] of cases.entries()) {
    const { errors, megabytes, isOpen } = results[i];
    assert.deepEqual(
      [isOpen, errors.length],
      refusal ? [false, 1] : [true, 0],
      `${name}: ${errors.slice(0, 3).join()}`,
    );
    if (refusal) assert.match(errors[0], refusal);
    assert.ok(megabytes < MOST_BUFFERS_MB, `${name} holds ${megabytes} MB`);
  }
});
