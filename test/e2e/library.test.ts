import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { folder } from '../support/files.ts';

const require = createRequire(import.meta.url);
const TSC = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc');
const TYPE_ROOT = dirname(dirname(require.resolve('@types/node/package.json')));
const EXAMPLE = /```js\r?\n([^]*?)```/.exec(readFileSync('docs/library.md', 'utf8'))[1];

const CONSUMER = `
import { type Duration, type Failure, FileError, Game, type GameState, type OpenOptions, type Picture, type Result, runScript, type State, StepError } from 'halfcast';

const options: OpenOptions = { columns: 80, rows: 24, seed: 1, fov: 90, start: [1, 2, 3], mode: 'teams' };
const game: Game = new Game('keep', options);
const anything: string = 'forward';
const duration: Duration = '2s';
game.hold('forward+turn-left:50%', 1).hold('Forward + TURN_left', duration).hold(anything, 1).press('weapon-2').walkTo(1, 2).map;
for (const action of ['forward', 'back']) game.hold(action, 1).hold(\`\${action}+fire\`, 1);
game.waitUntil('health > 50').waitUntil((state) => state.ammo > 0, '2s').player('ann').meanwhile.turnTo(90).turnTo(1, 2);
const state: State = game.state;
const [x, y] = state.position;
const result: Result = runScript('a.replay', { update: true });
const failure: Failure = result.failures[0];
const picture: Picture = game.pixels();
const own: GameState = state;
state.position as number[];
export const uses = [state.health > 50, x + y, state.zoom * 2, failure.state.kills + failure.tick, picture, own, FileError, StepError];

// @ts-expect-error
game.state.helth;
// @ts-expect-error
game.hold('foward', 1);
// @ts-expect-error
game.press('forward+fier');
// @ts-expect-error
game.holdUntil('fire', 'helth > 5');
// @ts-expect-error
result.state.status === 'finishd';
// @ts-expect-error
new Game('keep', { mode: 'deathmach' });
// @ts-expect-error
game.walkTo(1);
// @ts-expect-error
game.player('ann').meanwhile.expect('health > 5');
`;

test("the types hold for a strict consumer outside the checkout, with or without Node's own", () => {
  const config = (files, types) =>
    JSON.stringify({
      compilerOptions: {
        strict: true,
        noEmit: true,
        module: 'NodeNext',
        target: 'ES2022',
        types,
        typeRoots: [TYPE_ROOT],
      },
      files,
    });
  const path = folder({
    'node_modules/halfcast/package.json': '',
    'consumer.mts': CONSUMER,
    'today.mts': EXAMPLE,
    'released.mts': readFileSync('test/released/docs/library.txt'),
    'bare.json': config(['consumer.mts'], []),
    'node.json': config(['today.mts', 'released.mts'], ['node']),
  });
  copyFileSync('package.json', path('node_modules/halfcast/package.json'));
  for (const parameters of [
    ['--outDir', path('node_modules/halfcast/dist/types')],
    ['-p', path('bare.json')],
    ['-p', path('node.json')],
  ]) {
    const { status, stdout } = spawnSync(process.execPath, [TSC, ...parameters], { encoding: 'utf8' });
    assert.deepEqual([status, stdout], [0, '']);
  }
});

test("the page's example passes, and the library listens for no signal, even when it writes", () => {
  const check = `
test('signals', () => {
  const listeners = [];
  process.on('newListener', (name) => listeners.push(name));
  assert.equal(runScript('golden.replay', { update: true }).ok, true);
  assert.deepEqual(listeners, []);
});`;
  const path = folder({
    'example.mjs': EXAMPLE.replace("'halfcast'", `'${import.meta.resolve('../../src/index.ts')}'`) + check,
    'mine.replay': readFileSync('test/replays/keep.replay'),
    'golden.replay': 'halfcast-replay 1\nexpect frame a.png',
  });
  const { stdout } = spawnSync(
    process.execPath,
    ['--import', import.meta.resolve('tsx'), '--test-reporter=tap', 'example.mjs'],
    {
      cwd: path(),
      encoding: 'utf8',
      env: { PATH: process.env.PATH },
    },
  );
  assert.match(stdout, /# pass 5\n# fail 0/);
});
