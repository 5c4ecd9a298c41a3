import type { Client } from '../app/client.ts';
import type { Autopilot } from '../app/session/session.ts';
import type { Script } from './script.ts';
import { StepPlayer } from './step-player.ts';

/** Plays a script on a live terminal. The window is the viewer's, so the script's resizes are left out. */
export function autopilot(
  script: Script,
  client: Client,
  events: { ended(): void; keyPressed(): void },
): Autopilot {
  function* ticks(): Generator<void> {
    const stepPlayer = new StepPlayer(client);
    for (const step of script.steps()) if (step.kind !== 'resize') yield* stepPlayer.perform(step);
    events.ended();
  }
  const performance = ticks();
  return { beforeTick: (): void => void performance.next(), keyPressed: (): void => events.keyPressed() };
}
