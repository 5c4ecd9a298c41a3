import type { Client } from '../app/client.ts';
import type { Autopilot } from '../app/session/session.ts';
import { Director } from './play/director.ts';
import { Playback } from './play/playback.ts';
import type { Script } from './script.ts';

/** Plays a script for one player on a live client, in real time. */
export function autopilot(
  script: Script,
  client: Client,
  events: { ended(): void; keyPressed(): void },
): Autopilot {
  const director = new Director({ join: () => client });
  director.keepsSize = true;
  const playback = new Playback(script, director);
  let hasEnded = false;
  return {
    beforeTick(): void {
      if (hasEnded || playback.beforeTick()) return;
      hasEnded = true;
      events.ended();
    },
    keyPressed: (): void => events.keyPressed(),
  };
}
