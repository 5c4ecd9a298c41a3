import { Client } from '../../app/client.ts';
import { EPISODES } from '../../app/episodes.ts';
import { openBundledLevels } from '../../app/open.ts';
import { GameModel } from '../../app/screens/game/game-model.ts';
import { Bot } from '../../world/bot/bot.ts';
import { LocalTerminal, requireTerminal, type TerminalOptions, windowSize } from './local-terminal.ts';
import { Profile } from './saved/profile.ts';

export async function demo(options: TerminalOptions): Promise<void> {
  requireTerminal();
  const profile = new Profile();
  const { settings } = profile;
  const model = new GameModel(openBundledLevels(EPISODES[0].name), { fov: settings.fov });
  const screen = model.join('player');
  const terminal = new LocalTerminal(model, { ...options, settings }, new Client(screen, windowSize()));
  const { session } = terminal;
  const bot = new Bot(screen.player);
  session.autopilot = {
    beforeTick(now): void {
      screen.steering = bot.think(model.match.world);
      session.client.beforeTick(now);
    },
    keyPressed(): void {
      screen.steering = session.autopilot = undefined;
      session.setBanner(undefined);
    },
  };
  session.setBanner('Demo · press a key to take over');
  profile.attach(terminal);
  await terminal.run();
}
