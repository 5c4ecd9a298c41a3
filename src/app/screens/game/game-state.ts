import { cosine, sine, tangent } from '../../../math/trig.ts';
import type { Player } from '../../../world/actors/player.ts';
import { nameOfCell } from '../../../world/map/level.ts';
import { obstacleBetween } from '../../../world/map/sight.ts';
import type { Terrain } from '../../../world/map/terrain.ts';
import type { Match } from '../../../world/rules/match.ts';
import { TEAMS } from '../../../world/rules/rules.ts';
import { GAME_CONTROLS } from '../../input/game-controls.ts';
import { type StateOf, type Vocabulary, vocabulary } from '../screen.ts';
import type { CameraPose } from './free-camera.ts';

const STATE = {
  position: 'pair',
  angle: 'angle',
  pitch: 'number',
  health: 'number',
  score: 'number',
  kills: 'number',
  keys: 'word',
  level: 'number',
  status: ['playing', 'dead', 'waiting', 'finished'],
  elevation: 'number',
  armor: 'number',
  weapon: 'word',
  ammo: 'number',
  enemies: 'number',
  secrets: 'number',
  frags: 'number',
  deaths: 'number',
  team: 'word',
} as const;

export type GameState = StateOf<typeof STATE>;
export const GAME_VOCABULARY: Vocabulary = vocabulary(GAME_CONTROLS, STATE);

/** Cells to which the sights are followed. */
const FURTHEST_SIGHT = 500;

export function stateOf(
  { world, levelIndex, rules }: Match,
  player: Player,
  { angle, pitch }: CameraPose,
): GameState {
  const { x, y, health, score, kills, armor, frags, deaths, inventory } = player;
  const { weapon } = inventory;
  return {
    position: [x, y],
    angle,
    pitch,
    health,
    score,
    kills,
    keys: [...world.keys].sort().join(',') || 'none',
    level: levelIndex + 1,
    status: world.isFinished
      ? 'finished'
      : player.hasExited
        ? 'waiting'
        : player.isAlive
          ? 'playing'
          : 'dead',
    // Floors are stored as 32-bit floats, and a scene's 0.3 should read as 0.3.
    elevation: Number(player.z.toFixed(5)),
    armor,
    weapon: weapon?.name ?? 'none',
    ammo: weapon?.ammo === undefined ? 0 : inventory.shotsOf(weapon),
    enemies: world.enemiesLeft,
    secrets: world.secretsFound,
    frags,
    deaths,
    team: rules.hasTeams ? TEAMS[player.team].name.toLowerCase() : 'none',
  };
}

/** For a level's author. The place is given as `--at` takes it. */
export function describePlace(terrain: Terrain, pose: CameraPose): string {
  const { x, y, z, angle, pitch } = pose;
  const place = `at ${x.toFixed(1)},${y.toFixed(1)},${Math.round(angle) % 360} · eye ${z.toFixed(2)}`;
  const pointAt = (distance: number): CameraPose => ({
    ...pose,
    x: x + distance * sine(angle),
    y: y - distance * cosine(angle),
    z: z + distance * tangent(pitch),
  });
  // Where the map is flat, a line of sight is never tried against the floor or the ceiling.
  const toFlat = terrain.heights || pitch === 0 ? Infinity : ((pitch < 0 ? 0 : 1) - z) / tangent(pitch);
  const end = pointAt(toFlat > 0 ? Math.min(toFlat, FURTHEST_SIGHT) : FURTHEST_SIGHT);
  const flat =
    toFlat > 0 && toFlat < FURTHEST_SIGHT ? Math.floor(end.y) * terrain.width + Math.floor(end.x) : -1;
  const cell = obstacleBetween(terrain, pose, end) ?? flat;
  return cell < 0 ? place : `${place} · cell ${nameOfCell(cell, terrain.width)} in the sights`;
}
