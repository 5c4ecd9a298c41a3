// npm run bench -- [SECTION...] [--pictures DIR] [--rounds N] [SCRIPT.replay...]

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { bundledPath } from '../../src/formats/bundled.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { pictures: { type: 'string' }, rounds: { type: 'string' } },
});
const given = positionals.filter((argument) => argument.endsWith('.replay'));
const scripts =
  given.length > 0
    ? given
    : ['test/bench/hall-flat.replay', 'test/bench/hall.replay', 'maps/demo.replay'].map(bundledPath);

const SECTIONS = {
  painters: async () =>
    (await import('./painters.ts')).benchPainters(scripts, values.rounds && Number(values.rounds)),
  links: async () => (await import('./links.ts')).benchLinks(scripts, values.pictures),
  scale: async () => (await import('./scale.ts')).benchScale(),
  commands: async () => (await import('./commands.ts')).benchCommands(),
  server: async () => (await import('./server.ts')).benchServer(),
  world: async () => (await import('./world.ts')).benchWorld(),
  episode: async () => (await import('./world.ts')).benchEpisode(),
  limits: async () => (await import('./commands.ts')).benchLimits(),
  'typed-keys': async () => (await import('../app/typist-bench.ts')).benchTypedKeys(),
  scripts: async () => (await import('./scripts.ts')).benchScripts(),
  'server-links': async () => (await import('./server-links.ts')).benchServerLinks(),
  render: async () => (await import('./render.ts')).benchRender(),
  corpus: async () => (await import('./painters.ts')).benchCorpus(process.env.HALFCAST_CORPUS),
  glyphs: async () => (await import('./painters.ts')).benchGlyphs(scripts),
  soak: async () => (await import('./soak.ts')).benchSoak(),
};

const named = positionals.filter((argument) => !given.includes(argument));
const unknown = named.find((name) => !(name in SECTIONS));
if (unknown) {
  console.error(`"${unknown}" is no .replay script, and none of ${Object.keys(SECTIONS).join(', ')}`);
  process.exit(2);
}
const chosen = named.length > 0 ? named : given.length > 0 ? ['painters'] : Object.keys(SECTIONS);
if (!process.send) console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
if (chosen.length === 1) {
  await SECTIONS[chosen[0]]();
  process.disconnect?.();
} else {
  // Each section gets a process of its own, so that none inherits another's heap.
  const rest = process.argv.slice(2).filter((argument) => !named.includes(argument));
  for (const name of chosen) {
    const [code] = await once(fork(process.argv[1], [name, ...rest]), 'exit');
    process.exitCode ||= code;
  }
}
