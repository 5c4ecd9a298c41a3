import type { Client } from '../../app/client.ts';
import { NO_ACTIONS } from '../../app/input/actions.ts';
import { createModel, openDocument } from '../../app/open.ts';
import { bundledPath } from '../../formats/bundled.ts';
import { autopilot } from '../../replay/autopilot.ts';
import { Script } from '../../replay/script.ts';
import { LocalTerminal, requireTerminal, type TerminalOptions } from './local-terminal.ts';

export async function demo(options: TerminalOptions): Promise<void> {
  requireTerminal();
  const script = new Script(bundledPath('maps/demo.replay'));
  const { document } = openDocument(script.settings.scene);
  const terminal = new LocalTerminal(createModel(document, script.settings), options);
  const { session } = terminal;

  function playOn(client: Client): void {
    session.autopilot = autopilot(script, client, {
      ended: () => {
        playOn(terminal.replaceModel(createModel(document, script.settings)));
        // The tick under way is the new run's first.
        session.autopilot?.beforeTick(0);
      },
      keyPressed: () => {
        client.scripted = NO_ACTIONS;
        session.autopilot = undefined;
        session.setBanner(undefined);
      },
    });
  }
  session.setBanner('Demo · press a key to take over');
  playOn(session.client);
  await terminal.run();
}
