// npm run bench -- [painters] [links] [scale] [commands] [server] [soak] [--pictures DIR] [SCRIPT.replay...]

import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { bundledPath } from '../../src/formats/bundled.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { pictures: { type: 'string' }, rounds: { type: 'string' } },
});
const given = positionals.filter((argument) => argument.endsWith('.replay'));
const scripts = given.length > 0 ? given : ['test/bench/hall.replay', 'maps/demo.replay'].map(bundledPath);

const SECTIONS = {
  painters: async () =>
    (await import('./painters.ts')).benchPainters(scripts, values.rounds && Number(values.rounds)),
  links: async () => (await import('./links.ts')).benchLinks(scripts, values.pictures),
  scale: async () => (await import('./scale.ts')).benchScale(),
  commands: async () => (await import('./commands.ts')).benchCommands(),
  server: async () => (await import('./server.ts')).benchServer(),
  soak: async () => (await import('./soak.ts')).benchSoak(),
};

const named = positionals.filter((argument) => !given.includes(argument));
const unknown = named.find((name) => !(name in SECTIONS));
if (unknown) {
  console.error(`"${unknown}" is no .replay script, and none of ${Object.keys(SECTIONS).join(', ')}`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of named.length > 0 ? named : given.length > 0 ? ['painters'] : Object.keys(SECTIONS)) {
  await SECTIONS[name]();
}
