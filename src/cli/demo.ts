import { NO_ACTIONS } from '../app/actions.ts';
import { createStage, openDocument } from '../app/open.ts';
import type { Seat } from '../app/seat.ts';
import { bundledPath } from '../formats/bundled.ts';
import { autopilot } from '../replay/autopilot.ts';
import { Script } from '../replay/script.ts';
import { LocalTerminal, requireTerminal, type TerminalOptions } from './local-terminal.ts';

export async function demo(options: TerminalOptions): Promise<void> {
  requireTerminal();
  const script = new Script(bundledPath('maps/demo.replay'));
  const { document } = openDocument(script.settings.scene);
  const terminal = new LocalTerminal(createStage(document, script.settings), options);
  const { session } = terminal;

  function playOn(seat: Seat): void {
    session.autopilot = autopilot(script, seat, {
      ended: () => {
        playOn(terminal.restage(createStage(document, script.settings)));
        // The tick under way is the new run's first.
        session.autopilot?.beforeTick();
      },
      keyPressed: () => {
        seat.scripted = NO_ACTIONS;
        session.autopilot = undefined;
        session.setBanner(undefined);
      },
    });
  }
  session.setBanner('Demo · press a key to take over');
  playOn(session.seat);
  await terminal.run();
}
