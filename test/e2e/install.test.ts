import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bundledPath } from '../../src/formats/bundled.ts';
import { folder, png } from '../support/files.ts';

const skip =
  !process.env.HALFCAST_INSTALL && 'set HALFCAST_INSTALL=1: this takes minutes, and needs the npm registry';
/** All that the user has, with what git's own scripts need. There is no compiler, no make and no Python. */
const PROGRAMS = ['node', 'npm', 'git', 'sh', 'env', 'basename', 'sed', 'uname'];

describe('installing with no compiler', { skip }, () => {
  const path = folder({ 'bin/.keep': '', 'home/a.png': png(2, 2, () => 0), 'project/package.json': '{}' });

  function run(where, program, ...parameters) {
    const PATH = [path('bin'), path('global/bin'), path('project/node_modules/.bin')].join(delimiter);
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_(registry|cache))|^NODE_TEST/.test(name),
    );
    const env = { ...Object.fromEntries(inherited), PATH };
    const { status, stdout, stderr } = spawnSync(program, parameters, {
      cwd: path(where),
      env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, `${program} ${parameters.join(' ')}\n${stdout}${stderr}`);
    return stdout;
  }

  function assertWorks(name) {
    assert.match(run('home', 'halfcast', 'list'), /^keep /m);
    run('home', 'halfcast', 'check', 'maps/gallery.cub', 'bastion', 'a.png');
    run('home', 'halfcast', 'shot', '-o', `${name}.png`);
    run('home', 'halfcast', 'new', name);
    run('home', 'halfcast', 'replay', `${name}/win.replay`, '-o', `${name}.gif`);
  }

  before(() => {
    for (const program of PROGRAMS) {
      const places = process.env.PATH.split(delimiter).map((place) => join(place, program));
      symlinkSync(
        places.find((place) => existsSync(place)),
        path(`bin/${program}`),
      );
    }
    const listing = spawnSync('git', ['ls-files', '-z'], { cwd: bundledPath(''), encoding: 'utf8' }).stdout;
    for (const file of listing.split('\0').filter(Boolean)) {
      cpSync(bundledPath(file), path(`checkout/${file}`));
    }
    run('checkout', 'git', 'init');
    run('checkout', 'git', 'add', '.');
    run(
      'checkout',
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '-m',
      'Test',
    );
  });

  test('from a git URL, into a project', () => {
    run('project', 'npm', 'install', `git+${pathToFileURL(path('checkout')).href}`);
    assertWorks('from-git');
    const program = "import { Game } from 'halfcast'; console.log(new Game().state.health)";
    assert.match(run('project', 'node', '--input-type=module', '-e', program), /100/);
  });

  test('in a checkout, and then everywhere from its npm pack', () => {
    run('checkout', 'npm', 'install');
    assert.match(run('checkout', 'npm', 'start', '--', 'shot'), /▀/);
    run('checkout', 'npm', 'pack');
    const packed = readdirSync(path('checkout')).find((name) => name.endsWith('.tgz'));
    run('home', 'npm', 'install', '--global', '--prefix', path('global'), path(`checkout/${packed}`));
    assertWorks('from-pack');
  });
});
