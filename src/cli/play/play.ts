import { existsSync } from 'node:fs';
import type { Client } from '../../app/client.ts';
import { EPISODES } from '../../app/episodes.ts';
import { createModel, type Opened, openDocument } from '../../app/open.ts';
import { GameModel } from '../../app/screens/game/game-model.ts';
import { bundledNameOf, bundledScene, bundledScenes } from '../../formats/bundled.ts';
import { suggest } from '../../formats/diagnostics.ts';
import type { Recorder } from '../../replay/recorder.ts';
import { printable } from '../../terminal/text.ts';
import type { Pose } from '../../world/map/level.ts';
import type { Difficulty } from '../../world/rules/rules.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { checkStart } from './check-start.ts';
import { LocalTerminal, requireTerminal, type TerminalOptions } from './local-terminal.ts';
import { Reloader } from './reloader.ts';
import { Profile } from './saved/profile.ts';
import { Title } from './title.ts';

interface PlayOptions extends TerminalOptions {
  readonly record?: string;
  readonly fov?: number;
  readonly at?: Pose;
  readonly difficulty?: Difficulty;
}

/** `commands` are what a mistyped word may have been meant for. */
export async function play(
  file: string | undefined,
  options: PlayOptions,
  commands: readonly string[] = [],
): Promise<void> {
  if (file !== undefined && /^[a-z-]+$/i.test(file) && !existsSync(file) && !bundledScene(file)) {
    const names = [...commands, ...bundledScenes().map(({ name }) => name)];
    throw new CommandError(`"${file}" is no file and no command${suggest(file, names)}`, EXIT_USAGE);
  }
  const showsTitle = file === undefined && options.record === undefined && !options.at;
  const readAt = Date.now();
  const opened = showsTitle ? undefined : openDocument(file ?? EPISODES[0].name);
  if (opened) checkStart(opened.document, options.at);
  requireTerminal();
  const profile = new Profile();
  const { fov, difficulty } = options;
  const settings = { ...profile.settings, ...(fov && { fov }), ...(difficulty && { difficulty }) };
  if (opened) return playDocument(opened, readAt, profile, { ...options, settings });
  const { terminal } = new Title(profile, { ...options, settings });
  profile.attach(terminal);
  await terminal.run();
}

async function playDocument(
  opened: Opened,
  readAt: number,
  profile: Profile,
  options: PlayOptions,
): Promise<void> {
  const { record, at, difficulty, settings } = options;
  const model = createModel(opened.document, { fov: settings?.fov, match: { at, difficulty } });
  const terminal = new LocalTerminal(model, options);
  profile.attach(terminal);
  const name = bundledNameOf(opened.file);
  const episode = EPISODES.find((candidate) => candidate.name === name);
  if (episode && !at && model instanceof GameModel) profile.follow(episode.name, model.match);
  const reloader = new Reloader(terminal, opened, readAt);
  // Printed any sooner, they would be wiped on a terminal with no alternate screen.
  process.once('exit', () => printDiagnostics(reloader.diagnostics));

  const { client } = terminal.session;
  const recorder =
    record === undefined ? undefined : await startRecording(record, client, opened.file, settings?.fov);
  await terminal.run();
  reloader.stop();
  if (!recorder) return;
  recorder.finish(client.screen.state());
  if (recorder.problem !== undefined) throw new CommandError(`${record} stops early: ${recorder.problem}`);
  process.stdout.write(printable(`Recorded ${record}. To run it: halfcast replay ${record}`).concat('\n'));
}

async function startRecording(
  path: string,
  client: Client,
  scene: string,
  fov: number | undefined,
): Promise<Recorder> {
  const { Recorder } = await import('../../replay/recorder.ts');
  return (client.log = new Recorder(path, { scene, size: client.cells, fov }, client.screen));
}
