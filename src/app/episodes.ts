import { bundledScenes } from '../formats/bundled.ts';

/** The bundled name of each episode's first level, and its title. A command with no file opens the first. */
export const EPISODES: readonly { readonly name: string; readonly title: string }[] = [
  { name: 'bastion', title: 'The Bastion' },
  { name: 'keep', title: 'The Keep' },
];

export const arenaNames = (): string[] =>
  bundledScenes()
    .map(({ name }) => name)
    .filter((name) => name.startsWith('arena-'));
