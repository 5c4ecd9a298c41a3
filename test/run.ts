// npm test -- [FOLDER or FILE...]. Node 20 finds no TypeScript tests by itself, and Windows expands no glob.

import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const testsIn = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.test.ts'))
        .map((name) => join(path, name))
    : [path];

const files = (process.argv.length > 2 ? process.argv.slice(2) : ['test']).flatMap(testsIn);
if (files.length === 0) throw new Error('no test files there');
const parameters = ['--import', 'tsx', '--test', '--test-concurrency=2', '--test-reporter=spec', ...files];
process.exitCode = spawnSync(process.execPath, parameters, { stdio: 'inherit' }).status ?? 1;
