import type { Seat } from '../app/seat.ts';
import type { Autopilot } from '../app/session.ts';
import { Performer } from './performer.ts';
import type { Script } from './script.ts';

/** Plays a script on a live terminal. The window is the viewer's, so the script's resizes are left out. */
export function autopilot(
  script: Script,
  seat: Seat,
  events: { ended(): void; keyPressed(): void },
): Autopilot {
  function* ticks(): Generator<void> {
    const performer = new Performer(seat);
    for (const step of script.steps()) if (step.kind !== 'resize') yield* performer.perform(step);
    events.ended();
  }
  const performance = ticks();
  return { beforeTick: (): void => void performance.next(), keyPressed: (): void => events.keyPressed() };
}
