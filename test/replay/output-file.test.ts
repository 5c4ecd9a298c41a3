import assert from 'node:assert/strict';
import {
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { test } from 'node:test';
import {
  discardUnfinishedFiles,
  findSameFile,
  OutputFile,
  writeWholeFile,
} from '../../src/formats/output-file.ts';
import { folder } from '../support/files.ts';

const read = (path) => readFileSync(path, 'utf8');
const posix = { skip: process.platform === 'win32' };

test('the old file stays until the commit, and a discard leaves nothing else', () => {
  const path = folder({ a: 'old' });
  new OutputFile(path('a')).write('lost');
  assert.equal(read(path('a')), 'old');
  discardUnfinishedFiles();
  assert.deepEqual([readdirSync(path()), read(path('a'))], [['a'], 'old']);
  writeWholeFile(path('a'), 'new');
  assert.deepEqual([readdirSync(path()), read(path('a'))], [['a'], 'new']);
});

test('a new file never replaces one, even one that appears meanwhile', () => {
  const path = folder();
  const file = new OutputFile(path('key'), { isNew: true });
  file.write('second');
  writeFileSync(path('key'), 'first');
  assert.throws(() => file.commit(), { name: 'WriteError', code: 'EEXIST' });
  assert.deepEqual([readdirSync(path()), read(path('key'))], [['key'], 'first']);
});

test('a private file and its folders are private, and a replaced file keeps its mode', posix, () => {
  const path = folder({ a: 'old' });
  writeWholeFile(path('state/key'), 'secret', { isNew: true, isPrivate: true, makesFolders: true });
  chmodSync(path('a'), 0o640);
  writeWholeFile(path('a'), 'new');
  assert.deepEqual(
    ['state', 'state/key', 'a'].map((name) => statSync(path(name)).mode & 0o777),
    [0o700, 0o600, 0o640],
  );
});

test("a symbolic link is written through, and a hard link's other name is left alone", posix, () => {
  const path = folder({ real: 'old', kept: 'old' });
  symlinkSync('real', path('link'));
  symlinkSync('later', path('dangling'));
  symlinkSync('loop', path('loop'));
  linkSync(path('kept'), path('hard'));
  assert.equal(findSameFile(path('hard'), [path('real'), path('kept')]), path('kept'));
  assert.equal(findSameFile(path('link'), [path('gone'), path('real')]), path('real'));
  assert.equal(findSameFile(path('dangling'), [path('real'), path('later')]), path('later'));
  assert.equal(findSameFile(path('gone'), [path('gone too')]), undefined);
  assert.throws(() => writeWholeFile(path('dangling'), 'new', { isNew: true }), { code: 'EEXIST' });
  for (const name of ['link', 'dangling', 'hard']) writeWholeFile(path(name), 'new');
  assert.deepEqual(
    ['real', 'later', 'hard', 'kept'].map((name) => read(path(name))),
    ['new', 'new', 'new', 'old'],
  );
  assert.ok(lstatSync(path('link')).isSymbolicLink());
  assert.throws(() => writeWholeFile(path('loop'), 'new'), { code: 'ELOOP' });
});

test('what cannot be written is refused with the reason, and the longest name can be', () => {
  const path = folder({ 'sub/a': 'old' });
  assert.throws(() => writeWholeFile(path('sub'), 'new'), /not a regular file/);
  assert.throws(() => writeWholeFile(path('gone/a'), 'new'), /gone.a: no such file/);
  writeWholeFile(path('n'.repeat(255)), 'new');
  assert.equal(readdirSync(path()).length, 2);
});

test('a folder that cannot be made is refused at once, with the cause', () => {
  const path = folder({ file: '' });
  const write = (name) => () => writeWholeFile(name, 'new', { makesFolders: true });
  assert.throws(write(path('file/a.txt')), { code: process.platform === 'win32' ? 'ENOENT' : 'ENOTDIR' });
  if (process.platform === 'linux') assert.throws(write('/proc/halfcast/a/b.txt'), { name: 'WriteError' });
  write(path('a/b/c.txt'))();
  assert.equal(readFileSync(path('a/b/c.txt'), 'utf8'), 'new');
});
