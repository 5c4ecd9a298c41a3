// Bundles dist/. The command is one CommonJS file, which Node starts far sooner than a tree of ES modules.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

/** Puts terminal-kit's control strings in the bundle, so that starting does not have to load it. */
const controlStrings = {
  name: 'control-strings',
  setup({ onLoad }) {
    onLoad({ filter: /control-strings\.ts$/ }, async ({ path }) => {
      const { CONTROL } = await tsImport(pathToFileURL(path).href, import.meta.url);
      return { contents: `export const CONTROL = ${JSON.stringify(CONTROL)};` };
    });
  },
};

const shared = {
  plugins: [controlStrings],
  bundle: true,
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
};

// Each goes two folders down, as the source does, so that one relative path finds maps/ and textures/.
async function buildCommand(outfile) {
  const bundle = `${outfile}.bundle`;
  await build({ ...shared, entryPoints: ['src/cli/launcher.cts'], format: 'cjs', outfile });
  await build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    outfile: bundle,
    minifyWhitespace: true,
    // This writes constants in where they are used, which V8 cannot do for a bundle's variables.
    minifySyntax: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    banner: {
      js: `(function (require, __filename) { 'use strict'; const moduleUrl = require('node:url').pathToFileURL(__filename).href;`,
    },
    footer: { js: '})' },
  });
  // V8 would compile each function at its first call, and leave it out of the cache.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle });
  setFlagsFromString('--lazy');
  writeFileSync(`${outfile}.cache`, script.createCachedData());
}

// Tests name a file, to get a command of their own and leave dist/ alone.
const [testCommand] = process.argv.slice(2);
if (testCommand) {
  await buildCommand(testCommand);
} else {
  rmSync('dist', { recursive: true, force: true });
  await build({ ...shared, entryPoints: ['src/index.ts'], format: 'esm', outfile: 'dist/lib/index.js' });
  await buildCommand('dist/cli/main.cjs');
}
