import { clamp } from '../../../math/scalar.ts';
import { cosine, sine, wrapDegrees } from '../../../math/trig.ts';
import type { Intent } from '../../../world/actors/intent.ts';
import { STEEPEST_PITCH } from '../../../world/actors/player.ts';
import { LOOK_PER_TICK, TURN_PER_TICK, WALK_PER_TICK } from '../../../world/behaviour/player-tick.ts';
import type { Level, Point3 } from '../../../world/map/level.ts';

export interface CameraPose extends Point3 {
  readonly angle: number;
  readonly pitch: number;
}

/** Against walking. */
const SPEED = { usual: 2, running: 5 };
const HIGHEST = 300;

/** Where the keys take a camera that nothing stops, in one tick. `rise` runs from -1 to 1. */
export function flown(pose: CameraPose, intent: Intent, rise: number, level: Level): CameraPose {
  const speed = WALK_PER_TICK * SPEED[intent.run ? 'running' : 'usual'];
  const angle = wrapDegrees(pose.angle + intent.aimTurn + intent.turn * TURN_PER_TICK);
  const { walk, strafe } = intent;
  return {
    x: clamp(pose.x + (sine(angle) * walk + cosine(angle) * strafe) * speed, 0, level.width - 0.01),
    y: clamp(pose.y + (sine(angle) * strafe - cosine(angle) * walk) * speed, 0, level.height - 0.01),
    z: clamp(pose.z + (rise * speed) / 2, -HIGHEST, HIGHEST),
    angle,
    pitch: clamp(pose.pitch + intent.aimLook + intent.look * LOOK_PER_TICK, -STEEPEST_PITCH, STEEPEST_PITCH),
  };
}
