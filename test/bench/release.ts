import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundledPath } from '../../src/formats/bundled.ts';

export const RELEASE = { version: '0.1.0', commit: '6b5ff20' };

/** The last release, taken from git and built. It lies inside the checkout, so that it finds our libraries. */
export function releasePath(relative) {
  const root = bundledPath(`.release/${RELEASE.version}`);
  if (!existsSync(join(root, 'dist'))) {
    mkdirSync(root, { recursive: true });
    const input = execFileSync('git', ['archive', RELEASE.commit], { cwd: bundledPath(''), maxBuffer: 1e8 });
    execFileSync('tar', ['-x'], { cwd: root, input });
    execFileSync(process.execPath, ['.build.mjs'], { cwd: root });
  }
  return join(root, relative);
}

/** One of the release's source files, such as "src/replay/runner.ts", to measure beside today's. */
export const releaseModule = (relative) => import(pathToFileURL(releasePath(relative)).href);
