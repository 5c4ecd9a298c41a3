import { Random } from '../../src/math/random.ts';
import { markInSights } from '../../src/world/combat/aim.ts';
import { arena, sceneFile, TEXTURED_KEYS, texture } from '../support/files.ts';
import { down, SimulatedServer, up } from './simulation.ts';

const RELOAD_MS = 50;
const RANGE = sceneFile(
  `${TEXTURED_KEYS}material gun ${texture('stone')}\nweapon gun damage 1 reload 2\n${arena(21)}`,
);

/**
 * The share of shots that hit. One player strafes to and fro, five cells away. The other stands still behind
 * a link, and fires at random moments when the frame on their screen has the first in its sights.
 */
export function hitRate(link, shots, rewinds, size) {
  const at = { x: 10.5, y: 15.5, angle: 0, pitch: 0 };
  const options = { mode: 'deathmatch', bots: 0, at, timeLimit: 10_000 };
  const server = new SimulatedServer({ scene: RANGE, options, workers: 1, fps: 60 });
  const { clock } = server;
  const random = new Random(3);
  const victim = server.join('bob', { size: { columns: 2, rows: 2 }, shown: () => {} });
  victim.type(down('w'), 0);
  while (server.playerOf(victim).y > at.y - 5) server.advance(10);
  victim.type(up('w'), 0);

  let isInSights = false;
  function shown({ remote }) {
    const { match, player } = remote.view.screen;
    const isInFrame = markInSights(match.world, player) !== undefined;
    return () => (isInSights = isInFrame);
  }
  const shooter = server.join('ann', { link, size, shown });
  if (!rewinds) shooter.remote.view.screen.setRoundTrip = () => {};

  // The victim turns back at a random distance, so sometimes inside the sights and sometimes far outside.
  (function strafe(key, turnsAt) {
    const isPast = (server.playerOf(victim).x - at.x) * (key === 'd' ? 1 : -1) > turnsAt;
    const next = isPast ? { a: 'd', d: 'a' }[key] : key;
    if (isPast) victim.send(up(key) + down(next));
    clock.after(20, () => strafe(next, isPast ? 0.3 + 2 * random.next() : turnsAt));
  })('d', -1);

  server.advance(3000);
  const [hub, copy] = [server.match(), server.workers[0].byName.get('main').match];
  hub.players[0].health = copy.players[0].health = shots + 1;
  for (let fired = 0; fired < shots; ) {
    server.advance(RELOAD_MS * random.next());
    if (!isInSights) continue;
    shooter.type(down(' ') + up(' '), RELOAD_MS);
    fired++;
  }
  server.advance(1000);
  return (shots + 1 - hub.players[0].health) / shots;
}
